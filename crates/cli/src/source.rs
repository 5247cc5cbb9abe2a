//! From a PATTERN argument and the flags that go with it to cells, a rule and perhaps a grid.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use anyhow::{Context, Result, anyhow, bail, ensure};
use clap::Args;
use lifelet_core::{Edges, GridSize, Rule};
use lifelet_formats::{Cause, Document, ReadError, limits};
use lifelet_plane::Error;

use crate::choice::one_of;
use crate::resources::shortage;

pub const PATTERN_HELP: &str = "A pattern file, - for standard input, a name from `lifelet patterns`, an apgcode, or a soup such as soup:1970@128x64";

/// How to run a pattern, where that differs from what it says itself.
#[derive(Args, Default)]
pub struct Setting {
    /// Use this rule and not the pattern's: B36/S23, 23/36 or a name such as HighLife
    #[arg(long, value_parser = rule)]
    rule: Option<Rule>,
    /// Use a fixed grid of this size, such as 128x64
    #[arg(long, value_name = "WxH")]
    grid: Option<GridSize>,
    /// What lies beyond the grid; absorb removes ships as they leave [default: wrap]
    #[arg(long, value_parser = one_of(Edges::ALL, Edges::name))]
    edges: Option<Edges>,
    /// Cut a pattern that is too large down to the grid
    #[arg(long)]
    clip: bool,
}

fn rule(text: &str) -> Result<Rule> {
    ensure!(!text.contains(':'), "give the rule alone, and its grid with --grid and --edges");
    Ok(text.parse()?)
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

    pub fn apply(&self, mut document: Document, fallback: Option<GridSize>) -> Result<Document> {
        document.rule = self.rule.unwrap_or(document.rule);
        let Some(size) = self.grid.or(document.grid.map(|(size, _)| size)).or(fallback) else {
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
        bail!("there is no such file, and no such name in `lifelet patterns`");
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
