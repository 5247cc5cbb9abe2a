//! Life on the desk: patterns of any size, and engines for the unbounded plane and for large grids.
//!
//! ```
//! use lifelet_core::{Rule, catalogue};
//! use lifelet_plane::{Options, Pattern, Universe};
//!
//! let gun = Pattern::from_grid(&catalogue::GOSPER_GUN.cells())?;
//! let mut universe = Universe::on_plane(gun, Rule::LIFE, Options::default())?;
//! universe.advance(1_u64 << 60)?;
//! assert_eq!(universe.pattern()?.population(), 192_153_584_101_141_204_u64.into());
//! # Ok::<(), lifelet_plane::Error>(())
//! ```
//!
//! | To | Use |
//! |---|---|
//! | Hold, move, compare and measure cells | [`Pattern`] |
//! | Make one | [`Pattern::from_cells`], [`Pattern::from_grid`], [`RowBuilder`] or [`SquareBuilder`] |
//! | Run one | [`Universe`], with [`Options`] |

pub mod count;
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
pub use pattern::{
    BoundingBox, HeapGrid, Node, Pattern, RowBuilder, Square, SquareBuilder, empty_grid, top_left,
};
pub use universe::{Engine, Options, Status, Universe};

/// A pattern's side is at most 2 to this power.
pub const MAX_LEVEL: u32 = 1024;

/// A universe runs for at most 2 to this power generations.
pub const MAX_GENERATIONS_LOG2: u32 = 1000;
