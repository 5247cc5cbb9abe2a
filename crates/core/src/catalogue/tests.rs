use std::collections::BTreeSet;

use super::*;
use crate::reference::empty;
use crate::{Buffer, Edges, Orientation, Rule, World};

type TestWorld = World<Buffer<Vec<u32>>>;
type CellSet = BTreeSet<(i32, i32)>;

fn world(entry: &Entry, width: u32, height: u32, edges: Edges) -> TestWorld {
    let mut grid = empty(width, height);
    grid.paste_centred(&entry.cells());
    World::new(grid, Rule::LIFE, edges)
}

fn cells(world: &TestWorld, (dx, dy): (i8, i8)) -> CellSet {
    world
        .grid()
        .live_cells()
        .map(|(x, y)| (x as i32 + i32::from(dx), y as i32 + i32::from(dy)))
        .collect()
}

/// The least number of generations after which `test` passes.
fn first(world: &mut TestWorld, test: impl Fn(CellSet) -> bool) -> Option<u8> {
    (1..=255).find(|_| {
        world.step();
        test(cells(world, (0, 0)))
    })
}

fn check_recurs(entry: &Entry, period: u8, shift: (i8, i8)) {
    let mut world = world(entry, 64, 64, Edges::Dead);
    let moved = cells(&world, shift);
    assert_eq!(first(&mut world, |now| now == moved), Some(period), "{entry:?}");
}

fn check_gun(entry: &Entry, period: u8) {
    let mut world = world(entry, 256, 256, Edges::Dead);
    for _ in 0..3 {
        let before = cells(&world, (0, 0));
        assert_eq!(first(&mut world, |now| now.is_superset(&before)), Some(period), "{entry:?}");
        assert_eq!(world.grid().population(), before.len() as u64 + 5, "{entry:?}");
    }
}

fn check_puffer(entry: &Entry, period: u8, shift: (i8, i8)) {
    let mut grid = empty(2000, 512);
    grid.paste(&entry.cells(), 200, 250, Orientation::default());
    let mut world = World::new(grid, Rule::LIFE, Edges::Dead);
    world.advance(2800);
    let front = |cells: CellSet| -> CellSet {
        let tip = cells.last().unwrap().0;
        cells.into_iter().filter(|cell| cell.0 > tip - 300).collect()
    };
    let moved = front(cells(&world, shift));
    let population = world.grid().population();
    assert_eq!(first(&mut world, |now| front(now) == moved), Some(period), "{entry:?}");
    assert!(world.grid().population() > population, "{entry:?} leaves nothing");
}

fn check_methuselah(entry: &Entry, lifespan: u16, ash: u16) {
    // The grid is far too small for the gliders, so each one that is absorbed is added back.
    let mut world = world(entry, 1024, 1024, Edges::Absorb);
    let mut escaped = 0;
    let mut populations = vec![world.grid().population()];
    for _ in 0..lifespan + 200 {
        let near_edge = world
            .grid()
            .bounds()
            .is_some_and(|b| b.x.min(b.y) == 0 || (b.x + b.width).max(b.y + b.height) == 1024);
        let unabsorbed = near_edge.then(|| {
            let mut plain = World::new(world.grid().clone(), Rule::LIFE, Edges::Dead);
            plain.step();
            plain.grid().population()
        });
        world.step();
        // A glider that has lost one cell over the edge has four left.
        escaped += unabsorbed.map_or(0, |all| (all - world.grid().population()) / 4 * 5);
        populations.push(world.grid().population() + escaped);
    }
    let last_change = populations.windows(3).rposition(|three| three[0] != three[2]).unwrap();
    assert_eq!(
        (last_change + 1, populations[last_change + 1]),
        (lifespan.into(), ash.into()),
        "{entry:?}"
    );
}

#[test]
fn every_entry_behaves_as_it_claims() {
    for entry in ALL {
        match entry.behaviour {
            Behaviour::StillLife => check_recurs(entry, 1, (0, 0)),
            Behaviour::Oscillator { period } => check_recurs(entry, period, (0, 0)),
            Behaviour::Spaceship { period, shift } => check_recurs(entry, period, shift),
            Behaviour::Gun { period } => check_gun(entry, period),
            Behaviour::Puffer { period, shift } => check_puffer(entry, period, shift),
            Behaviour::Methuselah { lifespan, ash } => check_methuselah(entry, lifespan, ash),
        }
    }
}

#[test]
fn the_eater_eats_a_glider() {
    let mut grid = empty(24, 24);
    grid.paste(&EATER.cells(), 12, 12, Orientation::default());
    let eater_alone = grid.clone();
    grid.paste(&GLIDER.cells(), 4, 4, Orientation::default());
    let mut world = World::new(grid, Rule::LIFE, Edges::Wrap);
    world.advance(40);
    assert_eq!(*world.grid(), eater_alone);
}

#[test]
fn every_entry_just_fits_its_grid_and_is_found_by_name() {
    for &entry in ALL {
        let bounds = entry.cells().bounds().unwrap();
        let size = entry.cells().size();
        assert_eq!((bounds.width, bounds.height), (size.width(), size.height()), "{entry:?}");
        assert_eq!(find(&entry.name().to_uppercase().replace(' ', "-")), Some(entry));
    }
    assert_eq!(find("r pentomino"), Some(&R_PENTOMINO));
    assert_eq!(find("LWSS"), Some(&LWSS));
    assert_eq!(find("gliders"), None);
    assert_eq!(find(""), None);
}
