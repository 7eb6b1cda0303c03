//! A line of input, with look-alike characters brought to one spelling.

use super::ReadError;

/// Any heavy or double upright border.
pub(super) const HEAVY_BAR: char = '‖';

/// A line, or a piece of one that stands for a line.
#[derive(Clone, Debug)]
pub(super) struct Line {
    pub number: u64,
    /// How many characters of the input's line come before `text`.
    pub offset: usize,
    pub text: String,
}

impl Line {
    pub fn new(number: u64, text: impl Into<String>) -> Line {
        Line { number, offset: 0, text: text.into() }
    }

    /// Where `part`, a slice of this line's text, starts in it.
    pub fn position(&self, part: &str) -> usize {
        (part.as_ptr() as usize).wrapping_sub(self.text.as_ptr() as usize).min(self.text.len())
    }

    /// The empty slice at the line's end.
    pub fn end(&self) -> &str {
        &self.text[self.text.len()..]
    }

    /// An error that marks `part`, a slice of this line's text. `message` is given its column.
    pub fn fault(&self, part: &str, message: impl FnOnce(usize) -> String) -> ReadError {
        let index = self.text[..self.position(part)].chars().count();
        ReadError::new(self.number, message(self.offset + index + 1)).showing(&self.text, index)
    }

    /// The line with one spelling for each kind of digit, blank, space, quote and border.
    pub fn normalised(mut self) -> Line {
        if !self.text.is_ascii() || self.text.contains(['\x0c', '\x1a']) {
            self.text = self.text.replace('…', "...").chars().filter_map(plain).collect();
        }
        self
    }
}

/// Takes off a terminal's colours and a mail's `> ` quoting.
pub(super) fn unwrapped(number: u64, mut text: String) -> Line {
    if text.contains('\x1b') {
        let mut pieces = text.split("\x1b[");
        let mut kept = pieces.next().unwrap_or_default().to_owned();
        for piece in pieces {
            match piece
                .trim_start_matches(|c: char| c.is_ascii_digit() || c == ';')
                .strip_prefix('m')
            {
                Some(rest) => kept += rest,
                None => kept.extend(["\x1b[", piece]),
            }
        }
        text = kept;
    }
    let mut rest = text.trim_start_matches('\u{feff}');
    while let Some(quoted) = rest.trim_start_matches(' ').strip_prefix('>') {
        rest = quoted.strip_prefix(' ').unwrap_or(quoted);
    }
    let offset = text.drain(..text.len() - rest.len()).count();
    Line { number, offset, text }
}

fn plain(symbol: char) -> Option<char> {
    let shifted = |from: char, to: char| char::from_u32(symbol as u32 - from as u32 + to as u32);
    Some(match symbol {
        '\u{feff}' | '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{ad}' | '\x0c' | '\x1a' => {
            return None;
        }
        '\u{fe0f}' | '\u{20e3}' => return None,
        '！'..='～' => return shifted('！', '!'),
        '٠'..='٩' => return shifted('٠', '0'),
        '۰'..='۹' => return shifted('۰', '0'),
        '०'..='९' => return shifted('०', '0'),
        '·' | '•' | '∙' | '⋅' | '・' | '。' | '□' | '☐' | '▢' | '○' | '◦' | '⬜' => {
            '.'
        }
        '⬛' | '◻' | '◽' | '▫' | '■' | '◼' | '◾' | '▪' | '∅' => '.',
        '①'..='⑨' => return shifted('①', '1'),
        '‐'..='―' | '−' => '-',
        '×' => 'x',
        '“' | '”' | '„' => '"',
        '‘' | '’' => '\'',
        '│' | '┆' | '┊' | '╎' | '¦' => '|',
        '┃' | '║' => HEAVY_BAR,
        '━' | '═' => '=',
        '─' | '┄' | '┈' | '╌' => '~',
        '─'..='╿' => '+',
        '\t' => '\t',
        _ if symbol.is_whitespace() => ' ',
        _ => symbol,
    })
}

/// Whether the symbol is a blank wherever the alphabet does not claim it.
pub(super) fn is_blank(symbol: char) -> bool {
    matches!(symbol, '.' | '0' | '_' | '-' | '*' | 'x' | 'X' | '?')
}

pub(super) fn is_bar(symbol: char) -> bool {
    matches!(symbol, '|' | '!' | ':' | HEAVY_BAR)
}

pub(super) fn is_quote(symbol: char) -> bool {
    matches!(symbol, '"' | '\'' | '`')
}

/// Whether the symbol may stand between cells.
pub(super) fn is_separator(symbol: char) -> bool {
    matches!(symbol, ' ' | '\t' | ',' | ';' | '/' | '\\' | '&' | '[' | ']' | '{' | '}' | '(' | ')')
        || is_bar(symbol)
        || is_quote(symbol)
}

/// The runs of symbols between separators.
pub(super) fn words(text: &str) -> impl DoubleEndedIterator<Item = &str> + Clone {
    text.split(is_separator).filter(|word| !word.is_empty())
}

/// Whether `name` is one of `names`, in any case.
pub(super) fn is_one_of(name: &str, names: &[&str]) -> bool {
    names.iter().any(|known| name.eq_ignore_ascii_case(known))
}

pub(super) fn percent_decoded(text: &str) -> String {
    let mut pieces = text.split('%');
    let mut bytes = pieces.next().unwrap_or_default().as_bytes().to_vec();
    for piece in pieces {
        match piece.get(..2).and_then(|code| u8::from_str_radix(code, 16).ok()) {
            Some(byte) => bytes.extend([byte].into_iter().chain(piece[2..].bytes())),
            None => bytes.extend([b'%'].into_iter().chain(piece.bytes())),
        }
    }
    String::from_utf8_lossy(&bytes).into_owned()
}
