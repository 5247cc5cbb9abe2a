//! `cargo xtask bench`: the desktop's step beside Golly's, and then the emulator's exact figures.

use std::fs;
use std::process::Command;
use std::time::Instant;

use anyhow::{Context, Result, ensure};
use lifelet_core::{Edges, Grid, GridSize, Rule, World, rle};
use lifelet_image::cargo;
use xtask::{is_installed, run};

/// Each side of a torus, and generations for which a soup on it is still lively.
const WORK: [(u32, u32, u64); 3] = [(128, 64, 1000), (1024, 1024, 1000), (4096, 4096, 100)];

pub fn main() -> Result<()> {
    println!("A soup on a torus, one thread, best of several runs, in G cells/s");
    println!("{:>10} {:>8} {:>8} {:>6}", "grid", "lifelet", "bgolly", "ratio");
    for (width, height, generations) in WORK {
        let size = GridSize::new(width, height)?;
        let mut soup = Grid::in_buffer(size, vec![0; size.words()])?;
        soup.fill_with_soup(1970);
        let rate = |seconds: f64| f64::from(width * height) * generations as f64 / seconds / 1e9;

        let start = World::new(soup, Rule::LIFE, Edges::Wrap);
        let (ours, population) = best_of(20, || {
            let mut world = start.clone();
            world.advance(generations);
            Ok(world.grid().population())
        })?;
        print!("{:>10} {:8.1}", size.to_string(), rate(ours));
        if !is_installed("bgolly") {
            println!("  (bgolly is not installed)");
            continue;
        }
        let mut text = String::new();
        rle::write(&mut text, start.grid(), Rule::LIFE, Edges::Wrap)?;
        let (theirs, their_population) = golly(&text, generations)?;
        ensure!(
            their_population == population,
            "bgolly ends with {their_population} cells, and we with {population}"
        );
        println!(" {:8.2} {:5.0}x", rate(theirs), theirs / ours);
    }
    let tests = ["speed", "budgets", "burn_in"].into_iter().flat_map(|test| ["--test", test]);
    run(cargo().args(["test", "--quiet", "--workspace"]).args(tests).args(["--", "--nocapture"]))?;
    Ok(())
}

fn best_of(runs: u32, mut work: impl FnMut() -> Result<u64>) -> Result<(f64, u64)> {
    let (mut best, mut result) = (f64::INFINITY, 0);
    for _ in 0..runs {
        let start = Instant::now();
        result = work()?;
        best = best.min(start.elapsed().as_secs_f64());
    }
    Ok((best, result))
}

/// QuickLife's time, less the time that it takes to start and load the file.
fn golly(pattern: &str, generations: u64) -> Result<(f64, u64)> {
    let folder = tempfile::tempdir()?;
    let path = folder.path().join("soup.rle");
    fs::write(&path, pattern)?;
    let time = |generations: u64| {
        best_of(3, || {
            let output = Command::new("bgolly")
                .args(["-m", &generations.to_string(), "-i", &generations.max(1).to_string()])
                .arg(&path)
                .output()?;
            let last = String::from_utf8(output.stdout)?
                .lines()
                .last()
                .and_then(|line| Some(line.split_once(": ")?.1.replace(',', "")));
            Ok(last.context("bgolly printed no population")?.parse()?)
        })
    };
    let ((loading, _), (all, population)) = (time(0)?, time(generations)?);
    Ok((all - loading, population))
}
