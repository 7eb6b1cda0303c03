//! A chain in Eureka notation, and link by link in words.

use super::Chain;
use super::graph::{Term, strong_house};
use crate::logic::frame::{Board, Cells, Names, Node, Reason};

pub(super) fn reason(chain: &Chain, board: &Board, names: Names<'_>) -> Reason {
    let first = chain.terms[0];
    let last = chain.terms[chain.terms.len() - 1];
    let notation = eureka(&chain.terms, names);
    let [start, end] = [first, last].map(|term| claim(term, names));
    let (because, ending) = if chain.is_loop {
        (
            format!(
                "The chain {notation} closes into a loop, as its ends cannot both be true; one side of each weak link (-) must then be true, and one of the ends too"
            ),
            format!(
                "So {}, as supposed. If instead {start}, the chain runs backwards and makes true each term that it ruled out.",
                denial(first, names)
            ),
        )
    } else if first == last {
        (
            format!("The chain {notation} shows that {start}, even if it is supposed not to be"),
            "That contradicts what was supposed.".to_owned(),
        )
    } else {
        (
            format!("The chain {notation} shows that {start} or {end}"),
            format!("So either {start} or {end}."),
        )
    };
    let start_cell = first.nodes().next().expect("a term has a cell").0;
    Reason::new(because)
        .starting_at(start_cell)
        .pattern(chain.terms.iter().flat_map(|term| term.nodes()))
        .links(links(chain))
        .details(inferences(&chain.terms, board, names))
        .details([ending])
}

/// `(5)r1c1 = (5)r1c78 - (5=3)r3c8`: `=` is a strong link and `-` a weak one.
fn eureka(terms: &[Term], names: Names<'_>) -> String {
    let mut text = String::from("(");
    for (at, term) in terms.iter().enumerate() {
        text += &names.digit(term.digit);
        let sign = if at % 2 == 0 { '=' } else { '-' };
        match terms.get(at + 1) {
            Some(next) if term.shares_cell(*next) => text.push(sign),
            Some(_) => text += &format!("){} {sign} (", place(term.cells)),
            None => text += &format!("){}", place(term.cells)),
        }
    }
    text
}

/// `r1c1`, `r1c78` or `r12c3`
fn place(cells: Cells) -> String {
    let figures = |of_cell: fn(usize) -> usize| {
        let mut figures: Vec<_> =
            cells.into_iter().map(|it| (of_cell(it) + 1).to_string()).collect();
        figures.dedup();
        figures.concat()
    };
    format!("r{}c{}", figures(|cell| cell / 9), figures(|cell| cell % 9))
}

/// `r1c1 is 5`, or `one of r1c7 and r1c8 is 5`.
fn claim(term: Term, names: Names<'_>) -> String {
    let one_of = if term.is_group() { "one of " } else { "" };
    format!("{one_of}{} is {}", names.cells(term.cells), names.digit(term.digit))
}

/// `r1c1 is not 5`, or `r1c7 and r1c8 are not 5`.
fn denial(term: Term, names: Names<'_>) -> String {
    let verb = if term.is_group() { "are" } else { "is" };
    format!("{} {verb} not {}", names.cells(term.cells), names.digit(term.digit))
}

/// A line for each strong link.
fn inferences(terms: &[Term], board: &Board, names: Names<'_>) -> Vec<String> {
    let line = |(at, link): (usize, &[Term])| {
        let [off, on] = [link[0], link[1]];
        let why = match strong_house(board, off, on).filter(|_| off.digit == on.digit) {
            Some(house) => {
                format!("{} has no other place in {}", names.digit(on.digit), names.house(house))
            }
            None => "its only other candidate".to_owned(),
        };
        let opening = if at == 0 { "Suppose" } else { "So" };
        format!("{opening} {}. Then {} ({why}).", denial(off, names), claim(on, names))
    };
    terms.chunks(2).enumerate().map(line).collect()
}

/// A strong link with a group at an end joins no two candidates, and is left out.
fn links(chain: &Chain) -> Vec<(Node, Node, bool)> {
    let closing = chain.is_loop.then_some(chain.terms[0]);
    let terms: Vec<Term> = chain.terms.iter().copied().chain(closing).collect();
    let mut links = Vec::new();
    for (at, link) in terms.windows(2).enumerate() {
        let is_strong = at % 2 == 0;
        if !is_strong || !link.iter().any(|term| term.is_group()) {
            for from in link[0].nodes() {
                links.extend(link[1].nodes().map(|to| (from, to, is_strong)));
            }
        }
    }
    links
}
