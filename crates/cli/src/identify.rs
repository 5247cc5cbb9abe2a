//! `lifelet identify`

use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, Result};
use clap::Args;
use lifelet_formats::Document;
use lifelet_lab::{Fate, Findings, Limits, identify};
use lifelet_plane::BigUint;
use lifelet_plane::count::{self, grouped};
use num_traits::ToPrimitive;
use serde_json::{Value, json};

use crate::advice::explain;
use crate::interrupt;
use crate::progress::Progress;
use crate::report::number;
use crate::resources::Memory;
use crate::source::{self, PATTERN_HELP, Setting};

/// Say whether a pattern dies, settles, oscillates, travels, scatters or grows
///
/// At a limit, or at Ctrl-C, it says that the fate is unknown, and what it saw.
#[derive(Args)]
#[command(after_help = "Examples:
  lifelet identify r-pentomino
  lifelet identify soup:1970@128x64 --grid 128x64
  lifelet identify large.rle --max-seconds 600")]
pub struct Arguments {
    #[arg(help = PATTERN_HELP)]
    pattern: PathBuf,
    /// Give up after this many generations
    #[arg(long, value_name = "N", default_value = "1e7", value_parser = count::parse)]
    max_generations: BigUint,
    /// Give up after this long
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

pub fn main(arguments: &Arguments, json: bool) -> Result<String> {
    let mut limits = Limits::default();
    limits.max_memory = arguments.memory.bytes();
    limits.generations = arguments.max_generations.to_u64().unwrap_or(u64::MAX);
    let document = arguments.setting.load(&arguments.pattern, None, limits.max_memory)?;

    interrupt::catch();
    let mut progress = Progress::new();
    let go_on = |generation| {
        progress.update(|| format!("at generation {}", grouped(generation)));
        progress.elapsed() < arguments.max_seconds && !interrupt::has_come()
    };
    let findings = identify(&document.pattern, document.rule, document.grid, limits, go_on)
        .map_err(|error| explain(error, limits.max_memory))
        .with_context(|| source::name(&arguments.pattern))?;
    let limit = match &findings.fate {
        Fate::Unknown(seen) if seen.is_out_of_memory => Some("memory"),
        Fate::Unknown(seen) if seen.generation >= limits.generations => Some("generations"),
        Fate::Unknown(_) if !interrupt::has_come() => Some("seconds"),
        _ => (progress.elapsed() >= arguments.max_seconds).then_some("seconds"),
    };
    Ok(if json {
        format!("{}\n", record(&document, &findings, limit))
    } else {
        let advice = limit.map_or(String::new(), |limit| match findings.fate {
            Fate::Unknown(_) => format!("\nTo look further, raise --max-{limit}.\n"),
            _ => format!("\nSome figures may be left out: raise --max-{limit}.\n"),
        });
        findings.describe(document.rule, &document.generation) + &advice
    })
}

fn record(document: &Document, findings: &Findings, limit: Option<&str>) -> Value {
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
        "rule": document.rule.to_string(),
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
