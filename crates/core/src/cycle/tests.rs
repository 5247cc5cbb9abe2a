use std::collections::HashMap;

use super::*;
use crate::Buffer;
use crate::catalogue::{self, Entry};
use crate::reference::{TestGrid, empty, random_grid, random_rule};

type Watch = CycleWatch<Buffer<Vec<u32>>>;

fn watch(entry: &Entry, edges: Edges) -> Watch {
    let mut grid = empty(128, 64);
    grid.paste_centred(&entry.cells());
    CycleWatch::new(World::new(grid, Rule::LIFE, edges))
}

/// The cycle, and the generation at which it was reported.
fn finish(watch: &mut Watch) -> (Cycle, u64) {
    let step = |_| {
        let before = watch.work();
        let cycle = watch.step();
        assert!((1..=33).contains(&(watch.work() - before)));
        cycle
    };
    let cycle = (0..1_000_000).find_map(step).expect("no cycle found");
    (cycle, watch.world().generation())
}

/// The start and period, by remembering every generation.
fn remembering_everything(grid: &TestGrid, rule: Rule, edges: Edges) -> Option<(u64, u64)> {
    let mut world = World::new(grid.clone(), rule, edges);
    let mut seen = HashMap::new();
    (0..3000).find_map(|now| {
        let earlier = seen.insert(world.grid().words().to_vec(), now);
        world.step();
        earlier.map(|start| (start, now - start))
    })
}

#[test]
fn the_r_pentomino_on_a_128x64_torus_blinks_from_generation_3916() {
    let mut watch = watch(&catalogue::R_PENTOMINO, Edges::Wrap);
    assert_eq!(finish(&mut watch), (Cycle { start: 3916, period: 2, died: false }, 3918));
    assert_eq!(watch.world().grid().population(), 238);
}

#[test]
fn the_acorn_between_dead_edges_settles_at_532() {
    let mut watch = watch(&catalogue::ACORN, Edges::Dead);
    assert_eq!(finish(&mut watch).0.start, 532);
    assert_eq!(watch.world().grid().population(), 99);
}

#[test]
fn a_glider_circles_a_128x64_torus_in_512_generations() {
    let found = finish(&mut watch(&catalogue::GLIDER, Edges::Wrap));
    assert_eq!(found, (Cycle { start: 0, period: 512, died: false }, 512));
}

#[test]
fn diehard_dies_and_a_block_is_still() {
    let found = finish(&mut watch(&catalogue::DIEHARD, Edges::Wrap));
    assert_eq!(found, (Cycle { start: 130, period: 1, died: true }, 131));
    let found = finish(&mut watch(&catalogue::BLOCK, Edges::Wrap));
    assert_eq!(found, (Cycle { start: 0, period: 1, died: false }, 1));
}

#[test]
fn an_empty_grid_is_dead_unless_the_rule_has_b0() {
    let cycle = |rule| finish(&mut CycleWatch::new(World::new(empty(5, 5), rule, Edges::Wrap))).0;
    assert_eq!(cycle(Rule::LIFE), Cycle { start: 0, period: 1, died: true });
    assert_eq!(cycle(Rule::from_masks(1, 0)), Cycle { start: 0, period: 2, died: false });
}

#[test]
fn a_watch_that_joins_late_counts_in_the_worlds_generations() {
    let mut world = watch(&catalogue::DIEHARD, Edges::Wrap).world().clone();
    world.advance(100);
    assert_eq!(finish(&mut CycleWatch::new(world)).0.start, 130);
}

#[test]
fn cycles_are_exact_and_prompt_and_stay_exact_however_bad_the_hash() {
    let mut rng = fastrand::Rng::with_seed(11);
    let mut watch = CycleWatch::new(World::new(empty(10, 10), Rule::LIFE, Edges::Wrap));
    let mut short = 0;
    let mut long = 0;
    for _ in 0..6000 {
        let grid = random_grid(&mut rng, 10, 10);
        let rule = random_rule(&mut rng);
        let edges = Edges::ALL[rng.usize(..2)];
        let Some((start, period)) = remembering_everything(&grid, rule, edges) else { continue };
        for mask in [!0, 0x3FF, 0x1F, 0] {
            watch.hashes.mask = mask;
            watch.restart(grid.size(), rule, edges, |mut cells| cells.copy_cells(&grid)).unwrap();
            let (cycle, reported) = finish(&mut watch);
            assert_eq!(
                (cycle.start, cycle.period),
                (start, period),
                "{rule} {edges} {mask} {grid:?}"
            );
            if mask == !0 && (period <= SHORT || start == 0) {
                assert_eq!(reported, start + period);
                short += 1;
            } else if mask == !0 {
                assert!(
                    reported <= start + 3 * period + (start + period) / 16 + 1,
                    "{cycle:?} at {reported}"
                );
                long += 1;
            }
        }
    }
    assert!(short > 1000 && long > 50, "{short} short and {long} long cycles");
}
