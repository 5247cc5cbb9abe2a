//! Finding the live cells without visiting the dead ones.

use super::{BAND, Bounds, Grid, GridView, Storage};

impl<S: Storage> Grid<S> {
    /// The `(x, y)` of every live cell, in no stated order.
    pub fn live_cells(&self) -> impl Iterator<Item = (u32, u32)> {
        cells_of(self.view(), self.view(), |word, _| word)
    }

    /// The smallest rectangle that holds every live cell, if there is one.
    pub fn bounds(&self) -> Option<Bounds> {
        bounds(self.view())
    }
}

fn bounds(grid: GridView<'_>) -> Option<Bounds> {
    let mut left = u32::MAX;
    let mut right = 0;
    let mut top = None;
    let mut bottom = 0;
    for band in 0..grid.size().bands() {
        let mut rows = 0;
        for (x, &word) in (0..).zip(grid.band(band)).filter(|(_, word)| **word != 0) {
            left = left.min(x);
            right = right.max(x);
            rows |= word;
        }
        if rows != 0 {
            top.get_or_insert(band * BAND + rows.trailing_zeros());
            bottom = band * BAND + rows.ilog2();
        }
    }
    top.map(|y| Bounds { x: left, y, width: right - left + 1, height: bottom - y + 1 })
}

/// The cells that are set when `combine` is applied to two grids of one size, word by word.
pub(crate) fn cells_of<'a>(
    a: GridView<'a>,
    b: GridView<'a>,
    combine: impl Fn(u32, u32) -> u32 + Copy,
) -> impl Iterator<Item = (u32, u32)> {
    // This is written out because nested `flat_map`s take several hundred bytes of a
    // microcontroller's stack.
    let width = a.size().width();
    let mut words = a.into_words().iter().zip(b.into_words());
    let mut x = u32::MAX;
    let mut top = 0;
    let mut bits = set_bits(0);
    core::iter::from_fn(move || {
        loop {
            if let Some(bit) = bits.next() {
                return Some((x, top + bit));
            }
            let (a, b) = words.next()?;
            bits = set_bits(combine(*a, *b));
            x = x.wrapping_add(1);
            if x == width {
                x = 0;
                top += BAND;
            }
        }
    })
}

/// The positions of a word's set bits, lowest first. For a word of a [band](Grid::band), those are
/// the rows of its live cells.
///
/// ```
/// assert!(lifelet_core::set_bits(0b1001_0010).eq([1, 4, 7]));
/// ```
#[inline]
pub fn set_bits(mut word: u32) -> impl Iterator<Item = u32> {
    core::iter::from_fn(move || {
        let bit = (word != 0).then(|| word.trailing_zeros())?;
        word &= word - 1;
        Some(bit)
    })
}
