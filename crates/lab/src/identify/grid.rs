//! A fate on a fixed grid, where everything ends in a cycle.

use lifelet_core::{Cycle, CycleWatch, Edges, GridSize, World};
use lifelet_plane::{Error, HeapGrid, Pattern, empty_grid};

use super::{if_there_is_time, settled};
use crate::lab::{Cells, Halt, Lab, differing, pattern_of};
use crate::object::census;
use crate::{Census, Fate, Findings, Unsettled};

type GridWorld = World<lifelet_core::Buffer<Vec<u32>>>;

pub fn identify(
    lab: &mut Lab<'_>,
    pattern: &Pattern,
    size: GridSize,
    edges: Edges,
    limit: u64,
) -> Result<Findings, Error> {
    // The watch holds five copies of the grid, and measuring a cycle takes three more.
    drop(empty_grid(size, lab.max_memory / 8)?);
    let mut watch = CycleWatch::new(World::new(pattern.to_grid(size)?, lab.rule, edges));
    let mut least = u64::MAX;
    let mut most = 0;
    loop {
        let generation = watch.world().generation();
        let population = watch.world().grid().population();
        lab.generation = generation;
        least = least.min(population);
        most = most.max(population);
        let findings = match watch.cycle() {
            Some(cycle) if cycle.died => Some(Findings::dies(cycle.start)),
            Some(cycle) => measure(lab, watch.world().clone(), cycle).ok(),
            None if generation < limit && lab.check().is_ok() => {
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

/// Goes once round the cycle, which `world` is somewhere in.
fn measure(
    lab: &mut Lab<'_>,
    mut world: GridWorld,
    Cycle { start, period, .. }: Cycle,
) -> Result<Findings, Halt> {
    let mut changes = 0;
    let mut least = u64::MAX;
    let mut most = 0;
    let mut at_start = 0;
    for _ in 0..period {
        lab.check()?;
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
        objects: if_there_is_time(objects(lab, world, period)).flatten(),
        ..Findings::new(
            if period == 1 { Fate::StillLife } else { Fate::Oscillator },
            Some(start),
            at_start,
        )
    })
}

/// The objects, if the cells are the same objects on the plane. Those that lean on an edge or reach
/// round a torus are not.
fn objects(lab: &mut Lab<'_>, mut world: GridWorld, period: u64) -> Result<Option<Census>, Halt> {
    const LONGEST_PERIOD: u64 = 120;
    let unwrapped = pattern_of(&unwrapped(lab, world.grid(), world.edges())?)?;
    let Some((objects, later)) = settled::objects(lab, &unwrapped, period.min(LONGEST_PERIOD))?
    else {
        return Ok(None);
    };
    world.advance(later);
    let size = world.grid().size();
    let on_grid = |&(y, x): &(i64, i64)| match world.edges() {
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

/// The live cells as (y, x). On a torus, each is in the copy of the grid that keeps it beside the cells
/// that it is near.
fn unwrapped(lab: &mut Lab<'_>, grid: &HeapGrid, edges: Edges) -> Result<Cells, Halt> {
    /// Cells that affect each other are followed first, so that a cut falls in a gap if there is one. The
    /// parts of an oscillator may lie further apart.
    const REACHES: [i64; 2] = [2, 6];
    let (width, height) = (i64::from(grid.size().width()), i64::from(grid.size().height()));
    let mut left = grid.clone();
    let mut cells = lab.room_for(grid.population())?;
    let mut take = |cells: &mut Cells, y: i64, x: i64| {
        let x_on_grid = x.rem_euclid(width) as u32;
        let y_on_grid = y.rem_euclid(height) as u32;
        if left.get(x_on_grid, y_on_grid) {
            left.set(x_on_grid, y_on_grid, false);
            cells.push((y, x));
        }
    };
    // For each reach, how many of the cells have been looked round.
    let mut looked = [0; 2];
    for (x, y) in grid.live_cells() {
        take(&mut cells, y.into(), x.into());
        while let Some(index) =
            looked.iter().position(|&count| edges == Edges::Wrap && count < cells.len())
        {
            lab.check()?;
            let (y, x) = cells[looked[index]];
            let reach = REACHES[index];
            (-reach..=reach)
                .for_each(|dy| (-reach..=reach).for_each(|dx| take(&mut cells, y + dy, x + dx)));
            looked[index] += 1;
        }
    }
    Ok(cells)
}
