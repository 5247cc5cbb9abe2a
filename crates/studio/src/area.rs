//! Rectangles of cells, of any size.

use lifelet_core::GridSize;
use lifelet_plane::{BigInt, BoundingBox, Pattern, top_left};

/// A cell's x and y.
pub type Cell = [BigInt; 2];

/// From its top left cell to its bottom right one.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Area {
    pub first: Cell,
    pub last: Cell,
}

/// For x and then y.
pub fn both<T>(of_axis: impl FnMut(usize) -> T) -> [T; 2] {
    std::array::from_fn(of_axis)
}

impl Area {
    /// With these as opposite corners.
    pub fn spanning(a: &Cell, b: &Cell) -> Self {
        Self {
            first: both(|i| (&a[i]).min(&b[i]).clone()),
            last: both(|i| (&a[i]).max(&b[i]).clone()),
        }
    }

    pub fn of(pattern: &Pattern) -> Option<Self> {
        let BoundingBox { x, y, width, height } = pattern.bounding_box()?;
        Some(Self {
            last: [&x + BigInt::from(width) - 1, &y + BigInt::from(height) - 1],
            first: [x, y],
        })
    }

    pub fn of_grid(size: GridSize) -> Self {
        let (x, y) = top_left(size);
        let last = [x + i64::from(size.width()) - 1, y + i64::from(size.height()) - 1];
        Self { first: [x.into(), y.into()], last: last.map(Into::into) }
    }

    pub fn sides(&self) -> [BigInt; 2] {
        both(|i| &self.last[i] - &self.first[i] + 1)
    }

    pub fn middle(&self) -> Cell {
        both(|i| &self.first[i] + ((&self.last[i] - &self.first[i]) >> 1))
    }

    pub fn bounds(&self) -> BoundingBox {
        let ([x, y], [width, height]) =
            (self.first.clone(), self.sides().map(|side| side.into_parts().1));
        BoundingBox { x, y, width, height }
    }

    pub fn has(&self, cell: &Cell) -> bool {
        (0..2).all(|i| self.first[i] <= cell[i] && cell[i] <= self.last[i])
    }

    pub fn holds(&self, other: &Self) -> bool {
        self.has(&other.first) && self.has(&other.last)
    }

    /// The least that holds both.
    pub fn with(&self, other: &Self) -> Self {
        Self {
            first: Self::spanning(&self.first, &other.first).first,
            last: Self::spanning(&self.last, &other.last).last,
        }
    }

    pub fn within(&self, other: &Self) -> Option<Self> {
        let first = Self::spanning(&self.first, &other.first).last;
        let last = Self::spanning(&self.last, &other.last).first;
        (0..2).all(|i| first[i] <= last[i]).then_some(Self { first, last })
    }

    pub fn shifted(&self, by: &Cell) -> Self {
        Self { first: both(|i| &self.first[i] + &by[i]), last: both(|i| &self.last[i] + &by[i]) }
    }

    /// With a little room all round.
    pub fn with_margin(&self) -> Self {
        let [width, height] = self.sides();
        let by: BigInt = (width.max(height) >> 5) + 2;
        Self { first: both(|i| &self.first[i] - &by), last: both(|i| &self.last[i] + &by) }
    }
}
