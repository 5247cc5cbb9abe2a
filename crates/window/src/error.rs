//! Why a window cannot be shown.

/// Why a window cannot be shown.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// No window can be opened, for this reason.
    #[error("no window can be opened ({0})")]
    NoWindow(String),
    /// The window failed while it was open, for this reason.
    #[error("the display failed: {0}")]
    Failed(String),
}
