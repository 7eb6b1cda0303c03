//! Which encoding some bytes are in, and whether they are text at all.

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

/// The most bytes that are judged at once.
pub const SAMPLE: usize = 512;

/// Whether the input's first bytes are enough to judge by. A program that waits for its answer
/// sends no more than a line or an object.
pub fn is_enough(head: &[u8]) -> bool {
    let is_plain = || !head.contains(&0) && str::from_utf8(head).is_ok();
    head.len() == SAMPLE
        || (head.len() > 16 && b"\r\n}".contains(&head[head.len() - 1]) && is_plain())
}

/// The encoding of the input that starts with `head`, and the length of its byte order mark.
pub fn of(head: &[u8]) -> (&'static Encoding, usize) {
    Encoding::for_bom(head).unwrap_or(match head {
        [1..=255, 0, _, 0, ..] => (UTF_16LE, 0),
        [0, 1..=255, 0, _, ..] => (UTF_16BE, 0),
        // Box drawing, and full-width digits.
        [_, high @ (0x25 | 0xff), _, next, ..] if high == next => (UTF_16LE, 0),
        [high @ (0x25 | 0xff), 0..=0x1f | 0x54, next, ..] if high == next => (UTF_16BE, 0),
        _ if is_utf16(head, 1) => (UTF_16LE, 0),
        _ if is_utf16(head, 0) => (UTF_16BE, 0),
        _ => (UTF_8, 0),
    })
}

/// Whether most of the two-byte units have a zero at `high` alone, as UTF-16 with no mark has.
fn is_utf16(head: &[u8], high: usize) -> bool {
    let units = || head.chunks_exact(2).take(256);
    let narrow = units().filter(|unit| unit[high] == 0 && unit[1 - high] != 0).count();
    narrow >= 16 && narrow * 2 > units().count()
}

/// UTF-8, or else what an older Windows program would have meant.
pub fn decoded(bytes: &[u8]) -> String {
    match str::from_utf8(bytes) {
        Ok(text) => text.to_owned(),
        Err(_) => WINDOWS_1252.decode_without_bom_handling(bytes).0.into_owned(),
    }
}

pub fn is_binary(byte: u8) -> bool {
    byte < 32 && !b"\t\n\r\x0c\x1b".contains(&byte)
}

/// A stray control character spoils one line; many of them mean that this is no text.
pub fn is_mostly_binary(sample: &[u8]) -> bool {
    let binary = sample.iter().filter(|&&byte| is_binary(byte)).count();
    binary >= 8 && binary * 20 > sample.len()
}
