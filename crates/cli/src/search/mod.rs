//! `lifelet search`

mod checkpoint;
mod report;

use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::process::ExitCode;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, anyhow, ensure};
use clap::Args;
use lifelet_formats::count::{self, grouped};
use lifelet_lab::{MergeError, Search, Shard};
use num_traits::ToPrimitive;

use crate::progress::ProgressLine;
use crate::{interrupt, print, resources, say};

const USUAL_SEED: &str = "lifelet_";

const BETWEEN_CHECKPOINTS: Duration = Duration::from_secs(5);

/// Run random soups to their end, and count what they leave
///
/// The soups are Catagolue's: 16x16, of density 1/2, under Conway's Life. The result depends on the
/// seed and the count alone.
#[derive(Args)]
#[command(after_help = "Examples:
  lifelet search --soups 1e5
  lifelet search --soups 1e9 --seed mine_ --checkpoint mine.json
  lifelet search --soups 1e9 --seed mine_ --shard 3/8 --checkpoint part-3.json
  lifelet search --merge part-*.json")]
pub struct Arguments {
    /// How many soups, over all shards: 1000, 1e6 or 2^30
    #[arg(long, value_name = "N", value_parser = soups, required_unless_present_any = ["merge", "checkpoint"])]
    soups: Option<u64>,
    /// Soup i is soup:TEXTi, from 0 [default: the checkpoint's, or lifelet_]
    #[arg(long, value_name = "TEXT", value_parser = seed, requires = "soups")]
    seed: Option<String>,
    /// Keep the search in this file, and carry on from it if it is there, with more --soups if you like
    #[arg(long, value_name = "FILE")]
    checkpoint: Option<PathBuf>,
    /// Do only part I of N, counted from 1
    #[arg(long, value_name = "I/N", value_parser = shard, requires_all = ["checkpoint", "soups"])]
    shard: Option<Shard>,
    /// The most threads [default: one for each core]
    #[arg(long, value_name = "T")]
    threads: Option<NonZeroUsize>,
    /// Report on a whole search, from the checkpoints of all its shards
    #[arg(long, value_name = "FILE", num_args = 1.., conflicts_with_all = ["soups", "seed", "checkpoint", "shard"])]
    merge: Vec<PathBuf>,
}

fn soups(text: &str) -> Result<u64, &'static str> {
    count::parse(text)?.to_u64().ok_or("the most is 2^64 - 1")
}

fn seed(text: &str) -> Result<String, &'static str> {
    let is_plain = !text.contains('@') && lifelet_formats::printable(text) == text;
    is_plain
        .then(|| text.into())
        .ok_or("a seed is part of a soup's name, so it cannot have @ or control codes")
}

fn shard(text: &str) -> Result<Shard, &'static str> {
    let shard = text
        .split_once('/')
        .and_then(|(index, count)| Shard::new(index.parse().ok()?, count.parse().ok()?));
    shard.ok_or("write I/N with I from 1 to N, such as 3/8")
}

pub fn main(arguments: &Arguments, json: bool) -> Result<ExitCode> {
    let search =
        if arguments.merge.is_empty() { run(arguments)? } else { merge(&arguments.merge)? };
    print(&if json { report::record(&search) } else { report::describe(&search) })?;
    if search.done() == search.length() {
        return Ok(ExitCode::SUCCESS);
    }
    let advice = if arguments.checkpoint.is_some() {
        "the same command carries on"
    } else {
        "with --checkpoint it could be carried on"
    };
    say(&format!(
        "interrupted after {} of {} soups: {advice}",
        grouped(search.done()),
        grouped(search.length())
    ));
    Ok(interrupt::STATUS.into())
}

/// The search that the flags ask for. What they leave out is the checkpoint's, if there is one.
fn planned(arguments: &Arguments) -> Result<Search> {
    let asked = |soups, seed: &str, shard| {
        Search::new(
            arguments.seed.as_deref().unwrap_or(seed),
            soups,
            arguments.shard.unwrap_or(shard),
        )
    };
    let Some(path) = arguments.checkpoint.as_deref().filter(|path| path.exists()) else {
        let soups =
            arguments.soups.context("there is no such checkpoint: give --soups to start one")?;
        return Ok(asked(soups, USUAL_SEED, Shard::WHOLE));
    };
    let mut search = checkpoint::read(path)?;
    if let Some(asked_soups) = arguments.soups {
        let (seed, soups, shard) = search.plan();
        let asked = asked(asked_soups, seed, shard);
        let other = format!(
            "{}: it holds another search, with --seed {seed} --soups {soups} --shard {shard}: give those, or another file",
            path.display()
        );
        ensure!(search.resize(asked_soups) && search.plan() == asked.plan(), other);
    }
    Ok(search)
}

fn run(arguments: &Arguments) -> Result<Search> {
    let mut search = planned(arguments)?;
    let path = arguments.checkpoint.as_deref();
    let keep = |search: &Search| path.map_or(Ok(()), |path| checkpoint::write(path, search));
    keep(&search)?;

    interrupt::catch();
    let mut progress = ProgressLine::new();
    let mut kept_at = None::<Instant>;
    let before = search.done();
    search.run(resources::threads(arguments.threads), |search| {
        let rate = (search.done() - before) as f64 / progress.elapsed().as_secs_f64();
        progress.update(|| {
            let left = roughly((search.length() - search.done()) as f64 / rate);
            format!(
                "{} of {} soups, {} a second, {left} to go",
                grouped(search.done()),
                grouped(search.length()),
                grouped(rate as u64)
            )
        });
        if search.done() > before && kept_at.is_none_or(|at| at.elapsed() >= BETWEEN_CHECKPOINTS) {
            // A full disk may clear, and the work so far is still in memory.
            keep(search).unwrap_or_else(|error| say(&format!("{error:#}")));
            kept_at = Some(Instant::now());
        }
        !interrupt::has_come()
    });
    drop(progress);
    keep(&search).or_else(|error| print(&report::record(&search)).and(Err(error)))?;
    Ok(search)
}

fn roughly(seconds: f64) -> String {
    match seconds {
        ..120.0 => format!("{seconds:.0} s"),
        ..7200.0 => format!("{:.0} min", seconds / 60.0),
        ..172_800.0 => format!("{:.0} h", seconds / 3600.0),
        _ => format!("{:.0} days", seconds / 86_400.0),
    }
}

fn merge(paths: &[PathBuf]) -> Result<Search> {
    let shards = paths.iter().map(|path| checkpoint::read(path)).collect::<Result<_>>()?;
    Search::merge(shards).map_err(|error| match error {
        MergeError::Mismatch(place)
        | MergeError::Overlap(place, _)
        | MergeError::Unfinished(place, _) => anyhow!("{}: {error}", paths[place].display()),
        _ => error.into(),
    })
}
