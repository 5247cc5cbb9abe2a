//! From a PATTERN argument and the flags that go with it to cells, a rule and perhaps a grid.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use anyhow::{Context, Result, anyhow, bail};
use clap::Args;
use lifelet_core::rle::Header;
use lifelet_core::{Edges, GridError, GridSize};
use lifelet_formats::{Cause, Document, ReadError, limits};
use lifelet_plane::Error;

use crate::advice;
use crate::choice::one_of;
use crate::resources::shortage;

pub const PATTERN_HELP: &str = "A pattern file, - for standard input, a name from `lifelet patterns`, an apgcode, or a soup such as soup:1970@128x64";

/// How to run a pattern, where that differs from what it says itself.
#[derive(Args, Default)]
pub struct Setting {
    /// Use this rule and not the pattern's: B36/S23, 23/36 or a name such as HighLife
    #[arg(long, value_parser = Header::of_rule)]
    rule: Option<Header>,
    /// Use a fixed grid of this size, such as 128x64, or `plane` for none
    #[arg(long, value_name = "WxH", value_parser = extent)]
    grid: Option<Extent>,
    /// What lies beyond the grid; absorb removes ships as they leave [default: wrap]
    #[arg(long, value_parser = one_of(Edges::ALL, Edges::name))]
    edges: Option<Edges>,
    /// Cut a pattern that is too large down to the grid
    #[arg(long)]
    clip: bool,
}

#[derive(Clone, Copy)]
enum Extent {
    Plane,
    Grid(GridSize),
}

fn extent(text: &str) -> Result<Extent, GridError> {
    if text == "plane" { Ok(Extent::Plane) } else { text.parse().map(Extent::Grid) }
}

/// What to call PATTERN in a message.
pub fn name(source: &Path) -> String {
    if source == "-" { "standard input".into() } else { source.display().to_string() }
}

impl Setting {
    /// The pattern with the flags applied, and placed if it has a grid. `fallback` is the grid for
    /// when neither the flags nor the pattern give one.
    pub fn load(
        &self,
        source: &Path,
        fallback: Option<GridSize>,
        max_memory: usize,
    ) -> Result<Document> {
        let document = read(source, max_memory).with_context(|| name(source))?;
        document
            .warnings
            .iter()
            .for_each(|warning| crate::say(&format!("{}: {warning}", name(source))));
        self.apply(document, fallback).with_context(|| name(source))
    }

    /// The same, and called after its file if it has no name of its own.
    pub fn load_named(
        &self,
        source: &Path,
        fallback: Option<GridSize>,
        max_memory: usize,
    ) -> Result<Document> {
        let mut document = self.load(source, fallback, max_memory)?;
        let stem = source.file_stem().filter(|_| source != "-");
        document.notes.name =
            document.notes.name.or(stem.map(|stem| stem.to_string_lossy().into()));
        Ok(document)
    }

    /// Whether the flags ask for a grid.
    pub fn has_grid(&self) -> bool {
        self.grid.is_some() || self.rule.is_some_and(|rule| rule.grid.is_some())
    }

    pub fn apply(&self, mut document: Document, fallback: Option<GridSize>) -> Result<Document> {
        let Header { rule, grid, .. } = self.rule.unwrap_or_default();
        (document.rule, document.grid) = (rule.unwrap_or(document.rule), grid.or(document.grid));
        let size = match self.grid {
            Some(Extent::Grid(size)) => Some(size),
            Some(Extent::Plane) => {
                document.grid = None;
                None
            }
            None => document.grid.map(|(size, _)| size),
        };
        let Some(size) = size.or(fallback) else {
            if self.edges.is_some() || self.clip {
                bail!("--edges and --clip are for a fixed grid: give one, as in --grid 128x64");
            }
            return Ok(document);
        };
        document.pattern = if self.clip {
            document.place_overhanging(size)
        } else {
            document
                .place(size)
                .map_err(|error| anyhow!("{error}: add --clip to keep its middle"))?
        };
        document.grid =
            Some((size, self.edges.or(document.grid.map(|(_, edges)| edges)).unwrap_or_default()));
        Ok(document)
    }
}

/// A file wins over a name.
pub fn read(source: &Path, max_memory: usize) -> Result<Document> {
    let document = if source == "-" {
        read_from(io::stdin(), 0, max_memory)?
    } else if !source.is_file()
        && let Some(document) = source.to_str().and_then(|name| Document::named(name, max_memory))
    {
        document
    } else if !source.exists() {
        bail!(
            "there is no such file, and no such name in `lifelet patterns`{}",
            advice::near_miss(source)
        );
    } else if source.is_dir() {
        bail!("this is a folder: give one file from it");
    } else {
        let file = File::open(source)?;
        read_from(&file, file.metadata()?.len(), max_memory)?
    };
    document.map_err(|error| match error.cause {
        Cause::Pattern(Error::OutOfMemory) => anyhow!(shortage(max_memory)),
        _ => error.into(),
    })
}

/// `length` is what the input is known to have at least.
fn read_from(
    input: impl Read,
    length: u64,
    max_memory: usize,
) -> io::Result<Result<Document, ReadError>> {
    let (most, mut bytes) = (limits::FILE_BYTES.min(max_memory) as u64, Vec::new());
    if length <= most {
        bytes.try_reserve_exact(length as usize)?;
        input.take(most + 1).read_to_end(&mut bytes)?;
    }
    Ok(match length.max(bytes.len() as u64) {
        length if length > limits::FILE_BYTES as u64 => Err(Cause::TooLarge.into()),
        length if length > most => Err(Error::OutOfMemory.into()),
        _ => Document::read(&bytes, max_memory),
    })
}
