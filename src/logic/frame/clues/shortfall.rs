//! The arithmetic that shows why a sum cannot be made with a candidate.

use super::equation::Equation;
use super::phrases::any_of;
use super::{Argument, Clue};
use crate::puzzle::{Digits, listed_with};

/// Digits with which one side of a sum is always greater than the other.
struct Excess {
    digits: Digits,
    /// The least of the greater side, and the most of the lesser.
    least: i64,
    most: i64,
}

/// A clause such as `with r1c1 as 1 or 2, their total would be at most 18`.
pub(super) fn shortfall(
    argument: Argument<'_>,
    sum: &Equation,
    cell: usize,
    lost: Digits,
) -> String {
    let Argument { position, memo, names, .. } = argument;
    let free = Clue { conditions: Vec::new(), ..Clue::of_sum(sum.clone()) };
    let free = memo.of_derived(position, &free);
    let total = sum.shown_total(names);
    let mut excesses =
        [0, 1].map(|_| Excess { digits: Digits::NONE, least: i64::MAX, most: i64::MIN });
    for digit in lost {
        let domain =
            |&own: &usize| if own == cell { Digits::only(digit) } else { position.held(own) };
        let fixed = free.within(position.layout, free.variables.iter().map(domain).collect());
        let range = |sign: i64| {
            let side = sum.side(sign);
            let weights: Vec<i64> = fixed.variables.iter().map(|&it| side.weight(it)).collect();
            let least =
                |way: i64| fixed.fillings.least(|at, it| way * weights[at] * names.value(it));
            let constant = (-sign * total).max(0);
            Some((constant + least(1)?, constant - least(-1)?))
        };
        let (Some(left), Some(right)) = (range(1), range(-1)) else { continue };
        for (excess, (greater, lesser)) in excesses.iter_mut().zip([(left, right), (right, left)]) {
            let least = excess.least.min(greater.0);
            let most = excess.most.max(lesser.1);
            if least > most {
                *excess = Excess { digits: excess.digits | Digits::only(digit), least, most };
            }
        }
    }
    let [left, right] = sum.written_sides(names);
    let [over, under] = &excesses;
    let exceeds = |greater: &str, excess: &Excess, lesser: &str| {
        format!("{greater} would be at least {} but {lesser} at most {}", excess.least, excess.most)
    };
    let faults = if sum.is_plain() {
        [
            format!("their total would be at least {}", over.least),
            format!("their total would be at most {}", under.most),
        ]
    } else {
        [exceeds(&left, over, &right), exceeds(&right, under, &left)]
    };
    let gap = (lost - over.digits - under.digits, "no candidates of the others fit exactly".into());
    let cases = [over.digits, under.digits].into_iter().zip(faults).chain([gap]);
    let clause = |(digits, fault): (Digits, String)| {
        format!("with {} as {}, {fault}", names.cell(cell), any_of(digits, names))
    };
    listed_with(", and ", cases.filter(|(digits, _)| !digits.is_empty()).map(clause))
}
