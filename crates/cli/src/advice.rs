//! What to do about an engine's errors.

use anyhow::anyhow;
use lifelet_plane::Error;

use crate::resources::shortage;

/// The error with what to do about it.
pub fn explain(error: Error, max_memory: usize) -> anyhow::Error {
    match error {
        Error::OutOfMemory => anyhow!(shortage(max_memory)),
        Error::BirthOnZero(_) => anyhow!("{error}: give it a grid, as in --grid 128x64"),
        Error::TooLargeForTiles => anyhow!("{error}: leave out --engine"),
        _ => error.into(),
    }
}
