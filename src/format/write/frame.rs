//! The ASCII frame that forums and other programs take.

use crate::puzzle::Shape;

/// Frames the texts of a shape's cells. Each column is as wide as its widest text.
pub(super) fn framed(shape: Shape, cells: &[String]) -> String {
    let side = shape.side();
    let (band, stack) =
        if shape.has_boxes() { (shape.box_rows(), shape.box_cols()) } else { (side, side) };
    let width = |col| cells.iter().skip(col).step_by(side).map(String::len).max().unwrap_or(0);
    let widths: Vec<usize> = (0..side).map(width).collect();
    let row = |cells: &[String]| {
        let padded: Vec<String> =
            cells.iter().zip(&widths).map(|(cell, &width)| format!("{cell:width$}")).collect();
        let stacks: Vec<String> = padded.chunks(stack).map(|cells| cells.join(" ")).collect();
        format!("| {} |\n", stacks.join(" | "))
    };
    let rows: Vec<String> = cells.chunks(side).map(row).collect();
    let under = |symbol| if symbol == '|' { '+' } else { '-' };
    let rule: String = rows[0].trim_end().chars().map(under).chain(['\n']).collect();
    rows.chunks(band).fold(rule.clone(), |text, band| text + &band.concat() + &rule)
}
