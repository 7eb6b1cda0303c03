//! What terminals and mail programs put round a line.

use crate::format::read::text::Line;

/// Takes off a terminal's colours and a mail's `> ` quoting.
pub fn unquoted(line: Line) -> Line {
    let mut text = line.text;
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
        if starts_with_killer(rest.trim_start_matches(' ')) {
            break;
        }
        rest = quoted.strip_prefix(' ').unwrap_or(quoted);
    }
    let offset = text.drain(..text.len() - rest.len()).count();
    Line::at(line.number, offset, text)
}

/// A killer's 81 symbols may start with pointers to the right.
fn starts_with_killer(text: &str) -> bool {
    let word = || text.bytes().take(82).take_while(|byte| !byte.is_ascii_whitespace());
    word().count() == 81 && word().any(|byte| b"<^v".contains(&byte) || byte.is_ascii_uppercase())
}
