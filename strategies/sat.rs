use crate::{Backend, Model, Solver, Unsupported};

pub(crate) struct Sat;

impl Backend for Sat {
    fn name(&self) -> &str {
        "sat"
    }

    fn compile(&self, _: &Model) -> Result<Box<dyn Solver>, Unsupported> {
        Err(Unsupported::new(self, "any model yet"))
    }
}
