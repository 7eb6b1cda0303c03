//! Things that go by a name: in a user's text, and in serde.

use std::fmt::Display;

use super::listed;

/// Text that names no technique, level, variant, symmetry or form, or a number that is no rating.
///
/// ```
/// let error = "tricky".parse::<nonant::Level>().unwrap_err();
/// assert!(error.to_string().contains("easy, medium, hard"));
/// ```
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct NameError(pub(crate) String);

/// The one of `known` that displays as `text`, whatever the case, spaces and hyphens.
pub(crate) fn by_name<T: Copy + Display>(
    kind: &str,
    known: &[T],
    text: &str,
) -> Result<T, NameError> {
    let bare = |name: &str| name.to_lowercase().replace(['-', '_', ' '], "");
    let found = known.iter().find(|item| bare(&item.to_string()) == bare(text));
    let unknown = || format!("no {kind} is called {text:?}; there are {}", listed(known));
    found.copied().ok_or_else(|| NameError(unknown()))
}

/// Makes a type's serde form the text that it displays as and parses from.
macro_rules! serde_as_text {
    ($type:ty) => {
        impl serde::Serialize for $type {
            fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.collect_str(self)
            }
        }

        impl<'de> serde::Deserialize<'de> for $type {
            fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                let text: String = serde::Deserialize::deserialize(deserializer)?;
                text.parse().map_err(serde::de::Error::custom)
            }
        }
    };
}

pub(crate) use serde_as_text;
