//! Rectangles of cells, of any size.

use lifelet_core::{GridSize, Space};
use lifelet_plane::{BigInt, BoundingBox, Pattern, top_left};

/// A cell's x and y.
pub type Cell = [BigInt; 2];

/// A rectangle of at least one cell. The default is the cell at the origin.
///
/// ```
/// use lifelet_picture::Area;
///
/// let area = Area::spanning(&[4.into(), 0.into()], &[0.into(), 2.into()]);
/// assert_eq!(area.sides(), [5.into(), 3.into()]);
/// assert!(area.contains(&area.middle()));
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Area {
    pub(crate) first: Cell,
    pub(crate) last: Cell,
}

/// Works something out for x, which is axis 0, and then for y.
pub(crate) fn per_axis<T>(of_axis: impl FnMut(usize) -> T) -> [T; 2] {
    std::array::from_fn(of_axis)
}

impl Area {
    /// The rectangle that has these cells as opposite corners.
    pub fn spanning(a: &Cell, b: &Cell) -> Self {
        Self {
            first: per_axis(|i| (&a[i]).min(&b[i]).clone()),
            last: per_axis(|i| (&a[i]).max(&b[i]).clone()),
        }
    }

    /// The pattern's bounding box, if it has any cell.
    pub fn of(pattern: &Pattern) -> Option<Self> {
        let BoundingBox { x, y, width, height } = pattern.bounding_box()?;
        Some(Self {
            last: [&x + BigInt::from(width) - 1, &y + BigInt::from(height) - 1],
            first: [x, y],
        })
    }

    /// Where a fixed grid of this size lies on the plane.
    pub fn of_grid(size: GridSize) -> Self {
        let (x, y) = top_left(size);
        let last = [x + i64::from(size.width()) - 1, y + i64::from(size.height()) - 1];
        Self { first: [x.into(), y.into()], last: last.map(Into::into) }
    }

    /// Where the space's fixed grid lies, if it has one.
    pub fn of_space(space: Space) -> Option<Self> {
        space.grid.map(|(size, _)| Self::of_grid(size))
    }

    /// Its width and height.
    pub fn sides(&self) -> [BigInt; 2] {
        per_axis(|i| &self.last[i] - &self.first[i] + 1)
    }

    /// Its middle cell. On a side of even length, that is the earlier of the two.
    pub fn middle(&self) -> Cell {
        per_axis(|i| &self.first[i] + ((&self.last[i] - &self.first[i]) >> 1))
    }

    /// The same rectangle, as [`Pattern::filled`] takes it.
    pub fn bounds(&self) -> BoundingBox {
        let [x, y] = self.first.clone();
        let [width, height] = self.sides().map(|side| side.into_parts().1);
        BoundingBox { x, y, width, height }
    }

    /// Whether the cell lies in it.
    pub fn contains(&self, cell: &Cell) -> bool {
        (0..2).all(|i| self.first[i] <= cell[i] && cell[i] <= self.last[i])
    }

    /// Whether all of `other` lies in it.
    pub fn encloses(&self, other: &Self) -> bool {
        self.contains(&other.first) && self.contains(&other.last)
    }

    /// The least rectangle that encloses both.
    #[must_use]
    pub fn hull(&self, other: &Self) -> Self {
        Self {
            first: Self::spanning(&self.first, &other.first).first,
            last: Self::spanning(&self.last, &other.last).last,
        }
    }

    /// The cells that lie in both, if any do.
    pub fn intersection(&self, other: &Self) -> Option<Self> {
        let first = Self::spanning(&self.first, &other.first).last;
        let last = Self::spanning(&self.last, &other.last).first;
        (0..2).all(|i| first[i] <= last[i]).then_some(Self { first, last })
    }

    /// Moved right and down.
    #[must_use]
    pub fn shifted(&self, by: &Cell) -> Self {
        Self {
            first: per_axis(|i| &self.first[i] + &by[i]),
            last: per_axis(|i| &self.last[i] + &by[i]),
        }
    }

    /// With a little room all round: two cells, and a thirty-second of its longer side.
    #[must_use]
    pub fn with_margin(&self) -> Self {
        let [width, height] = self.sides();
        let by: BigInt = (width.max(height) >> 5) + 2;
        Self { first: per_axis(|i| &self.first[i] - &by), last: per_axis(|i| &self.last[i] + &by) }
    }
}
