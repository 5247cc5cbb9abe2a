//! Picking single objects out of a grid, to see how they behave alone and to name them.

mod census;
mod patch;

pub use census::Census;
pub(crate) use patch::Patch;
