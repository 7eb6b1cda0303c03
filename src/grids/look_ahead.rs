//! Seeing a dead end from afar.
//!
//! Only the band being filled needs a look, because whole bands always extend to a full grid. In a
//! stack below them, every digit lacks equally many columns and every column equally many digits,
//! so by Hall's theorem the next box's digits can be dealt to its columns. Then every digit is in
//! as many of the new band's columns as it has rows, and König's theorem sorts them into rows.

use crate::puzzle::{Digits, Shape};

/// A value for each digit, at the digit's own index.
type ByDigit<T> = [T; Shape::MAX_SIZE + 1];

/// Strikes out each candidate that leaves a row or a box of the band no way to be filled, until
/// none is left to strike. `None` if one of them has no way at all.
pub(super) fn narrow_band(shape: Shape, mut band: Vec<Digits>) -> Option<Vec<Digits>> {
    let side = shape.side();
    let mut by_box: Vec<usize> = (0..band.len()).collect();
    by_box.sort_by_key(|&cell| cell % side / shape.box_cols());
    loop {
        let before = band.clone();
        band.chunks_mut(side).try_for_each(narrow_house)?;
        for cells in by_box.chunks(side) {
            let mut house: Vec<Digits> = cells.iter().map(|&cell| band[cell]).collect();
            narrow_house(&mut house)?;
            cells.iter().zip(house).for_each(|(&cell, digits)| band[cell] = digits);
        }
        if band == before {
            return Some(band);
        }
    }
}

/// Keeps the candidates that some filling of the house uses, by Régin's method: find one filling,
/// from which every other differs by passing digits round in cycles.
fn narrow_house(house: &mut [Digits]) -> Option<()> {
    let mut holder: ByDigit<Option<usize>> = [None; _];
    for cell in 0..house.len() {
        let mut unasked = Digits::up_to(house.len() as u8);
        find_digit(cell, house, &mut holder, &mut unasked)?;
    }
    let filling = || (0..).zip(holder).filter_map(|(digit, cell)| Some((digit, cell?)));

    // A digit leads to those that its holder could take instead, and on to where they lead.
    let mut leads_to: ByDigit<Digits> = holder.map(|cell| cell.map_or(Digits::NONE, |c| house[c]));
    for (via, _) in filling() {
        let onward = leads_to[usize::from(via)];
        for reached in &mut leads_to[1..=house.len()] {
            *reached |= if reached.contains(via) { onward } else { Digits::NONE };
        }
    }
    for (digit, cell) in filling() {
        let closes_a_cycle = |&other: &u8| leads_to[usize::from(other)].contains(digit);
        house[cell] = house[cell].into_iter().filter(closes_a_cycle).collect();
    }
    Some(())
}

/// Gives `cell` a digit that is free, or whose holder can find another in turn.
fn find_digit(
    cell: usize,
    house: &[Digits],
    holder: &mut ByDigit<Option<usize>>,
    unasked: &mut Digits,
) -> Option<()> {
    loop {
        let digit = (house[cell] & *unasked).lowest()?;
        *unasked -= Digits::only(digit);
        let rival = holder[usize::from(digit)];
        if rival.is_none_or(|rival| find_digit(rival, house, holder, unasked).is_some()) {
            holder[usize::from(digit)] = Some(cell);
            return Some(());
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_pair_is_struck_from_the_other_cells() {
        let mut house = [0b0011, 0b1111, 0b0011, 0b0111].map(Digits::from_bits);
        assert_eq!(narrow_house(&mut house), Some(()));
        assert_eq!(house.map(Digits::bits), [0b0011, 0b1000, 0b0011, 0b0100]);
    }

    #[test]
    fn three_cells_cannot_share_two_digits() {
        let mut house = [0b0011, 0b1111, 0b0011, 0b0011].map(Digits::from_bits);
        assert_eq!(narrow_house(&mut house), None);
    }
}
