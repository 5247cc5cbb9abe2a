//! A pattern in time, on the plane or on a fixed grid.

mod choice;
mod plane;

#[cfg(test)]
mod tests;

use lifelet_core::{Edges, GridSize, Rule, Space};
use num_bigint::BigUint;

use self::plane::{ActiveEngine, PlaneEngine};
use crate::fixed::GridEngine;
use crate::progress::{RunProgress, Status};
use crate::{Error, MAX_GENERATIONS_LOG2, Options, Pattern};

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
    engine: AnyEngine,
    generation: BigUint,
}

enum AnyEngine {
    Plane(PlaneEngine),
    Grid(GridEngine),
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
            engine: AnyEngine::Plane(PlaneEngine::new(pattern, rule, options)),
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
        let engine = AnyEngine::Grid(GridEngine::new(pattern, rules, size, edges, options)?);
        Ok(Self { engine, generation: BigUint::ZERO })
    }

    /// How many generations have passed.
    pub fn generation(&self) -> &BigUint {
        &self.generation
    }

    /// The cells as they are now.
    pub fn pattern(&self) -> Result<Pattern, Error> {
        match &self.engine {
            AnyEngine::Plane(plane) => plane.pattern(),
            AnyEngine::Grid(grid) => grid.pattern(),
        }
    }

    /// The number of live cells now. With [`Engine::Tiles`](crate::Engine::Tiles), this is far quicker than asking the pattern.
    pub fn population(&self) -> Result<BigUint, Error> {
        match &self.engine {
            AnyEngine::Plane(PlaneEngine { active: ActiveEngine::Tiles(tiles), .. }) => {
                Ok(tiles.population().into())
            }
            _ => Ok(self.pattern()?.population()),
        }
    }

    /// Visits each live cell's x and y, in no stated order. With [`Engine::Tiles`](crate::Engine::Tiles), this is far quicker
    /// than asking the pattern. It is [`Error::TooLarge`] if they do not fit.
    pub fn for_each_cell(&self, visit: impl FnMut(i64, i64)) -> Result<(), Error> {
        match &self.engine {
            AnyEngine::Plane(PlaneEngine { active: ActiveEngine::Tiles(tiles), .. }) => {
                tiles.for_each_cell(visit)
            }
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
        let mut progress = RunProgress::new(generations, &mut go_on);
        let outcome = match &mut self.engine {
            AnyEngine::Plane(plane) => choice::advance(plane, &mut progress),
            AnyEngine::Grid(grid) => grid.advance(&mut progress).map_err(Error::from),
        };
        self.generation += progress.done();
        outcome
    }
}
