//! The ISS items that become tables: relations between two cells, and automata over many.

use std::hash::Hash;

use super::super::draft::{Draft, Parsed, number, unknown_rule};
use super::args::Args;
use crate::puzzle::{Cell, Digits, Rule, Shape, Side, sight_line};

/// Every two of the cells, the earlier first.
pub(super) fn pairs(cells: &[Cell]) -> impl Iterator<Item = [Cell; 2]> {
    (0..cells.len()).flat_map(move |at| cells[at + 1..].iter().map(move |&b| [cells[at], b]))
}

pub(super) fn add(draft: &mut Draft, kind: &str, args: &mut Args<'_>) -> Parsed {
    match kind {
        "Pair" | "PairX" | "Binary" | "BinaryX" => keyed_pairs(draft, kind, args),
        "AntiTaxicab" => anti_taxicab(draft),
        "SameValues" => same_values(draft, args.number()?, &args.cells()?),
        "Lockout" => lockout(draft, args.number()?, &args.cells()?),
        "SumLine" => sum_line(draft, args.number()?, &args.cells()?),
        "ValueIndexing" => value_indexing(draft, &args.cells()?),
        "NumberedRoom" => from_outside(draft, args, numbered_room),
        "HiddenSkyscraper" => from_outside(draft, args, hidden_skyscraper),
        "ContainAtLeast" | "ContainExact" => {
            let digits = args.word()?.split('_').map(number).collect::<Parsed<Vec<u8>>>()?;
            contain(draft, &digits, &args.cells()?, kind == "ContainExact")
        }
        "CountingCircles" => {
            let cells = args.cells()?;
            draft.shape().digits().into_iter().try_for_each(|digit| {
                count(draft, &cells, Digits::only(digit), |found| {
                    found == 0 || found == usize::from(digit)
                })
            })
        }
        "CountDistinct" => count_distinct(draft, &args.cells()?),
        "EqualityCage" => equality_cage(draft, args.cells()?),
        "RellikCage" => rellik_cage(draft, args.number()?, args.cells()?),
        "GlobalEntropy" => in_every_block(draft, |digit| (digit - 1) / 3),
        "GlobalMod" => in_every_block(draft, |digit| digit % 3),
        "DutchFlatmates" => flatmates(draft),
        _ => Err(unknown_rule()),
    }
}

/// See [`Rule::automaton`].
fn fold<State: Clone + Eq + Hash>(
    draft: &mut Draft,
    cells: &[Cell],
    start: State,
    step: impl Fn(&State, u32) -> Option<State>,
    accepts: impl Fn(&State) -> bool,
) -> Parsed {
    draft.add(Rule::automaton(draft.shape(), cells.to_vec(), start, step, accepts))
}

/// How many of the cells hold one of the digits must be `allowed`.
fn count(
    draft: &mut Draft,
    cells: &[Cell],
    digits: Digits,
    allowed: impl Fn(usize) -> bool,
) -> Parsed {
    let step = |&found: &usize, digit| Some(found + usize::from(digits.contains(digit as u8)));
    fold(draft, cells, 0, step, |&found| allowed(found))
}

/// The key is the relation's table, a bit for each pair of digits and six bits to a symbol.
fn keyed_pairs(draft: &mut Draft, kind: &str, args: &mut Args<'_>) -> Parsed {
    let last_two = if kind.starts_with("Binary") { ['_', '-'] } else { ['-', '_'] };
    let symbols = || ('A'..='Z').chain('a'..='z').chain('0'..='9').chain(last_two);
    let key = args.word()?.chars().map(|symbol| symbols().position(|known| known == symbol));
    let key: Vec<usize> = key.collect::<Option<_>>().ok_or("its key is not base64")?;
    let shape = draft.shape();
    let allows = |a: u32, b: u32| {
        let bit = (a as usize - 1) * shape.side() + b as usize - 1;
        key.get(bit / 6).is_some_and(|sextet| sextet >> (bit % 6) & 1 == 1)
    };
    for cells in args.groups(|word| word.is_empty() || word.starts_with('_'))? {
        let relation = |cells| Rule::relation(shape, cells, allows);
        if kind.ends_with('X') {
            draft.add_all(pairs(&cells).map(relation))?;
        } else {
            draft.add_all(cells.windows(2).map(|pair| relation([pair[0], pair[1]])))?;
        }
    }
    Ok(())
}

/// No digit is as many steps from its like as it says.
fn anti_taxicab(draft: &mut Draft) -> Parsed {
    let shape = draft.shape();
    let cells: Vec<Cell> = shape.indices().map(|index| shape.cell(index)).collect();
    let relation = |[a, b]: [Cell; 2]| {
        let steps = a.row().abs_diff(b.row()) + a.col().abs_diff(b.col());
        let matters = a.row() != b.row() && a.col() != b.col() && steps <= shape.size();
        matters.then(|| Rule::relation(shape, [a, b], |x, y| x != y || x != u32::from(steps)))
    };
    draft.add_all(pairs(&cells).filter_map(relation))
}

/// Sets of one size hold each digit equally often.
fn same_values(draft: &mut Draft, sets: usize, cells: &[Cell]) -> Parsed {
    if sets < 2 || !cells.len().is_multiple_of(sets) {
        return Err("its cells must divide into two or more equal sets".into());
    }
    let length = cells.len() / sets;
    if length == 1 {
        return draft
            .add(Rule::Clone { cells: cells[1..].to_vec(), copy: cells[..sets - 1].to_vec() });
    }
    for both in cells.windows(2 * length).step_by(length) {
        for counted in draft.shape().digits() {
            let step = |&(read, excess): &(usize, i32), digit| {
                let change = i32::from(digit == u32::from(counted));
                Some((read + 1, if read < length { excess + change } else { excess - change }))
            };
            fold(draft, both, (0, 0), step, |&(_, excess)| excess == 0)?;
        }
    }
    Ok(())
}

/// The ends differ by `gap` or more, and no inner digit is from one to the other.
fn lockout(draft: &mut Draft, gap: u32, line: &[Cell]) -> Parsed {
    let [first, inner @ .., last] = line else { return Err("it needs two ends".into()) };
    let step = |&ends: &(u32, u32), digit: u32| match ends {
        (0, _) => Some((digit, 0)),
        (end, 0) => (end.abs_diff(digit) >= gap).then_some((end.min(digit), end.max(digit))),
        (low, high) => (digit < low || digit > high).then_some(ends),
    };
    fold(draft, &[&[*first, *last], inner].concat(), (0, 0), step, |_| true)
}

/// The line divides into stretches that each total `sum`.
fn sum_line(draft: &mut Draft, sum: u32, line: &[Cell]) -> Parsed {
    let step = |total: &u32, digit: u32| (total + digit <= sum).then(|| (total + digit) % sum);
    fold(draft, line, 0, step, |&total| total == 0)
}

/// The first digit recurs as many cells after the second as the second says.
fn value_indexing(draft: &mut Draft, line: &[Cell]) -> Parsed {
    let step = |&state: &(u32, Option<u32>), digit| match state {
        (0, _) => Some((digit, None)),
        (wanted, None) => Some((wanted, Some(digit))),
        (_, Some(0)) => Some(state),
        (wanted, Some(left)) => (left > 1 || digit == wanted).then_some((wanted, Some(left - 1))),
    };
    fold(draft, line, (0, None), step, |&(_, left)| left == Some(0))
}

fn from_outside(
    draft: &mut Draft,
    args: &mut Args<'_>,
    add: fn(&mut Draft, &[Cell], u32) -> Parsed,
) -> Parsed {
    let shape = draft.shape();
    let mut clues = args.outside_clues()?.into_iter();
    clues.try_for_each(|(side, at, clue)| add(draft, &sight_line(shape, side, at), clue))
}

/// The first digit says where in the line the clue stands.
fn numbered_room(draft: &mut Draft, line: &[Cell], clue: u32) -> Parsed {
    let step = |&left: &Option<u32>, digit| match left.unwrap_or(digit) {
        1 if digit != clue => None,
        left => Some(Some(left.saturating_sub(1))),
    };
    fold(draft, line, None, step, |&left| left == Some(0))
}

/// The clue is the first digit that stands behind a greater one.
fn hidden_skyscraper(draft: &mut Draft, line: &[Cell], clue: u32) -> Parsed {
    let step = |&tallest: &Option<u32>, digit| match tallest {
        Some(tallest) if digit > tallest => Some(Some(digit)),
        Some(_) if digit != clue => None,
        _ => Some(None),
    };
    fold(draft, line, Some(0), step, Option::is_none)
}

fn contain(draft: &mut Draft, digits: &[u8], cells: &[Cell], exactly: bool) -> Parsed {
    draft.digits(digits)?.into_iter().try_for_each(|digit| {
        let listed = digits.iter().filter(|&&other| other == digit).count();
        count(draft, cells, Digits::only(digit), |found| {
            found == listed || (found > listed && !exactly)
        })
    })
}

/// The first digit is the number of different digits in the other cells.
fn count_distinct(draft: &mut Draft, cells: &[Cell]) -> Parsed {
    let step = |&(wanted, seen): &(u32, u32), digit: u32| match wanted {
        0 => Some((digit, 0)),
        _ => {
            Some((wanted, seen | 1 << (digit - 1))).filter(|(_, seen)| seen.count_ones() <= wanted)
        }
    };
    fold(draft, cells, (0, 0), step, |&(wanted, seen)| seen.count_ones() == wanted)
}

/// Half of the different digits are odd, half are low, and half are high.
fn equality_cage(draft: &mut Draft, cells: Vec<Cell>) -> Parsed {
    let (all, size) = (draft.shape().digits(), draft.shape().size());
    let odd = all.into_iter().step_by(2).collect();
    for half in [odd, Digits::up_to(size / 2), all - Digits::up_to(size.div_ceil(2))] {
        count(draft, &cells, half, |found| found * 2 == cells.len())?;
    }
    draft.add(Rule::Cage { cells, sum: None })
}

/// No choice of the cage's different digits totals `sum`.
fn rellik_cage(draft: &mut Draft, sum: u32, cells: Vec<Cell>) -> Parsed {
    let forbidden = 1u128.checked_shl(sum).ok_or("its total is too great")?;
    let step = |&totals: &u128, digit: u32| {
        let totals = totals | totals << digit;
        (totals & forbidden == 0).then_some(totals & (forbidden - 1))
    };
    fold(draft, &cells, 1, step, |_| true)?;
    draft.add(Rule::Cage { cells, sum: None })
}

fn nine_digits(draft: &Draft) -> Parsed<Shape> {
    Ok(Some(draft.shape()).filter(|shape| shape.size() == 9).ok_or("it needs a 9x9 grid")?)
}

/// Every 2x2 block holds a digit of each of three classes.
fn in_every_block(draft: &mut Draft, class: fn(u32) -> u32) -> Parsed {
    let shape = nine_digits(draft)?;
    let cells = shape.indices().map(|index| shape.cell(index));
    cells.filter(|cell| cell.row() < 9 && cell.col() < 9).try_for_each(|corner| {
        let block = Rule::Quadruple { corner, digits: Vec::new() }.named_cells();
        fold(
            draft,
            &block,
            0u8,
            |seen, digit| Some(seen | 1 << class(digit)),
            |&seen| seen == 0b111,
        )
    })
}

/// Every 5 has a 1 above it or a 9 below it.
fn flatmates(draft: &mut Draft) -> Parsed {
    let shape = nine_digits(draft)?;
    let step = |&(after_one, needs_nine): &(bool, bool), digit| {
        (!needs_nine || digit == 9).then_some((digit == 1, digit == 5 && !after_one))
    };
    (1..=9).try_for_each(|col| {
        fold(draft, &sight_line(shape, Side::Top, col), (false, false), step, |state| !state.1)
    })
}
