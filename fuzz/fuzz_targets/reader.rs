//! No input makes the reader panic or echo a control character.

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    for error in nonant::Reader::new(bytes).filter_map(Result::err) {
        let shown = error.message().to_owned() + &error.excerpt().unwrap_or_default();
        assert!(!shown.contains(|c: char| c.is_control() && c != '\n'));
    }
});
