//! Timing programs, and printing what was found.

use std::ffi::OsStr;
use std::process::Command;
use std::time::Instant;

use anyhow::{Context, Result, ensure};

#[derive(Clone, Copy)]
pub struct Outcome {
    pub seconds: f64,
    pub population: u64,
    pub megabytes: f64,
}

/// One way to do some work.
pub type Runner<'a> = Box<dyn Fn() -> Result<Outcome> + 'a>;

/// Runs a program. It gives the last line of its output, and its time and peak memory from start to end.
pub fn whole(program: impl AsRef<OsStr>, arguments: &[&str]) -> Result<(String, Outcome)> {
    let start = Instant::now();
    let output =
        Command::new("time").args(["--format", "%M"]).arg(&program).args(arguments).output()?;
    let seconds = start.elapsed().as_secs_f64();
    let [out, errors] =
        [&output.stdout, &output.stderr].map(|bytes| String::from_utf8_lossy(bytes));
    ensure!(
        output.status.success(),
        "{} {arguments:?} failed: {errors}",
        program.as_ref().display()
    );
    let kibibytes: f64 = errors.lines().last().unwrap_or_default().parse()?;
    let last = out.lines().last().unwrap_or_default().into();
    Ok((last, Outcome { seconds, population: 0, megabytes: kibibytes * 1024.0 / 1e6 }))
}

/// Runs a program that times its own work, and prints the seconds and the population.
pub fn self_timed(
    program: impl AsRef<OsStr>,
    engine: &str,
    file: &str,
    generations: u64,
) -> Result<Outcome> {
    let generations = generations.to_string();
    let arguments: Vec<_> = engine.split(' ').chain([file, &generations]).collect();
    let (line, outcome) = whole(program, &arguments)?;
    let (seconds, population) = line.split_once(' ').context("it printed no time")?;
    Ok(Outcome { seconds: seconds.parse()?, population: population.parse()?, ..outcome })
}

/// Each runner's best. They take turns, so that a busy spell on the machine falls on all alike.
pub fn best_of<const N: usize>(rounds: u32, runners: [Runner<'_>; N]) -> Result<[Outcome; N]> {
    let mut best = [Outcome { seconds: f64::INFINITY, population: 0, megabytes: 0.0 }; N];
    for _ in 0..rounds {
        for (runner, best) in runners.iter().zip(&mut best) {
            let outcome = runner()?;
            if outcome.seconds < best.seconds {
                *best = outcome;
            }
        }
    }
    Ok(best)
}

/// The same for runners that do the same work, and so must end alike.
pub fn race<const N: usize>(rounds: u32, runners: [Runner<'_>; N]) -> Result<[Outcome; N]> {
    best_of(rounds, runners).and_then(|outcomes| agree(&outcomes).map(|()| outcomes))
}

pub fn agree(outcomes: &[Outcome]) -> Result<()> {
    let populations: Vec<u64> = outcomes.iter().map(|outcome| outcome.population).collect();
    ensure!(
        populations.iter().all(|&population| population == populations[0]),
        "the populations differ: {populations:?}"
    );
    Ok(())
}

impl Outcome {
    pub fn time(&self) -> String {
        let milliseconds = self.seconds * 1e3;
        format!("{milliseconds:.0$} ms", usize::from(milliseconds < 20.0))
    }

    pub fn time_and_memory(&self) -> String {
        format!("{}, {:.0} MB", self.time(), self.megabytes)
    }

    /// How many times as long this took as `ours`.
    pub fn ratio(&self, ours: &Self) -> String {
        format!("{:.2}x", self.seconds / ours.seconds)
    }
}

/// Starts a Markdown table.
pub fn heading(title: &str, columns: &[&str]) {
    println!("\n{title}\n\n| {} |\n{}|", columns.join(" | "), "|---".repeat(columns.len()));
}

pub fn row(cells: &[&str]) {
    println!("| {} |", cells.join(" | "));
}
