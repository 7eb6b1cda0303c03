//! Sends each line to its form, and keeps what must be known from one line to the next.

use std::collections::VecDeque;

use super::block::Block;
use super::brackets::{self, Brackets};
use super::cells::{self, Content};
use super::classify::{self, Kind};
use super::markup::{self, Markup};
use super::split::Split;
use super::table::Table;
use super::text::{Line, is_one_of, is_separator, words};
use super::variant::{self, Document, Preamble};
use super::{
    DOCUMENT_LIMIT, InputForm, Item, ReadError, ReadOptions, Record, json, link, one_line,
};

/// No row of a grid is longer, in bytes.
const LONGEST_ROW: usize = 2048;

/// Where a SadMan file has got to.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Section {
    #[default]
    None,
    Puzzle,
    State,
    Other,
}

/// A title and an author, either of which may be empty.
#[derive(Default)]
struct Credits {
    title: String,
    author: String,
}

#[derive(Default)]
pub(super) struct Parser {
    pub options: ReadOptions,
    pub ready: VecDeque<Item>,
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
    /// The document's first line, if the rows of a grid ran into it.
    rows_above: Option<u64>,
    preamble: Preamble,
    /// The line on which a puzzle file in JSON ended; a rating may follow it there.
    pub json_end: Option<u64>,
    section: Section,
    /// A `[Puzzle]` that waits for its `[State]`.
    awaiting: Option<Record>,
    /// Stated for the next puzzle.
    credits: Credits,
    /// Stated for all the puzzles that follow.
    collection: Credits,
    /// The last line of prose, which is the title if a grid follows.
    caption: String,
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
        let credits = [&self.credits, &self.collection];
        !self.is_within()
            && self.options.allow_classic()
            && !self.options.expects_variant()
            && self.block.is_empty()
            && self.slotted.is_empty()
            && !self.brackets.is_open()
            && self.section == Section::None
            && credits.iter().all(|credits| credits.title.is_empty() && credits.author.is_empty())
    }

    /// Takes a line of input. An error is a limit passed, and ends the reading.
    pub fn feed(&mut self, mut line: Line) -> Result<(), ReadError> {
        if self.json_end.take() == Some(line.number) && !line.text.contains(['~', '{', '=']) {
            return Ok(());
        }
        if let Some((_, text)) = &mut self.document {
            if !Document::ends_at(&line.text) {
                text.text.extend(["\n", &line.text]);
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
                markup::Piece::Title(title) => self.collection.title = shortened(&title),
                markup::Piece::Author(author) => self.collection.author = shortened(&author),
                markup::Piece::Rule(error) => return Err(error),
            }
        }
        Ok(())
    }

    /// Takes puzzles that were read whole, after settling all that came before them.
    pub fn whole(&mut self, items: Vec<Item>) {
        self.settle();
        self.caption.clear();
        self.emit(items);
    }

    /// The input has paused.
    pub fn idle(&mut self) {
        let items = self.block.idle(&self.options);
        self.emit(items);
    }

    /// The input has ended.
    pub fn finish(&mut self) {
        self.close_document();
        if let Some(row) = self.unfinished.take() {
            self.emit(vec![Err(ReadError::new(row.number, "a quote opens here and never closes"))]);
        }
        if let Some(row) = self.markup.abandon() {
            self.cells(row.normalised(), "");
        }
        self.close_list();
        self.settle();
        self.ready.extend(self.awaiting.take().map(Ok));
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
        if is_numbered_puzzle || self.markup.is_open() || rest.starts_with([',', ';', '\t']) {
            return false;
        }
        let field = |tag: char| {
            rest.strip_prefix(tag).filter(|value| !value.starts_with(char::is_lowercase))
        };
        let (author, title) = (field('A').map(shortened), field('D').map(shortened));
        let items = self.block.gap(&self.options);
        self.emit_grids(items);
        self.credits.author = author.unwrap_or(std::mem::take(&mut self.credits.author));
        self.credits.title = title.unwrap_or(std::mem::take(&mut self.credits.title));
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
        if !std::mem::take(&mut self.block).is_empty() {
            self.rows_above = Some(line.number);
        }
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
        if self.section_header(&original.text) || self.section == Section::Other {
            return Ok(());
        }
        let mut line = original.clone().normalised();
        line.drop_comment();
        let address = link::find(&line.text);
        if let Some(item) =
            variant::payload(&line).or_else(|| link::read(&line, address?, &self.options))
        {
            self.whole(vec![item]);
            return Ok(());
        }
        if let Some(address) = address {
            let (start, length) = (line.position(address), address.len());
            line.text.replace_range(start..start + length, &format!("{:length$}", "link"));
        }
        line.blank_out_nulls();
        if line.text.matches("][").count() >= 3
            && !line.text.contains(',')
            && line.text.starts_with('[')
        {
            line.text = line.text.replace("][", "| ").replace(['[', ']'], "|");
        }
        let Some(pieces) = self.brackets.feed(&line)? else {
            self.close_list();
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
            _ if self.section == Section::None || name.is_empty() => return false,
            _ if name.eq_ignore_ascii_case("state") => Section::State,
            _ if name.chars().all(|c| c.is_ascii_alphabetic()) => Section::Other,
            _ => return false,
        };
        self.settle();
        self.section = section;
        true
    }

    /// A line with no markup left in it. `original` is how it was written, if it may be prose.
    fn cells(&mut self, mut line: Line, original: &str) {
        let may_be_row = self.options.form != Some(InputForm::Line);
        if let Some(cells) =
            one_line::slotted_row(&line.text).filter(|_| may_be_row && self.block.is_empty())
        {
            self.slotted.push((line, cells));
            if self.slotted.len() == 9 {
                let cells: Vec<Content> =
                    self.slotted.iter().flat_map(|(_, cells)| cells.clone()).collect();
                let item = cells::classic(self.slotted[0].0.number, &cells);
                self.slotted.clear();
                self.emit_grids(vec![item]);
            }
            return;
        }
        let small = || one_line::small_among_words(&line, &self.options).map(|item| vec![item]);
        if let Some(items) = one_line::read(&line, &self.options).or_else(small) {
            return self.whole(items);
        }
        blank_out_assignment(&mut line);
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
                    && self.caption.is_empty() =>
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
        self.emit_grids(items);
    }

    fn prose(&mut self, number: u64, text: &str) {
        let items = self.block.prose(number, &self.options);
        self.emit_grids(items);
        if let Some(table) = Table::from_header(text).filter(|_| !self.quoted) {
            self.table = Some(table);
        }
        let text = text.trim_matches([' ', '\t', ',', ';', '"', '*']);
        match text.split_once(':') {
            Some((key, value)) if is_one_of(key, &["title", "name"]) => {
                self.credits.title = shortened(value)
            }
            Some((key, value)) if is_one_of(key, &["author", "setter", "by"]) => {
                self.credits.author = shortened(value)
            }
            _ if text.contains(['=', '{', '[', '`', '\t', ';'])
                || text.ends_with(':')
                || text.matches(',').count() > 2 => {}
            _ if text.contains(char::is_alphabetic) && text.len() <= 80 => {
                self.caption = text.to_owned()
            }
            _ => {}
        }
    }

    fn close_list(&mut self) {
        if let Some(list) = self.brackets.abandon() {
            self.cells(list, "");
        }
    }

    fn close_document(&mut self) {
        if let Some((document, text)) = self.document.take() {
            let mixed = "extra rules follow a grid, which cannot be read; write the whole puzzle in one form";
            let items = match self.rows_above.take() {
                Some(line) => vec![Err(ReadError::new(line, mixed))],
                None => document.read(&text, &self.options),
            };
            self.emit(items);
        }
    }

    fn settle(&mut self) {
        self.settle_slotted();
        if !self.block.is_empty() {
            let items = self.block.finish(&self.options);
            self.emit_grids(items);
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
        self.emit(items);
    }

    fn emit_grids(&mut self, items: Vec<Item>) {
        if items.is_empty() {
            return;
        }
        let caption = std::mem::take(&mut self.caption);
        if self.credits.title.is_empty() {
            self.credits.title = caption;
        }
        self.emit(items);
    }

    fn emit(&mut self, items: Vec<Item>) {
        for item in items {
            let Credits { title, author } = std::mem::take(&mut self.credits);
            let item = item.map(|record| {
                record
                    .credited(&title, &author)
                    .credited(&self.collection.title, &self.collection.author)
            });
            match (self.section, self.awaiting.take(), item) {
                (Section::State, Some(puzzle), state) => {
                    self.ready
                        .push_back(state.and_then(|state| one_line::merge_state(&puzzle, &state)));
                }
                // The puzzle has been reported as faulty, and its state is no puzzle of its own.
                (Section::State, None, _) => {}
                (section, earlier, item) => {
                    self.ready.extend(earlier.map(Ok));
                    match item {
                        Ok(record) if section == Section::Puzzle => self.awaiting = Some(record),
                        item => self.ready.push_back(item),
                    }
                }
            }
            if self.section == Section::State {
                self.section = Section::Other;
            }
        }
    }
}

/// Blanks `grid = ` before a first row, and ` +` after a row that is a string.
fn blank_out_assignment(line: &mut Line) {
    if let Some((name, value)) = line.text.split_once(" = ")
        && name.contains(char::is_alphabetic)
        && value.starts_with(is_separator)
    {
        line.text = " ".repeat(name.chars().count() + 3) + value;
    }
    if line.text.contains('"') {
        line.text =
            line.text.replace("\" +", "\"  ").replace("+ \"", "  \"").replace("\\n\"", "\"  ");
    }
}

/// Bounds a title, of which every puzzle in a collection gets a copy.
fn shortened(text: &str) -> String {
    text.trim().chars().take(1000).collect()
}
