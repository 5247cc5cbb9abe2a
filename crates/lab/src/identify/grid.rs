//! A fate on a fixed grid, where everything ends in a cycle.

use lifelet_core::{Cycle, CycleWatch, Edges, GridSize, World};
use lifelet_plane::{Error, HeapGrid, Pattern, empty_grid};

use super::{if_there_is_time, settled};
use crate::object::census;
use crate::point::{CellList, Point};
use crate::runner::{Halt, PatternRunner, differing, pattern_of};
use crate::{Census, Fate, Findings, Unsettled};

type GridWorld = World<lifelet_core::Buffer<Vec<u32>>>;

pub fn identify(
    runner: &mut PatternRunner<'_>,
    pattern: &Pattern,
    size: GridSize,
    edges: Edges,
    limit: u64,
) -> Result<Findings, Error> {
    // The watch holds five copies of the grid, and measuring a cycle takes three more.
    drop(empty_grid(size, runner.max_memory / 8)?);
    let mut watch = CycleWatch::new(World::new(pattern.to_grid(size)?, runner.rule, edges));
    let mut least = u64::MAX;
    let mut most = 0;
    loop {
        let generation = watch.world().generation();
        let population = watch.world().grid().population();
        runner.generation = generation;
        least = least.min(population);
        most = most.max(population);
        let findings = match watch.cycle() {
            Some(cycle) if cycle.died => Some(Findings::dies(cycle.start)),
            Some(cycle) => measure(runner, watch.world().clone(), cycle).ok(),
            None if generation < limit && runner.check().is_ok() => {
                watch.step();
                continue;
            }
            None => None,
        };
        let fate = Fate::Unknown(Unsettled { generation, ..Unsettled::default() });
        return Ok(findings.unwrap_or(Findings {
            population_range: Some(least..=most),
            ..Findings::new(fate, None, population)
        }));
    }
}

/// Measures a cycle by running once round it. `world` may be at any point in the cycle.
fn measure(
    runner: &mut PatternRunner<'_>,
    mut world: GridWorld,
    Cycle { start, period, .. }: Cycle,
) -> Result<Findings, Halt> {
    let mut changes = 0;
    let mut least = u64::MAX;
    let mut most = 0;
    let mut at_start = 0;
    for _ in 0..period {
        runner.check()?;
        world.step();
        let population = world.grid().population();
        least = least.min(population);
        most = most.max(population);
        changes += differing(world.grid(), world.previous());
        if (world.generation() - start).is_multiple_of(period) {
            at_start = population;
        }
    }
    Ok(Findings {
        period: Some(period),
        displacement: Some((0, 0)),
        population_range: Some(least..=most),
        heat: Some(changes as f64 / period as f64),
        objects: if_there_is_time(objects(runner, world, period)).flatten(),
        ..Findings::new(
            if period == 1 { Fate::StillLife } else { Fate::Oscillator },
            Some(start),
            at_start,
        )
    })
}

/// The census of the grid, if its cells behave the same on the plane. There is none if an object
/// depends on a dead edge, or reaches all the way round a torus.
fn objects(
    runner: &mut PatternRunner<'_>,
    mut world: GridWorld,
    period: u64,
) -> Result<Option<Census>, Halt> {
    const LONGEST_PERIOD: u64 = 120;
    let unwrapped = pattern_of(&unwrapped(runner, world.grid(), world.edges())?)?;
    let Some((objects, later)) = settled::objects(runner, &unwrapped, period.min(LONGEST_PERIOD))?
    else {
        return Ok(None);
    };
    world.advance(later);
    let size = world.grid().size();
    let on_grid = |&Point { x, y }: &Point| match world.edges() {
        Edges::Wrap => (x.rem_euclid(size.width().into()), y.rem_euclid(size.height().into())),
        _ => (x, y),
    };
    let mut found: Vec<_> = objects.iter().flat_map(|object| &object.cells).map(on_grid).collect();
    let mut there: Vec<_> =
        world.grid().live_cells().map(|(x, y)| (i64::from(x), i64::from(y))).collect();
    found.sort_unstable();
    there.sort_unstable();
    Ok((found == there).then(|| census(&objects)))
}

/// The live cells, laid out on the plane. An object that crosses the edge of a torus is kept in one
/// piece, so some of its cells lie outside the grid.
fn unwrapped(
    runner: &mut PatternRunner<'_>,
    grid: &HeapGrid,
    edges: Edges,
) -> Result<CellList, Halt> {
    /// Cells that affect each other are followed first, so that a cut falls in a gap if there is one. The
    /// parts of an oscillator may lie further apart.
    const REACHES: [i64; 2] = [2, 6];
    let (width, height) = (i64::from(grid.size().width()), i64::from(grid.size().height()));
    let mut remaining = grid.clone();
    let mut cells = runner.room_for(grid.population())?;
    let mut take = |cells: &mut CellList, cell: Point| {
        let x_on_grid = cell.x.rem_euclid(width) as u32;
        let y_on_grid = cell.y.rem_euclid(height) as u32;
        if remaining.get(x_on_grid, y_on_grid) {
            remaining.set(x_on_grid, y_on_grid, false);
            cells.push(cell);
        }
    };
    // For each reach, the number of cells whose surroundings have been searched.
    let mut looked = [0; 2];
    for (x, y) in grid.live_cells() {
        take(&mut cells, Point::new(x.into(), y.into()));
        while let Some(index) =
            looked.iter().position(|&count| edges == Edges::Wrap && count < cells.len())
        {
            runner.check()?;
            let cell = cells[looked[index]];
            let reach = REACHES[index];
            for dy in -reach..=reach {
                for dx in -reach..=reach {
                    take(&mut cells, cell + Point::new(dx, dy));
                }
            }
            looked[index] += 1;
        }
    }
    Ok(cells)
}
