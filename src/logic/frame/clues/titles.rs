//! What players call each clue, and what they would say that it demands.

use std::collections::BTreeSet;

use super::Given;
use crate::logic::frame::Names;
use crate::puzzle::{Rule, Side, listed, listed_up_to};

const MOST_NAMED: usize = 4;

impl Given {
    pub fn rule<'a>(&self, names: Names<'a>) -> &'a Rule {
        &names.layout.rules.list()[self.rule]
    }

    /// `the 12 cage at r1c1`
    pub fn title(&self, names: Names<'_>) -> String {
        use Rule::*;
        let rule = self.rule(names);
        let cells = rule.named_cells();
        let first = cells.first().map(ToString::to_string).unwrap_or_default();
        let hub = self.hub.map(|hub| names.cell(hub).to_string()).unwrap_or_default();
        let line = |name: &str| match cells.last() {
            Some(last) if cells[0] != *last => format!("the {name} from {first} to {last}"),
            _ => format!("the {name} at {first}"),
        };
        let edge =
            |name: &str| format!("the {name} between {}", listed(BTreeSet::from_iter(&cells)));
        match *rule {
            // A cage's total is printed in its first cell in reading order.
            Cage { sum: Some(sum), .. } => {
                format!("the {sum} cage at {}", listed(cells.iter().min()))
            }
            Sum { sum, .. } => format!("the sum of {sum} at {first}"),
            LittleKiller { sum, .. } => format!("the {sum} diagonal from {first}"),
            Arrow { .. } => line("arrow"),
            DoubleArrow { .. } => line("double arrow"),
            RegionSum { .. } => line("region sum line"),
            Zipper { .. } => line("zipper"),
            Thermo { .. } => line("thermometer"),
            SlowThermo { .. } => line("slow thermometer"),
            Palindrome { .. } => line("palindrome"),
            Whisper { .. } | Renban { .. } | Nabner { .. } => {
                line(&format!("{} line", rule.kind()))
            }
            Between { .. } | Entropic { .. } | Modular { .. } => {
                line(&format!("{} line", rule.kind()))
            }
            WhiteDot { .. } => edge("white dot"),
            BlackDot { .. } => edge("black dot"),
            X { .. } => edge("X"),
            V { .. } => edge("V"),
            GreaterThan { .. } => edge("sign"),
            Relation { .. } => edge("relation"),
            NonConsecutive => format!("the non-consecutive rule at {hub}"),
            AllWhiteDots => format!("the negative white-dot rule at {hub}"),
            AllBlackDots => format!("the negative black-dot rule at {hub}"),
            AllXv => format!("the negative XV rule at {hub}"),
            Minimum { .. } | Maximum { .. } => format!("the {} at {hub}", rule.kind()),
            RowIndexer { .. } | ColumnIndexer { .. } | BoxIndexer { .. } => {
                format!("the indexer at {hub}")
            }
            Sandwich { side, at, sum } => format!("the {sum} sandwich {}", outside(side, at)),
            XSum { side, at, sum } => format!("the {sum} X-sum {}", outside(side, at)),
            Skyscraper { side, at, count } => {
                format!("the skyscraper clue {count} {}", outside(side, at))
            }
            Linear { .. } => format!("the weighted sum at {first}"),
            Automaton { .. } => format!("the rule on {}", listed(&cells)),
            _ if self.hub.is_some() => format!("the {} rule at {hub}", rule_name(rule)),
            // One rule may be many clues, and each goes by its own cells.
            _ if !self.is_whole => format!("the {} rule on {}", rule_name(rule), self.cells(names)),
            _ => format!("the {rule}"),
        }
    }

    fn cells(&self, names: Names<'_>) -> String {
        let cells = self.clue.variables.iter().filter(|&&it| it < names.layout.shape.cell_count());
        listed_up_to(&cells.map(|&cell| names.cell(cell)).collect::<Vec<_>>(), MOST_NAMED)
    }

    /// Words that follow the title: `rises from its bulb`.
    pub(super) fn demand(&self, names: Names<'_>) -> String {
        use Rule::*;
        let size = names.layout.shape.size();
        let hub = names.cell(self.hub.unwrap_or(0));
        match *self.rule(names) {
            Arrow { ref bulb, .. } if bulb.len() > 1 => "adds up to the number in its pill".into(),
            Arrow { .. } => "adds up to its circle".into(),
            DoubleArrow { .. } => "adds up to the total of its two circles".into(),
            RegionSum { .. } => "has the same total in each region that it crosses".into(),
            Zipper { .. } => "has one total for its middle and each pair mirrored about it".into(),
            Thermo { .. } => "rises from its bulb".into(),
            SlowThermo { .. } => "never falls from its bulb".into(),
            Whisper { gap, .. } => {
                format!("keeps neighbours at least {} apart", gap.unwrap_or(size.div_ceil(2)))
            }
            Renban { .. } => "holds a run of consecutive digits in some order".into(),
            Nabner { .. } => "holds no two digits that are equal or consecutive".into(),
            Palindrome { .. } => "reads the same from either end".into(),
            Between { .. } => "holds only digits between those of its two ends".into(),
            Entropic { .. } => "has a low, a middle and a high digit in every three cells".into(),
            Modular { modulus, .. } => {
                format!("repeats no remainder by {modulus} within {modulus} cells")
            }
            WhiteDot { difference, .. } => format!("makes them differ by {difference}"),
            BlackDot { ratio: 2, .. } => "makes one twice the other".into(),
            BlackDot { ratio, .. } => format!("makes one {ratio} times the other"),
            GreaterThan { cells } => format!("makes {} the greater", cells[0]),
            NonConsecutive => "forbids a difference of 1 across its sides".into(),
            AllWhiteDots => "forbids a difference of 1 across its unmarked sides".into(),
            AllBlackDots => "forbids a black dot's ratio across its unmarked sides".into(),
            AllXv => "forbids a total of 5 or 10 across its unmarked sides".into(),
            Minimum { .. } => "is less than the unmarked cells beside it".into(),
            Maximum { .. } => "is greater than the unmarked cells beside it".into(),
            Clone { .. } => "has the same digits as its copy".into(),
            Quadruple { ref digits, .. } => format!("needs {} in its four cells", listed(digits)),
            RowIndexer { .. } => {
                format!("gives the row of the {} in column {}", hub.row(), hub.col())
            }
            ColumnIndexer { .. } => {
                format!("gives the column of the {} in row {}", hub.col(), hub.row())
            }
            BoxIndexer { .. } => "gives the place in its box of its own place's number".into(),
            Sandwich { .. } => {
                format!("totals the digits between the {}", names.digits([1, size]))
            }
            XSum { .. } => "totals as many of the nearest digits as the nearest one says".into(),
            Skyscraper { .. } => "counts the digits that exceed all those nearer to it".into(),
            Defined(ref rule) => {
                let sentence = rule.sentence(names.layout.shape);
                format!("says \"{}\"", sentence.trim_end_matches('.'))
            }
            _ => "must be met".into(),
        }
    }
}

fn rule_name(rule: &Rule) -> &str {
    match rule {
        Rule::Defined(defined) => defined.name().trim_end_matches(" rule"),
        _ => rule.kind(),
    }
}

fn outside(side: Side, at: u8) -> String {
    match side {
        Side::Left => format!("left of row {at}"),
        Side::Right => format!("right of row {at}"),
        Side::Top => format!("above column {at}"),
        Side::Bottom => format!("below column {at}"),
    }
}
