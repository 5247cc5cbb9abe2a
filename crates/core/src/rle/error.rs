//! What can be wrong with RLE, and where.

use crate::{GridError, RuleError};

/// A fault in RLE, with its place.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[error("line {line}, column {column}: {kind}")]
#[non_exhaustive]
pub struct Error {
    /// The line, from 1.
    pub line: u32,
    /// The character in the line, from 1.
    pub column: u32,
    /// The cause.
    pub kind: ErrorKind,
}

/// The cause of an [`Error`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum ErrorKind {
    /// There is nothing but comments and white space.
    #[error("there is no pattern here")]
    NoPattern,
    /// The header line cannot be understood.
    #[error("the header should read like: x = 3, y = 3, rule = B3/S23")]
    BadHeader,
    /// The header line is too long.
    #[error("the header is longer than 160 characters")]
    LongHeader,
    /// The rule is not one that Lifelet runs.
    #[error("{0}")]
    Rule(RuleError),
    /// The rule's suffix names a surface that Lifelet does not run.
    #[error("{0} is not supported, only a torus (:T128,64) or a bounded plane (:P128,64)")]
    Topology(&'static str),
    /// The rule's suffix gives an impossible size.
    #[error("{0}")]
    Grid(GridError),
    /// A character that has no meaning in RLE.
    #[error("unexpected character {0:?}: RLE has b for a dead cell, o for a live one, $ and !")]
    Unexpected(char),
    /// A third state under a two-state rule.
    #[error("{0:?} is a cell state that a two-state rule does not have")]
    ExtraState(char),
    /// LifeHistory's state 6.
    #[error(
        "LifeHistory's state 6 (F, the boundary cell) changes the evolution and is not supported"
    )]
    HistoryBoundary,
    /// A count of 0.
    #[error("a run's count cannot be 0")]
    ZeroCount,
    /// A count or coordinate that does not fit 32 bits.
    #[error("the pattern passes the limit of 4,294,967,295 cells a side")]
    TooLarge,
    /// The input ends with no `!`.
    #[error(
        "the pattern ends without its closing '!', so it may have been cut short: if it is whole, add the '!'"
    )]
    Unfinished,
}
