//! The interface between a technique and whoever asked for it.
//!
//! A technique is a function from a position to calls of [`Findings::add`], one for each instance,
//! the best first. It returns as soon as it is told to, so the same function serves to take the
//! next step and to list them all.

use std::ops::ControlFlow;

use super::{Layout, Names};
use crate::logic::{Link, Rating, Step, Technique, Techniques};
use crate::puzzle::Alphabet;
use crate::solver::Stop;

/// `Break` when no more instances are wanted. Pass it on with `?`.
pub(crate) type Flow<T = ()> = ControlFlow<(), T>;
pub(crate) const GO_ON: Flow = Flow::Continue(());

/// A cell's index and a digit.
pub(crate) type Node = (usize, u8);

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Effect {
    Place(Node),
    /// Candidates that are all still in the position.
    Remove(Vec<Node>),
}

impl Effect {
    pub fn remove(nodes: impl IntoIterator<Item = Node>) -> Effect {
        Effect::Remove(nodes.into_iter().collect())
    }
}

/// What justifies an effect. It is built only when someone will read it.
#[derive(Clone, Debug, Default)]
pub(crate) struct Reason {
    because: String,
    conclusion: Option<String>,
    seen: Option<String>,
    start: Option<usize>,
    pattern: Vec<Node>,
    groups: Vec<usize>,
    links: Vec<(Node, Node, bool)>,
    details: Vec<String>,
}

impl Reason {
    /// `because` starts a sentence that goes on ", so r1c1 is 5." or ", so r1c1 cannot be 5."
    pub fn new(because: String) -> Reason {
        Reason { because, ..Reason::default() }
    }

    /// Ends the sentence with ", as it sees" and these words: why just those cells lose a digit.
    pub fn seeing(self, seen: impl Into<String>) -> Reason {
        Reason { seen: Some(seen.into()), ..self }
    }

    /// Gives the words after ", so", where a list of what is removed would be hard to read.
    pub fn concluding(self, conclusion: String) -> Reason {
        Reason { conclusion: Some(conclusion), ..self }
    }

    /// The whole sentence.
    pub fn sentence(&self, effect: &Effect, names: Names<'_>) -> String {
        let subject = match effect {
            Effect::Remove(nodes) if nodes.iter().any(|node| node.0 != nodes[0].0) => "each",
            _ => "it",
        };
        let sight = self.seen.as_ref().map(|seen| format!(", as {subject} sees {seen}"));
        let conclusion = self.conclusion.clone().filter(|_| matches!(effect, Effect::Remove(_)));
        let conclusion = conclusion.unwrap_or_else(|| names.conclusion(effect));
        format!("{}, so {conclusion}{}.", self.because, sight.unwrap_or_default())
    }

    /// Where a hint says to look if there is no house, instead of at every cell of a long pattern.
    pub fn starting_at(self, cell: usize) -> Reason {
        Reason { start: Some(cell), ..self }
    }

    /// Adds the candidates that make up the pattern. Their cells become the step's cells.
    pub fn pattern(mut self, nodes: impl IntoIterator<Item = Node>) -> Reason {
        self.pattern.extend(nodes);
        self
    }

    /// Adds houses, by their indices in the layout. The first is where a hint says to look.
    pub fn houses(mut self, groups: impl IntoIterator<Item = usize>) -> Reason {
        self.groups.extend(groups);
        self
    }

    /// Adds links as (from, to, strong). Strong: if `from` is false, `to` is true. Weak: if `from`
    /// is true, `to` is false. Their ends join the pattern.
    pub fn links(mut self, links: impl IntoIterator<Item = (Node, Node, bool)>) -> Reason {
        self.links.extend(links);
        self
    }

    /// Adds lines that spell out an argument too long for one sentence.
    pub fn details(mut self, lines: impl IntoIterator<Item = String>) -> Reason {
        self.details.extend(lines);
        self
    }
}

/// One instance of a technique.
#[derive(Clone, Debug)]
pub(crate) struct Deduction {
    pub technique: Technique,
    pub rating: Rating,
    pub effect: Effect,
    reason: Option<Box<Reason>>,
}

impl Deduction {
    pub fn into_step(self, names: Names<'_>) -> Step {
        let reason = self.reason.unwrap_or_default();
        let text = reason.sentence(&self.effect, names);
        let candidates = |nodes: &[Node]| {
            let mut candidates: Vec<_> = nodes.iter().map(|&node| names.candidate(node)).collect();
            candidates.sort_unstable();
            candidates.dedup();
            candidates
        };
        let ends = reason.links.iter().flat_map(|&(from, to, _)| [from, to]);
        let pattern = candidates(&ends.chain(reason.pattern).collect::<Vec<_>>());
        let mut cells: Vec<_> = pattern.iter().map(|candidate| candidate.cell()).collect();
        cells.dedup();
        let (place, remove) = match &self.effect {
            Effect::Place(node) => (candidates(&[*node]), Vec::new()),
            Effect::Remove(nodes) => (Vec::new(), candidates(nodes)),
        };
        let look = match (reason.groups.first(), reason.start) {
            (Some(&house), _) => {
                names.layout.groups[house].cells.iter().map(|&cell| names.cell(cell)).collect()
            }
            (None, Some(start)) => vec![names.cell(start)],
            (None, None) => cells.clone(),
        };
        let link = |&(from, to, strong)| Link {
            from: names.candidate(from),
            to: names.candidate(to),
            strong,
        };
        Step {
            technique: self.technique,
            rating: self.rating,
            text,
            place,
            remove,
            cells,
            pattern,
            houses: reason.groups.iter().map(|&group| names.house(group).to_owned()).collect(),
            look,
            links: reason.links.iter().map(link).collect(),
            details: reason.details,
        }
    }
}

/// Where techniques report.
pub(crate) struct Findings<'a> {
    names: Names<'a>,
    stop: &'a Stop,
    pub wanted: Techniques,
    lists_all: bool,
    gives_reasons: bool,
    pub found: Vec<Deduction>,
    pub was_stopped: bool,
}

impl<'a> Findings<'a> {
    /// Takes the first instance, with no reason. `stop` must have been started.
    pub fn new(layout: &'a Layout, wanted: Techniques, stop: &'a Stop) -> Findings<'a> {
        Findings {
            names: Names { layout, alphabet: &Alphabet::STANDARD },
            stop,
            wanted,
            lists_all: false,
            gives_reasons: false,
            found: Vec::new(),
            was_stopped: false,
        }
    }

    /// Gives each instance its reason, with the digits named by these symbols.
    pub fn with_reasons(self, alphabet: &'a Alphabet) -> Findings<'a> {
        Findings { gives_reasons: true, names: Names { alphabet, ..self.names }, ..self }
    }

    pub fn names(&self) -> Names<'a> {
        self.names
    }

    pub fn listing_all(self, lists_all: bool) -> Findings<'a> {
        Findings { lists_all, ..self }
    }

    /// Whether instances of this technique are taken. Others are dropped, so this only saves work.
    #[inline]
    pub fn wants(&self, technique: Technique) -> bool {
        self.wanted.contains(technique)
    }

    /// Whether every instance is wanted, rather than the best one.
    #[inline]
    pub fn lists_all(&self) -> bool {
        self.lists_all
    }

    /// Reports an instance at the technique's usual rating. One that removes nothing is dropped.
    #[inline]
    pub fn add(
        &mut self,
        technique: Technique,
        effect: Effect,
        reason: impl FnOnce(Names<'_>) -> Reason,
    ) -> Flow {
        self.add_rated(technique, technique.rating(), effect, reason)
    }

    #[inline]
    pub fn add_rated(
        &mut self,
        technique: Technique,
        rating: Rating,
        effect: Effect,
        reason: impl FnOnce(Names<'_>) -> Reason,
    ) -> Flow {
        if !self.wants(technique) || matches!(&effect, Effect::Remove(nodes) if nodes.is_empty()) {
            return GO_ON;
        }
        let reason = self.gives_reasons.then(|| Box::new(reason(self.names)));
        self.found.push(Deduction { technique, rating, effect, reason });
        if self.lists_all { self.poll() } else { Flow::Break(()) }
    }

    /// Breaks if it is time to give up. A long search calls this every millisecond or so.
    pub fn poll(&mut self) -> Flow {
        self.was_stopped |= self.stop.is_cancelled();
        if self.was_stopped { Flow::Break(()) } else { GO_ON }
    }
}
