//! Feeding a grid to the circuit: each band is swept from left to right, a column or a vector of
//! columns at a time. A column's vertical sums are worked out once and passed along.

use core::ops::{Shl, Shr};

use crate::circuit::{AnyRule, Circuit, Life, Line, Sum, Word};
use crate::grid::BAND;
use crate::{GridView, Rule};

/// A way to handle `N` adjacent columns at once.
pub(super) trait Lanes<const N: usize>: Copy {
    type Vector: Word + Shl<u32, Output = Self::Vector> + Shr<u32, Output = Self::Vector>;

    fn splat(self, word: u32) -> Self::Vector;
    fn load(self, words: &[u32; N]) -> Self::Vector;
    fn store(vector: Self::Vector, words: &mut [u32; N]);
    /// The columns one to the left of `here`, given the vector that precedes it.
    fn left_of(before: Self::Vector, here: Self::Vector) -> Self::Vector;
    /// The columns one to the right of `here`, given the vector that follows it.
    fn right_of(here: Self::Vector, after: Self::Vector) -> Self::Vector;
    /// Runs one variant of the sweep, in a function of its own if that is faster.
    fn run(sweep: impl FnOnce());
}

/// One column at a time, in an ordinary register.
#[derive(Clone, Copy)]
struct OneWord;

impl Lanes<1> for OneWord {
    type Vector = u32;

    #[inline(always)]
    fn splat(self, word: u32) -> u32 {
        word
    }

    #[inline(always)]
    fn load(self, words: &[u32; 1]) -> u32 {
        words[0]
    }

    #[inline(always)]
    fn store(word: u32, words: &mut [u32; 1]) {
        words[0] = word;
    }

    #[inline(always)]
    fn left_of(before: u32, _: u32) -> u32 {
        before
    }

    #[inline(always)]
    fn right_of(_: u32, after: u32) -> u32 {
        after
    }

    /// A Cortex-M0+ has eight working registers, and the loop needs them all to itself.
    #[inline(never)]
    fn run(sweep: impl FnOnce()) {
        sweep();
    }
}

/// The step that a microcontroller runs.
#[inline(never)]
pub(super) fn step_by_words(from: GridView<'_>, to: &mut [u32], rule: Rule, wrap: bool) {
    step(OneWord, from, to, rule, wrap);
}

/// The grid must be at least `N` wide.
#[inline(always)]
pub(super) fn step<const N: usize, L: Lanes<N>>(
    lanes: L,
    from: GridView<'_>,
    to: &mut [u32],
    rule: Rule,
    wrap: bool,
) {
    let width = from.size().width() as usize;
    for (index, to) in (0..).zip(to.chunks_mut(width)) {
        let band = Band::new(&from, index, wrap);
        // Columns left over are covered by one more vector, which overlaps the one before.
        for start in [0, width - N].into_iter().take(if width.is_multiple_of(N) { 1 } else { 2 }) {
            if rule != Rule::LIFE {
                L::run(
                    #[inline(always)]
                    || {
                        band.sweep(
                            lanes,
                            &AnyRule::new(rule, lanes.splat(0)),
                            band.seams,
                            start,
                            to,
                        )
                    },
                );
            } else if band.seams == Seams::PLAIN {
                // With the seams known at compile time, their shifts and masks cost nothing.
                L::run(
                    #[inline(always)]
                    || band.sweep(lanes, &Life, Seams::PLAIN, start, to),
                );
            } else {
                L::run(
                    #[inline(always)]
                    || band.sweep(lanes, &Life, band.seams, start, to),
                );
            }
        }
    }
}

/// How a band joins the rows above and below it.
#[derive(Clone, Copy, PartialEq)]
struct Seams {
    /// Which bit of the band above is the row next to this band.
    above_bit: u32,
    /// Which bit of this band is its last row.
    last_bit: u32,
    /// These two are all ones, or 0 at a dead edge.
    above_mask: u32,
    below_mask: u32,
    /// The bits of this band that are cells.
    cells: u32,
}

impl Seams {
    /// A full band between two full bands.
    const PLAIN: Self =
        Self { above_bit: BAND - 1, last_bit: BAND - 1, above_mask: !0, below_mask: !0, cells: !0 };

    #[inline(always)]
    fn line<const N: usize, L: Lanes<N>>(
        self,
        lanes: L,
        [above, own, below]: [L::Vector; 3],
    ) -> Line<L::Vector> {
        let above = (above & lanes.splat(self.above_mask)) >> self.above_bit;
        let below = (below & lanes.splat(self.below_mask)) << self.last_bit;
        Line::new(own << 1 | above, own, own >> 1 | below)
    }
}

struct Band<'a> {
    /// The band above, this one and the one below.
    words: [&'a [u32]; 3],
    seams: Seams,
    wrap: bool,
}

impl<'a> Band<'a> {
    #[inline(always)]
    fn new(grid: &'a GridView<'_>, index: u32, wrap: bool) -> Self {
        let size = grid.size();
        let (last, last_bit) = (size.bands() - 1, (size.height() - 1) % BAND);
        let edge_mask = if wrap { !0 } else { 0 };
        let (mut above, mut below, mut seams) = (index.wrapping_sub(1), index + 1, Seams::PLAIN);
        if index == 0 {
            (above, seams.above_bit, seams.above_mask) = (last, last_bit, edge_mask);
        }
        if index == last {
            (below, seams.last_bit, seams.below_mask) = (0, last_bit, edge_mask);
            seams.cells = size.band_mask(last);
        }
        Self { words: [grid.band(above), grid.band(index), grid.band(below)], seams, wrap }
    }

    /// Column `x` of the three bands. It may be one past either end, counting -1 as `usize::MAX`.
    fn column(&self, x: usize) -> [u32; 3] {
        let [above, own, below] = self.words;
        let x = match x {
            _ if x < own.len() => x,
            _ if !self.wrap => return [0; 3],
            usize::MAX => own.len() - 1,
            _ => 0,
        };
        [above[x], own[x], below[x]]
    }

    /// Steps every whole vector from column `start` on. There must be at least one.
    #[inline(always)]
    fn sweep<const N: usize, L: Lanes<N>>(
        &self,
        lanes: L,
        circuit: &impl Circuit<L::Vector>,
        seams: Seams,
        start: usize,
        to: &mut [u32],
    ) {
        let to = to[start..].as_chunks_mut::<N>().0;
        let count = to.len();
        let [above, own, below] = self.words;
        let above = &above[start..].as_chunks::<N>().0[..count];
        let own = &own[start..].as_chunks::<N>().0[..count];
        let below = &below[start..].as_chunks::<N>().0[..count];

        let mut before = seams.line(lanes, splat(lanes, self.column(start.wrapping_sub(1)))).all;
        let mut here = seams.line(lanes, load(lanes, [&above[0], &own[0], &below[0]]));
        for i in 1..count {
            let after = seams.line(lanes, load(lanes, [&above[i], &own[i], &below[i]]));
            L::store(
                next::<N, L>(circuit, before, here, after.all) & lanes.splat(seams.cells),
                &mut to[i - 1],
            );
            (before, here) = (here.all, after);
        }
        let after = seams.line(lanes, splat(lanes, self.column(start + count * N))).all;
        L::store(
            next::<N, L>(circuit, before, here, after) & lanes.splat(seams.cells),
            &mut to[count - 1],
        );
    }
}

#[inline(always)]
fn splat<const N: usize, L: Lanes<N>>(lanes: L, [above, own, below]: [u32; 3]) -> [L::Vector; 3] {
    [lanes.splat(above), lanes.splat(own), lanes.splat(below)]
}

#[inline(always)]
fn load<const N: usize, L: Lanes<N>>(
    lanes: L,
    [above, own, below]: [&[u32; N]; 3],
) -> [L::Vector; 3] {
    [lanes.load(above), lanes.load(own), lanes.load(below)]
}

/// The next generation of `here`, given the sums of the vectors on either side.
#[inline(always)]
fn next<const N: usize, L: Lanes<N>>(
    circuit: &impl Circuit<L::Vector>,
    before: Sum<L::Vector>,
    here: Line<L::Vector>,
    after: Sum<L::Vector>,
) -> L::Vector {
    let Sum { ones, twos } = here.all;
    let left = Sum { ones: L::left_of(before.ones, ones), twos: L::left_of(before.twos, twos) };
    let right = Sum { ones: L::right_of(ones, after.ones), twos: L::right_of(twos, after.twos) };
    circuit.next(left, here, right)
}
