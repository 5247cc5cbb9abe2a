//! Putting one grid's cells into another, turned and flipped.

use super::{Grid, GridView, GridViewMut, Storage, StorageMut};

/// One of the eight ways to turn and flip a rectangle. The transposition comes first.
///
/// This turns a shape a quarter turn clockwise:
///
/// ```
/// use lifelet_core::{Grid, Orientation, catalogue};
///
/// let mut grid = <Grid![3, 3]>::new();
/// let clockwise = Orientation { transpose: true, flip_x: true, flip_y: false };
/// grid.paste(&catalogue::GLIDER.cells(), 0, 0, clockwise);
/// assert_eq!(grid.to_string(), "#..\n#.#\n##.\n");
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Orientation {
    /// Rows become columns.
    pub transpose: bool,
    /// Left and right change places.
    pub flip_x: bool,
    /// Top and bottom change places.
    pub flip_y: bool,
}

impl Orientation {
    /// All eight, starting with the one that changes nothing.
    pub fn all() -> impl Iterator<Item = Self> {
        (0..8).map(|i| Self { transpose: i & 4 != 0, flip_x: i & 1 != 0, flip_y: i & 2 != 0 })
    }

    /// The width and height of a rectangle once it is oriented.
    pub const fn size(self, width: u32, height: u32) -> (u32, u32) {
        if self.transpose { (height, width) } else { (width, height) }
    }

    /// Where cell `(x, y)` of `grid` goes.
    pub(crate) fn apply(self, grid: GridView<'_>, (x, y): (u32, u32)) -> (u32, u32) {
        let (width, height) = self.size(grid.size().width(), grid.size().height());
        let (x, y) = self.size(x, y);
        (if self.flip_x { width - 1 - x } else { x }, if self.flip_y { height - 1 - y } else { y })
    }
}

impl<S: StorageMut> Grid<S> {
    /// Adds the live cells of `pattern`, oriented, with its top left corner at `(x, y)`.
    /// Those that fall outside are dropped.
    pub fn paste(
        &mut self,
        pattern: &Grid<impl Storage>,
        x: i32,
        y: i32,
        orientation: Orientation,
    ) {
        paste(self.view_mut(), pattern.view(), x, y, orientation);
    }

    /// Adds the live cells of `pattern` in the middle, where Golly would put them.
    pub fn paste_centred(&mut self, pattern: &Grid<impl Storage>) {
        let centre = |outer: u32, inner: u32| (outer / 2) as i32 - (inner / 2) as i32;
        let x = centre(self.size().width(), pattern.size().width());
        let y = centre(self.size().height(), pattern.size().height());
        self.paste(pattern, x, y, Orientation::default());
    }
}

fn paste(
    mut grid: GridViewMut<'_>,
    pattern: GridView<'_>,
    x: i32,
    y: i32,
    orientation: Orientation,
) {
    for cell in pattern.live_cells() {
        let (across, down) = orientation.apply(pattern, cell);
        if let (Some(x), Some(y)) = (across.checked_add_signed(x), down.checked_add_signed(y)) {
            grid.set(x, y, true);
        }
    }
}
