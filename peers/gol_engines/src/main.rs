//! `gol-engines-peer ENGINE FILE GENERATIONS` prints the seconds that the run took, and the population.

use std::time::Instant;

use anyhow::{Result, bail, ensure};
use gol_engines::{
    GoLEngine, HashLifeEngineSmall, HashLifeEngineSync, Pattern, SIMDEngine, Topology,
};

fn main() -> Result<()> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let [engine, file, generations] = &arguments[..] else {
        bail!("give torus, growing or preallocated, then a file and a count of generations");
    };
    let pattern = Pattern::from_file(file)?;
    let generations = generations.parse()?;
    match engine.as_str() {
        "torus" => time(SIMDEngine::new(1024), &pattern, Topology::Torus, generations),
        "growing" => {
            time(HashLifeEngineSmall::new(1024), &pattern, Topology::Unbounded, generations)
        }
        "preallocated" => {
            time(HashLifeEngineSync::new(128), &pattern, Topology::Unbounded, generations)
        }
        _ => bail!("there is no engine called {engine}"),
    }
}

fn time(
    mut engine: impl GoLEngine,
    pattern: &Pattern,
    topology: Topology,
    generations: u64,
) -> Result<()> {
    ensure!(generations.is_power_of_two(), "gol_engines steps by powers of two");
    engine.load_pattern(pattern, topology)?;
    let start = Instant::now();
    engine.update(generations.ilog2())?;
    let seconds = start.elapsed().as_secs_f64();
    println!("{seconds} {}", engine.current_state().population());
    Ok(())
}
