//! A rectangle of a large grid, laid out so that a generation needs no shifts: just the rule's gates.
//!
//! Rows are dealt out among B *bands* like cards, and columns among a band's L vectors:
//!
//! ```text
//!   row r      band r % B,    bit r / B
//!   column c   vector c % L,  lane c / L
//! ```
//!
//! A cell's neighbours are then the same bit of the same lane, in the vectors and bands on either side.
//! Only the first and last of each need anything moved.
//!
//! Round its own cells a block has a frame of [`FRAME`] that it copies from its neighbours. It can then
//! run that many generations alone and in cache, since stale cells spread inward by
//! only one cell a generation.

use std::iter::repeat;
use std::ops::{Deref, DerefMut};

use fearless_simd::{Level, Simd, SimdBase, SimdInt, dispatch};
use lifelet_core::Rule;
use lifelet_core::circuit::{Circuit, Kernel, Sum, Triple, run_kernel};

use crate::tree::{MemoryFull, gather};

/// The width of a block's frame, and so the most generations that a block can run alone.
pub const FRAME: usize = 16;

/// Words that start on a cache line, so that no vector straddles two.
struct AlignedWords {
    words: Vec<u32>,
    start: usize,
}

impl AlignedWords {
    const SPARE: usize = 16;

    fn new(length: usize) -> Result<Self, MemoryFull> {
        let words = gather(length + Self::SPARE, repeat(0))?;
        Ok(Self { start: words.as_ptr().align_offset(64).min(Self::SPARE), words })
    }
}

impl Deref for AlignedWords {
    type Target = [u32];

    fn deref(&self) -> &[u32] {
        &self.words[self.start..][..self.words.len() - Self::SPARE]
    }
}

impl DerefMut for AlignedWords {
    fn deref_mut(&mut self) -> &mut [u32] {
        let length = self.words.len() - Self::SPARE;
        &mut self.words[self.start..][..length]
    }
}

/// A rectangle of cells inside its frame. Rows and columns are counted from the frame's top left.
pub struct Block {
    simd: Level,
    lanes: usize,
    /// The bands, between two more that stand in for the one before the first and after the last.
    bands: Vec<AlignedWords>,
    /// Rows and columns that lie just beyond a dead edge.
    pub dead_rows: Vec<usize>,
    pub dead_columns: Vec<usize>,
}

impl Block {
    pub fn new(simd: Level, width: usize, height: usize) -> Result<Self, MemoryFull> {
        fn lanes<S: Simd>(_: S) -> usize {
            S::u32s::LEN
        }
        let lanes = dispatch!(simd, simd => lanes(simd));
        let words = (width + 2 * FRAME).next_multiple_of(lanes);
        let bands = (height + 2 * FRAME).div_ceil(32);
        let bands = (0..bands + 2).map(|_| AlignedWords::new(words)).collect::<Result<_, _>>()?;
        Ok(Self { simd, lanes, bands, dead_rows: Vec::new(), dead_columns: Vec::new() })
    }

    /// The length of a band.
    pub fn words(&self) -> usize {
        self.bands[0].len()
    }

    /// Where in a band each column is, from column `first` on.
    pub fn places(&self, first: usize) -> impl Iterator<Item = usize> + Clone + use<> {
        let lanes = self.lanes;
        let words = self.words();
        let start = first % (words / lanes) * lanes + first / (words / lanes);
        std::iter::successors(Some(start), move |place| {
            Some(if place + lanes < words { place + lanes } else { place + lanes + 1 - words })
        })
    }

    /// A row's band and bit.
    fn locate(&self, row: usize) -> (usize, usize) {
        let count = self.bands.len() - 2;
        (1 + row % count, row / count)
    }

    /// Reads up to 32 rows from `first` on, as a word for each column in the order of a band.
    pub fn get_rows(&self, first: usize, count: usize, words: &mut Vec<u32>) {
        words.clear();
        words.resize(self.words(), 0);
        dispatch!(self.simd, _simd => for i in 0..count {
            let (band, bit) = self.locate(first + i);
            words.iter_mut().zip(&*self.bands[band]).for_each(|(word, cells)| *word |= (cells >> bit & 1) << i);
        });
    }

    pub fn set_rows(&mut self, first: usize, count: usize, words: &[u32]) {
        dispatch!(self.simd, _simd => for i in 0..count {
            let (band, bit) = self.locate(first + i);
            for (cells, word) in self.bands[band].iter_mut().zip(words) {
                *cells = *cells & !(1 << bit) | (word >> i & 1) << bit;
            }
        });
    }

    /// Reads `FRAME` columns from `first` on, band by band.
    pub fn get_columns(&self, first: usize, words: &mut Vec<u32>) {
        let places = self.places(first).take(FRAME);
        words.clear();
        self.bands.iter().for_each(|band| words.extend(places.clone().map(|place| band[place])));
    }

    pub fn set_columns(&mut self, first: usize, words: &[u32]) {
        let places = self.places(first);
        for (band, words) in self.bands.iter_mut().zip(words.chunks(FRAME)) {
            places.clone().zip(words).for_each(|(place, word)| band[place] = *word);
        }
    }

    /// Advances by at most `FRAME` generations, after which the frame must be filled again.
    pub fn advance(&mut self, rule: Rule, generations: usize) {
        #[inline(always)]
        fn natively<S: Simd>(simd: S, block: &mut Block, rule: Rule) {
            run_kernel(rule, S::u32s::splat(simd, 0), BlockStep { simd, block });
        }
        for _ in 0..generations {
            self.kill_beyond_edges();
            dispatch!(self.simd, simd => natively(simd, self, rule));
        }
    }

    fn kill_beyond_edges(&mut self) {
        for &row in &self.dead_rows {
            let (band, bit) = self.locate(row);
            self.bands[band].iter_mut().for_each(|cells| *cells &= !(1 << bit));
        }
        for &column in &self.dead_columns {
            for place in self.places(column).take(1) {
                self.bands.iter_mut().for_each(|band| band[place] = 0);
            }
        }
    }

    /// Advances by one generation. Each band's result is written over the band before it, which is
    /// no longer needed.
    #[inline(always)]
    fn step<S: Simd, V: SimdInt<S, Element = u32>>(&mut self, simd: S, circuit: &impl Circuit<V>) {
        if let [before, real @ .., after] = &mut self.bands[..] {
            before
                .iter_mut()
                .zip(&*real[real.len() - 1])
                .for_each(|(word, last)| *word = last << 1);
            after.iter_mut().zip(&*real[0]).for_each(|(word, first)| *word = first >> 1);
        }
        for index in 0..self.bands.len() - 2 {
            if let [above, own, below, ..] = &mut self.bands[index..] {
                sweep(simd, circuit, above, own, below);
            }
        }
        self.bands.rotate_right(1);
    }
}

/// One generation of a block.
struct BlockStep<'a, S> {
    simd: S,
    block: &'a mut Block,
}

impl<S: Simd> Kernel<S::u32s> for BlockStep<'_, S> {
    type Output = ();

    #[inline(always)]
    fn run<C: Circuit<S::u32s>>(self, circuit: &C) {
        self.block.step(self.simd, circuit);
    }
}

#[inline(always)]
fn sweep<S: Simd, V: SimdInt<S, Element = u32>>(
    simd: S,
    circuit: &impl Circuit<V>,
    above: &mut [u32],
    own: &[u32],
    below: &[u32],
) {
    let end = own.len() - V::LEN;
    let last = triple::<S, V>(simd, &above[end..], &own[end..], &below[end..]).all;
    let mut columns = above
        .chunks_exact_mut(V::LEN)
        .zip(own.chunks_exact(V::LEN).zip(below.chunks_exact(V::LEN)));
    let Some((mut to, (own, below))) = columns.next() else { return };

    let mut before = Sum {
        ones: last.ones.rotate_elements_right::<1>(),
        twos: last.twos.rotate_elements_right::<1>(),
    };
    let mut here = triple::<S, V>(simd, to, own, below);
    let beyond = Sum {
        ones: here.all.ones.rotate_elements_left::<1>(),
        twos: here.all.twos.rotate_elements_left::<1>(),
    };
    for (above, (own, below)) in columns {
        let after = triple(simd, above, own, below);
        circuit.next(before, here, after.all).store_slice(to);
        before = here.all;
        here = after;
        to = above;
    }
    circuit.next(before, here, beyond).store_slice(to);
}

#[inline(always)]
fn triple<S: Simd, V: SimdInt<S, Element = u32>>(
    simd: S,
    above: &[u32],
    own: &[u32],
    below: &[u32],
) -> Triple<V> {
    Triple::new(V::from_slice(simd, above), V::from_slice(simd, own), V::from_slice(simd, below))
}
