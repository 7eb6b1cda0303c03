use crate::{Backend, Model, Solver, Unsupported};

pub(crate) struct Dlx;

impl Backend for Dlx {
    fn name(&self) -> &str {
        "dlx"
    }

    fn compile(&self, _: &Model) -> Result<Box<dyn Solver>, Unsupported> {
        Err(Unsupported::new(self, "any model yet"))
    }
}
