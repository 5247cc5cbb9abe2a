//! The step on the widest vectors that the CPU has, chosen at run time.
//!
//! Each band is swept from left to right, a vector of adjacent columns at a time. A vector's sums
//! are worked out once, and then slid by one lane to serve the columns on either side. Everything
//! here is inlined, because only inlined code is compiled for the instruction set that was chosen.

use fearless_simd::{Level, Simd, SimdInt, dispatch};

use super::band::{Band, Seams};
use super::words::step_by_words;
use crate::circuit::{Circuit, Kernel, Sum, Triple, run_kernel};
use crate::{GridView, Rule};

pub(super) fn step(level: Level, from: GridView<'_>, to: &mut [u32], rule: Rule, wrap: bool) {
    #[inline(always)]
    fn natively<S: Simd>(simd: S, from: GridView<'_>, to: &mut [u32], rule: Rule, wrap: bool) {
        step_in::<S, S::u32s>(simd, from, to, rule, wrap);
    }
    dispatch!(level, simd => natively(simd, from, to, rule, wrap));
}

#[inline(always)]
pub(super) fn step_in<S: Simd, V: SimdInt<S, Element = u32>>(
    simd: S,
    from: GridView<'_>,
    to: &mut [u32],
    rule: Rule,
    wrap: bool,
) {
    let width = from.size().width() as usize;
    if width < V::LEN {
        return step_by_words(from, to, rule, wrap);
    }
    run_kernel(rule, V::splat(simd, 0), VectorStep { simd, from, to, wrap });
}

/// One generation of a grid that is at least one vector wide.
struct VectorStep<'a, S> {
    simd: S,
    from: GridView<'a>,
    to: &'a mut [u32],
    wrap: bool,
}

impl<S: Simd, V: SimdInt<S, Element = u32>> Kernel<V> for VectorStep<'_, S> {
    type Output = ();

    #[inline(always)]
    fn run<C: Circuit<V>>(self, circuit: &C) {
        let Self { simd, from, to, wrap } = self;
        let width = from.size().width() as usize;
        // Columns left over are covered by one more vector, which overlaps the one before.
        let sweeps = if width.is_multiple_of(V::LEN) { 1 } else { 2 };
        for (index, to) in (0..).zip(to.chunks_mut(width)) {
            let band = Band::new(&from, index, wrap);
            for start in [0, width - V::LEN].into_iter().take(sweeps) {
                if C::IS_SMALL && band.seams == Seams::PLAIN {
                    sweep(simd, circuit, &band, Seams::PLAIN, start, to);
                } else {
                    sweep(simd, circuit, &band, band.seams, start, to);
                }
            }
        }
    }
}

/// Steps every whole vector from column `start` on. There must be at least one.
#[inline(always)]
fn sweep<S: Simd, V: SimdInt<S, Element = u32>>(
    simd: S,
    circuit: &impl Circuit<V>,
    band: &Band<'_>,
    seams: Seams,
    start: usize,
    to: &mut [u32],
) {
    let end = to.len() - (to.len() - start) % V::LEN;
    let [above, own, below] = band.words.map(|words| words[start..end].chunks_exact(V::LEN));
    let mut columns = above.zip(own).zip(below);
    let Some(first) = columns.next() else { return };
    let (most, last) = to[start..end].split_at_mut(end - start - V::LEN);
    let cells = V::splat(simd, seams.cells);

    let mut before = outside(simd, band, start.wrapping_sub(1));
    let mut here = triple(simd, seams, first);
    for (to, column) in most.chunks_exact_mut(V::LEN).zip(columns) {
        let after = triple(simd, seams, column);
        (next(circuit, before, here, after.all) & cells).store_slice(to);
        before = here.all;
        here = after;
    }
    (next(circuit, before, here, outside(simd, band, end)) & cells).store_slice(last);
}

#[inline(always)]
fn triple<S: Simd, V: SimdInt<S, Element = u32>>(
    simd: S,
    seams: Seams,
    ((above, own), below): ((&[u32], &[u32]), &[u32]),
) -> Triple<V> {
    let words = [V::from_slice(simd, above), V::from_slice(simd, own), V::from_slice(simd, below)];
    seams.triple(
        words,
        #[inline(always)]
        |word| V::splat(simd, word),
    )
}

/// The sums of the column just outside the sweep, in every lane.
#[inline(always)]
fn outside<S: Simd, V: SimdInt<S, Element = u32>>(simd: S, band: &Band<'_>, x: usize) -> Sum<V> {
    let Sum { ones, twos } = band.triple_at(x, band.seams).all;
    Sum { ones: V::splat(simd, ones), twos: V::splat(simd, twos) }
}

/// The next generation of `here`, given the sums of the vectors on either side.
#[inline(always)]
fn next<S: Simd, V: SimdInt<S, Element = u32>>(
    circuit: &impl Circuit<V>,
    before: Sum<V>,
    here: Triple<V>,
    after: Sum<V>,
) -> V {
    let Sum { ones, twos } = here.all;
    let left = Sum { ones: left_of(before.ones, ones), twos: left_of(before.twos, twos) };
    let right = Sum { ones: ones.slide::<1>(after.ones), twos: twos.slide::<1>(after.twos) };
    circuit.next(left, here, right)
}

/// The columns one to the left of `here`, given the vector that precedes it.
#[inline(always)]
fn left_of<S: Simd, V: SimdInt<S, Element = u32>>(before: V, here: V) -> V {
    const { assert!(matches!(V::LEN, 4 | 8 | 16)) };
    match V::LEN {
        4 => before.slide::<3>(here),
        8 => before.slide::<7>(here),
        _ => before.slide::<15>(here),
    }
}
