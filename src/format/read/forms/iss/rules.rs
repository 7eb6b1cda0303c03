//! The ISS items for which we have a rule of the same meaning.

use super::super::draft::{Draft, Parsed, number};
use super::args::Args;
use super::tabulated;
use crate::puzzle::{Cell, Digits, Direction, Rule, Shape};

pub(super) fn add(draft: &mut Draft, kind: &str, mut args: Args<'_>) -> Parsed {
    let shape = draft.shape();
    match kind {
        // `Or` is refused, so a group here only ever joins its members.
        "NoBoxes" | "And" | "End" | "RegionSameValues" => {}
        "SearchPriority" => drop(args.rest()),
        "RegionSize" if args.number::<u8>()? == shape.size() => {}
        "StrictKropki" => draft.add_all([Rule::AllWhiteDots, Rule::AllBlackDots])?,
        "WhiteDot" => between(draft, &mut args, |cells| Rule::WhiteDot { cells, difference: 1 })?,
        "BlackDot" => between(draft, &mut args, |cells| Rule::BlackDot { cells, ratio: 2 })?,
        "X" => between(draft, &mut args, |cells| Rule::X { cells })?,
        "V" => between(draft, &mut args, |cells| Rule::V { cells })?,
        "GreaterThan" => between(draft, &mut args, |cells| Rule::GreaterThan { cells })?,
        "XSum" => {
            let clues = args.outside_clues()?.into_iter();
            draft.add_all(clues.map(|(side, at, sum)| Rule::XSum { side, at, sum }))?;
        }
        "Skyscraper" => {
            let clues = args.outside_clues()?.into_iter();
            draft.add_all(clues.map(|(side, at, count)| Rule::Skyscraper { side, at, count }))?;
        }
        "Cage" => cage(draft, args.number()?, args.cells()?)?,
        "PillArrow" => pill_arrow(draft, &mut args)?,
        "EqualSum" => equal_sums(draft, &args.groups(|word| word == "-")?)?,
        _ => match single(shape, kind, &mut args)? {
            Some(rule) => draft.add(rule)?,
            None => tabulated::add(draft, kind, &mut args)?,
        },
    }
    args.finish()
}

/// The items that are one rule each.
fn single(shape: Shape, kind: &str, args: &mut Args<'_>) -> Parsed<Option<Rule>> {
    Ok(Some(match kind {
        "AntiKnight" => Rule::AntiKnight,
        "AntiKing" => Rule::AntiKing,
        "AntiConsecutive" => Rule::NonConsecutive,
        "DisjointSets" => Rule::DisjointGroups,
        "Windoku" => Rule::Windoku,
        "StrictXV" => Rule::AllXv,
        "Diagonal" => match args.word()? {
            "1" => Rule::Antidiagonal,
            "-1" => Rule::Diagonal,
            _ => return Err("1 or -1 expected".into()),
        },
        "AllDifferent" => Rule::ExtraRegion { cells: args.cells()? },
        "Sum" => sum(args.word()?, args.cells()?)?,
        "Arrow" => Rule::Arrow { bulb: vec![args.cell()?], line: args.cells()? },
        "DoubleArrow" => Rule::DoubleArrow { line: args.cells()? },
        "RegionSumLine" => Rule::RegionSum { line: args.cells()? },
        "Zipper" => Rule::Zipper { line: args.cells()? },
        "Thermo" => Rule::Thermo { line: args.cells()? },
        "Renban" => Rule::Renban { line: args.cells()? },
        "Palindrome" => Rule::Palindrome { line: args.cells()? },
        "Between" => Rule::Between { line: args.cells()? },
        "Entropic" => Rule::Entropic { line: args.cells()? },
        "Modular" => Rule::Modular { modulus: args.number()?, line: args.cells()? },
        "Whisper" => {
            let gap = if args.starts_with_cell() { 5 } else { args.number()? };
            Rule::Whisper { gap: Some(gap), line: args.cells()? }
        }
        "Quad" => {
            let corner = args.cell()?;
            let digits = args.rest().iter().map(|word| number(word)).collect::<Parsed<_>>()?;
            Rule::Quadruple { corner, digits }
        }
        "Indexing" => match args.word()? {
            "R" => Rule::RowIndexer { cells: args.cells()? },
            "C" => Rule::ColumnIndexer { cells: args.cells()? },
            _ => return Err("R or C expected".into()),
        },
        "Sandwich" => {
            let (sum, ([side, _], at)) = (args.number()?, args.line()?);
            Rule::Sandwich { side, at, sum }
        }
        "LittleKiller" => little_killer(shape, args.number()?, args.cell()?)?,
        _ => return Ok(None),
    }))
}

/// A rule between every two of the cells that share a side.
fn between(draft: &mut Draft, args: &mut Args<'_>, rule: fn([Cell; 2]) -> Rule) -> Parsed {
    let cells = args.cells()?;
    let mut pairs = tabulated::pairs(&cells).filter(|[a, b]| a.touches(*b)).peekable();
    pairs.peek().ok_or("no two of its cells share a side")?;
    draft.add_all(pairs.map(rule))
}

/// A cell that is listed twice counts twice in the total. A total of 0 is none.
fn cage(draft: &mut Draft, sum: u32, cells: Vec<Cell>) -> Parsed {
    let (mut distinct, sum) = (cells.clone(), Some(sum).filter(|&sum| sum > 0));
    distinct.sort_unstable();
    distinct.dedup();
    if distinct.len() == cells.len() {
        return draft.add(Rule::Cage { cells, sum });
    }
    draft.add(Rule::Cage { cells: distinct, sum: None })?;
    draft.add_all(sum.map(|sum| Rule::Sum { cells, sum }))
}

/// `15` is a plain total, and `0_=_1_-1` gives each cell a weight.
fn sum(total: &str, cells: Vec<Cell>) -> Parsed<Rule> {
    let Some((sum, weights)) = total.split_once("_=_") else {
        return Ok(Rule::Sum { cells, sum: number(total)? });
    };
    let weights = weights.split('_').map(number).collect::<Parsed<_>>()?;
    Ok(Rule::Linear { cells, weights, sum: number(sum)? })
}

fn equal_sums(draft: &mut Draft, groups: &[Vec<Cell>]) -> Parsed {
    if groups.len() < 2 {
        return Err("it needs two or more groups of cells".into());
    }
    draft.add_all(groups.windows(2).map(|pair| {
        let weights = [vec![1; pair[0].len()], vec![-1; pair[1].len()]].concat();
        Rule::Linear { cells: pair.concat(), weights, sum: 0 }
    }))
}

/// The pill reads in the grid's order, and all but its first cell hold a decimal digit.
fn pill_arrow(draft: &mut Draft, args: &mut Args<'_>) -> Parsed {
    let (length, cells) = (args.number()?, args.cells()?);
    let (bulb, line) = cells.split_at_checked(length).ok_or("its pill has too few cells")?;
    let mut bulb = bulb.to_vec();
    bulb.sort_unstable();
    bulb.iter().skip(1).try_for_each(|&cell| draft.restrict(cell, Digits::up_to(9)))?;
    draft.add(Rule::Arrow { bulb, line: line.to_vec() })
}

fn little_killer(shape: Shape, sum: u32, start: Cell) -> Parsed<Rule> {
    let last = shape.size();
    let direction = match (start.row(), start.col()) {
        (row, 1) if row < last => Direction::DownRight,
        (1, _) => Direction::DownLeft,
        (row, col) if col == last && row < last => Direction::UpLeft,
        (row, col) if row == last && col > 1 && col < last => Direction::UpRight,
        _ => return Err(format!("no diagonal starts at {start}").into()),
    };
    Ok(Rule::LittleKiller { start, direction, sum })
}
