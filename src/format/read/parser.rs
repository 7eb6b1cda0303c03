//! Sends each line to its form, and keeps what must be known from one line to the next.

use super::block::Block;
use super::brackets::{self, Brackets};
use super::cells::{self, Content};
use super::classify::{self, Kind};
use super::markup::{self, Markup};
use super::outbox::{Outbox, Section, shortened};
use super::split::Split;
use super::table::Table;
use super::text::{Line, words};
use super::variant::{self, Document, Preamble};
use super::{
    DOCUMENT_LIMIT, InputForm, Item, ReadError, ReadOptions, dressing, json, labels, link, one_line,
};

/// No row of a grid is longer, in bytes.
const LONGEST_ROW: usize = 2048;

#[derive(Default)]
pub(super) struct Parser {
    pub options: ReadOptions,
    pub out: Outbox,
    pub table: Option<Table>,
    /// Whether the text came out of a field or a string, where there are no tables.
    pub quoted: bool,
    /// A table's row that ends inside quotes.
    unfinished: Option<Line>,
    markup: Markup,
    brackets: Brackets,
    block: Block,
    /// Lines that may be the rows of a grid of candidates, nine characters a cell.
    slotted: Vec<(Line, Vec<Content>)>,
    document: Option<(Document, Line)>,
    /// Whether the rows of a grid ran into the document.
    rows_above: bool,
    preamble: Preamble,
    /// The line on which a puzzle file in JSON ended; a rating may follow it there.
    pub json_end: Option<u64>,
}

impl Parser {
    pub fn new(options: ReadOptions) -> Parser {
        Parser { options, ..Parser::default() }
    }

    /// Whether the next line is inside something that is not a grid.
    pub fn is_within(&self) -> bool {
        self.unfinished.is_some() || self.document.is_some() || self.markup.is_open()
    }

    /// Whether a classic puzzle on the next line can be answered with no regard to those before.
    pub fn is_clear(&self) -> bool {
        !self.is_within()
            && self.options.allow_classic()
            && !self.options.expects_variant()
            && self.block.is_empty()
            && self.slotted.is_empty()
            && !self.brackets.is_open()
            && self.out.is_clear()
    }

    /// Whether a document or a grid has begun and not ended.
    pub fn is_midway(&self) -> bool {
        self.document.is_some() || !self.block.is_empty()
    }

    /// Takes a line of input. An error is a limit passed, and ends the reading.
    pub fn feed(&mut self, mut line: Line) -> Result<(), ReadError> {
        let is_rating =
            || !line.text.contains(['~', '{', '=']) && !words(&line.text).any(one_line::is_run);
        if self.json_end.take() == Some(line.number) && is_rating() {
            return Ok(());
        }
        if let Some((_, text)) = &mut self.document {
            if !Document::ends_at(&line.text) {
                text.text.extend(["\n", &variant::lost_pointers(&line), &line.text]);
                return if text.text.len() > DOCUMENT_LIMIT {
                    Err(json::too_big(text.number))
                } else {
                    Ok(())
                };
            }
            self.close_document();
        }
        if let Some(mut row) = self.unfinished.take() {
            row.text.extend(["\n", &line.text]);
            if row.text.len() > DOCUMENT_LIMIT {
                return Err(json::too_big(row.number));
            } else if line.text.matches('"').count().is_multiple_of(2) {
                self.unfinished = Some(row);
                return Ok(());
            }
            line = row;
        } else if self.table.as_ref().is_some_and(|table| table.is_unfinished(&line.text)) {
            self.unfinished = Some(line);
            return Ok(());
        }
        if self.comment(&line) || self.table_row(&line) || self.variant(&line) {
            return Ok(());
        }
        let Some(pieces) = self.markup.feed(&line)? else { return self.text(line) };
        for piece in pieces {
            match piece {
                markup::Piece::Text(line) => self.text(line)?,
                markup::Piece::Title(title) => self.out.collection.title = shortened(&title),
                markup::Piece::Author(author) => self.out.collection.author = shortened(&author),
                markup::Piece::Rule(error) => return Err(error),
            }
        }
        Ok(())
    }

    /// Takes puzzles that were read whole, after settling all that came before them.
    pub fn whole(&mut self, items: Vec<Item>) {
        self.settle();
        self.out.caption.clear();
        self.out.send(items);
    }

    /// The input has paused.
    pub fn idle(&mut self) {
        let items = self.block.idle(&self.options);
        self.out.send(items);
    }

    /// The input has ended.
    pub fn finish(&mut self) {
        self.close_document();
        if let Some(row) = self.unfinished.take() {
            self.out
                .send(vec![Err(ReadError::new(row.number, "a quote opens here and never closes"))]);
        }
        if let Some(row) = self.markup.abandon() {
            self.cells(row.normalised(), "");
        }
        self.close_list();
        self.settle();
        self.out.send(self.markup.unclosed().map(Err).into_iter().collect());
        self.out.finish();
    }

    fn comment(&mut self, line: &Line) -> bool {
        let text = line.text.trim_start();
        let Some(rest) = text
            .strip_prefix('#')
            .or_else(|| text.strip_prefix("// "))
            .or_else(|| text.strip_prefix("% "))
        else {
            return false;
        };
        let is_numbered_puzzle = rest.starts_with(|c: char| c.is_ascii_digit())
            && words(rest).skip(1).any(one_line::is_run);
        let is_cells = rest.starts_with([',', ';', '\t']) || dressing::is_hashed_data(text);
        if is_numbered_puzzle || is_cells || self.markup.is_open() {
            return false;
        }
        if rest.contains('\t') {
            self.open_table(rest);
        }
        let field = |tag: char| {
            rest.strip_prefix(tag).filter(|value| !value.starts_with(char::is_lowercase))
        };
        let (author, title) = (field('A').map(shortened), field('D').map(shortened));
        let items = self.block.gap(&self.options);
        self.out.send_grids(items);
        self.out.credits.author = author.unwrap_or(std::mem::take(&mut self.out.credits.author));
        self.out.credits.title = title.unwrap_or(std::mem::take(&mut self.out.credits.title));
        true
    }

    fn table_row(&mut self, line: &Line) -> bool {
        let items = self.table.as_mut().and_then(|table| table.row(line, &self.options));
        items.map(|items| self.whole(items)).is_some()
    }

    /// Looks before markup does, since a killer's pointers and a title's text may resemble tags.
    fn variant(&mut self, line: &Line) -> bool {
        if self.open_document(line) {
            return true;
        }
        self.preamble.note(line);
        variant::one_line(line, &self.options).map(|item| self.whole(vec![item])).is_some()
    }

    fn open_document(&mut self, line: &Line) -> bool {
        let Some(document) = Document::opened_by(&line.text, &self.options) else { return false };
        let mut start = line.clone();
        if document == Document::Toml {
            start = self.preamble.before(start);
        }
        // Rows just above a rule are that puzzle's givens, and neither may be read alone.
        self.rows_above = !std::mem::take(&mut self.block).is_empty();
        self.settle();
        self.document = Some((document, start));
        if !document.runs_on(&self.options) {
            self.close_document();
        }
        true
    }

    fn text(&mut self, original: Line) -> Result<(), ReadError> {
        if self.open_document(&original) {
            return Ok(());
        }
        if self.section_header(&original.text) || self.out.section == Section::Other {
            return Ok(());
        }
        let mut line = original.clone().normalised();
        dressing::drop_comment(&mut line);
        let linked = variant::payload(&line)
            .map_or_else(|| link::read_all(&line, &self.options), |item| vec![item]);
        if !linked.is_empty() {
            self.whole(linked);
            return Ok(());
        }
        let address = link::addresses(&line.text).next();
        if let Some(address) = address {
            let (start, length) = (line.position(address), address.len());
            line.text.replace_range(start..start + length, &format!("{:length$}", "link"));
        }
        if let Some(refusal) = variant::stated(&line) {
            self.close_list();
            self.settle();
            self.out.note_rule(refusal);
        }
        dressing::remove(&mut line);
        let Some(pieces) = self.brackets.feed(&line)? else {
            self.close_list();
            if classify::heads_an_answer(&line.text) {
                self.settle();
                self.out.expect_answer();
            }
            self.cells(line, &original.text);
            return Ok(());
        };
        for piece in pieces {
            match piece {
                brackets::Piece::List(mut list) => {
                    list.text.truncate(
                        list.text.trim_end().strip_suffix(',').unwrap_or(&list.text).len(),
                    );
                    self.cells(list, "");
                }
                brackets::Piece::End => self.settle(),
            }
        }
        Ok(())
    }

    fn section_header(&mut self, text: &str) -> bool {
        let name = text
            .trim()
            .strip_prefix('[')
            .and_then(|rest| rest.strip_suffix(']'))
            .unwrap_or_default();
        let section = match name {
            _ if name.eq_ignore_ascii_case("puzzle") => Section::Puzzle,
            _ if self.out.section == Section::None || name.is_empty() => return false,
            _ if name.eq_ignore_ascii_case("state") => Section::State,
            _ if name.chars().all(|c| c.is_ascii_alphabetic()) => Section::Other,
            _ => return false,
        };
        self.settle();
        self.out.section = section;
        true
    }

    /// A line with no markup left in it. `original` is how it was written, if it may be prose.
    fn cells(&mut self, mut line: Line, original: &str) {
        let may_be_row = self.options.form != Some(InputForm::Line);
        if !self.out.has_started() && labels::names_every_cell(&line.text) {
            return;
        }
        if let Some(cells) =
            one_line::slotted_row(&line.text).filter(|_| may_be_row && self.block.is_empty())
        {
            self.slotted.push((line, cells));
            if self.slotted.len() == 9 {
                let cells: Vec<Content> =
                    self.slotted.iter().flat_map(|(_, cells)| cells.clone()).collect();
                let item = cells::classic(self.slotted[0].0.number, &cells);
                self.slotted.clear();
                self.out.send_grids(vec![item]);
            }
            return;
        }
        let small = || one_line::small_among_words(&line, &self.options).map(|item| vec![item]);
        if let Some(items) = one_line::read(&line, &self.options).or_else(small) {
            return self.whole(items);
        }
        dressing::blank_out_assignment(&mut line);
        let kind = classify::kind(&line.text);
        if !matches!(kind, Kind::Gap | Kind::Rule(_) | Kind::Dashes(_)) {
            self.settle_slotted();
        }
        let options = &self.options;
        let items = match kind {
            Kind::Gap => self.block.gap(options),
            Kind::Rule(edge) => self.block.rule(edge, options),
            Kind::Dashes(_)
                if line.text.len() == 81
                    && words(&line.text).count() == 1
                    && self.block.is_empty()
                    && self.out.caption.is_empty() =>
            {
                one_line::read_whole(&line, options)
            }
            Kind::Dashes(_) | Kind::Cells if line.text.len() > LONGEST_ROW => {
                let error =
                    one_line::wrong_count(&line, &Split::Symbols.cells(&line), None, options);
                return self.whole(vec![Err(error)]);
            }
            Kind::Cells if !may_be_row && classify::is_stray_number(&line.text) => return,
            Kind::Cells if !may_be_row => one_line::read_whole(&line, options),
            Kind::Dashes(symbol) => self.block.row(line, Some(symbol), options),
            Kind::Cells => self.block.row(line, None, options),
            Kind::Prose => return self.prose(line.number, original),
        };
        self.out.send_grids(items);
    }

    fn prose(&mut self, number: u64, text: &str) {
        let items = self.block.prose(number, &self.options);
        self.out.send_grids(items);
        self.open_table(text);
        self.out.note_prose(number, text);
    }

    fn open_table(&mut self, header: &str) {
        if let Some(table) = Table::from_header(header).filter(|_| !self.quoted) {
            self.table = Some(table);
        }
    }

    fn close_list(&mut self) {
        if let Some(list) = self.brackets.abandon() {
            self.cells(list, "");
        }
    }

    fn close_document(&mut self) {
        let Some((document, text)) = self.document.take() else { return };
        let follows_grid = self.out.is_after_lone_classic() && self.options.form.is_none();
        let has_rows = std::mem::take(&mut self.rows_above);
        let items = if has_rows || (follows_grid && document.lacks_grid(&text)) {
            if !has_rows {
                self.out.retract();
            }
            vec![Err(variant::grid_beside_rules(text.number))]
        } else {
            document.read(&text, &self.options)
        };
        self.out.send(items);
    }

    fn settle(&mut self) {
        self.settle_slotted();
        if !self.block.is_empty() {
            let items = self.block.finish(&self.options);
            self.out.send_grids(items);
        }
    }

    /// Fewer than nine lines of slots: one is a puzzle, and more are a grid cut short.
    fn settle_slotted(&mut self) {
        let items = match &std::mem::take(&mut self.slotted)[..] {
            [] => return,
            [(line, _)] => one_line::read_whole(line, &self.options),
            rows => {
                let message = format!(
                    "{} rows of candidates found, 9 expected; --from line reads each line as a puzzle",
                    rows.len()
                );
                vec![Err(ReadError::new(rows[0].0.number, message))]
            }
        };
        self.out.send(items);
    }
}
