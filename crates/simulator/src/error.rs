//! Why a gadget cannot be shown.

use std::io;

/// Why a gadget cannot be shown.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// No window can be opened, for this reason.
    #[error("no window can be opened ({0})")]
    NoWindow(String),
    /// Standard output is not a terminal.
    #[error("there is no terminal to run in")]
    NoTerminal,
    /// The window or the terminal failed while it was open.
    #[error("the display failed: {0}")]
    Display(#[from] io::Error),
    /// The gadget itself failed.
    #[error("{0}")]
    Gadget(Box<dyn std::error::Error + Send + Sync>),
}

impl Error {
    pub(crate) fn of_window(error: lifelet_window::Error) -> Self {
        match error {
            lifelet_window::Error::NoWindow(cause) => Self::NoWindow(cause),
            lifelet_window::Error::Failed(cause) => Self::Display(io::Error::other(cause)),
            other => Self::Display(io::Error::other(other)),
        }
    }
}
