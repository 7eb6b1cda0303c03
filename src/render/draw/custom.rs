//! Rules of a setter's own, which only words can state.

use super::{Canvas, names};
use crate::puzzle::{Cell, Rule, listed_with};

/// A table with more entries than this is too long for a caption.
const LONGEST_TABLE: usize = 81;
const MOST_TRANSITIONS: usize = 24;

impl Canvas<'_> {
    pub(super) fn custom(&mut self, rules: &[&Rule]) {
        // Setters use one relation on many pairs, and its table is printed once.
        let mut relations: Vec<(&[[u8; 2]], Vec<String>)> = Vec::new();
        for rule in rules {
            match rule {
                Rule::Relation { cells: [a, b], allowed } if allowed.len() <= LONGEST_TABLE => {
                    let pair = format!("({a}, {b})");
                    match relations.iter_mut().find(|(table, _)| table == allowed) {
                        Some((_, pairs)) => pairs.push(pair),
                        None => relations.push((allowed, vec![pair])),
                    }
                }
                Rule::Linear { cells, weights, sum } => {
                    self.spell_out(format!("{} = {sum}.", weighted(cells, weights)));
                }
                Rule::Automaton { cells, transitions, accepting }
                    if transitions.len().max(accepting.len()) <= MOST_TRANSITIONS =>
                {
                    self.automaton(cells, transitions, accepting);
                }
                _ => {
                    let cells = names(&rule.named_cells());
                    self.spell_out(format!("{cells} obey a rule that is too long to print."));
                    self.drawing.omits_a_rule = true;
                }
            }
        }
        for (table, pairs) in relations {
            let entry = |pair: &[u8; 2]| pair.map(|digit| self.symbol(digit)).join("-");
            let table = any_of(table.iter().map(entry).collect());
            self.spell_out(format!("{} must hold, in that order, {table}.", pairs.join(", ")));
        }
    }

    fn automaton(&mut self, cells: &[Cell], transitions: &[(u32, u8, u32)], accepting: &[u32]) {
        let step = |&(from, digit, to): &(u32, u8, u32)| {
            format!("{} from {from} to {to}", self.symbol(digit))
        };
        let steps = any_of(transitions.iter().map(step).collect());
        let ends = any_of(accepting.iter().map(u32::to_string).collect());
        self.spell_out(format!(
            "Read in turn, {} lead from state 0 to state {ends}, each by one of these steps: {steps}.",
            names(cells)
        ));
    }
}

fn any_of(choices: Vec<String>) -> String {
    if choices.is_empty() { "(none)".into() } else { listed_with(" or ", choices) }
}

/// Such as `2×r1c1 − r6c6`.
fn weighted(cells: &[Cell], weights: &[i32]) -> String {
    let mut text = String::new();
    for (cell, &weight) in cells.iter().zip(weights) {
        text += match (text.is_empty(), weight < 0) {
            (true, true) => "−",
            (true, false) => "",
            (false, true) => " − ",
            (false, false) => " + ",
        };
        text += &match weight.unsigned_abs() {
            1 => cell.to_string(),
            times => format!("{times}×{cell}"),
        };
    }
    text
}
