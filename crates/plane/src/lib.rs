#![doc = include_str!("../README.md")]
//!
//! | To | Use |
//! |---|---|
//! | Hold, move, compare and measure cells | [`Pattern`] |
//! | Make one | [`Pattern::from_cells`], [`Pattern::from_grid`] or [`RowBuilder`] |
//! | Run one | [`Universe`], with [`Options`] |

mod error;
mod fixed;
mod hashlife;
mod pattern;
mod tiles;
mod tree;
mod universe;
mod window;

pub use error::Error;
pub use num_bigint::{BigInt, BigUint};
pub use pattern::{BoundingBox, HeapGrid, Pattern, RowBuilder, top_left};
#[doc(hidden)]
pub use pattern::{Node, Square, SquareBuilder, empty_grid};
pub use universe::{Engine, Options, Status, Universe};

/// A pattern's side is at most 2 to this power.
pub const MAX_LEVEL: u32 = 1024;

/// A universe runs for at most 2 to this power generations.
pub const MAX_GENERATIONS_LOG2: u32 = 1000;
