//! One step of every queued tile.

use fearless_simd::{Level, Simd, SimdBase, SimdMask, dispatch, u32x8};
use lifelet_core::Rule;
use lifelet_core::circuit::{AnyRule, Circuit, Life};

use super::store::{ABSENT, Cells, Phase, Store};
use crate::tree::Full;
use crate::window;

/// The bits of a word that are a tile's cells.
const COLUMNS: u32 = 0x0FFF_FFF0;

/// For each phase, the eight columns that lie in the window of the tile beside.
const SHARED_COLUMNS: [u32; 2] = [0x0000_0FF0, 0x0FF0_0000];

/// As bits, the lanes that a tile has in `phase`, and the two that lie in the next tile's window.
const fn lanes(phase: usize, turn: u8) -> (u8, u8) {
    let first = 6 * turn as u32 + phase as u32;
    (0b11_1111_u8.rotate_left(first), 0b11_u8.rotate_left(first + 4 * phase as u32))
}

/// For each phase and turn, all ones in the lanes that a tile has.
static LANE_MASKS: [[[u32; 8]; 4]; 2] = {
    let mut masks = [[[0; 8]; 4]; 2];
    let mut i = 0;
    while i < 64 {
        let (phase, turn, lane) = (i / 32, i / 8 % 4, i % 8);
        masks[phase][turn][lane] = if lanes(phase, turn as u8).0 >> lane & 1 == 1 { !0 } else { 0 };
        i += 1;
    }
    masks
};

/// Which of a tile's three readers see something, given as bits the lanes that have it anywhere and
/// those that have it in the shared columns.
#[inline(always)]
fn readers(phase: usize, turn: u8, anywhere: u8, beside: u8) -> [bool; 3] {
    let shared = lanes(phase, turn).1;
    [beside != 0, anywhere & shared != 0, beside & shared != 0]
}

/// Which of a tile's three readers have a live cell of its in their windows.
pub fn seen_by(tiles: &Phase, phase: usize, tile: u32) -> [bool; 3] {
    let Cells([a, b, c, d]) = &tiles.cells[tile as usize];
    let occupied = |columns: u32| {
        (0..8).map(|i| u8::from((a[i] | b[i] | c[i] | d[i]) & columns != 0) << i).sum()
    };
    readers(
        phase,
        tiles.links[tile as usize].turn,
        occupied(COLUMNS),
        occupied(SHARED_COLUMNS[phase]),
    )
}

pub fn step(
    level: Level,
    store: &mut Store,
    rule: Rule,
    phase: usize,
    generations: u32,
) -> Result<(), Full> {
    dispatch!(level, simd => step_in(simd, store, rule, phase, generations));
    while let Some((tile, link)) = store.wanted.pop() {
        store
            .wake_neighbour(1 - phase, tile, link.into())
            .inspect_err(|Full| store.wanted.clear())?;
    }
    Ok(())
}

#[inline(always)]
fn step_in<S: Simd>(simd: S, store: &mut Store, rule: Rule, phase: usize, generations: u32) {
    let any = || AnyRule::new(rule, u32x8::splat(simd, 0));
    match (rule, phase) {
        (Rule::LIFE, 0) => step_from::<S, 0>(simd, &Life, store, generations),
        (Rule::LIFE, _) => step_from::<S, 1>(simd, &Life, store, generations),
        (_, 0) => step_from::<S, 0>(simd, &any(), store, generations),
        (_, _) => step_from::<S, 1>(simd, &any(), store, generations),
    }
}

#[inline(always)]
fn step_from<S: Simd, const PHASE: usize>(
    simd: S,
    circuit: &impl Circuit<u32x8<S>>,
    store: &mut Store,
    generations: u32,
) {
    let [even, odd] = &mut store.phases;
    let (from, to) = if PHASE == 0 { (even, odd) } else { (odd, even) };
    // With all the lengths visibly equal, one check of a tile's number serves for every list.
    let count = from.cells.len();
    let (cells, links, was_queued) =
        (&from.cells[..], &from.links[..count], &mut from.is_queued[..count]);
    let (results, queue, is_queued) =
        (&mut to.cells[..count], &mut to.queue[..count], &mut to.is_queued[..count]);
    let (zero, mut queued) = (u32x8::splat(simd, 0), to.queued);

    for &tile in &from.queue[..std::mem::take(&mut from.queued)] {
        let link = links[tile as usize];
        let turn = link.turn & 3;
        let [beside, below, across] = link.tiles.map(|tile| &cells[tile as usize]);
        let own = &cells[tile as usize];
        let own_lanes = u32x8::load_array_ref(simd, &LANE_MASKS[PHASE][turn as usize]);
        let mut now = [zero; 4];
        for (i, rows) in now.iter_mut().enumerate() {
            let near = stacked(simd, &own.0[i], &below.0[i], own_lanes);
            let far = stacked(simd, &beside.0[i], &across.0[i], own_lanes);
            *rows = if PHASE == 0 { near >> 4 | far << 20 } else { near << 4 | far >> 20 };
        }

        let later = window::advance(circuit, now, generations);
        let known = u32x8::load_array_ref(simd, &LANE_MASKS[1 - PHASE][turn as usize]) & COLUMNS;
        let mut changes = zero;
        for (rows, old) in later.into_iter().zip(&mut results[tile as usize].0) {
            changes |= (rows & known) ^ u32x8::load_array_ref(simd, old);
            (rows & known).store_array(old);
        }
        let anywhere = !changes.simd_eq(zero).to_bitmask() as u8;
        let at_side = !(changes & SHARED_COLUMNS[1 - PHASE]).simd_eq(zero).to_bitmask() as u8;

        // Whether a tile changed is as good as random, so the queue is filled without branching.
        was_queued[tile as usize] = false;
        let mut wake = |tile: u32, has_changed: bool| {
            queue[queued] = tile;
            queued += usize::from(has_changed & !is_queued[tile as usize]);
            is_queued[tile as usize] |= has_changed;
        };
        wake(tile, anywhere != 0);
        for (i, has_changed) in readers(1 - PHASE, turn, anywhere, at_side).into_iter().enumerate()
        {
            wake(link.tiles[i], has_changed);
            if link.tiles[i] | u32::from(!has_changed) == ABSENT {
                want(&mut store.wanted, tile, i);
            }
        }
    }
    to.queued = queued;
}

/// A tile's rows, and in its two spare lanes those of the tile above or below.
#[inline(always)]
fn stacked<S: Simd>(simd: S, own: &[u32; 8], other: &[u32; 8], own_lanes: u32x8<S>) -> u32x8<S> {
    u32x8::load_array_ref(simd, own) | (u32x8::load_array_ref(simd, other) & !own_lanes)
}

#[cold]
fn want(wanted: &mut Vec<(u32, u8)>, tile: u32, link: usize) {
    wanted.push((tile, link as u8));
}
