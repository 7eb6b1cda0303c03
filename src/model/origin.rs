//! Where each constraint came from.

use std::collections::HashMap;

use super::Model;
use crate::puzzle::{House, HouseKind, Rules};

/// A house or a rule.
#[derive(Debug)]
pub(super) struct Origin {
    name: String,
    /// An index into [`Rules::list`].
    rule: Option<usize>,
}

/// An origin for each of the houses, and then for each of the rules.
pub(super) fn origins(rules: &Rules, houses: &[House]) -> Vec<Origin> {
    let mut rules_of_kind: HashMap<&str, Vec<usize>> = HashMap::new();
    for (index, rule) in rules.list().iter().enumerate() {
        rules_of_kind.entry(rule.kind()).or_default().push(index);
    }
    let rule_of = |house: &House| {
        let (kind, nth) = match house.kind {
            HouseKind::Row | HouseKind::Column | HouseKind::Box => return None,
            HouseKind::Region => ("jigsaw", 0),
            HouseKind::ExtraRegion => ("extra-region", house.number - 1),
            HouseKind::Diagonal => ("diagonal", 0),
            HouseKind::Antidiagonal => ("antidiagonal", 0),
            HouseKind::Window => ("windoku", 0),
            HouseKind::DisjointGroup => ("disjoint-groups", 0),
        };
        rules_of_kind.get(kind)?.get(nth).copied()
    };
    let houses =
        houses.iter().map(|house| Origin { name: house.to_string(), rule: rule_of(house) });
    let listed = rules.list().iter().enumerate();
    houses
        .chain(listed.map(|(index, it)| Origin { name: it.to_string(), rule: Some(index) }))
        .collect()
}

impl Origin {
    pub fn name(&self) -> &str {
        &self.name
    }
}

impl Model {
    /// The name of the house or rule that a constraint came from, such as `row 3`, for messages.
    pub fn origin(&self, constraint: usize) -> &str {
        &self.0.origins[self.0.origin_of[constraint]].name
    }

    /// The index in [`Rules::list`] of the rule that a constraint came from. A row, a column or a
    /// box comes from none.
    ///
    /// ```
    /// use nonant::{Model, Rule, Rules};
    ///
    /// let mut rules = Rules::CLASSIC;
    /// rules.add(Rule::AntiKing)?;
    /// let model = Model::new(&rules);
    /// assert_eq!(model.rule_of(0), None);
    /// assert_eq!(model.rule_of(model.constraints().len() - 1), Some(0));
    /// # Ok::<(), nonant::PuzzleError>(())
    /// ```
    pub fn rule_of(&self, constraint: usize) -> Option<usize> {
        self.0.origins[self.0.origin_of[constraint]].rule
    }
}
