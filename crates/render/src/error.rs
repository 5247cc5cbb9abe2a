//! Why nothing could be rendered.

use std::io;

/// Why nothing could be rendered.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum RenderError {
    /// The request is past this limit. No work has been done.
    #[error("{0}")]
    Limit(&'static str),
    /// The pattern cannot be run.
    #[error(transparent)]
    Pattern(#[from] lifelet_plane::Error),
    /// The file cannot be written.
    #[error("cannot write: {0}")]
    Io(#[from] io::Error),
    /// It was told not to go on.
    #[error("it was interrupted")]
    Stopped,
}
