use crate::{Backend, Model, Solver, Unsupported};

pub(crate) struct Simd;

impl Backend for Simd {
    fn name(&self) -> &str {
        "simd"
    }

    fn compile(&self, _: &Model) -> Result<Box<dyn Solver>, Unsupported> {
        Err(Unsupported::new(self, "any model yet"))
    }
}
