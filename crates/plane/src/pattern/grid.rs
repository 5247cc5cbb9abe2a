//! Patterns to and from the core's fixed grids.

use std::array::from_fn;
use std::convert::Infallible;
use std::iter::repeat;

use lifelet_core::{Buffer, Grid, GridSize, Storage};

use super::{Pattern, SpanBuilder};
use crate::Error;
use crate::tree::{Forest, Leaf, gather};

/// A grid of a size chosen at run time.
pub type HeapGrid = Grid<Buffer<Vec<u32>>>;

/// Where a grid's top left cell lies on the plane. As in Golly, it is (-(W/2), -(H/2)).
pub fn top_left(size: GridSize) -> (i64, i64) {
    (-i64::from(size.width() / 2), -i64::from(size.height() / 2))
}

/// The bytes that one grid of this size takes.
pub(crate) fn grid_bytes(size: GridSize) -> usize {
    size.words() * size_of::<u32>()
}

/// An empty grid. It takes a bit for each cell, with the height rounded up to a multiple of 32.
///
/// # Errors
///
/// [`Error::OutOfMemory`] if that is more than `max_memory` bytes, or than the system will give.
pub fn empty_grid(size: GridSize, max_memory: usize) -> Result<HeapGrid, Error> {
    if grid_bytes(size) > max_memory {
        return Err(Error::OutOfMemory);
    }
    Grid::in_buffer(size, gather(size.words(), repeat(0))?).map_err(|_| Error::OutOfMemory)
}

impl Pattern {
    /// The live cells of `grid`, with the grid placed as [`top_left`] says.
    ///
    /// # Errors
    ///
    /// [`Error::OutOfMemory`] if the system runs out of memory.
    pub fn from_grid(grid: &Grid<impl Storage>) -> Result<Self, Error> {
        Self::from_grid_within(grid, usize::MAX)
    }

    /// As [`Self::from_grid`], with a limit on memory.
    ///
    /// # Errors
    ///
    /// [`Error::OutOfMemory`] if the work would take more than about `max_memory` bytes.
    pub fn from_grid_within(grid: &Grid<impl Storage>, max_memory: usize) -> Result<Self, Error> {
        // The last third is for the copy that is kept.
        let mut spans = SpanBuilder::new(max_memory / 3 * 2);
        for row in 0..grid.size().height().div_ceil(16) {
            for (x, words) in (0..).zip(grid.band(row / 2).chunks(16)) {
                if words.iter().any(|&word| word != 0) {
                    let columns =
                        from_fn(|i| words.get(i).map_or(0, |word| (word >> (row % 2 * 16)) as u16));
                    spans.add(row.into(), x, x + 1, Leaf::from_rows(columns).transposed())?;
                }
            }
        }
        let (x, y) = top_left(grid.size());
        Ok(spans.finish()?.shifted(x, y))
    }

    /// A grid of `size`, placed as [`top_left`] says, with the cells that lie on it. Other cells
    /// are left out.
    ///
    /// # Errors
    ///
    /// [`Error::OutOfMemory`] if the system runs out of memory.
    pub fn to_grid(&self, size: GridSize) -> Result<HeapGrid, Error> {
        self.draw_on(empty_grid(size, usize::MAX)?)
    }

    pub(crate) fn draw_on(&self, mut grid: HeapGrid) -> Result<HeapGrid, Error> {
        let size = grid.size();
        let (x, y) = top_left(size);
        let level = size.width().max(size.height()).next_power_of_two().ilog2();
        let mut forest = Forest::new(usize::MAX);
        let root = self.square_at(&mut forest, level, &x.into(), &y.into())?;
        let tree = forest.tree(root)?;
        drop(forest);

        let Ok(()) =
            tree.for_each_leaf((size.width().into(), size.height().into()), &mut |x, y, leaf| {
                let x = x as u32;
                let y = y as u32;
                let columns = leaf.transposed().rows();
                let old = &grid.band(y / 32)[x as usize..];
                let new: [u32; 16] = from_fn(|i| {
                    old.get(i).map_or(0, |old| old | u32::from(columns[i]) << (y % 32))
                });
                grid.set_band(y / 32, x, new);
                Ok::<(), Infallible>(())
            });
        Ok(grid)
    }
}
