//! No input makes the reader panic or echo a control character, the result does not depend on how
//! the input is cut into reads, and what is read can be written and read again. The samples
//! lead it into each form:
//!
//! ```sh
//! mkdir -p fuzz/corpus/reader
//! cargo fuzz run reader fuzz/corpus/reader fuzz/seeds tests/forms -- -max_len=4096
//! ```

#![no_main]

use std::io::Read;

use nonant::{Form, InputForm, Puzzle, ReadError, ReadOptions, Reader, Record, Shape};

/// The input's length picks the options, so that a sample stays a plain file.
fn options(length: usize) -> ReadOptions {
    use InputForm::{Fpuzzles, Grid, Iss, Jigsaw, Killer, Line, Marks, Toml};
    let options = ReadOptions::default();
    match length % 32 {
        pick @ 0..8 => {
            options.with_form([Line, Grid, Marks, Toml, Iss, Fpuzzles, Killer, Jigsaw][pick])
        }
        8 => options.with_shape(Shape::SAMURAI),
        9 => options.with_shape("3x2".parse().unwrap()),
        10 => options.with_alphabet("0-F".parse().unwrap()),
        11 => options.with_alphabet("numbers".parse().unwrap()),
        12 => options.with_alphabet("numbers-from-0".parse().unwrap()),
        13..18 => options.line_by_line(),
        _ => options,
    }
}

/// Gives its bytes at most so many at a time.
struct Cut<'a>(&'a [u8], usize);

impl Read for Cut<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> std::io::Result<usize> {
        let length = buffer.len().min(self.1);
        self.0.read(&mut buffer[..length])
    }
}

fn outcome(item: &Result<Record, ReadError>) -> Result<(u64, Puzzle, &[String]), &ReadError> {
    item.as_ref().map(|record| (record.line(), record.puzzle().into_owned(), record.warnings()))
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let items: Vec<_> = Reader::with_options(bytes, options(bytes.len())).collect();
    assert!(!items.is_empty());
    // Where damaged gzip data stops is for the decompressor to say.
    if !bytes.starts_with(&[0x1f, 0x8b]) {
        let cut = Cut(bytes, 1 + bytes.len() % 97);
        let again: Vec<_> = Reader::with_options(cut, options(bytes.len())).collect();
        assert!(items.iter().map(outcome).eq(again.iter().map(outcome)));
    }
    for error in items.iter().filter_map(|item| item.as_ref().err()) {
        let shown = error.message().to_owned() + &error.excerpt().unwrap_or_default();
        assert!(!shown.contains(|c: char| c.is_control() && c != '\n'));
    }
    if let Some(record) = items.iter().flatten().next() {
        assert!(!record.warnings().concat().contains(char::is_control));
        if let Ok(written) = Form::Json.write(&record.puzzle()) {
            assert_eq!(written.parse::<Puzzle>().unwrap(), *record.puzzle());
        }
    }
});
