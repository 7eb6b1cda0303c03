//! The suite's puzzles for layers, free shapes, and the primitives that go with them.

use serde_json::{Value, json};

use super::reference;
use crate::puzzle::{Digits, Puzzle};

/// For each set of rules: a puzzle with many solutions, one with a full grid, and one with none.
pub(super) fn all() -> Vec<(&'static str, Puzzle)> {
    let family = |(name, file): (&'static str, Value)| {
        let open: Puzzle = serde_json::from_value(file).expect("a valid puzzle file");
        let solution = reference::solutions(&open).swap_remove(0);
        let shape = open.shape();
        let mut full = open.clone();
        full.givens_mut().copy_from_slice(solution.cells());
        let last = shape.cell_count() - 1;
        let mut impossible = full.clone();
        impossible.givens_mut()[last] = 0;
        let others = shape.digits() - Digits::only(solution.cells()[last]);
        impossible.set_marks(shape.cell(last), others).expect("marks that fit the grid");
        [open, full, impossible].map(|puzzle| (name, puzzle))
    };
    files().into_iter().flat_map(family).collect()
}

/// A 4x4 file whose first row is given, with some fields added or replaced.
fn file(fields: Value) -> Value {
    let mut file = json!({ "version": 2, "size": 4, "givens": "1234............" });
    for (key, value) in fields.as_object().into_iter().flatten() {
        file[key] = value.clone();
    }
    file
}

fn with_rule(rule: Value) -> Value {
    file(json!({ "rules": [rule] }))
}

fn files() -> Vec<(&'static str, Value)> {
    let spare = json!([{ "name": "spare", "size": "1x1", "digits": "1-6" }]);
    let shade = json!([{ "name": "shade", "size": "2x3", "digits": "0-1" }]);
    let regions = json!([{ "name": "region", "digits": "1-4", "givens": "112211223..4...." }]);
    vec![
        ("digits from 0", file(json!({ "digits": "0-3", "givens": "0123............" }))),
        (
            "a grid that is not square",
            file(json!({ "size": "2x4", "box": "none", "digits": "1-4", "givens": "1234...." })),
        ),
        ("a layer that no rule names", file(json!({ "layers": spare }))),
        (
            "a sum with a layer that has more digits than the grid",
            file(json!({
                "layers": spare,
                "rules": [{ "type": "arrow", "bulb": "spare.r1c1", "line": "r2c1 r3c2" }],
            })),
        ),
        (
            "a pattern that reads a cell twice",
            with_rule(json!({
                "type": "pattern", "line": "r2c1 r3c2 r4c3 r2c1 r4c4", "pattern": ".* 3 [12] .*",
            })),
        ),
        (
            "counts",
            with_rule(json!({ "type": "contains", "cells": "r2c1 r3c2 r4c3", "digits": [3] })),
        ),
        (
            "a nested any-of",
            with_rule(json!({ "type": "any-of", "rules": [
                { "type": "cage", "cells": "r2c1 r3c2", "sum": 7 },
                { "type": "all-of", "rules": [
                    { "type": "odd", "cells": "r4c4" },
                    { "type": "any-of", "rules": [
                        { "type": "thermo", "line": "r3c1 r3c2" },
                        { "type": "even", "cells": "r2c3" },
                    ] },
                ] },
            ] })),
        ),
        (
            "a connected area",
            file(json!({
                "givens": "12343412214343..",
                "layers": shade,
                "rules": [{ "type": "connected", "layer": "shade", "digits": [1] }],
            })),
        ),
        (
            "a chaos construction",
            file(json!({
                "box": "none",
                "givens": "12343412........",
                "layers": regions,
                "rules": [
                    { "type": "chaos-construction", "layer": "region" },
                    { "type": "chaos-count", "layer": "region", "cell": "r1c4" },
                ],
            })),
        ),
    ]
}
