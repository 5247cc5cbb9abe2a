//! Grids and `embedded-graphics`: drawing on them, and drawing them.

mod picture;
mod target;

pub use picture::{CellStyle, Picture};
