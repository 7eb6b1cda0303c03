//! The model as an exact-cover problem, in the terms of Knuth's *Dancing Links*.

use std::ops::Range;

use super::{AllDifferent, Constraint, Model};
use crate::puzzle::Digits;

/// A model and its clues as an exact-cover problem: choose options so that each primary item is
/// covered exactly once and each secondary item at most once.
///
/// Items and options count from 0, and the primary items come first. Covers and solutions
/// correspond one to one.
///
/// ```
/// use nonant::{ExactCover, Model, Rules};
///
/// let model = Model::new(&Rules::CLASSIC);
/// let cover = ExactCover::new(&model, model.domains());
/// assert_eq!((cover.primary_items().len(), cover.option_count()), (324, 729));
///
/// let option = cover.option_for(0, 5).unwrap();
/// assert_eq!(cover.items_of(option).len(), 4);
/// assert_eq!(cover.item_name(cover.items_of(option)[0]), "r1c1");
/// ```
#[derive(Clone, Debug)]
pub struct ExactCover {
    item_names: Vec<String>,
    primary_count: usize,
    options: Vec<CoverOption>,
    /// For each variable, the options that stand for its values.
    options_of: Vec<Range<usize>>,
}

#[derive(Clone, Debug)]
struct CoverOption {
    meaning: Option<(usize, u8)>,
    items: Vec<usize>,
}

impl ExactCover {
    /// Builds the view, with an option for each value that the clues allow. Pass
    /// [`Model::domains`] for a view without clues.
    ///
    /// # Panics
    ///
    /// If there is not one clue for each variable.
    pub fn new(model: &Model, clues: &[Digits]) -> ExactCover {
        let mut builder = Builder::new(model, &model.allowed(clues));
        for (index, constraint) in model.constraints().iter().enumerate() {
            let name = model.origin(index).replace(|c: char| !c.is_ascii_alphanumeric(), "");
            match constraint {
                Constraint::AllDifferent(group) => builder.all_different(&name, group),
                _ => unimplemented!(),
            }
        }
        builder.finish()
    }

    /// The items that must be covered once.
    pub fn primary_items(&self) -> Range<usize> {
        0..self.primary_count
    }

    /// The items that may be covered once. They follow the primary ones.
    pub fn secondary_items(&self) -> Range<usize> {
        self.primary_count..self.item_count()
    }

    /// The number of items of both kinds.
    pub fn item_count(&self) -> usize {
        self.item_names.len()
    }

    /// An item's name, such as `r3c7` or `row3=5`: one ASCII word, without `:` or `|`.
    pub fn item_name(&self, item: usize) -> &str {
        &self.item_names[item]
    }

    /// The number of options.
    pub fn option_count(&self) -> usize {
        self.options.len()
    }

    /// The items that an option covers, in rising order. At least one is primary.
    pub fn items_of(&self, option: usize) -> &[usize] {
        &self.options[option].items
    }

    /// The variable and value that an option stands for, or `None` for an auxiliary option.
    pub fn meaning(&self, option: usize) -> Option<(usize, u8)> {
        self.options[option].meaning
    }

    /// The option that gives a variable a value, or `None` if the clues rule that value out.
    pub fn option_for(&self, variable: usize, value: u8) -> Option<usize> {
        let mut options = self.options_of[variable].clone();
        options.find(|&option| self.meaning(option) == Some((variable, value)))
    }
}

/// Gathers items in any order. They get their numbers at the end, so that primary ones come first.
struct Builder<'a> {
    model: &'a Model,
    cover: ExactCover,
    primary: Vec<Item>,
    secondary: Vec<Item>,
}

struct Item {
    name: String,
    options: Vec<usize>,
}

impl<'a> Builder<'a> {
    /// Starts with an item for each variable, and an option for each of its values.
    fn new(model: &'a Model, domains: &[Digits]) -> Builder<'a> {
        let (mut options, mut options_of, mut primary) = (Vec::new(), Vec::new(), Vec::new());
        for (variable, &domain) in domains.iter().enumerate() {
            let own = options.len()..options.len() + domain.len();
            for value in domain {
                options.push(CoverOption { meaning: Some((variable, value)), items: Vec::new() });
            }
            options_of.push(own.clone());
            primary.push(Item { name: model.variable_name(variable), options: own.collect() });
        }
        let cover = ExactCover { item_names: Vec::new(), primary_count: 0, options, options_of };
        Builder { model, cover, primary, secondary: Vec::new() }
    }

    /// An item for each digit: a full group must hold it once, and any other group may.
    fn all_different(&mut self, name: &str, group: &AllDifferent) {
        let items = if self.model.is_full(group) { &mut self.primary } else { &mut self.secondary };
        for value in 1..=self.model.digit_count() {
            let variables = group.variables().iter();
            let options = variables.filter_map(|&variable| self.cover.option_for(variable, value));
            items.push(Item { name: format!("{name}={value}"), options: options.collect() });
        }
    }

    fn finish(self) -> ExactCover {
        let mut cover = ExactCover { primary_count: self.primary.len(), ..self.cover };
        for (number, item) in self.primary.into_iter().chain(self.secondary).enumerate() {
            cover.item_names.push(item.name);
            for option in item.options {
                cover.options[option].items.push(number);
            }
        }
        cover
    }
}
