//! A fate on a fixed grid, where everything ends in a cycle.

use std::collections::BinaryHeap;

use lifelet_core::{CycleWatch, Edges, GridSize, World};
use lifelet_plane::{Error, HeapGrid, Pattern, empty_grid};

use super::{if_there_is_time, settled};
use crate::lab::{Halt, Lab, pattern_of};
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
    // The watch holds several copies.
    drop(empty_grid(size, lab.max_memory / 2)?);
    let start = World::new(pattern.to_grid(size)?, lab.rule, edges);
    let mut watch = CycleWatch::new(start.clone());
    let (mut least, mut most) = (u64::MAX, 0);
    let cycle = loop {
        let (generation, population) =
            (watch.world().generation(), watch.world().grid().population());
        (lab.generation, least, most) = (generation, least.min(population), most.max(population));
        if generation >= limit || lab.check().is_err() {
            let fate = Fate::Unknown(Unsettled { generation, ..Unsettled::default() });
            return Ok(Findings {
                population_range: Some(least..=most),
                ..Findings::new(fate, None, population)
            });
        } else if let Some(cycle) = watch.step() {
            break cycle;
        }
    };
    drop(watch);

    // This takes no longer than finding the cycle did.
    let mut world = start;
    world.advance(cycle.start);
    let population = world.grid().population();
    if cycle.died {
        return Ok(Findings::dies(cycle.start));
    }
    let (mut changes, mut least, mut most) = (0, population, population);
    for _ in 0..cycle.period {
        world.step();
        changes += world.births().count() + world.deaths().count();
        (least, most) = (least.min(world.grid().population()), most.max(world.grid().population()));
    }
    Ok(Findings {
        period: Some(cycle.period),
        displacement: Some((0, 0)),
        population_range: Some(least..=most),
        heat: Some(changes as f64 / cycle.period as f64),
        objects: if_there_is_time(objects(lab, world, cycle.period)).flatten(),
        ..Findings::new(
            if cycle.period == 1 { Fate::StillLife } else { Fate::Oscillator },
            Some(cycle.start),
            population,
        )
    })
}

/// The objects, if the cells are the same objects on the plane. Those that lean on an edge or reach
/// round a torus are not.
fn objects(lab: &mut Lab<'_>, mut world: GridWorld, period: u64) -> Result<Option<Census>, Halt> {
    const LONGEST_PERIOD: u64 = 120;
    let unwrapped = pattern_of(&unwrapped(world.grid(), world.edges()))?;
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
fn unwrapped(grid: &HeapGrid, edges: Edges) -> Vec<(i64, i64)> {
    /// The parts of an oscillator may be this far apart.
    const NEAR: i64 = 6;
    let (width, height) = (i64::from(grid.size().width()), i64::from(grid.size().height()));
    let (mut left, mut cells) = (grid.clone(), Vec::new());
    for (x, y) in grid.live_cells().filter(|_| edges == Edges::Wrap) {
        let mut take = |y: i64, x: i64| {
            let (x_on_grid, y_on_grid) = (x.rem_euclid(width) as u32, y.rem_euclid(height) as u32);
            left.get(x_on_grid, y_on_grid)
                .then(|| left.set(x_on_grid, y_on_grid, false))
                .map(|()| (y, x))
        };
        // The nearest are followed first, so that a cut falls in a gap if there is one.
        let mut waiting = BinaryHeap::from([(0, i64::from(y), i64::from(x))]);
        while let Some((_, y, x)) = waiting.pop() {
            let Some(cell) = take(y, x) else { continue };
            cells.push(cell);
            let around = (-NEAR..=NEAR).flat_map(|dy| {
                (-NEAR..=NEAR).map(move |dx| (-dy.abs().max(dx.abs()), y + dy, x + dx))
            });
            waiting.extend(around.filter(|&(_, y, x)| {
                grid.get(x.rem_euclid(width) as u32, y.rem_euclid(height) as u32)
            }));
        }
    }
    cells.extend(left.live_cells().map(|(x, y)| (i64::from(y), i64::from(x))));
    cells
}
