//! Where everything stands on a book's pages. Lengths are in points, from the top left.

use super::font::{Font, normalized};
use super::writer::Placed;
use super::{Book, Paper, PrintError};
use crate::render::drawing::{Anchor, Drawing, Point, point};
use crate::render::role::Role;
use crate::render::wrap::Paragraph;
use crate::render::{Exhibit, draw};

const MARGIN: f32 = 46.0;
const GUTTER: f32 = 24.0;
/// The distance between lines of text, as a share of its size.
const LEADING: f32 = 1.32;
/// Kept free at the title's right, for the word "Solutions".
const BESIDE_TITLE: f32 = 80.0;
/// A small grid is not blown up beyond cells of this size.
const LARGEST_CELL: f32 = 80.0;
/// No page holds more bytes of text than this, so a longer text is refused unmeasured.
const LONGEST_TEXT: usize = 100_000;

pub(super) fn size(paper: Paper) -> Point {
    match paper {
        Paper::A4 => point(595.28, 841.89),
        Paper::Letter => point(612.0, 792.0),
    }
}

pub(super) fn check_title(title: &str) -> Result<(), PrintError> {
    if title.len() > LONGEST_TEXT {
        return Err(PrintError("the title would fill a page, and may take three lines".into()));
    }
    match title_lines(title).0.len() {
        0..=3 => Ok(()),
        lines => Err(PrintError(format!("the title would take {lines} lines, and may take three"))),
    }
}

/// The title's lines and their size: one large line if it fits on the narrower paper.
fn title_lines(title: &str) -> (Vec<String>, f32) {
    let room = size(Paper::A4).x - 2.0 * MARGIN - BESIDE_TITLE;
    let size = (0.999 * room / Font::of(true).width(title, 1.0).max(1.0)).clamp(13.0, 20.0);
    (paragraph(title, true).lines(size, room), size)
}

fn paragraph(text: &str, bold: bool) -> Paragraph {
    let glyphs = |text: &str| Font::of(bold).glyphs(text).map(|it| (it.kern, it.advance)).collect();
    Paragraph::new(text, glyphs)
}

/// Hands over each page in turn: the puzzles, and then the solutions.
pub(super) fn pages(book: &Book, mut write: impl FnMut(&[Placed])) -> Result<(), PrintError> {
    let numbered: Vec<(usize, &Exhibit)> = (1..).zip(&book.exhibits).collect();
    let solved: Vec<_> =
        numbered.iter().filter(|item| item.1.solution.is_some()).copied().collect();
    let puzzles = || book.exhibits.iter().map(|exhibit| &exhibit.puzzle);
    let side =
        puzzles().map(|puzzle| puzzle.shape().rows().max(puzzle.shape().cols())).max().unwrap_or(0);
    let per_page = book.per_page.unwrap_or(match side {
        _ if numbered.len() == 1 => 1,
        ..=9 if numbered.len() > 2 && puzzles().all(|puzzle| puzzle.rules().list().is_empty()) => 4,
        ..=12 => 2,
        _ => 1,
    });
    let solutions_per_page = match (side, per_page) {
        (..=9, _) | (_, 6) => 12,
        (..=21, _) | (_, 2 | 4) => 6,
        _ => 2,
    };
    let mut number = 0;
    let parts = [(numbered, per_page, false), (solved, solutions_per_page, true)];
    for (exhibits, per_page, are_solutions) in parts {
        for exhibits in exhibits.chunks(per_page) {
            number += 1;
            let mut page = Page::new(book, number, per_page, are_solutions);
            let blocks = exhibits.iter().map(|&(number, exhibit)| page.block(number, exhibit));
            let blocks = blocks.collect::<Result<Vec<_>, _>>()?;
            page.arrange(blocks);
            write(&page.finish());
        }
    }
    Ok(())
}

/// One puzzle with its texts broken into lines.
struct Block {
    drawing: Drawing,
    number: String,
    credit: Vec<String>,
    label: String,
    caption: Vec<String>,
    caption_size: f32,
    /// Points to a cell.
    scale: f32,
    /// The width of the texts, which is the drawing's unless that is very narrow.
    measure: f32,
    /// The heights of the texts above the drawing and below it.
    above: f32,
    below: f32,
}

impl Block {
    fn height(&self) -> f32 {
        self.above + self.drawing.size().y * self.scale + self.below
    }
}

struct Page {
    texts: Drawing,
    grids: Vec<Placed>,
    are_solutions: bool,
    /// The top left of the first slot, a slot's size, and how many stand side by side.
    corner: Point,
    slot: Point,
    columns: usize,
    /// The size of a puzzle's number.
    em: f32,
}

impl Page {
    /// A page with its head and its number.
    fn new(book: &Book, number: usize, slots: usize, are_solutions: bool) -> Page {
        let paper = size(book.paper);
        let mut texts = Drawing::new(point(0.0, 0.0), paper);
        let (left, right, mut top) = (MARGIN, paper.x - MARGIN, MARGIN);
        let title = if book.title.is_empty() && are_solutions { "Solutions" } else { &book.title };
        let (title, title_size) = title_lines(title);
        for line in &title {
            top += title_size * if top == MARGIN { 0.75 } else { 1.2 };
            texts.text(Role::Heading, line, point(left, top), title_size, Anchor::Start);
        }
        if are_solutions && !book.title.is_empty() {
            texts.text(Role::Caption, "Solutions", point(right, top), 13.0, Anchor::End);
        }
        if !title.is_empty() {
            texts.line(Role::Thin, [point(left, top + 10.0), point(right, top + 10.0)]);
            top += 28.0;
        }
        texts.text(
            Role::Caption,
            number,
            point(paper.x / 2.0, paper.y - 32.0),
            9.0,
            Anchor::Middle,
        );
        let (columns, em) = match slots {
            1 => (1, 16.0),
            2 => (1, 13.0),
            4 | 6 => (2, 11.0),
            _ => (3, 9.0),
        };
        let share = |room: f32, parts: usize| (room + GUTTER) / parts as f32 - GUTTER;
        let height = paper.y - MARGIN - 10.0 - top;
        let slot = point(share(right - left, columns), share(height, slots / columns));
        Page {
            texts,
            grids: Vec::new(),
            are_solutions,
            corner: point(left, top),
            slot,
            columns,
            em,
        }
    }

    /// The largest drawing that fits a slot with its texts. The caption's type shrinks with it.
    fn block(&self, number: usize, exhibit: &Exhibit) -> Result<Block, PrintError> {
        let (drawing, credit, label) = match &exhibit.solution {
            Some(solution) if self.are_solutions => {
                let board = draw::bare_board(exhibit.puzzle.rules(), &exhibit.alphabet);
                let mut drawing = exhibit.answer(board, solution);
                drawing.caption.clear();
                (drawing, String::new(), String::new())
            }
            _ => (exhibit.question(), normalized(&exhibit.credit()), normalized(&exhibit.label)),
        };
        let (cells, caption, em) =
            (drawing.size(), normalized(&drawing.caption.join(" ")), self.em);
        let number = number.to_string();
        if credit.len() + label.len() + caption.len() > LONGEST_TEXT {
            return Err(self.no_room(&number));
        }
        let credit = paragraph(&credit, false);
        let caption = paragraph(&caption, false);
        let taken = Font::of(true).width(&number, em) + Font::of(false).width(&label, 0.8 * em);
        let fullest = (self.slot.x / cells.x).min((self.slot.y - 1.4 * em) / cells.y);
        // Texts keep to the drawing's width, unless that costs the drawing too much of its size.
        let down_to =
            |least: u8, wide| (least..=100).rev().step_by(2).map(move |percent| (percent, wide));
        for (percent, wide) in down_to(70, false).chain(down_to(50, true)) {
            let scale = fullest.min(LARGEST_CELL) * f32::from(percent) / 100.0;
            let measure = if wide { self.slot.x } else { cells.x * scale };
            let caption_size = (0.66 * em * f32::from(percent + 50) / 150.0).max(6.0);
            let credit_room = measure - taken - 1.6 * em;
            let credit = credit.lines(0.8 * em, credit_room);
            let caption = caption.lines(caption_size, measure);
            let above = em * (1.4 + 0.8 * LEADING * credit.len().saturating_sub(1) as f32);
            let below = match caption.len() {
                0 => 0.0,
                lines => (lines as f32 * LEADING + 0.5) * caption_size,
            };
            if credit_room > 0.0 && above + cells.y * scale + below <= self.slot.y + 0.01 {
                return Ok(Block {
                    drawing,
                    number,
                    credit,
                    label,
                    caption,
                    caption_size,
                    scale,
                    measure,
                    above,
                    below,
                });
            }
        }
        Err(self.no_room(&number))
    }

    fn no_room(&self, number: &str) -> PrintError {
        let remedy = if self.em < 16.0 { "put fewer puzzles on a page" } else { "print it as SVG" };
        PrintError(format!("the texts of puzzle {number} leave its grid no room; {remedy}"))
    }

    /// Fills the slots row by row. The drawings of one row start at one height.
    fn arrange(&mut self, blocks: Vec<Block>) {
        let mut tops = Vec::new();
        for row in blocks.chunks(self.columns) {
            let above = row.iter().map(|block| block.above).fold(0.0, f32::max);
            let rest = row.iter().map(|block| block.height() - block.above).fold(0.0, f32::max);
            let spare = (self.slot.y - above - rest).max(0.0);
            let lowest = |block: &Block| self.slot.y - block.height() + block.above;
            tops.extend(row.iter().map(|block| (above + 0.4 * spare).min(lowest(block))));
        }
        for (index, (block, top)) in blocks.into_iter().zip(tops).enumerate() {
            let (row, column) = ((index / self.columns) as f32, (index % self.columns) as f32);
            let slot = point(column * (self.slot.x + GUTTER), row * (self.slot.y + GUTTER));
            self.place(block, self.corner + slot + point(self.slot.x / 2.0, top));
        }
    }

    /// `top` is the middle of the drawing's upper edge.
    fn place(&mut self, block: Block, top: Point) {
        let Block { drawing, scale, caption_size, .. } = block;
        let (em, texts, size) = (self.em, &mut self.texts, drawing.size() * scale);
        let start = top + point(-block.measure / 2.0, 0.85 * em - block.above);
        texts.text(Role::Heading, &block.number, start, em, Anchor::Start);
        let end = start + point(block.measure, 0.0);
        texts.text(Role::Caption, block.label, end, 0.8 * em, Anchor::End);
        let indent = Font::of(true).width(&block.number, em) + 0.7 * em;
        for (index, line) in block.credit.into_iter().enumerate() {
            let at = start + point(indent, index as f32 * 0.8 * em * LEADING);
            texts.text(Role::Caption, line, at, 0.8 * em, Anchor::Start);
        }
        for (index, line) in block.caption.into_iter().enumerate() {
            let down = top.y + size.y + ((index + 1) as f32 * LEADING + 0.3) * caption_size;
            texts.text(Role::Caption, line, point(start.x, down), caption_size, Anchor::Start);
        }
        let origin = top - point(size.x / 2.0, 0.0) - drawing.top_left * scale;
        self.grids.push(Placed { drawing, origin, scale });
    }

    fn finish(mut self) -> Vec<Placed> {
        self.grids.insert(0, Placed { drawing: self.texts, origin: point(0.0, 0.0), scale: 1.0 });
        self.grids
    }
}
