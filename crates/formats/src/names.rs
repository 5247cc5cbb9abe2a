//! Patterns that are named and not stored: catalogue entries and soups.

use lifelet_core::{GridSize, catalogue};
use sha2::{Digest, Sha256};

use crate::pattern::Cells;
use crate::place::empty_grid;
use crate::{Error, HeapGrid, Notes, Pattern};

impl Pattern {
    /// The catalogue entry or soup that `name` means, if it is such a name.
    ///
    /// `soup:NUMBER@WxH` is the core's soup. `soup:TEXT` is Catagolue's 16x16 soup: the 32 bytes of
    /// TEXT's SHA-256, two to a row, with the high bit on the left.
    pub fn named(name: &str) -> Option<Result<Self, Error>> {
        if let Some(seed) = name.strip_prefix("soup:") {
            return Some(soup(seed).map(|grid| Self::of_grid(grid, name, None)));
        }
        let entry = catalogue::find(name)?;
        let mut grid = empty_grid(entry.cells().size());
        grid.paste_centred(&entry.cells());
        Some(Ok(Self::of_grid(grid, entry.name(), entry.discoverer())))
    }

    fn of_grid(grid: HeapGrid, name: &str, author: Option<&str>) -> Self {
        let notes =
            Notes { name: Some(name.into()), author: author.map(Into::into), comments: Vec::new() };
        Self {
            notes,
            frame: Some((grid.size().width(), grid.size().height())),
            cells: Cells::Grid(grid),
            ..Self::default()
        }
    }
}

fn soup(seed: &str) -> Result<HeapGrid, Error> {
    let Some((number, size)) = seed.rsplit_once('@') else {
        let (digest, mut grid) = (Sha256::digest(seed), empty_grid(GridSize::of::<16, 16>()));
        (0..256).for_each(|bit| {
            grid.set(bit % 16, bit / 16, digest[bit as usize / 8] << (bit % 8) & 0x80 != 0)
        });
        return Ok(grid);
    };
    let number = number.parse().map_err(|_| Error::Soup("NUMBER is a whole number below 2^64"))?;
    let mut grid = empty_grid(size.parse()?);
    grid.fill_with_soup(number);
    Ok(grid)
}
