use crate::{Backend, Model, Solver, Unsupported};

pub(crate) struct Propagate;

impl Backend for Propagate {
    fn name(&self) -> &str {
        "propagate"
    }

    fn compile(&self, _: &Model) -> Result<Box<dyn Solver>, Unsupported> {
        Err(Unsupported::new(self, "any model yet"))
    }
}
