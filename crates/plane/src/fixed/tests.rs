use lifelet_core::catalogue::GLIDER;
use lifelet_core::reference::{self, empty, random_grid, random_rule};

use super::*;
use crate::Universe;

/// Each instruction set that this CPU has.
fn levels() -> Vec<Level> {
    let levels = [Level::new(), Level::baseline()].into_iter();
    #[cfg(target_arch = "x86_64")]
    let levels = levels.chain(Level::new().as_avx2().map(Level::Avx2));
    levels.collect()
}

fn soup(rng: &mut fastrand::Rng, width: u32, height: u32) -> HeapGrid {
    let mut grid = empty(width, height);
    grid.fill_with_soup(rng.u64(..));
    grid
}

fn run_in_blocks(
    level: Level,
    start: &HeapGrid,
    rule: Rule,
    edges: Edges,
    threads: usize,
    turns: &[usize],
) -> HeapGrid {
    let mut blocks = BlockGrid::new(level, start, rule, edges, threads).unwrap();
    let mut grid = start.clone();
    turns.iter().for_each(|&generations| blocks.advance(generations));
    blocks.store(&mut grid);
    grid
}

#[test]
fn one_block_steps_like_the_reference() {
    let mut rng = fastrand::Rng::with_seed(1);
    for _ in 0..40 {
        let width = rng.u32(16..90);
        let height = rng.u32(16..90);
        let edges = Edges::ALL[rng.usize(..2)];
        let start = soup(&mut rng, width, height);
        let rule = random_rule(&mut rng);
        let expected =
            (0..2 * FRAME + 3).fold(start.clone(), |grid, _| reference::step(&grid, rule, edges));
        for level in levels() {
            assert_eq!(
                run_in_blocks(level, &start, rule, edges, 1, &[FRAME, 3, FRAME]),
                expected,
                "{level:?}, {rule}, {edges}"
            );
        }
    }
}

#[test]
fn many_blocks_step_like_the_core_on_any_number_of_threads() {
    let mut rng = fastrand::Rng::with_seed(2);
    for (width, height) in [(2048, 1024), (2049, 1025), (4100, 193), (200, 3100), (4127, 2081)] {
        for (edges, threads) in [(Edges::Wrap, 1), (Edges::Wrap, 3), (Edges::Dead, 2)] {
            let start = soup(&mut rng, width, height);
            let rule = random_rule(&mut rng);
            let mut world = World::new(start.clone(), rule, edges);
            world.advance(2 * FRAME as u64 + 1);
            let ours =
                run_in_blocks(Level::new(), &start, rule, edges, threads, &[FRAME, FRAME, 1]);
            assert!(ours == *world.grid(), "{width}x{height}, {rule}, {edges}");
        }
    }
}

fn universe(grid: &HeapGrid, rule: Rule, edges: Edges) -> Universe {
    Universe::on_grid(
        &Pattern::from_grid(grid).unwrap(),
        rule,
        grid.size(),
        edges,
        Options::default(),
    )
    .unwrap()
}

#[test]
fn skipping_cycles_ends_where_stepping_ends() {
    let mut rng = fastrand::Rng::with_seed(5);
    for _ in 0..200 {
        let grid = random_grid(&mut rng, 12, 12);
        let rule = random_rule(&mut rng);
        let edges = Edges::ALL[rng.usize(..2)];
        let mut fast = universe(&grid, rule, edges);
        let mut slow = World::new(grid, rule, edges);
        let generations = rng.u64(..5000);
        slow.advance(generations);
        fast.advance(generations).unwrap();
        assert_eq!(
            (fast.pattern(), fast.generation()),
            (Pattern::from_grid(slow.grid()), &generations.into())
        );
    }
}

#[test]
fn a_glider_is_one_cell_past_home_after_2_to_the_100_generations_and_four() {
    for (width, height) in [(128, 64), (256, 256)] {
        let mut grid = empty(width, height);
        grid.paste_centred(&GLIDER.cells());
        let mut torus = universe(&grid, Rule::LIFE, Edges::Wrap);
        torus.advance((1_u128 << 100) + 4).unwrap();
        assert_eq!(torus.pattern().unwrap(), Pattern::from_grid(&grid).unwrap().shifted(1, 1));
    }
}

#[test]
fn a_run_that_is_stopped_has_the_cells_of_the_generation_that_it_reached() {
    for side in [64, 256] {
        let grid = soup(&mut fastrand::Rng::with_seed(3), side, side);
        let mut stopped = universe(&grid, Rule::SEEDS, Edges::Wrap);
        let mut world = World::new(grid, Rule::SEEDS, Edges::Wrap);
        stopped.advance_while(u64::MAX, |status| status.done < 240_u8.into()).unwrap();
        world.advance(240);
        assert_eq!(
            (stopped.pattern(), stopped.generation()),
            (Pattern::from_grid(world.grid()), &240_u8.into())
        );
    }
}
