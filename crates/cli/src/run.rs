//! `lifelet run`

use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail};
use clap::{Args, CommandFactory};
use lifelet_core::{Buffer, World};
use lifelet_formats::{save, to_rle, top_left};
use serde_json::json;

use crate::count::{self, grouped};
use crate::source::{PATTERN_HELP, Placed, Setting};

/// Advance a pattern on a fixed grid, and report what it has become
#[derive(Args)]
#[command(after_help = "Examples:
  lifelet run r-pentomino --grid 128x64 -g 3916
  lifelet run gun.rle --grid 200x200 --edges absorb -g 1e6 -o later.rle")]
pub struct Arguments {
    #[arg(help = PATTERN_HELP)]
    pattern: PathBuf,
    /// How many generations: 1000, 1e6 or 2^40
    #[arg(short, long, value_name = "N", default_value = "0", value_parser = count::parse)]
    generations: u64,
    /// Write the result as RLE; - for standard output
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    #[command(flatten)]
    setting: Setting,
}

pub fn main(arguments: &Arguments, json: bool) -> Result<String> {
    let output = arguments.output.as_deref();
    let is_piped = output.is_some_and(|path| path == "-");
    if json && is_piped {
        let message = "--json and -o - both want standard output: give -o a file";
        crate::Arguments::command().error(clap::error::ErrorKind::ArgumentConflict, message).exit();
    }
    output
        .filter(|_| !is_piped)
        .map(|path| check_output(path).context(path.display().to_string()))
        .transpose()?;

    let Placed { pattern, cells, rule, edges } =
        arguments.setting.load(&arguments.pattern, None)?;
    let generation = pattern
        .generation
        .checked_add(arguments.generations)
        .context("the generation would pass 2^64 - 1")?;
    let mut world = World::new(cells, rule, edges);
    advance(&mut world, arguments.generations);

    if let Some(path) = output {
        let text = to_rle(&world, generation, &pattern.notes);
        if is_piped {
            return Ok(text);
        }
        save(path, text.as_bytes()).with_context(|| format!("{}: cannot write", path.display()))?;
    }
    Ok(report(&world, generation, json))
}

/// Finds what it can before a long run, and not after.
fn check_output(path: &Path) -> Result<()> {
    let extension = path.extension().unwrap_or_default().to_ascii_lowercase();
    if ["cells", "lif", "life", "mc", "gz", "png", "gif"].iter().any(|other| extension == *other) {
        bail!("only RLE is written: name the file .rle");
    } else if path.is_dir() {
        bail!("this is a folder: give a file's name");
    } else if path.parent().is_some_and(|folder| !folder.as_os_str().is_empty() && !folder.is_dir())
    {
        bail!("the folder does not exist");
    }
    Ok(())
}

fn advance(world: &mut World<Buffer<Vec<u32>>>, generations: u64) {
    const INTERVAL: Duration = Duration::from_millis(500);
    let (mut shown_at, mut was_shown) = (io::stderr().is_terminal().then(Instant::now), false);
    world.fast_forward(generations, |done| {
        if shown_at.is_some_and(|at| at.elapsed() >= INTERVAL) {
            write!(io::stderr(), "\r{} of {} generations", grouped(done), grouped(generations))
                .ok();
            (shown_at, was_shown) = (Some(Instant::now()), true);
        }
        true
    });
    if was_shown {
        write!(io::stderr(), "\r{:70}\r", "").ok();
    }
}

fn report(world: &World<Buffer<Vec<u32>>>, generation: u64, json: bool) -> String {
    let (size, population, rule) = (world.grid().size(), world.grid().population(), world.rule());
    let (left, top) = top_left(size);
    let bounds = world
        .grid()
        .bounds()
        .map(|b| (left + i64::from(b.x), top + i64::from(b.y), b.width, b.height));
    if json {
        let report = json!({
            "rule": rule.to_string(),
            "generation": generation,
            "population": population,
            "bounding_box": bounds.map(|(x, y, width, height)| json!({"x": x, "y": y, "width": width, "height": height})),
            "grid": {"width": size.width(), "height": size.height(), "edges": world.edges().name()},
        });
        return format!("{report}\n");
    }
    let bounds = bounds
        .map_or("none".into(), |(x, y, width, height)| format!("{width}x{height} at ({x}, {y})"));
    let name = rule.name().map_or(String::new(), |name| format!(" ({name})"));
    format!(
        "Generation    {}\nPopulation    {}\nBounding box  {bounds}\nRule          {rule}{name}\nGrid          {size}, {} edges\n",
        grouped(generation),
        grouped(population),
        world.edges()
    )
}
