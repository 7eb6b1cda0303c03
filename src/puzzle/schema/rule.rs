//! A rule in a puzzle file: its short spellings, brought to the one that serde derives.

use serde_json::{Map, Value, json};

use super::picture::Picture;
use super::typed;
use crate::puzzle::{PuzzleError, Rule, Shape};

const CELL_LISTS: [&str; 4] = ["cells", "line", "bulb", "copy"];

pub(super) fn read(shape: Shape, value: &Value) -> Result<Rule, PuzzleError> {
    let mut table = match value {
        Value::String(_) => Map::from_iter([("type".to_owned(), value.clone())]),
        Value::Object(table) => table.clone(),
        _ => return Err(PuzzleError::new("a name or a table with a type expected")),
    };
    let Some(kind) = table.get("type").and_then(Value::as_str).map(str::to_owned) else {
        return Err(PuzzleError::new("it needs a type, such as \"cage\""));
    };
    for (field, value) in &mut table {
        match (field.as_str(), &mut *value) {
            ("regions", Value::String(text)) => {
                *value = json!(Picture::of_labels(text).regions(shape)?);
            }
            ("regions", Value::Array(regions)) => regions.iter_mut().for_each(spell_out_cells),
            (field, _) if CELL_LISTS.contains(&field) => spell_out_cells(value),
            _ => {}
        }
    }
    let stray = table.keys().find(|field| *field != "type").cloned();
    let rule: Rule = typed(&Value::Object(table)).map_err(|error| {
        let cause = error.to_string();
        PuzzleError::new(
            if cause.starts_with(&format!("unknown variant `{kind}`, expected one of `jigsaw`")) {
                format!("unknown rule type {kind:?}")
            } else {
                format!("{kind}: {cause}")
            },
        )
    })?;
    // Serde lets any field pass on a variant that has none.
    let has_fields = json!(rule).as_object().is_some_and(|written| written.len() > 1);
    match stray.filter(|_| !has_fields) {
        Some(field) => {
            Err(PuzzleError::new(format!("{kind}: unknown field `{field}`, there are no fields")))
        }
        None => Ok(rule),
    }
}

/// Turns `"r1c1 r1c2"` into a list.
fn spell_out_cells(value: &mut Value) {
    if let Value::String(text) = value {
        let names = text.split(|c: char| c.is_whitespace() || c == ',');
        *value = names.filter(|name| !name.is_empty()).collect();
    }
}
