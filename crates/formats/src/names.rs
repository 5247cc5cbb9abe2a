//! Patterns that are named and not stored: catalogue entries, apgcodes and soups.

use lifelet_core::{Grid, Storage, catalogue};
use lifelet_plane::{Pattern, empty_grid, top_left};
use sha2::{Digest, Sha256};

use crate::format::apgcode;
use crate::{Cause, Document, Notes, ReadError};

impl Document {
    /// The catalogue entry, apgcode or soup that `name` means, if it is such a name. It fails rather
    /// than take more than about `max_memory` bytes.
    ///
    /// `soup:NUMBER@WxH` is the core's soup. `soup:TEXT` is Catagolue's 16x16 soup: the 32 bytes of
    /// TEXT's SHA-256, two to a row, with the high bit on the left.
    pub fn named(name: &str, max_memory: usize) -> Option<Result<Self, ReadError>> {
        if let Some(seed) = name.strip_prefix("soup:") {
            return Some(soup(name, seed, max_memory));
        } else if apgcode::is_one(name) {
            return Some(Self::read(name.as_bytes(), max_memory));
        }
        let entry = catalogue::find(name)?;
        Some(of_grid(&entry.cells(), entry.name(), entry.discoverer()))
    }
}

fn of_grid(
    grid: &Grid<impl Storage>,
    name: &str,
    author: Option<&str>,
) -> Result<Document, ReadError> {
    let (x, y) = top_left(grid.size());
    Ok(Document {
        notes: Notes {
            name: Some(name.into()),
            author: author.map(Into::into),
            comments: Vec::new(),
        },
        frame: Some((grid.size().width(), grid.size().height())),
        ..Document::new(Pattern::from_grid(grid)?.shifted(-x, -y))
    })
}

fn soup(name: &str, seed: &str, max_memory: usize) -> Result<Document, ReadError> {
    let Some((number, size)) = seed.rsplit_once('@') else {
        let (digest, mut grid) = (Sha256::digest(seed), <Grid![16, 16]>::new());
        (0..256).for_each(|bit| {
            grid.set(bit % 16, bit / 16, digest[bit as usize / 8] << (bit % 8) & 0x80 != 0)
        });
        return of_grid(&grid, name, None);
    };
    let number = number.parse().map_err(|_| {
        Cause::Syntax("a soup's name is soup:NUMBER@WIDTHxHEIGHT or soup:TEXT, and NUMBER is a whole number below 2^64")
    })?;
    let mut grid = empty_grid(size.parse()?, max_memory)?;
    grid.fill_with_soup(number);
    of_grid(&grid, name, None)
}
