//! Breaking text into lines.

/// Lines of `text` that are no wider than `room`, broken between words where that is enough.
pub(super) fn wrap(text: &str, room: f32, width: impl Fn(&str) -> f32) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for word in text.split_whitespace() {
        match lines.last_mut() {
            Some(line) if width(&format!("{line} {word}")) <= room => line.extend([" ", word]),
            _ if width(word) <= room => lines.push(word.into()),
            _ => {
                let mut line = String::new();
                for symbol in word.chars() {
                    if !line.is_empty() && width(&format!("{line}{symbol}")) > room {
                        lines.push(std::mem::take(&mut line));
                    }
                    line.push(symbol);
                }
                lines.push(line);
            }
        }
    }
    lines
}

#[cfg(test)]
mod tests {
    #[test]
    fn breaks_between_words_and_inside_long_ones() {
        let lines = super::wrap("a bc\nd efghijk l", 4.0, |text| text.len() as f32);
        assert_eq!(lines, ["a bc", "d", "efgh", "ijk", "l"]);
    }
}
