//! Running patterns on the plane, under one rule and one set of limits.

use lifelet_core::{Grid, Rule, Storage};
use lifelet_plane::{BigUint, Engine, Error, Options, Pattern, Universe};
use num_traits::ToPrimitive;

/// Live cells as (y, x), in reading order.
pub type Cells = Vec<(i64, i64)>;

/// Why work was given up.
#[derive(Clone, Copy, Debug)]
pub enum Halt {
    Stopped,
    Failed(Error),
}

impl From<Error> for Halt {
    fn from(error: Error) -> Self {
        Self::Failed(error)
    }
}

pub struct Lab<'a> {
    pub rule: Rule,
    pub max_memory: usize,
    /// The generation that the main run has reached, which `go_on` is told.
    pub generation: u64,
    pub go_on: &'a mut dyn FnMut(u64) -> bool,
}

impl Lab<'_> {
    /// Up to four lists of a pattern's cells are in use at once.
    const BYTES_A_CELL: usize = 4 * size_of::<(i64, i64)>();

    pub fn check(&mut self) -> Result<(), Halt> {
        if (self.go_on)(self.generation) { Ok(()) } else { Err(Halt::Stopped) }
    }

    pub fn universe(&self, pattern: &Pattern, engine: Engine) -> Result<Universe, Error> {
        let mut options = Options::default();
        // Two may be running, beside the tables.
        options.engine = engine;
        options.max_memory = self.max_memory / 3;
        Universe::on_plane(pattern.clone(), self.rule, options)
    }

    pub fn advance(
        &mut self,
        universe: &mut Universe,
        generations: impl Into<BigUint>,
    ) -> Result<(), Halt> {
        let mut outcome = Ok(());
        universe.advance_while(generations, |_| {
            outcome = self.check();
            outcome.is_ok()
        })?;
        outcome
    }

    pub fn after(&mut self, pattern: &Pattern, generations: u64) -> Result<Pattern, Halt> {
        let mut universe = self.universe(pattern, Engine::Auto)?;
        self.advance(&mut universe, generations)?;
        Ok(universe.pattern()?)
    }

    /// Fails if tables of so many bytes would pass their share of the memory.
    pub fn check_room(&self, bytes: usize) -> Result<(), Error> {
        if bytes <= self.max_memory / 3 { Ok(()) } else { Err(Error::OutOfMemory) }
    }

    /// An empty list with room for so many cells.
    pub fn room_for(&self, cells: u64) -> Result<Cells, Error> {
        let count = usize::try_from(cells).unwrap_or(usize::MAX);
        self.check_room(count.saturating_mul(Self::BYTES_A_CELL))?;
        Ok(Cells::with_capacity(count))
    }

    pub fn cells(&self, universe: &Universe) -> Result<Cells, Error> {
        let mut cells = self.room_for(population(universe)?)?;
        universe.for_each_cell(|x, y| cells.push((y, x)))?;
        cells.sort_unstable();
        Ok(cells)
    }
}

/// The bounding box's top left, as (y, x).
pub fn corner(pattern: &Pattern) -> Result<(i64, i64), Error> {
    let bounds = pattern.bounding_box().unwrap_or_default();
    bounds.y.to_i64().zip(bounds.x.to_i64()).ok_or(Error::TooLarge)
}

pub fn pattern_of(cells: &[(i64, i64)]) -> Result<Pattern, Error> {
    Pattern::from_cells(cells.iter().map(|&(y, x)| (x, y)))
}

pub fn population(universe: &Universe) -> Result<u64, Error> {
    universe.population()?.to_u64().ok_or(Error::OutOfMemory)
}

/// The cells in which two grids of one size differ.
pub fn differing<S: Storage>(a: &Grid<S>, b: &Grid<S>) -> u64 {
    let words =
        (0..a.size().height().div_ceil(32)).flat_map(|band| a.band(band).iter().zip(b.band(band)));
    words.map(|(a, b)| u64::from((a ^ b).count_ones())).sum()
}
