//! What one variant rule forbids on its own.

use crate::logic::Technique;
use crate::logic::frame::{Effect, Findings, Flow, GO_ON, Names, Position, Reason, either};
use crate::model::{Constraint, Model};
use crate::puzzle::{Digits, listed_with};

/// A candidate goes if the rule cannot be met with it, whatever its other cells take.
pub(crate) fn elimination(position: &Position<'_>, out: &mut Findings<'_>) -> Flow {
    let (layout, model) = (position.layout, &position.layout.model);
    if layout.is_classic {
        return GO_ON;
    }
    let nodes = |cell: usize, digits: Digits| digits.into_iter().map(move |digit| (cell, digit));
    let forbidden = (0..model.variable_count())
        .flat_map(|cell| nodes(cell, position.candidates[cell] - model.domains()[cell]));
    out.add(Technique::RuleElimination, Effect::remove(forbidden.clone()), |_| {
        Reason::new("The rules on single cells forbid some digits outright".into())
            .pattern(forbidden)
    })?;

    let held = |(&digit, &candidates): (&u8, &Digits)| candidates | Digits::only(digit);
    let mut domains: Vec<Digits> =
        position.digits.iter().zip(&position.candidates).map(held).collect();
    for (index, constraint) in model.constraints().iter().enumerate() {
        let cells = constraint.variables();
        if matches!(constraint, Constraint::AllDifferent(_)) || position.union(cells).is_empty() {
            continue;
        }
        let supported = model.supported(constraint, &mut domains);
        let lost = cells
            .iter()
            .zip(&supported)
            .flat_map(|(&cell, &kept)| nodes(cell, position.candidates[cell] - kept));
        out.add(Technique::RuleElimination, Effect::remove(lost), |names| {
            let kept = cells.iter().zip(&supported).flat_map(|(&cell, &kept)| nodes(cell, kept));
            let case = Case { model, constraint, domains: &domains, supported: &supported, names };
            let rule = match model.origin(index).split_once(' ') {
                Some((kind, place)) => format!("{kind} rule {place}"),
                None => format!("{} rule", model.origin(index)),
            };
            Reason::new(format!("By the {rule}, {}", case.argument())).pattern(kept)
        })?;
        out.poll()?;
    }
    GO_ON
}

/// One constraint that removes something, to be put in words.
struct Case<'a> {
    model: &'a Model,
    constraint: &'a Constraint,
    domains: &'a [Digits],
    /// What the constraint leaves each of its cells.
    supported: &'a [Digits],
    names: Names<'a>,
}

/// A sentence lists no more ways than this to meet a rule.
const MOST_LISTED: usize = 6;
/// Enough for that many combinations of four digits, in every order.
const MOST_TRIED: usize = MOST_LISTED * 24;

impl Case<'_> {
    fn argument(&self) -> String {
        let cells = self.constraint.variables();
        let named = self.names.cells(cells.iter().copied());
        match self.constraint {
            Constraint::LinearSum(sum) if sum.terms().all(|(_, weight)| weight == 1) => {
                let sequel = if cells.len() > 1 { self.sums() } else { String::new() };
                format!("the total of {named} must be {}{sequel}", sum.total())
            }
            Constraint::Pair(_) => {
                let clause = |side: usize| {
                    let [own, other] = [side, 1 - side].map(|side| self.names.cell(cells[side]));
                    let lost = self.names.any_digit(self.lost(side));
                    format!("{lost} in {own} suits nothing that {other} can be")
                };
                let sides = (0..2).filter(|&side| !self.lost(side).is_empty());
                listed_with(", and ", sides.map(clause))
            }
            _ => match self.fillings(MOST_LISTED) {
                Some(ways) => {
                    let symbols = |way: &Vec<u8>| {
                        way.iter().map(|&digit| self.names.digit(digit)).collect::<Vec<_>>()
                    };
                    let ways = either(ways.iter().map(|way| symbols(way).join("-")));
                    format!("the candidates of {named} fit together only as {ways}")
                }
                None => format!("some candidates of {named} fit no choice of the others"),
            },
        }
    }

    /// The ways to make a total: in order if they are few, or else as combinations if those account
    /// for every removal.
    fn sums(&self) -> String {
        let as_sums = |ways: &[Vec<u8>]| either(ways.iter().map(|way| as_sum(way)));
        let mut ways = self.fillings(MOST_TRIED).unwrap_or_default();
        let in_order = (1..=MOST_LISTED).contains(&ways.len()).then(|| as_sums(&ways));
        ways.iter_mut().for_each(|way| way.sort_unstable());
        ways.sort_unstable();
        ways.dedup();
        let used: Digits = ways.iter().flatten().copied().collect();
        let is_plain = (0..self.supported.len()).all(|at| (self.lost(at) & used).is_empty());
        if is_plain && (1..=MOST_LISTED).contains(&ways.len()) {
            format!(", which their candidates make only as {} in some order", as_sums(&ways))
        } else if let Some(sums) = in_order {
            format!(", which their candidates make only as {sums} in that order")
        } else {
            ", which some of their candidates miss whatever the others are".to_owned()
        }
    }

    fn lost(&self, at: usize) -> Digits {
        self.domains[self.constraint.variables()[at]] - self.supported[at]
    }

    /// Every way to fill the cells, unless there are more than `most` or one leads nowhere, as it
    /// can in a sum so large that only its bounds are kept.
    fn fillings(&self, most: usize) -> Option<Vec<Vec<u8>>> {
        let (cells, mut domains) = (self.constraint.variables(), self.domains.to_vec());
        let (mut waiting, mut ways) = (vec![self.supported.to_vec()], Vec::new());
        while let Some(options) = waiting.pop() {
            let Some(open) = options.iter().position(|digits| digits.len() > 1) else {
                ways.push(options.iter().map(|digits| digits.single()).collect::<Option<_>>()?);
                continue;
            };
            cells.iter().zip(&options).for_each(|(&cell, &digits)| domains[cell] = digits);
            for digit in options[open] {
                domains[cells[open]] = Digits::only(digit);
                waiting.push(self.model.supported(self.constraint, &mut domains));
            }
            if ways.len() + waiting.len() > most {
                return None;
            }
        }
        ways.sort_unstable();
        Some(ways)
    }
}

fn as_sum(digits: &[u8]) -> String {
    digits.iter().map(u8::to_string).collect::<Vec<_>>().join("+")
}
