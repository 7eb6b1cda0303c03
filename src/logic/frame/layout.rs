//! The houses and neighbours of one set of rules, worked out once.

use std::sync::{Arc, LazyLock};

use crate::model::{Constraint, LoweringError, Model};
use crate::puzzle::{House, HouseKind, Rule, Rules, Shape};
use crate::solver::Stop;

/// Cells in which no digit repeats: a house, or a cage.
#[derive(Debug)]
pub(crate) struct Group {
    pub name: String,
    /// `None` for a cage.
    pub kind: Option<HouseKind>,
    pub cells: Vec<usize>,
    /// Whether it must hold every digit.
    pub full: bool,
}

impl Group {
    pub fn is_box(&self) -> bool {
        matches!(self.kind, Some(HouseKind::Box | HouseKind::Region))
    }
}

/// Two or more cells that a full house shares with another group.
#[derive(Debug)]
pub(crate) struct Overlap {
    pub source: usize,
    pub target: usize,
    pub shared: Vec<usize>,
    pub source_only: Vec<usize>,
    pub target_only: Vec<usize>,
}

#[derive(Debug)]
pub(crate) struct Layout {
    pub shape: Shape,
    pub model: Model,
    pub is_classic: bool,
    /// Boxes, columns, rows and then the rest: the order in which Sudoku Explainer scans them.
    pub groups: Vec<Group>,
    /// Box to column, box to row, column to box, row to box, and then the rest.
    pub overlaps: Vec<Overlap>,
    /// For each cell, those that must differ from it.
    pub peers: Vec<Vec<usize>>,
    /// For each cell, the groups that hold it.
    pub groups_of: Vec<Vec<usize>>,
}

impl Layout {
    pub fn of(rules: &Rules) -> Arc<Layout> {
        static CLASSIC: LazyLock<Arc<Layout>> =
            LazyLock::new(|| Arc::new(Layout::new(&Rules::CLASSIC, Model::new(&Rules::CLASSIC))));
        match *rules == Rules::CLASSIC {
            true => CLASSIC.clone(),
            false => Arc::new(Layout::new(rules, Model::new(rules))),
        }
    }

    /// For rules that no engine has yet lowered within its limits. `stop` must have been started.
    pub fn limited(rules: &Rules, stop: &Stop) -> Result<Arc<Layout>, LoweringError> {
        if *rules == Rules::CLASSIC {
            return Ok(Layout::of(rules));
        }
        Ok(Arc::new(Layout::new(rules, Model::limited(rules, || stop.is_cancelled())?)))
    }

    fn new(rules: &Rules, model: Model) -> Layout {
        let shape = rules.shape();
        let groups = groups(rules);
        let mut groups_of = vec![Vec::new(); shape.cell_count()];
        for (index, group) in groups.iter().enumerate() {
            group.cells.iter().for_each(|&cell| groups_of[cell].push(index));
        }
        let (overlaps, peers) = (overlaps(&groups), peers(&model));
        Layout {
            shape,
            model,
            is_classic: *rules == Rules::CLASSIC,
            groups,
            overlaps,
            peers,
            groups_of,
        }
    }
}

fn scan_rank(group: &Group) -> u8 {
    match group.kind {
        _ if group.is_box() => 0,
        Some(HouseKind::Column) => 1,
        Some(HouseKind::Row) => 2,
        _ => 3,
    }
}

fn groups(rules: &Rules) -> Vec<Group> {
    let shape = rules.shape();
    let group = |name, kind, cells: Vec<usize>| Group {
        name,
        kind,
        full: cells.len() == shape.digits().len(),
        cells,
    };
    let house = |house: House| group(house.to_string(), Some(house.kind), house.cells);
    let mut groups: Vec<Group> = rules.houses().into_iter().map(house).collect();
    for rule in rules.list() {
        if let Rule::Cage { cells, .. } = rule {
            groups.push(group(format!("the {rule}"), None, shape.indices_of(cells)));
        }
    }
    // A group that is too big has no solution, and would not fit a mask of places.
    groups.retain(|group| group.cells.len() <= shape.digits().len());
    groups.sort_by_key(scan_rank);
    groups
}

fn overlaps(groups: &[Group]) -> Vec<Overlap> {
    /// These keep the cost level, however many regions and cages lie on top of each other.
    const MOST_SOURCES: usize = 256;
    const MOST_TARGETS: usize = 1024;
    let mut overlaps = Vec::new();
    let houses = groups.iter().enumerate().filter(|(_, house)| house.full);
    for (source, house) in houses.take(MOST_SOURCES) {
        for (target, group) in groups.iter().enumerate().take(MOST_TARGETS) {
            let (shared, target_only): (Vec<_>, Vec<_>) =
                group.cells.iter().partition(|cell| house.cells.contains(cell));
            if shared.len() > 1 && !target_only.is_empty() {
                let source_only =
                    house.cells.iter().copied().filter(|cell| !shared.contains(cell)).collect();
                overlaps.push(Overlap { source, target, shared, source_only, target_only });
            }
        }
    }
    overlaps.sort_by_key(|overlap| {
        (scan_rank(&groups[overlap.source]), scan_rank(&groups[overlap.target]))
    });
    overlaps
}

fn peers(model: &Model) -> Vec<Vec<usize>> {
    let peers_of = |cell: usize| {
        let constraints =
            model.constraints_of(cell).iter().map(|&index| &model.constraints()[index]);
        let groups =
            constraints.filter(|constraint| matches!(constraint, Constraint::AllDifferent(_)));
        let mut peers: Vec<usize> =
            groups.flat_map(Constraint::variables).copied().filter(|&peer| peer != cell).collect();
        peers.sort_unstable();
        peers.dedup();
        peers
    };
    (0..model.variable_count()).map(peers_of).collect()
}
