//! Life patterns in and out: from RLE files and names, onto fixed grids, and back to files.
//!
//! ```
//! use lifelet_formats::Pattern;
//!
//! let pattern = Pattern::read(b"#N Blinker\nx = 3, y = 1\n3o!")?;
//! let grid = pattern.place("5x3".parse()?)?;
//! assert_eq!(grid.to_string(), ".....\n.###.\n.....\n");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod error;
mod names;
mod pattern;
mod place;
mod read;
mod save;
mod text;
mod write;

pub use error::Error;
pub use pattern::{Notes, Pattern};
pub use place::{HeapGrid, top_left};
pub use read::MAX_FILE_BYTES;
pub use save::save;
pub use text::printable;
pub use write::to_rle;
