//! A pattern in time, on the plane or on a fixed grid.

mod choice;
mod plane;
mod progress;
#[cfg(test)]
mod tests;

use std::num::NonZeroUsize;

use lifelet_core::{Edges, GridSize, Rule, Space};
use num_bigint::BigUint;

use self::plane::{Plane, State};
pub(crate) use self::progress::Progress;
pub use self::progress::Status;
use crate::fixed::Fixed;
use crate::{Error, MAX_GENERATIONS_LOG2, Pattern};

/// How the unbounded plane is run. All give the same cells.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Engine {
    /// Whichever of the others is doing better, judged as the run goes.
    #[default]
    Auto,
    /// Steps the parts that change, a few generations at a time. It suits chaos.
    Tiles,
    /// Remembers the future of each distinct square. It suits regular patterns and long runs.
    HashLife,
}

/// What a [`Universe`] may use.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Options {
    /// The engine for the unbounded plane.
    pub engine: Engine,
    /// The most bytes to hold, counting the pattern that is taken out at the end. The default is 1 GiB.
    pub max_memory: usize,
    /// The most threads for a large fixed grid. The default is one.
    pub threads: NonZeroUsize,
}

impl Default for Options {
    fn default() -> Self {
        Self { engine: Engine::Auto, max_memory: 1 << 30, threads: NonZeroUsize::MIN }
    }
}

/// Cells that evolve. After an error or a stop it is whole, at the [generation](Self::generation)
/// that it reached.
///
/// ```
/// use lifelet_core::{Rule, catalogue};
/// use lifelet_plane::{Options, Pattern, Universe};
///
/// let glider = Pattern::from_grid(&catalogue::GLIDER.cells())?;
/// let mut universe = Universe::on_plane(glider.clone(), Rule::LIFE, Options::default())?;
/// universe.advance(4_000_000_u32)?;
/// assert_eq!(universe.pattern()?, glider.shifted(1_000_000, 1_000_000));
/// # Ok::<(), lifelet_plane::Error>(())
/// ```
pub struct Universe {
    space: Engines,
    generation: BigUint,
}

enum Engines {
    Plane(Plane),
    Fixed(Fixed),
}

impl Universe {
    /// `pattern` on the grid of `space`, or if that has none, on the unbounded plane.
    ///
    /// # Errors
    ///
    /// As for [`Self::on_plane`] and [`Self::on_grid`].
    pub fn new(pattern: &Pattern, space: Space, options: Options) -> Result<Self, Error> {
        match space.grid {
            Some((size, edges)) => Self::on_grid(pattern, space.rule, size, edges, options),
            None => Self::on_plane(pattern.clone(), space.rule, options),
        }
    }

    /// `pattern` on the unbounded plane, under any rule without B0.
    pub fn on_plane(pattern: Pattern, rule: Rule, options: Options) -> Result<Self, Error> {
        if rule.is_born(0) {
            return Err(Error::BirthOnZero(rule));
        }
        Ok(Self {
            space: Engines::Plane(Plane::new(pattern, rule, options)),
            generation: BigUint::ZERO,
        })
    }

    /// The part of `pattern` that lies on a grid, which is where [`top_left`](crate::top_left) puts it.
    pub fn on_grid(
        pattern: &Pattern,
        rule: Rule,
        size: GridSize,
        edges: Edges,
        options: Options,
    ) -> Result<Self, Error> {
        Self::on_grid_alternating(pattern, [rule; 2], size, edges, options)
    }

    /// As [`Self::on_grid`], under two rules that take turns, starting with the first. This is how Golly
    /// runs a rule that has B0 and not S8.
    ///
    /// # Errors
    ///
    /// [`Error::OutOfMemory`] if the grid cannot be run within [`Options::max_memory`].
    pub fn on_grid_alternating(
        pattern: &Pattern,
        rules: [Rule; 2],
        size: GridSize,
        edges: Edges,
        options: Options,
    ) -> Result<Self, Error> {
        let space = Engines::Fixed(Fixed::new(pattern, rules, size, edges, options)?);
        Ok(Self { space, generation: BigUint::ZERO })
    }

    /// How many generations have passed.
    pub fn generation(&self) -> &BigUint {
        &self.generation
    }

    /// The cells as they are now.
    pub fn pattern(&self) -> Result<Pattern, Error> {
        match &self.space {
            Engines::Plane(plane) => plane.pattern(),
            Engines::Fixed(fixed) => fixed.pattern(),
        }
    }

    /// The number of live cells now. With [`Engine::Tiles`], this is far quicker than asking the pattern.
    pub fn population(&self) -> Result<BigUint, Error> {
        match &self.space {
            Engines::Plane(Plane { state: State::Tiles(tiles), .. }) => {
                Ok(tiles.population().into())
            }
            _ => Ok(self.pattern()?.population()),
        }
    }

    /// Visits each live cell's x and y, in no stated order. With [`Engine::Tiles`], this is far quicker
    /// than asking the pattern. It is [`Error::TooLarge`] if they do not fit.
    pub fn for_each_cell(&self, visit: impl FnMut(i64, i64)) -> Result<(), Error> {
        match &self.space {
            Engines::Plane(Plane { state: State::Tiles(tiles), .. }) => tiles.for_each_cell(visit),
            _ => self.pattern()?.for_each_cell(visit),
        }
    }

    /// Moves on by any number of generations.
    pub fn advance(&mut self, generations: impl Into<BigUint>) -> Result<(), Error> {
        self.advance_while(generations, |_| true)
    }

    /// As [`Self::advance`], but `go_on` is asked many times a second. `false` ends the run there.
    pub fn advance_while(
        &mut self,
        generations: impl Into<BigUint>,
        mut go_on: impl FnMut(&Status) -> bool,
    ) -> Result<(), Error> {
        let generations = generations.into();
        let is_far = self.generation.bits().max(generations.bits()) >= MAX_GENERATIONS_LOG2.into();
        if is_far && &self.generation + &generations > BigUint::from(1_u8) << MAX_GENERATIONS_LOG2 {
            return Err(Error::TooLong);
        }
        let mut progress = Progress::new(generations, &mut go_on);
        let outcome = match &mut self.space {
            Engines::Plane(plane) => plane.advance(&mut progress),
            Engines::Fixed(fixed) => fixed.advance(&mut progress).map_err(Error::from),
        };
        self.generation += progress.done();
        outcome
    }
}
