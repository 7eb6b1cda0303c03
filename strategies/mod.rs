//! The backends. They use nothing of the library that an outside backend cannot.

mod auto;
mod dlx;
mod naive;
mod propagate;
mod resumable;
mod sat;
mod simd;
mod size;

pub(crate) use auto::Auto;
pub(crate) use dlx::Dlx;
pub(crate) use naive::Naive;
pub(crate) use propagate::Propagate;
pub(crate) use sat::Sat;
pub(crate) use simd::Simd;
