//! The base case of the recursion. Four leaves make a window of 32x32 cells, which is stepped
//! directly, and the middle of that window is a leaf again.

use fearless_simd::{Bytes, Level, Simd, SimdBase, dispatch, u16x8, u32x4, u32x8};
use lifelet_core::Rule;
use lifelet_core::circuit::{Circuit, Kernel, run_kernel};

use crate::tree::Leaf;
use crate::window::{self, CellWindow};

/// The middle of four leaves after `generations`, which is at most 8.
#[inline(always)]
pub fn future(level: Level, rule: Rule, leaves: [&Leaf; 4], generations: u32) -> Leaf {
    dispatch!(level, simd => future_in(simd, rule, leaves, generations))
}

#[inline(always)]
fn future_in<S: Simd>(simd: S, rule: Rule, [nw, ne, sw, se]: [&Leaf; 4], generations: u32) -> Leaf {
    let north = side_by_side(simd, nw, ne);
    let south = side_by_side(simd, sw, se);
    let now = [
        simd.combine_u32x4(north[0], south[0]),
        simd.combine_u32x4(north[1], south[1]),
        simd.combine_u32x4(north[2], south[2]),
        simd.combine_u32x4(north[3], south[3]),
    ];
    let [a, b, c, d] = run_kernel(rule, u32x8::splat(simd, 0), WindowStep { now, generations });
    let first = simd.narrow_u32x4(middle(simd, a), middle(simd, b));
    let second = simd.narrow_u32x4(middle(simd, c), middle(simd, d));
    Leaf(simd.combine_u16x8(first, second).into())
}

/// Some generations of one window.
struct WindowStep<S: Simd> {
    now: CellWindow<S>,
    generations: u32,
}

impl<S: Simd> Kernel<u32x8<S>> for WindowStep<S> {
    type Output = CellWindow<S>;

    #[inline(always)]
    fn run<C: Circuit<u32x8<S>>>(self, circuit: &C) -> CellWindow<S> {
        window::advance(circuit, self.now, self.generations)
    }
}

/// Sixteen rows of 32 cells, dealt out four to a vector.
#[inline(always)]
fn side_by_side<S: Simd>(simd: S, west: &Leaf, east: &Leaf) -> [u32x4<S>; 4] {
    let (a, b) =
        u16x8::from_slice(simd, &west.0[..8]).interleave(u16x8::from_slice(simd, &east.0[..8]));
    let (c, d) =
        u16x8::from_slice(simd, &west.0[8..]).interleave(u16x8::from_slice(simd, &east.0[8..]));
    [a.bitcast(), b.bitcast(), c.bitcast(), d.bitcast()]
}

/// The middle four lanes, each with its middle 16 cells lowest.
#[inline(always)]
fn middle<S: Simd>(simd: S, rows: u32x8<S>) -> u32x4<S> {
    let (north, south) = simd.split_u32x8(rows >> 8);
    north.slide::<2>(south)
}
