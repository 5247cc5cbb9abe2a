//! Why a pattern cannot be had.

use lifelet_core::{GridError, GridSize, rle};

/// Why a pattern cannot be read or placed.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The file has no bytes, or only white space.
    #[error("the file is empty")]
    Empty,
    /// The file is past [`MAX_FILE_BYTES`](crate::MAX_FILE_BYTES).
    #[error("the file is larger than the limit of 256 MiB")]
    TooLarge,
    /// The file is in the named format.
    #[error("this is {0}, and only RLE is read: save it as RLE")]
    OtherFormat(&'static str),
    /// The RLE is broken.
    #[error(transparent)]
    Rle(#[from] rle::Error),
    /// Text before the header on this line could be taken for cells.
    #[error(
        "line {0}: the header comes after a line that is not a comment: start that line with #C"
    )]
    LateHeader(usize),
    /// An extended RLE line is broken.
    #[error("line {0}: #CXRLE takes Pos=X,Y within 2^62 of the origin and Gen=N below 2^64")]
    Extension(usize),
    /// A soup's name has an `@`, but not a number before it and a size after.
    #[error("a soup's name is soup:NUMBER@WIDTHxHEIGHT or soup:TEXT, and {0}")]
    Soup(&'static str),
    /// A soup's size is impossible.
    #[error(transparent)]
    Grid(#[from] GridError),
    /// The cells do not fit the grid.
    #[error("the pattern is {width}x{height}, which does not fit the {grid} grid")]
    DoesNotFit {
        /// The width of the live cells' box.
        width: u32,
        /// Its height.
        height: u32,
        /// The grid's size.
        grid: GridSize,
    },
}
