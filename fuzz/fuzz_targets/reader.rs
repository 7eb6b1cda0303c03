//! No input makes the reader panic or echo a control character.
//!
//! `fuzz/seeds` leads it into each variant form:
//! `mkdir -p fuzz/corpus/reader && cargo fuzz run reader fuzz/corpus/reader fuzz/seeds`.

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    for error in nonant::Reader::new(bytes).filter_map(Result::err) {
        let shown = error.message().to_owned() + &error.excerpt().unwrap_or_default();
        assert!(!shown.contains(|c: char| c.is_control() && c != '\n'));
    }
});
