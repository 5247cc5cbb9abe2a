#![doc = include_str!("../README.md")]

mod collection;
pub mod count;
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

pub use collection::Collection;
pub use document::Document;
pub use error::{Cause, ReadError, WriteError};
pub use notes::Notes;
pub use save::Destination;
#[doc(hidden)]
pub use text::printable;
pub use write::{FileType, Format};
