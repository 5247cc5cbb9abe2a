//! Life pattern files in and out: RLE, plaintext, Life 1.05 and 1.06, macrocell and apgcodes, with or
//! without gzip.
//!
//! ```
//! use lifelet_formats::{Document, Format};
//!
//! let blinker = Document::read(b"#N Blinker\nx = 3, y = 1\n3o!", usize::MAX)?;
//! assert_eq!(blinker.pattern.population(), 3_u8.into());
//!
//! let mut text = Vec::new();
//! blinker.write(Format::Plaintext, &mut text, usize::MAX)?;
//! assert_eq!(text, b"!Name: Blinker\nOOO\n");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod document;
mod error;
mod format;
mod gzip;
pub mod limits;
mod names;
mod notes;
mod place;
mod read;
mod save;
mod text;
mod write;

pub use document::Document;
pub use error::{Cause, ReadError, WriteError};
pub use notes::Notes;
pub use save::save;
pub use text::printable;
pub use write::{FileType, Format};
