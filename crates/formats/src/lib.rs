#![doc = include_str!("../README.md")]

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
#[doc(hidden)]
pub use save::save;
#[doc(hidden)]
pub use text::printable;
pub use write::{FileType, Format};
