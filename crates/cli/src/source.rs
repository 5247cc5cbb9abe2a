//! From a PATTERN argument and the flags that go with it to cells on a grid.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use anyhow::{Context, Result, anyhow, bail};
use clap::Args;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use lifelet_core::{Edges, GridSize, Rule};
use lifelet_formats::{HeapGrid, MAX_FILE_BYTES, Pattern};

pub const PATTERN_HELP: &str = "An RLE file, - for standard input, a name from `lifelet patterns`, or a soup such as soup:1970@128x64";

/// How to run a pattern, where that differs from what it says itself.
#[derive(Args, Default)]
#[group(requires = "pattern")]
pub struct Setting {
    /// Use this rule and not the pattern's: B36/S23, 23/36 or a name such as HighLife
    #[arg(long)]
    rule: Option<Rule>,
    /// Use a fixed grid of this size, such as 128x64
    #[arg(long, value_name = "WxH")]
    grid: Option<GridSize>,
    /// What lies beyond the grid; absorb removes ships as they leave [default: wrap]
    #[arg(long, value_parser = edges())]
    edges: Option<Edges>,
    /// Cut a pattern that is too large down to the grid
    #[arg(long)]
    clip: bool,
}

fn edges() -> impl TypedValueParser<Value = Edges> {
    let named = |name: String| {
        Edges::ALL.iter().copied().find(|edges| edges.name() == name).ok_or("unknown edges")
    };
    PossibleValuesParser::new(Edges::ALL.iter().map(|edges| edges.name())).try_map(named)
}

/// A pattern on its grid.
pub struct Placed {
    pub pattern: Pattern,
    pub cells: HeapGrid,
    pub rule: Rule,
    pub edges: Edges,
}

impl Setting {
    /// `fallback` is the grid for when neither the flags nor the pattern give one.
    pub fn load(&self, source: &Path, fallback: Option<GridSize>) -> Result<Placed> {
        let name =
            if source == "-" { "standard input".into() } else { source.display().to_string() };
        self.place(read(source).context(name.clone())?, fallback).context(name)
    }

    fn place(&self, pattern: Pattern, fallback: Option<GridSize>) -> Result<Placed> {
        let Some(size) = self.grid.or(pattern.grid.map(|(size, _)| size)).or(fallback) else {
            bail!("the pattern names no grid: give one, as in --grid 128x64");
        };
        let cells = if self.clip {
            pattern.place_clipped(size)
        } else {
            pattern
                .place(size)
                .map_err(|error| anyhow!("{error}: add --clip to keep its middle"))?
        };
        let edges = self.edges.or(pattern.grid.map(|(_, edges)| edges)).unwrap_or_default();
        Ok(Placed { cells, rule: self.rule.unwrap_or(pattern.rule), edges, pattern })
    }
}

/// A file wins over a name.
fn read(source: &Path) -> Result<Pattern> {
    let input: Box<dyn Read> = if source == "-" {
        Box::new(io::stdin())
    } else if !source.is_file()
        && let Some(pattern) = source.to_str().and_then(Pattern::named)
    {
        return Ok(pattern?);
    } else if !source.exists() {
        bail!("there is no such file, and no such name in `lifelet patterns`");
    } else {
        Box::new(File::open(source)?)
    };
    let mut bytes = Vec::new();
    input.take(MAX_FILE_BYTES as u64 + 1).read_to_end(&mut bytes)?;
    Ok(Pattern::read(&bytes)?)
}
