//! One spelling for each kind of digit, blank, space, quote and border.

use crate::format::read::text::HEAVY_BAR;

pub fn normalise(text: &mut String) {
    if !text.is_ascii() || text.contains(['\x0c', '\x1a']) {
        *text = text.replace('…', "...").chars().filter_map(plain).collect();
    }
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
