//! JSON in which no key comes twice, since keeping either value could drop a puzzle or its rules.

use std::fmt;

use serde::de::{Deserialize, Deserializer, Error, MapAccess, SeqAccess, Visitor};
use serde_json::{Map, Value};

pub fn parse(text: &str) -> serde_json::Result<Value> {
    let strictly = |text: &str| serde_json::from_str(text).map(|Strict(value)| value);
    strictly(text).or_else(|error| match with_non_numbers_quoted(text) {
        Some(mended) => strictly(&mended).map_err(|_| error),
        None => Err(error),
    })
}

/// Makes strings of the `NaN` and `Infinity` that Python writes, which no rule takes for a number.
fn with_non_numbers_quoted(text: &str) -> Option<String> {
    const NAMES: [&str; 3] = ["NaN", "Infinity", "-Infinity"];
    NAMES.iter().find(|name| text.contains(*name))?;
    let (mut mended, mut rest, mut quoted) = (String::new(), text, false);
    while let Some(symbol) = rest.chars().next() {
        let name = NAMES.iter().find(|name| !quoted && rest.starts_with(*name));
        let escaped = rest.starts_with("\\\"") || rest.starts_with("\\\\");
        let piece;
        (piece, rest) =
            rest.split_at(name.map_or(symbol.len_utf8() + usize::from(escaped), |name| name.len()));
        let quote = if name.is_some() { "\"" } else { "" };
        mended.extend([quote, piece, quote]);
        quoted ^= symbol == '"';
    }
    Some(mended)
}

struct Strict(Value);

impl<'de> Deserialize<'de> for Strict {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Strict, D::Error> {
        deserializer.deserialize_any(AnyValue).map(Strict)
    }
}

struct AnyValue;

impl<'de> Visitor<'de> for AnyValue {
    type Value = Value;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a JSON value")
    }

    fn visit_bool<E>(self, value: bool) -> Result<Value, E> {
        Ok(value.into())
    }

    fn visit_i64<E>(self, value: i64) -> Result<Value, E> {
        Ok(value.into())
    }

    fn visit_u64<E>(self, value: u64) -> Result<Value, E> {
        Ok(value.into())
    }

    fn visit_f64<E>(self, value: f64) -> Result<Value, E> {
        Ok(value.into())
    }

    fn visit_str<E>(self, value: &str) -> Result<Value, E> {
        Ok(value.into())
    }

    fn visit_unit<E>(self) -> Result<Value, E> {
        Ok(Value::Null)
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut access: A) -> Result<Value, A::Error> {
        let mut elements = Vec::new();
        while let Some(Strict(element)) = access.next_element()? {
            elements.push(element);
        }
        Ok(Value::Array(elements))
    }

    fn visit_map<A: MapAccess<'de>>(self, mut access: A) -> Result<Value, A::Error> {
        let mut object = Map::new();
        while let Some(key) = access.next_key::<String>()? {
            if object.contains_key(&key) {
                let key: String = key.chars().take(40).collect();
                return Err(A::Error::custom(format!("the key {key:?} comes twice")));
            }
            object.insert(key, access.next_value::<Strict>()?.0);
        }
        Ok(Value::Object(object))
    }
}
