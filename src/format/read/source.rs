//! From bytes in any encoding to numbered lines, in bounded memory.

use std::io::{ErrorKind, Read};

use encoding_rs::{Decoder, Encoding, UTF_16BE, UTF_16LE, WINDOWS_1252};

use super::{LINE_LIMIT, ReadError};

/// A window on the input. Its errors are final: nothing can be read after one.
pub(super) struct Source<R> {
    input: R,
    /// How much to ask of the input at once.
    gulp: usize,
    /// `bytes[start..end]` is unread. UTF-16 has been turned into UTF-8.
    bytes: Vec<u8>,
    start: usize,
    end: usize,
    utf16: Option<Decoder>,
    ended: bool,
    /// The input gave less than was asked, so asking again may block.
    drained: bool,
    /// The last line ended in CR, so an LF that comes next belongs to it.
    after_cr: bool,
    /// The number of the line that the next byte is on.
    pub line: u64,
}

impl<R: Read> Source<R> {
    pub fn new(input: R, gulp: usize) -> Source<R> {
        let (ended, drained, after_cr) = (false, false, false);
        let bytes = Vec::new();
        Source {
            input,
            gulp,
            bytes,
            start: 0,
            end: 0,
            utf16: None,
            ended,
            drained,
            after_cr,
            line: 1,
        }
    }

    /// Finds the encoding from the first bytes.
    pub fn open(&mut self) -> Result<(), ReadError> {
        self.peek(3)?;
        let head = self.buffer();
        let (encoding, mark) = match (Encoding::for_bom(head), head) {
            (Some(found), _) => found,
            (None, [1..=255, 0, _, 0, ..]) => (UTF_16LE, 0),
            (None, [0, 1..=255, 0, _, ..]) => (UTF_16BE, 0),
            (None, [_, high @ (0x25 | 0xff), _, next, ..]) if high == next => (UTF_16LE, 0),
            (None, [high @ (0x25 | 0xff), 0..=0x1f | 0x54, next, ..]) if high == next => {
                (UTF_16BE, 0)
            }
            _ if is_utf16(head, 1) => (UTF_16LE, 0),
            _ if is_utf16(head, 0) => (UTF_16BE, 0),
            _ => (encoding_rs::UTF_8, 0),
        };
        self.start += mark;
        if encoding != encoding_rs::UTF_8 {
            self.utf16 = Some(encoding.new_decoder_without_bom_handling());
            self.transcode(self.start);
        }
        let mut first_line = self.buffer().iter().take_while(|byte| !b"\r\n".contains(byte));
        let starts_as_text =
            first_line.by_ref().take(16).filter(|byte| (32..127).contains(*byte)).count() == 16;
        if self.buffer().starts_with(b"{\\rtf") {
            return Err(ReadError::new(1, "the input is rich text (RTF); save it as plain text"));
        }
        if starts_as_text { Ok(()) } else { self.refuse_binary() }
    }

    #[inline]
    pub fn buffer(&self) -> &[u8] {
        &self.bytes[self.start..self.end]
    }

    /// Passes over `length` buffered bytes of the current line.
    #[inline]
    pub fn pass(&mut self, length: usize) {
        self.start += length;
        self.after_cr = false;
    }

    /// Passes over one buffered line of `length` bytes, its LF included.
    #[inline]
    pub fn pass_line(&mut self, length: usize) {
        self.pass(length);
        self.line += 1;
    }

    /// Whether a whole line, or the end, is at hand.
    pub fn has_line(&self) -> bool {
        let skip = usize::from(self.after_cr && self.buffer().first() == Some(&b'\n'));
        self.ended || memchr::memchr2(b'\n', b'\r', &self.buffer()[skip..]).is_some()
    }

    /// Whether everything that the writer has sent so far has been read.
    pub fn is_idle(&self) -> bool {
        self.drained && !self.ended && self.start == self.end
    }

    /// The unread byte at `index`, waiting for it if need be.
    #[inline]
    pub fn peek(&mut self, index: usize) -> Result<Option<u8>, ReadError> {
        while self.start + index >= self.end && self.fill()? {}
        Ok(self.buffer().get(index).copied())
    }

    /// Passes over a byte that has been peeked at.
    #[inline]
    pub fn advance(&mut self) {
        let byte = self.bytes[self.start];
        self.line += u64::from(byte == b'\r' || (byte == b'\n' && !self.after_cr));
        self.after_cr = byte == b'\r';
        self.start += 1;
    }

    /// Passes over the LF of a CRLF that was cut in two.
    pub fn finish_line_end(&mut self) -> Result<(), ReadError> {
        if self.after_cr && self.peek(0)? == Some(b'\n') {
            self.advance();
        }
        Ok(())
    }

    /// The next line without its end, and its number.
    pub fn next_line(&mut self) -> Result<Option<(u64, String)>, ReadError> {
        self.finish_line_end()?;
        let mut length = 0;
        loop {
            let found = memchr::memchr2(b'\n', b'\r', &self.buffer()[length..]);
            length = found.map_or(self.buffer().len(), |found| length + found);
            if length > LINE_LIMIT {
                self.refuse_binary()?;
                return Err(line_too_long(self.line));
            }
            if found.is_some() || !self.fill()? {
                break;
            }
        }
        if self.buffer().is_empty() {
            return Ok(None);
        }
        if self.buffer()[..length].iter().any(|&byte| is_binary(byte)) {
            self.refuse_binary()?;
        }
        let line = (self.line, decoded(&self.buffer()[..length]));
        self.start += length;
        self.after_cr = false;
        if !self.buffer().is_empty() {
            self.advance();
        }
        if self.after_cr && self.buffer().first() == Some(&b'\n') {
            self.advance();
        }
        Ok(Some(line))
    }

    /// A stray control character spoils one line; a thicket of them means this is no text.
    fn refuse_binary(&self) -> Result<(), ReadError> {
        let sample = &self.buffer()[..self.buffer().len().min(512)];
        let binary = sample.iter().filter(|&&byte| is_binary(byte)).count();
        let cause = match sample {
            [b'P', b'K', 3, 4, ..] => "a ZIP archive or a workbook; unpack it, or save it as CSV",
            [0x1f, 0x8b, ..] => "compressed with gzip; unpack it first",
            [b'%', b'P', b'D', b'F', b'-', ..] => "a PDF file",
            _ if binary >= 8 && binary * 20 > sample.len() => "binary data",
            _ => return Ok(()),
        };
        Err(ReadError::new(self.line, format!("the input is not text: it is {cause}")))
    }

    /// Reads more; `false` at the end of the input.
    fn fill(&mut self) -> Result<bool, ReadError> {
        if self.ended {
            return Ok(false);
        }
        if self.start > 0 {
            self.bytes.copy_within(self.start..self.end, 0);
            (self.start, self.end) = (0, self.end - self.start);
        }
        let room = self.end..self.end + self.gulp;
        if self.bytes.len() < room.end {
            self.bytes.resize(room.end, 0);
        }
        let count = loop {
            match self.input.read(&mut self.bytes[room.clone()]) {
                Err(error) if error.kind() == ErrorKind::Interrupted => {}
                read => {
                    break read.map_err(|error| ReadError::new(self.line, error.to_string()))?;
                }
            }
        };
        self.ended = count == 0;
        // A writer that is ahead of us fills whole pages.
        self.drained = count < self.gulp.min(4096);
        self.end += count;
        self.transcode(room.start);
        Ok(!self.ended || self.end > room.start)
    }

    fn transcode(&mut self, from: usize) {
        let Some(decoder) = &mut self.utf16 else { return };
        let raw = &self.bytes[from..self.end];
        let mut text = String::with_capacity(raw.len() * 2 + 16);
        let _ = decoder.decode_to_string(raw, &mut text, self.ended);
        self.bytes.truncate(from);
        self.bytes.extend_from_slice(text.as_bytes());
        self.end = self.bytes.len();
    }
}

pub(super) fn line_too_long(line: u64) -> ReadError {
    ReadError::new(line, "the line is over 1 MiB, which is the limit")
}

/// For a list or a table's row that is spread over lines.
pub(super) fn row_too_long(line: u64) -> ReadError {
    ReadError::new(line, "the row that starts here is over 1 MiB, which is the limit")
}

/// Whether most of the two-byte units have a zero at `high` alone, as UTF-16 with no mark has.
fn is_utf16(head: &[u8], high: usize) -> bool {
    let units = || head.chunks_exact(2).take(256);
    let narrow = units().filter(|unit| unit[high] == 0 && unit[1 - high] != 0).count();
    narrow >= 16 && narrow * 2 > units().count()
}

/// UTF-8, or else what an older Windows program would have meant.
pub(super) fn decoded(bytes: &[u8]) -> String {
    match str::from_utf8(bytes) {
        Ok(text) => text.to_owned(),
        Err(_) => WINDOWS_1252.decode_without_bom_handling(bytes).0.into_owned(),
    }
}

fn is_binary(byte: u8) -> bool {
    byte < 32 && !b"\t\n\r\x0c\x1b".contains(&byte)
}
