//! No input makes the reader panic or echo a control character, and what it reads can be written
//! and read again. The samples lead it into each form:
//!
//! ```sh
//! mkdir -p fuzz/corpus/reader
//! cargo fuzz run reader fuzz/corpus/reader fuzz/seeds tests/forms -- -max_len=4096
//! ```

#![no_main]

use nonant::{Form, InputForm, Puzzle, ReadOptions, Reader, Shape};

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
        _ => options,
    }
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let items: Vec<_> = Reader::with_options(bytes, options(bytes.len())).collect();
    assert!(!items.is_empty());
    for error in items.iter().filter_map(|item| item.as_ref().err()) {
        let shown = error.message().to_owned() + &error.excerpt().unwrap_or_default();
        assert!(!shown.contains(|c: char| c.is_control() && c != '\n'));
    }
    if let Some(record) = items.iter().flatten().next() {
        assert!(!record.warnings().concat().contains(char::is_control));
        let written = Form::Json.write(&record.puzzle()).unwrap();
        // A few bytes of ISS text can make tables that are over the limit of a line.
        if written.len() < 1 << 16 {
            assert_eq!(written.parse::<Puzzle>().unwrap(), *record.puzzle());
        }
    }
});
