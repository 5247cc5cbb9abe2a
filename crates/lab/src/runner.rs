//! Running patterns on the plane, under one rule and one set of limits.

use lifelet_core::{Grid, Rule, Storage};
use lifelet_plane::{BigUint, Engine, Error, Options, Pattern, Universe};
use num_traits::ToPrimitive;

use crate::point::{CellList, Point};

/// Why work was given up.
#[derive(Clone, Copy, Debug)]
pub enum Halt {
    /// The caller's `go_on` returned `false`.
    Stopped,
    /// An engine failed, usually for lack of memory.
    Failed(Error),
}

impl From<Error> for Halt {
    fn from(error: Error) -> Self {
        Self::Failed(error)
    }
}

/// Runs patterns under one rule, within a limit on memory, for as long as the caller allows.
pub struct PatternRunner<'a> {
    pub rule: Rule,
    pub max_memory: usize,
    /// The generation that the main run has reached. It is passed to `go_on`.
    pub generation: u64,
    go_on: &'a mut dyn FnMut(u64) -> bool,
}

impl<'a> PatternRunner<'a> {
    /// Up to four lists of a pattern's cells are in use at once.
    const BYTES_A_CELL: usize = 4 * size_of::<Point>();

    pub fn new(rule: Rule, max_memory: usize, go_on: &'a mut dyn FnMut(u64) -> bool) -> Self {
        Self { rule, max_memory, generation: 0, go_on }
    }

    /// Asks the caller whether to go on, and fails with [`Halt::Stopped`] if not.
    pub fn check(&mut self) -> Result<(), Halt> {
        if (self.go_on)(self.generation) { Ok(()) } else { Err(Halt::Stopped) }
    }

    pub fn universe(&self, pattern: &Pattern, engine: Engine) -> Result<Universe, Error> {
        let mut options = Options::default();
        options.engine = engine;
        // Two universes may be running at once. The last third is for lists of cells.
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

    /// What `pattern` becomes after `generations`.
    pub fn after(&mut self, pattern: &Pattern, generations: u64) -> Result<Pattern, Halt> {
        let mut universe = self.universe(pattern, Engine::Auto)?;
        self.advance(&mut universe, generations)?;
        Ok(universe.pattern()?)
    }

    /// Fails if `bytes` is more than the third of the memory that lists of cells may use.
    pub fn check_room(&self, bytes: usize) -> Result<(), Error> {
        if bytes <= self.max_memory / 3 { Ok(()) } else { Err(Error::OutOfMemory) }
    }

    /// An empty list with room for so many cells.
    pub fn room_for(&self, cells: u64) -> Result<CellList, Error> {
        let count = usize::try_from(cells).unwrap_or(usize::MAX);
        self.check_room(count.saturating_mul(Self::BYTES_A_CELL))?;
        Ok(CellList::with_capacity(count))
    }

    /// The live cells, in reading order.
    pub fn cells(&self, universe: &Universe) -> Result<CellList, Error> {
        let mut cells = self.room_for(population(universe)?)?;
        universe.for_each_cell(|x, y| cells.push(Point::new(x, y)))?;
        cells.sort_unstable();
        Ok(cells)
    }
}

/// The top left cell of the pattern's bounding box.
pub fn corner(pattern: &Pattern) -> Result<Point, Error> {
    let bounds = pattern.bounding_box().unwrap_or_default();
    let (x, y) = bounds.x.to_i64().zip(bounds.y.to_i64()).ok_or(Error::TooLarge)?;
    Ok(Point::new(x, y))
}

pub fn pattern_of(cells: &[Point]) -> Result<Pattern, Error> {
    Pattern::from_cells(cells.iter().map(|cell| (cell.x, cell.y)))
}

pub fn population(universe: &Universe) -> Result<u64, Error> {
    universe.population()?.to_u64().ok_or(Error::OutOfMemory)
}

/// The number of cells in which two grids of one size differ.
pub fn differing<S: Storage>(a: &Grid<S>, b: &Grid<S>) -> u64 {
    let words =
        (0..a.size().height().div_ceil(32)).flat_map(|band| a.band(band).iter().zip(b.band(band)));
    words.map(|(a, b)| u64::from((a ^ b).count_ones())).sum()
}
