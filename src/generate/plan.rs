//! A recipe worked out into what attempts need, or refused with the reason.

use std::ops::RangeInclusive;
use std::sync::Arc;

use super::aim::Aim;
use super::{GenerateError, Recipe, Variant};
use crate::logic::Layout;
use crate::puzzle::{Rule, Rules, Shape, Symmetry};

const LARGEST: u8 = 25;

pub(super) struct Plan {
    pub recipe: Recipe,
    /// The rules that all its puzzles share: no regions and no cages.
    pub rules: Rules,
    pub layout: Arc<Layout>,
    /// Sets of cells that the symmetry makes clues together or not at all.
    pub orbits: Vec<Vec<usize>>,
    pub clues: RangeInclusive<usize>,
    pub aim: Aim,
    /// Whether a clue may go only if logic, rather than a search, still solves the puzzle.
    pub by_logic: bool,
}

impl Plan {
    pub fn new(recipe: &Recipe) -> Result<Plan, GenerateError> {
        Plan::work_out(recipe).map_err(GenerateError::Impossible)
    }

    fn work_out(recipe: &Recipe) -> Result<Plan, String> {
        let shape = recipe.shape;
        shape.require_standard("generated").map_err(|cause| cause.to_string())?;
        if shape.is_samurai() || shape.size() > LARGEST {
            return Err(format!("puzzles are generated on one grid of up to {LARGEST}x{LARGEST}"));
        }
        let mut rules = Rules::new(shape);
        for rule in recipe.variants.iter().flat_map(|&variant| fixed_rules(variant)) {
            rules.add(rule.clone()).map_err(|error| error.to_string())?;
        }
        let (aim, orbits) = (Aim::new(recipe)?, orbits(shape, recipe.symmetry));
        // Off the classic grid, most minimal puzzles are beyond our techniques and have no level.
        let by_logic = is_too_big_to_search(recipe) || (aim.is_set() && !recipe.is_classic());
        let is_bare_killer = recipe.has(Variant::Killer) && !by_logic;
        let usual = 0..=if is_bare_killer { 0 } else { shape.cell_count() };
        let clues = recipe.clues.clone().unwrap_or(usual);
        check_clues(recipe, &clues, &orbits)?;
        let layout = Layout::of(&rules);
        Ok(Plan { recipe: recipe.clone(), rules, layout, orbits, clues, aim, by_logic })
    }
}

fn fixed_rules(variant: Variant) -> &'static [Rule] {
    match variant {
        Variant::Diagonal => &[Rule::Diagonal, Rule::Antidiagonal],
        Variant::Windoku => &[Rule::Windoku],
        Variant::DisjointGroups => &[Rule::DisjointGroups],
        Variant::AntiKnight => &[Rule::AntiKnight],
        Variant::AntiKing => &[Rule::AntiKing],
        Variant::Jigsaw | Variant::Killer => &[],
    }
}

/// Whether the last clues would take a search of seconds or more each.
fn is_too_big_to_search(recipe: &Recipe) -> bool {
    recipe.shape.size() > if recipe.variants.is_empty() { 16 } else { 9 }
}

fn orbits(shape: Shape, symmetry: Option<Symmetry>) -> Vec<Vec<usize>> {
    let orbit = |first: usize| {
        let image = |&cell: &usize| Some(symmetry?.image(shape, cell)).filter(|&to| to != first);
        std::iter::successors(Some(first), image).collect::<Vec<usize>>()
    };
    shape.indices().map(orbit).filter(|orbit| orbit.iter().min() == orbit.first()).collect()
}

fn check_clues(
    recipe: &Recipe,
    clues: &RangeInclusive<usize>,
    orbits: &[Vec<usize>],
) -> Result<(), String> {
    let (size, cells, fewest) = (recipe.shape.size(), recipe.shape.cell_count(), fewest(recipe));
    let (&low, &high) = (clues.start(), clues.end());
    if low > high {
        return Err(format!("no number of clues is from {low} to {high}"));
    }
    if low > cells {
        return Err(format!("a {size}x{size} grid has only {cells} cells"));
    }
    if high < fewest {
        return Err(format!(
            "such a {size}x{size} puzzle needs at least {fewest} clues to have one solution"
        ));
    }
    let mut possible = vec![false; cells + 1];
    possible[0] = true;
    for orbit in orbits {
        for count in (orbit.len()..=cells).rev() {
            possible[count] |= possible[count - orbit.len()];
        }
    }
    match recipe.symmetry {
        Some(symmetry) if !possible[low.max(fewest)..=high.min(cells)].contains(&true) => {
            Err(format!("no pattern with {symmetry} symmetry has from {low} to {high} clues"))
        }
        _ => Ok(()),
    }
}

/// Two digits that are never given could change places. The higher bounds are known from exhaustive
/// searches; that for 9x9 is McGuire, Tugemann and Civario's.
fn fewest(recipe: &Recipe) -> usize {
    let shape = recipe.shape;
    match shape.size() {
        _ if recipe.has(Variant::Killer) => 0,
        size if !recipe.variants.is_empty() || !shape.has_boxes() => usize::from(size) - 1,
        4 => 4,
        6 => 8,
        8 => 14,
        9 => 17,
        size => usize::from(size) - 1,
    }
}
