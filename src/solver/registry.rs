//! Backends by name.

use std::fmt;
use std::sync::Arc;

use super::Backend;

/// The backends on offer, by name. [`Registry::builtin`] has the library's own.
///
/// ```
/// let registry = nonant::Registry::builtin();
/// assert!(registry.iter().any(|backend| backend.name() == "sat"));
/// assert!(registry.get("oracle").is_none());
/// ```
#[derive(Clone)]
pub struct Registry {
    backends: Vec<Arc<dyn Backend>>,
}

impl fmt::Debug for Registry {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.iter().map(|backend| backend.name())).finish()
    }
}

impl Registry {
    pub(crate) fn of(backends: Vec<Arc<dyn Backend>>) -> Registry {
        Registry { backends }
    }

    /// Adds a backend, in place of any that has its name.
    pub fn with(mut self, backend: impl Backend + 'static) -> Registry {
        self.backends.retain(|known| known.name() != backend.name());
        self.backends.push(Arc::new(backend));
        self
    }

    /// The backend of that name.
    pub fn get(&self, name: &str) -> Option<Arc<dyn Backend>> {
        self.iter().find(|backend| backend.name() == name).cloned()
    }

    /// Every backend, in the order of registration.
    pub fn iter(&self) -> impl Iterator<Item = &Arc<dyn Backend>> {
        self.backends.iter()
    }
}
