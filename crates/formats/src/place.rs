//! Putting a pattern on a fixed grid, where Golly would.

use lifelet_core::{Bounds, Buffer, Grid, GridSize};

use crate::pattern::Cells;
use crate::{Error, Pattern};

/// A grid of a size chosen at run time.
pub type HeapGrid = Grid<Buffer<Vec<u32>>>;

pub(crate) fn empty_grid(size: GridSize) -> HeapGrid {
    Grid::in_buffer(size, vec![0; size.words()]).expect("the buffer is as long as the size asks")
}

/// Where a grid's top left cell lies on the plane.
pub fn top_left(size: GridSize) -> (i64, i64) {
    centred(size.width(), size.height())
}

fn centred(width: u32, height: u32) -> (i64, i64) {
    (-i64::from(width / 2), -i64::from(height / 2))
}

impl Pattern {
    /// The cells on a grid. They go where the file puts them, or else in the middle of the box
    /// that it states. If that would push some off the grid, their true box is centred.
    pub fn place(&self, size: GridSize) -> Result<HeapGrid, Error> {
        match self.cells.bounds() {
            Some(Bounds { width, height, .. })
                if width > size.width() || height > size.height() =>
            {
                Err(Error::DoesNotFit { width, height, grid: size })
            }
            _ => Ok(self.place_clipped(size)),
        }
    }

    /// As [`Self::place`], but a pattern that is too large loses what lies outside.
    pub fn place_clipped(&self, size: GridSize) -> HeapGrid {
        let mut grid = empty_grid(size);
        let Some(bounds) = self.cells.bounds() else { return grid };
        let (dx, dy) = self.offset(bounds, size);
        if let (Cells::Grid(whole), (0, 0)) = (&self.cells, (dx, dy))
            && whole.size() == size
        {
            return whole.clone();
        }
        let (width, height) = (i64::from(size.width()), i64::from(size.height()));
        self.cells.for_each_run(|run| {
            let (x, y) = (i64::from(run.x) + dx, i64::from(run.y) + dy);
            if (0..height).contains(&y) {
                (x.max(0)..width.min(x + i64::from(run.length)))
                    .for_each(|x| grid.set(x as u32, y as u32, true));
            }
        });
        grid
    }

    /// Where on the grid the pattern's (0, 0) goes.
    fn offset(&self, bounds: Bounds, size: GridSize) -> (i64, i64) {
        let (left, top) = top_left(size);
        let on_grid = |(x, y): (i64, i64)| (x - left, y - top);
        let inside = |offset: i64, start: u32, length: u32, limit: u32| {
            (0..=i64::from(limit) - i64::from(length)).contains(&(offset + i64::from(start)))
        };
        let frame = self.frame.filter(|&(width, height)| {
            inside(0, bounds.x, bounds.width, width) && inside(0, bounds.y, bounds.height, height)
        });
        let stated =
            self.position.or(frame.map(|(width, height)| centred(width, height))).map(on_grid);
        stated
            .filter(|&(x, y)| {
                inside(x, bounds.x, bounds.width, size.width())
                    && inside(y, bounds.y, bounds.height, size.height())
            })
            .unwrap_or_else(|| {
                let (x, y) = on_grid(centred(bounds.width, bounds.height));
                (x - i64::from(bounds.x), y - i64::from(bounds.y))
            })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn placed(text: &str) -> String {
        Pattern::read(text.as_bytes()).unwrap().place_clipped(GridSize::of::<6, 2>()).to_string()
    }

    #[test]
    fn a_pattern_goes_where_it_says_if_it_can() {
        assert_eq!(placed("2o!"), "......\n..##..\n");
        assert_eq!(placed("x = 4, y = 2\n2o!"), ".##...\n......\n");
        assert_eq!(placed("#CXRLE Pos=1,-1\nx = 2, y = 1\n2o!"), "....##\n......\n");
        for misplaced in
            ["#CXRLE Pos=2,0\n2o!", "x = 0, y = 0\n2o!", "x = 2000000000, y = 2000000000\n9$9b2o!"]
        {
            assert_eq!(placed(misplaced), "......\n..##..\n", "{misplaced}");
        }
    }

    #[test]
    fn a_pattern_that_is_too_large_is_refused_or_clipped() {
        let (text, grid) = ("4000000000o!", GridSize::of::<6, 2>());
        let error = Pattern::read(text.as_bytes()).unwrap().place(grid).unwrap_err();
        assert_eq!(error, Error::DoesNotFit { width: 4_000_000_000, height: 1, grid });
        assert_eq!(placed(text), "......\n######\n");
    }
}
