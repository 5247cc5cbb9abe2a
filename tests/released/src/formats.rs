//! The public items of `lifelet-formats` 0.1.0.

use std::fmt::{Debug, Display};
use std::io;
use std::path::Path;

use lifelet_core::{Edges, GridError, GridSize, Rule, rle};
use lifelet_formats::{Cause, Document, FileType, Format, Notes, ReadError, WriteError, limits};
use lifelet_plane::{BigUint, Pattern};

use crate::pins::AutoTraits;

const _: usize = limits::FILE_BYTES;

fields! {
    Document {
        pattern: Pattern,
        notes: Notes,
        rule: Rule,
        grid: Option<(GridSize, Edges)>,
        generation: BigUint,
        warnings: Vec<String>,
        ..
    }
}
implements!(Document: Clone, Debug, Default, AutoTraits);
functions! {
    fn Document::new(pattern: Pattern) -> Document;
    fn Document::named(name: &str, max_memory: usize) -> Option<Result<Document, ReadError>>;
    fn Document::place(this: &Document, size: GridSize) -> Result<Pattern, ReadError>;
    fn Document::place_overhanging(this: &Document, size: GridSize) -> Pattern;
    fn Document::read(bytes: &[u8], max_memory: usize) -> Result<Document, ReadError>;
    fn Document::write(
        this: &Document, file_type: impl Into<FileType>, out: impl io::Write, max_memory: usize,
    ) -> Result<(), WriteError>;
    fn Document::left_out_of(this: &Document, format: Format) -> Vec<&'static str>;
}

variants! {
    Cause {
        Empty, TooLarge, UnpacksTooLarge, TooManyComments, Gzip(String), OtherFormat(&'static str),
        Rle(rle::ErrorKind), Unexpected(char, &'static str), Syntax(&'static str), NoSuchNode(u64),
        Pattern(lifelet_plane::Error), Grid(GridError),
        DoesNotFit { width: BigUint, height: BigUint, grid: GridSize }, ..
    }
}
implements! {
    Cause: Clone, Debug, PartialEq, Eq, std::error::Error, Display, From<rle::ErrorKind>,
        From<lifelet_plane::Error>, From<GridError>, AutoTraits;
}

fields!(ReadError { cause: Cause, place: Option<(usize, usize)>, .. });
implements! {
    ReadError: Clone, Debug, PartialEq, Eq, Display, std::error::Error, AutoTraits;
    ReadError: From<C> where [C: Into<Cause>];
}

variants!(WriteError { TooLarge(&'static str), Pattern(lifelet_plane::Error), Io(io::Error), .. });
implements! {
    WriteError: Debug, std::error::Error, Display, From<lifelet_plane::Error>, From<io::Error>,
        Send, Sync, Unpin;
}

fields!(Notes { name: Option<String>, author: Option<String>, comments: Vec<String>, .. });
implements!(Notes: Clone, Debug, Default, PartialEq, Eq, AutoTraits);

fields!(FileType { format: Format, is_gzipped: bool, .. });
implements!(FileType: Clone, Copy, Debug, PartialEq, Eq, From<Format>, AutoTraits);
functions! {
    fn FileType::of(path: &Path) -> Option<FileType>;
}

variants!(Format { Rle, Plaintext, Life106, Macrocell, .. });
implements!(Format: Clone, Copy, Debug, PartialEq, Eq, AutoTraits);
