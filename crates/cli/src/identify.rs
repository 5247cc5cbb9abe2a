//! `lifelet identify`

use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use clap::Args;
use lifelet_core::catalogue;
use lifelet_formats::{Document, FileType, printable};
use lifelet_lab::{Fate, Findings, Limits, identify};
use lifelet_plane::BigUint;
use lifelet_plane::count::{self, grouped};
use num_traits::ToPrimitive;
use serde_json::{Value, json};
use walkdir::WalkDir;

use crate::advice::explain;
use crate::progress::Progress;
use crate::report::{grid_record, number};
use crate::resources::Memory;
use crate::source::{self, PATTERN_HELP, Setting};
use crate::{interrupt, print};

/// Say whether a pattern dies, settles, oscillates, travels, scatters or grows
///
/// At a limit, or at Ctrl-C, it says that the fate is unknown, and what it saw.
/// With several patterns, or a folder of them, it prints a line for each.
#[derive(Args)]
#[command(after_help = "Examples:
  lifelet identify r-pentomino
  lifelet identify soup:1970@128x64 --grid 128x64
  lifelet identify large.rle --max-seconds 600
  lifelet identify my-patterns/ --max-seconds 2")]
pub struct Arguments {
    #[arg(help = PATTERN_HELP, value_name = "PATTERN", required = true)]
    patterns: Vec<PathBuf>,
    /// Give up after this many generations
    #[arg(short = 'g', long, value_name = "N", default_value = "1e7", value_parser = count::parse)]
    max_generations: BigUint,
    /// Give up on a pattern after this long
    #[arg(long, value_name = "SECONDS", default_value = "20", value_parser = seconds)]
    max_seconds: Duration,
    #[command(flatten)]
    setting: Setting,
    #[command(flatten)]
    memory: Memory,
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    text.parse()
        .ok()
        .and_then(|seconds| Duration::try_from_secs_f64(seconds).ok())
        .ok_or("write a number of seconds, such as 60 or 0.5")
}

pub fn main(arguments: &Arguments, json: bool) -> Result<ExitCode> {
    match &arguments.patterns[..] {
        [one] if !is_folder(one) => {
            let (text, record) = examine(arguments, one)?;
            print(&if json { format!("{record}\n") } else { text }).map(|()| ExitCode::SUCCESS)
        }
        several => list(arguments, &files_in(several)?, json),
    }
}

/// A name wins over a folder.
fn is_folder(source: &Path) -> bool {
    source.is_dir() && source.to_str().and_then(catalogue::find).is_none()
}

/// Each folder gives way to the pattern files in and below it.
fn files_in(sources: &[PathBuf]) -> Result<Vec<PathBuf>> {
    let is_pattern = |path: &Path| {
        let name = path.to_string_lossy().to_lowercase();
        path.is_file()
            && path.extension().is_some()
            && FileType::of(path).is_some()
            && !name.ends_with(".txt")
    };
    let mut files = Vec::new();
    for source in sources {
        if !is_folder(source) {
            files.push(source.clone());
            continue;
        }
        let (before, walk) = (files.len(), WalkDir::new(source).sort_by_file_name().into_iter());
        for entry in walk.filter_entry(|entry| {
            entry.depth() == 0 || !entry.file_name().as_encoded_bytes().starts_with(b".")
        }) {
            files.extend(Some(entry?.into_path()).filter(|path| is_pattern(path)));
        }
        ensure!(
            files.len() > before,
            "{}: this folder has no .rle, .cells, .lif or .mc file: name its files one by one",
            source.display()
        );
    }
    Ok(files)
}

/// One that cannot be read does not stop the rest.
fn list(arguments: &Arguments, sources: &[PathBuf], json: bool) -> Result<ExitCode> {
    let width = sources
        .iter()
        .map(|source| source::name(source).chars().count())
        .max()
        .unwrap_or(0)
        .min(48);
    let (mut records, mut status) = (Vec::new(), ExitCode::SUCCESS);
    for source in sources {
        let name = source::name(source);
        let (text, record) = examine(arguments, source).unwrap_or_else(|error| {
            let cause =
                error.chain().skip(1).map(ToString::to_string).collect::<Vec<_>>().join(": ");
            status = ExitCode::FAILURE;
            (format!("Error: {cause}"), json!({"pattern": name, "fate": null, "error": cause}))
        });
        if json {
            records.push(record);
        } else {
            print(
                &(printable(&format!(
                    "{name:width$}  {}",
                    text.lines().next().unwrap_or_default()
                ))
                .to_string()
                    + "\n"),
            )?;
        }
        if interrupt::has_come() {
            status = interrupt::STATUS.into();
            break;
        }
    }
    if json {
        print(&format!("{}\n", json!({"patterns": records})))?;
    }
    Ok(status)
}

/// One pattern's fate, in words and as JSON.
fn examine(arguments: &Arguments, source: &Path) -> Result<(String, Value)> {
    let mut limits = Limits::default();
    limits.max_memory = arguments.memory.bytes();
    limits.generations = arguments.max_generations.to_u64().unwrap_or(u64::MAX);
    let document = arguments.setting.load(source, None, limits.max_memory)?;

    interrupt::catch();
    let mut progress = Progress::new();
    let go_on = |generation| {
        progress.update(|| format!("at generation {}", grouped(generation)));
        progress.elapsed() < arguments.max_seconds && !interrupt::has_come()
    };
    let findings = identify(&document.pattern, document.rule, document.grid, limits, go_on)
        .map_err(|error| explain(error, limits.max_memory))
        .with_context(|| source::name(source))?;
    let limit = match &findings.fate {
        Fate::Unknown(seen) if seen.is_out_of_memory => Some("memory"),
        Fate::Unknown(seen) if seen.generation >= limits.generations => Some("generations"),
        Fate::Unknown(_) if !interrupt::has_come() => Some("seconds"),
        _ => (progress.elapsed() >= arguments.max_seconds).then_some("seconds"),
    };
    let advice = limit.map_or(String::new(), |limit| match findings.fate {
        Fate::Unknown(_) => format!("\nTo look further, raise --max-{limit}.\n"),
        _ => format!("\nSome figures may be left out: raise --max-{limit}.\n"),
    });
    let text = findings.describe(document.rule, document.grid, &document.generation) + &advice;
    Ok((text, record(source, &document, &findings, limit)))
}

fn record(source: &Path, document: &Document, findings: &Findings, limit: Option<&str>) -> Value {
    let generation = |since: u128| number(&document.generation + since);
    let (fate, growth, seen) = match &findings.fate {
        Fate::Dies => ("dies", None, None),
        Fate::StillLife => ("still_life", None, None),
        Fate::Oscillator => ("oscillator", None, None),
        Fate::Spaceship => ("spaceship", None, None),
        Fate::Scatters => ("scatters", None, None),
        Fate::Grows(growth) => ("grows", Some(growth), None),
        Fate::Unknown(seen) => ("unknown", None, Some(seen)),
        _ => ("unknown", None, None),
    };
    json!({
        "pattern": source::name(source),
        "rule": document.rule.to_string(),
        "grid": document.grid.map(grid_record),
        "fate": fate,
        "settles_at": findings.settles_at.and_then(|at| generation(at.into())),
        "period": findings.period,
        "displacement": findings.displacement,
        "population": findings.population,
        "population_range": findings.population_range.as_ref().map(|range| [range.start(), range.end()]),
        "heat": findings.heat,
        "apgcode": findings.apgcode,
        "objects": findings.objects,
        "growth": growth.map(|growth| if growth.degree == 1 { "linear" } else { "quadratic" }),
        "proved": growth.map(|_| false),
        "evidence": growth.map(|growth| json!({
            "gain": growth.gain,
            "least_gain": growth.least_gain,
            "counted_to": generation(growth.counted_to.into()),
            "tried_to": generation(growth.tried_to),
            "emits": growth.emits,
        })),
        "seen": seen.map(|seen| json!({
            "limit": limit,
            "generation": generation(seen.generation.into()),
            "meeting_at": seen.meeting_at.and_then(|at| generation(at.into())),
            "law_fails_at": seen.law_fails_at.and_then(generation),
        })),
    })
}
