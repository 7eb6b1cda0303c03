//! A link to f-puzzles, with the puzzle compressed inside it.

use serde_json::{Map, Value, json};

use super::capacity::{Capacity, Credits, Sizes};
use super::form::{Layout, Spec};
use super::sheet::Sheet;
use crate::format::lz_string;
use crate::puzzle::{
    Cell, Direction, HouseKind, Puzzle, Rule, Shape, Side, diagonal_cells, sight_line,
};

pub(super) const SPEC: Spec = Spec {
    name: "fpuzzles",
    summary: "A link to f-puzzles, with most variant rules",
    layout: Layout::Lines,
    capacity: Capacity {
        sizes: Sizes::Any,
        any_boxes: true,
        marks: true,
        credits: Credits::WithEachPuzzle,
        rules: Some(|puzzle, rule| listing(puzzle, rule).is_some()),
        ..Capacity::GIVENS
    },
    item,
};

/// How a rule stands in the object.
enum Listing {
    InGrid,
    Flag(&'static str),
    Items(&'static str, Vec<Value>),
    /// A line that only a script knows. Other programs show its drawn twin, in this colour.
    Scripted(&'static str, Value, &'static str),
}

fn item(sheet: &Sheet<'_>) -> String {
    let puzzle = sheet.puzzle;
    let mut object = Map::new();
    object.insert("size".into(), puzzle.shape().size().into());
    object.insert("grid".into(), grid(sheet));
    object.extend(puzzle.title().map(|title| ("title".into(), title.into())));
    object.extend(puzzle.author().map(|author| ("author".into(), author.into())));
    for listing in puzzle.rules().list().iter().filter_map(|rule| listing(puzzle, rule)) {
        match listing {
            Listing::InGrid => {}
            Listing::Flag(key) => object.extend([(key.into(), true.into())]),
            Listing::Items(key, items) => append(&mut object, key, items),
            Listing::Scripted(key, item, colour) => {
                let lines = &item["lines"];
                let twin = json!({"lines": lines, "outlineC": colour, "width": 0.3, "isNewConstraint": true});
                append(&mut object, "line", vec![twin]);
                append(&mut object, key, vec![item]);
            }
        }
    }
    let payload = lz_string::compress(&Value::Object(object).to_string());
    format!("https://www.f-puzzles.com/?load={payload}\n")
}

fn append(object: &mut Map<String, Value>, key: &str, items: Vec<Value>) {
    if let Value::Array(list) = object.entry(key).or_insert_with(|| json!([])) {
        list.extend(items);
    }
}

fn usual(shape: Shape) -> Shape {
    Shape::of_size(shape.side()).unwrap_or(shape)
}

fn grid(sheet: &Sheet<'_>) -> Value {
    let (shape, regions) = (sheet.puzzle.shape(), sheet.puzzle.rules().region_map());
    let cells = sheet.puzzle.clues().enumerate().map(|(index, clue)| {
        let mut cell = match clue.single() {
            Some(digit) => json!({"value": digit, "given": true}),
            None if clue == shape.digits() => json!({}),
            None => json!({"givenPencilMarks": clue}),
        };
        if regions[index] != Some(usual(shape).box_of(index)) {
            cell["region"] = json!(regions[index]);
        }
        cell
    });
    json!(cells.collect::<Vec<Value>>().chunks(shape.side()).collect::<Vec<_>>())
}

fn name(cell: Cell) -> String {
    cell.to_string().to_ascii_uppercase()
}

fn names(cells: &[Cell]) -> Value {
    cells.iter().copied().map(name).collect()
}

/// The item with a clue's value, which is written as text.
fn valued(mut item: Value, value: Option<impl ToString>) -> Value {
    if let Some(value) = value {
        item["value"] = value.to_string().into();
    }
    item
}

/// `None` for a rule that f-puzzles cannot state.
fn listing(puzzle: &Puzzle, rule: &Rule) -> Option<Listing> {
    use Listing::{Flag, InGrid, Items, Scripted};
    let (shape, rules) = (puzzle.shape(), puzzle.rules());
    let has_usual_boxes = shape == usual(shape) && rules.jigsaw().is_none();
    let is_dot = |rule: &Rule| matches!(rule, Rule::WhiteDot { .. } | Rule::BlackDot { .. });
    let one = |key, item| Items(key, vec![item]);
    let group = |cells: &[Cell]| json!({"cells": names(cells)});
    let path = |line: &[Cell]| json!({"lines": [names(line)]});
    let each = |key, cells: &[Cell]| {
        Items(key, cells.iter().map(|&cell| json!({"cell": name(cell)})).collect())
    };
    Some(match rule {
        Rule::Jigsaw { regions } if regions.len() <= shape.side() => InGrid,
        Rule::Diagonal => Flag("diagonal-"),
        Rule::Antidiagonal => Flag("diagonal+"),
        Rule::AntiKnight => Flag("antiknight"),
        Rule::AntiKing => Flag("antiking"),
        Rule::DisjointGroups if has_usual_boxes => Flag("disjointgroups"),
        // In f-puzzles a dot lifts this rule.
        Rule::NonConsecutive if !rules.list().iter().any(is_dot) => Flag("nonconsecutive"),
        Rule::AllWhiteDots => Flag("nonconsecutive"),
        Rule::AllBlackDots => one("negative", "ratio".into()),
        Rule::AllXv => one("negative", "xv".into()),
        Rule::Windoku => Items("extraregion", windows(puzzle).map(|cells| group(&cells)).collect()),
        Rule::ExtraRegion { cells } => one("extraregion", group(cells)),
        Rule::Cage { cells, sum } if *sum != Some(0) => {
            one("killercage", valued(group(cells), *sum))
        }
        Rule::LittleKiller { start, direction, sum } => {
            one("littlekillersum", valued(little_killer(shape, *start, *direction), Some(sum)))
        }
        Rule::Arrow { bulb, line } => one("arrow", arrow(bulb, line)),
        Rule::Thermo { line } => one("thermometer", path(line)),
        Rule::Palindrome { line } => one("palindrome", path(line)),
        Rule::Between { line } => one("betweenline", path(line)),
        Rule::SlowThermo { line } => Scripted("slowthermometer", path(line), "#CFCFCF"),
        Rule::DoubleArrow { line } => Scripted("doublearrow", path(line), "#A0A0A0"),
        Rule::RegionSum { line } => Scripted("regionsumline", path(line), "#4FC3F7"),
        Rule::Zipper { line } => Scripted("zipperline", path(line), "#B39DDB"),
        Rule::Whisper { line, gap } => Scripted("whispers", valued(path(line), *gap), "#66DD66"),
        Rule::Renban { line } => Scripted("renban", path(line), "#EE77EE"),
        Rule::Nabner { line } => Scripted("nabner", path(line), "#E0C040"),
        Rule::Entropic { line } => Scripted("entropicline", path(line), "#FFC0A0"),
        Rule::Modular { line, modulus: 3 } => Scripted("modularline", path(line), "#40B0A0"),
        Rule::WhiteDot { cells, difference } => {
            one("difference", valued(group(cells), Some(*difference).filter(|&value| value != 1)))
        }
        Rule::BlackDot { cells, ratio } => {
            one("ratio", valued(group(cells), Some(*ratio).filter(|&value| value != 2)))
        }
        Rule::X { cells } => one("xv", valued(group(cells), Some('X'))),
        Rule::V { cells } => one("xv", valued(group(cells), Some('V'))),
        Rule::Odd { cells } => each("odd", cells),
        Rule::Even { cells } => each("even", cells),
        Rule::Minimum { cells } => each("minimum", cells),
        Rule::Maximum { cells } => each("maximum", cells),
        Rule::Clone { cells, copy } => {
            one("clone", json!({"cells": names(cells), "cloneCells": names(copy)}))
        }
        Rule::Quadruple { digits, .. } => {
            one("quadruple", json!({"cells": names(&rule.named_cells()), "values": digits}))
        }
        Rule::RowIndexer { cells } => one("rowindexer", group(cells)),
        Rule::ColumnIndexer { cells } => one("columnindexer", group(cells)),
        Rule::BoxIndexer { cells } if has_usual_boxes => one("boxindexer", group(cells)),
        Rule::Sandwich { side, at, sum } => one("sandwichsum", outside(shape, *side, *at, *sum)),
        Rule::XSum { side, at, sum } => one("xsum", outside(shape, *side, *at, *sum)),
        Rule::Skyscraper { side, at, count } => {
            one("skyscraper", outside(shape, *side, *at, (*count).into()))
        }
        _ => return None,
    })
}

fn windows(puzzle: &Puzzle) -> impl Iterator<Item = Vec<Cell>> {
    let shape = puzzle.shape();
    let houses = puzzle.rules().houses().into_iter();
    let windows = houses.filter(|house| matches!(house.kind, HouseKind::Window));
    windows.map(move |house| house.cells.iter().map(|&index| shape.cell(index)).collect())
}

/// The line is drawn from the nearest cell of the bulb.
fn arrow(bulb: &[Cell], line: &[Cell]) -> Value {
    let distance =
        |cell: &&Cell| cell.row().abs_diff(line[0].row()) + cell.col().abs_diff(line[0].col());
    let drawn: Vec<Cell> =
        bulb.iter().min_by_key(distance).into_iter().chain(line).copied().collect();
    json!({"cells": names(bulb), "lines": [names(&drawn)]})
}

fn little_killer(shape: Shape, start: Cell, direction: Direction) -> Value {
    let (down, right) = direction.step();
    let way = [if down > 0 { "D" } else { "U" }, if right > 0 { "R" } else { "L" }].concat();
    let cells = names(&diagonal_cells(shape, start, direction));
    json!({"cell": name(start.moved((-down, -right))), "direction": way, "cells": cells})
}

fn outside(shape: Shape, side: Side, at: u8, value: u32) -> Value {
    let outwards = match side {
        Side::Left => (0, -1),
        Side::Right => (0, 1),
        Side::Top => (-1, 0),
        Side::Bottom => (1, 0),
    };
    let clue = sight_line(shape, side, at)[0].moved(outwards);
    valued(json!({"cell": name(clue)}), Some(value))
}
