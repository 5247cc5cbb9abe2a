//! Cells as they travel and are stored.

use lifelet_core::{Edges, Grid, GridSize, Rule, Storage, StorageMut};
use serde::{Deserialize, Serialize};

use crate::{rule_of, value_of_rule};

/// What 128x64 cells take.
pub const MOST_CELL_BYTES: usize = 1024;

/// The longest name, in UTF-8.
pub const MOST_NAME_BYTES: usize = 40;

/// A grid of at most 128x64, laid out as the panel's RAM is: a byte is eight rows of one column, with the
/// top one in bit 0, and the bytes of those rows come before the next eight's.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Cells<'a> {
    width: u8,
    height: u8,
    pages: &'a [u8],
}

fn is_small(size: &GridSize) -> bool {
    size.width() <= 128 && size.height() <= 64
}

impl<'a> Cells<'a> {
    /// A copy of `grid` in `buffer`, if it is small enough.
    pub fn pack(grid: &Grid<impl Storage>, buffer: &'a mut [u8; MOST_CELL_BYTES]) -> Option<Self> {
        let size = Some(grid.size()).filter(is_small)?;
        let bytes = (0..size.height().div_ceil(8)).flat_map(|page| grid.page(page));
        let length = buffer.iter_mut().zip(bytes).map(|(place, byte)| *place = byte).count();
        Some(Self {
            width: size.width() as u8,
            height: size.height() as u8,
            pages: &buffer[..length],
        })
    }

    /// The grid's size, unless that is impossible or the bytes do not agree with it.
    pub fn size(&self) -> Option<GridSize> {
        let size = GridSize::new(self.width.into(), self.height.into()).ok().filter(is_small)?;
        (self.pages.len() as u32 == size.width() * size.height().div_ceil(8)).then_some(size)
    }

    /// Makes `grid` this size, with these cells. It fails if they have no size, or it has no room.
    pub fn unpack(&self, grid: &mut Grid<impl StorageMut>) -> Option<()> {
        grid.reset(self.size()?).ok()?;
        let width = usize::from(self.width);
        for (band, pages) in (0..).zip(self.pages.chunks(4 * width)) {
            let byte = |index: usize| pages.get(index).copied().unwrap_or(0);
            let word = |x| u32::from_le_bytes(core::array::from_fn(|page| byte(page * width + x)));
            grid.set_band(band, 0, (0..width).map(word));
        }
        Some(())
    }
}

/// Cells on their grid, with all that it takes to run them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Pattern<'a> {
    name: &'a str,
    rule: u32,
    /// An index into [`Edges::ALL`].
    edges: u8,
    cells: Cells<'a>,
}

impl<'a> Pattern<'a> {
    /// A long name is cut to [`MOST_NAME_BYTES`].
    pub fn new(name: &'a str, rule: Rule, edges: Edges, cells: Cells<'a>) -> Self {
        let edges = Edges::ALL
            .iter()
            .position(|&known| known == edges)
            .map_or(u8::MAX, |index| index as u8);
        Self {
            name: &name[..name.floor_char_boundary(MOST_NAME_BYTES)],
            rule: value_of_rule(rule),
            edges,
            cells,
        }
    }

    /// Its name, rule, edges and cells, if all of them make sense.
    pub fn parts(&self) -> Option<(&'a str, Rule, Edges, Cells<'a>)> {
        self.cells.size().filter(|_| self.name.len() <= MOST_NAME_BYTES)?;
        Some((
            self.name,
            rule_of(self.rule)?,
            *Edges::ALL.get(usize::from(self.edges))?,
            self.cells,
        ))
    }
}
