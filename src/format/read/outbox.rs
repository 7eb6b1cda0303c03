//! Puzzles on their way out, and what the lines before and after them say about them.

use std::collections::VecDeque;

use super::text::is_one_of;
use super::{Item, ReadError, Record, one_line, variant};

/// Where a SadMan file has got to.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum Section {
    #[default]
    None,
    Puzzle,
    State,
    AfterState,
    Other,
}

/// A title and an author, either of which may be empty.
#[derive(Default)]
pub(super) struct Credits {
    pub title: String,
    pub author: String,
}

#[derive(Default)]
pub(super) struct Outbox {
    pub ready: VecDeque<Item>,
    pub section: Section,
    /// Stated for the next puzzle.
    pub credits: Credits,
    /// Stated for all the puzzles that follow.
    pub collection: Credits,
    /// The last line of prose, which is the title if a grid follows.
    pub caption: String,
    /// A `[Puzzle]` that waits for its `[State]`.
    awaiting: Option<Record>,
    started: bool,
    /// All that has gone out is one classic puzzle, so rules that follow may be its own.
    after_lone_classic: bool,
    /// The refusal of a rule stated in no known form, and whether it has gone out.
    stated_rule: Option<(ReadError, bool)>,
    /// The warning for the next puzzle, if that is a classic one.
    mentioned_rule: Option<String>,
    answer_follows: bool,
}

impl Outbox {
    /// Whether nothing that has been read bears on the next puzzle.
    pub fn is_clear(&self) -> bool {
        let credits = [&self.credits, &self.collection];
        self.section == Section::None
            && self.stated_rule.is_none()
            && self.mentioned_rule.is_none()
            && !self.answer_follows
            && credits.iter().all(|credits| credits.title.is_empty() && credits.author.is_empty())
    }

    pub fn has_started(&self) -> bool {
        self.started
    }

    pub fn is_after_lone_classic(&self) -> bool {
        self.after_lone_classic
    }

    /// Takes back the lone classic puzzle, unless it has been answered; `true` if it could.
    pub fn retract(&mut self) -> bool {
        std::mem::take(&mut self.after_lone_classic)
            && self.awaiting.take().map(Ok).or_else(|| self.ready.pop_back()).is_some()
    }

    /// Notes a line that says that a grid near it has more rules than a classic one.
    pub fn note_rule(&mut self, refusal: ReadError) {
        let retracted = self.retract();
        self.ready.extend(retracted.then(|| Err(refusal.clone())));
        self.stated_rule.get_or_insert((refusal, retracted));
    }

    /// Notes that the next grid is labelled as the answer to the one before.
    pub fn expect_answer(&mut self) {
        self.answer_follows = self.started;
    }

    pub fn note_prose(&mut self, number: u64, text: &str) {
        let text = text.trim_matches([' ', '\t', ',', ';', '"', '*']);
        if let Some(name) = variant::mentioned(text) {
            self.mentioned_rule = Some(format!(
                "line {number} speaks of {name:?}, but the grid is read as a classic puzzle"
            ));
        }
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

    /// Sends puzzles that take the caption above them as their title.
    pub fn send_grids(&mut self, items: Vec<Item>) {
        if items.is_empty() {
            return;
        }
        let caption = std::mem::take(&mut self.caption);
        if self.credits.title.is_empty() {
            self.credits.title = caption;
        }
        self.send(items);
    }

    pub fn send(&mut self, items: Vec<Item>) {
        for item in items {
            let Credits { title, author } = std::mem::take(&mut self.credits);
            if std::mem::take(&mut self.answer_follows) && item.as_ref().is_ok_and(is_solved) {
                continue;
            }
            // One refusal is enough for a line that holds both the grid and its rule.
            let faulty_line = item.as_ref().err().map(ReadError::line);
            self.stated_rule.take_if(|(refusal, _)| Some(refusal.line()) == faulty_line);
            let item = item.and_then(|record| self.vetted(record)).map(|record| {
                record
                    .credited(&title, &author)
                    .credited(&self.collection.title, &self.collection.author)
            });
            let is_first = !std::mem::replace(&mut self.started, true);
            self.after_lone_classic = is_first && item.as_ref().is_ok_and(Record::is_classic);
            self.pair_with_state(item);
        }
    }

    /// The input has ended.
    pub fn finish(&mut self) {
        self.ready.extend(self.awaiting.take().map(Ok));
        if let Some((refusal, false)) = self.stated_rule.take() {
            self.ready.push_back(Err(refusal));
        }
    }

    /// Keeps a grid and the rules beside it from being read as puzzles apart.
    fn vetted(&mut self, record: Record) -> Item {
        let (stated, mentioned) = (self.stated_rule.take(), self.mentioned_rule.take());
        if self.after_lone_classic && variant::is_bare_layout(&record) {
            self.retract();
            let message = "a jigsaw's layout follows a grid; write the givens and then the layout on one line";
            return Err(ReadError::new(record.line(), message));
        }
        match (stated, mentioned) {
            (Some((refusal, _)), _) if record.is_classic() => Err(refusal),
            (_, Some(warning)) if record.is_classic() => Ok(record.warned(warning)),
            _ => Ok(record),
        }
    }

    fn pair_with_state(&mut self, item: Item) {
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
            self.section = Section::AfterState;
        }
    }
}

fn is_solved(record: &Record) -> bool {
    let puzzle = record.puzzle();
    puzzle.verify(puzzle.givens()).is_ok()
}

/// Bounds a title, of which every puzzle in a collection gets a copy.
pub(super) fn shortened(text: &str) -> String {
    text.trim().chars().take(1000).collect()
}
