//! The puzzle file, laid out for a person to edit.

use toml::{Table, Value};

use super::capacity::Capacity;
use super::form::{Layout, Spec};
use super::sheet::Sheet;
use crate::puzzle::{Cell, FILE_VERSION, Grid, Rule, Shape, regions_of};

pub(super) const SPEC: Spec = Spec {
    name: "toml",
    summary: "A puzzle file to edit by hand; it holds everything",
    layout: Layout::Single,
    capacity: Capacity { everything: true, ..Capacity::GIVENS },
    item,
};

fn item(sheet: &Sheet<'_>) -> String {
    let (puzzle, shape) = (sheet.puzzle, sheet.puzzle.shape());
    let mut lines = vec![format!("version = {FILE_VERSION}")];
    lines.extend(puzzle.title().map(|title| format!("title = {}", quoted(title))));
    lines.extend(puzzle.author().map(|author| format!("author = {}", quoted(author))));
    lines.push(format!("box = \"{shape}\""));
    for (field, grid) in [("givens", puzzle.givens()), ("entries", puzzle.entries())] {
        lines.extend((grid.filled() > 0).then(|| format!("{field} = {}", digits(grid))));
    }
    if let Some(marks) = puzzle.marks() {
        lines.push("\n[marks]".into());
        let marked = marks.iter().enumerate().filter(|&(_, &marks)| marks != shape.digits());
        lines.extend(
            marked.map(|(index, &marks)| {
                format!("{} = {:?}", shape.cell(index), Vec::from_iter(marks))
            }),
        );
    }
    for rule in puzzle.rules().list() {
        lines.push("\n[[rules]]".into());
        let fields = Table::try_from(rule).expect("a rule is a table of plain values");
        let drawn = if let Rule::Jigsaw { regions } = rule { layout(shape, regions) } else { None };
        lines.extend(fields.into_iter().map(|(field, value)| match &drawn {
            Some(picture) if field == "regions" => format!("{field} = {picture}"),
            _ => format!("{field} = {}", with_short_cells(value)),
        }));
    }
    lines.join("\n") + "\n"
}

/// A string on one line, with nothing that a terminal would obey.
fn quoted(text: &str) -> String {
    let escaped = |symbol: char| match symbol {
        '"' | '\\' => format!("\\{symbol}"),
        _ if symbol.is_control() || matches!(symbol, '\u{2028}' | '\u{2029}') => {
            format!("\\u{:04X}", u32::from(symbol))
        }
        _ => symbol.to_string(),
    };
    format!("\"{}\"", text.chars().map(escaped).collect::<String>())
}

fn digits(grid: &Grid) -> String {
    picture(grid.shape(), &grid.to_string().chars().collect::<Vec<_>>())
}

fn picture(shape: Shape, symbols: &[char]) -> String {
    // With more words than these, a picture may be read as numbers.
    let between = if shape.side() <= 9 { " " } else { "" };
    let symbol = |index| if shape.is_gap(index) { ' ' } else { symbols[index] }.to_string();
    let symbols: Vec<String> = (0..shape.cell_count()).map(symbol).collect();
    let row = |row: &[String]| row.join(between).trim_end().to_owned() + "\n";
    format!("\"\"\"\n{}\"\"\"", symbols.chunks(shape.side()).map(row).collect::<String>())
}

/// The regions as a picture, if that reads back with them in the same order.
fn layout(shape: Shape, regions: &[Vec<Cell>]) -> Option<String> {
    let mut labels = vec![None; shape.cell_count()];
    for (region, label) in regions.iter().zip(('A'..='Z').chain('a'..='z')) {
        shape.indices_of(region).into_iter().for_each(|index| labels[index] = Some(label));
    }
    let symbols: Vec<char> = labels.iter().map(|label| label.unwrap_or('.')).collect();
    (!regions.is_empty() && regions_of(shape, labels) == regions).then(|| picture(shape, &symbols))
}

/// Joins each list of cells into one string; a rule has no other list of strings.
fn with_short_cells(value: Value) -> Value {
    let Value::Array(items) = value else { return value };
    match items.iter().map(Value::as_str).collect::<Option<Vec<&str>>>() {
        Some(cells) if !cells.is_empty() => Value::String(cells.join(" ")),
        _ => Value::Array(items.into_iter().map(with_short_cells).collect()),
    }
}
