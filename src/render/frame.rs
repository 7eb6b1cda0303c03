//! The frame round a grid in text.

use crate::puzzle::Shape;

/// The characters of a frame. Each rule has its left end, its joint and its right end.
pub(crate) struct Border {
    pub bar: char,
    pub dash: &'static str,
    pub top: [&'static str; 3],
    pub inner: [&'static str; 3],
    pub bottom: [&'static str; 3],
}

/// The ASCII frame that forums and other programs take.
pub(crate) fn framed(shape: Shape, cells: &[String]) -> String {
    let border = Border { bar: '|', dash: "-", top: ["+"; 3], inner: ["+"; 3], bottom: ["+"; 3] };
    border.round(shape, &cells.iter().map(|text| (text, text.len())).collect::<Vec<_>>())
}

impl Border {
    /// Frames a shape's cells, each a text and the width that it shows at. A column is as wide as
    /// its widest cell.
    pub fn round(&self, shape: Shape, cells: &[(impl AsRef<str>, usize)]) -> String {
        let side = shape.side();
        let (band, stack) = if shape.has_boxes() {
            (shape.box_rows(), shape.box_cols())
        } else {
            (shape.rows(), side)
        };
        let widest = |col| cells.iter().skip(col).step_by(side).map(|cell| cell.1).max();
        let widths: Vec<usize> = (0..side).filter_map(widest).collect();
        let span = |widths: &[usize]| widths.iter().sum::<usize>() + widths.len() + 1;
        let spans: Vec<String> =
            widths.chunks(stack).map(|widths| self.dash.repeat(span(widths))).collect();
        let rule =
            |[left, joint, right]: [&str; 3]| format!("{left}{}{right}\n", spans.join(joint));

        let mut text = rule(self.top);
        for (row, cells) in cells.chunks(side).enumerate() {
            if row > 0 && row % band == 0 {
                text += &rule(self.inner);
            }
            for (col, (cell, width)) in cells.iter().enumerate() {
                if col % stack == 0 {
                    text.extend([self.bar, ' ']);
                }
                text += cell.as_ref();
                text += &" ".repeat(widths[col] - width + 1);
            }
            text.extend([self.bar, '\n']);
        }
        text + &rule(self.bottom)
    }
}
