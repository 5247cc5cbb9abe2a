//! Running a fixed grid for any number of generations.

mod block;
mod quilt;
#[cfg(test)]
mod tests;

use fearless_simd::Level;
use lifelet_core::{Edges, GridSize, Rule, World};
use num_bigint::BigUint;
use num_traits::ToPrimitive;

use self::block::FRAME;
use self::quilt::Quilt;
use crate::pattern::empty_grid;
use crate::tree::Full;
use crate::universe::Progress;
use crate::{Error, HeapGrid, Options, Pattern};

pub struct Fixed {
    grid: HeapGrid,
    rule: Rule,
    edges: Edges,
    threads: usize,
}

/// A way to step a grid.
trait Stepper {
    /// How many generations it does at a time, and how many go by between two looks for a cycle.
    fn strides(&self) -> (u64, u64);
    fn advance(&mut self, generations: u64);
    fn store(&mut self, grid: &mut HeapGrid);
}

impl Fixed {
    pub fn new(
        pattern: &Pattern,
        rule: Rule,
        size: GridSize,
        edges: Edges,
        options: Options,
    ) -> Result<Self, Error> {
        let grid = pattern.draw_on(empty_grid(size, options.max_memory)?)?;
        Ok(Self { grid, rule, edges, threads: options.threads.get() })
    }

    pub fn pattern(&self) -> Result<Pattern, Error> {
        Pattern::from_grid(&self.grid)
    }

    pub fn advance(&mut self, progress: &mut Progress<'_>) -> Result<(), Full> {
        let generations = progress.left().to_u64().unwrap_or(u64::MAX);
        if Quilt::suits(self.grid.size(), self.edges, generations) {
            self.run(
                Quilt::new(Level::new(), &self.grid, self.rule, self.edges, self.threads)?,
                progress,
            )
        } else if generations > 0 {
            let world = World::with_spare(self.copy()?, self.copy()?, self.rule, self.edges);
            self.run(world.map_err(|_| Full)?, progress)
        } else {
            Ok(())
        }
    }

    fn copy(&self) -> Result<HeapGrid, Full> {
        let mut copy = empty_grid(self.grid.size(), usize::MAX).map_err(|_| Full)?;
        copy.copy_from(&self.grid).map_err(|_| Full)?;
        Ok(copy)
    }

    /// Once the cells repeat, whole cycles are skipped. This is Brent's method, looking only now and
    /// then: any multiple of the period will do.
    fn run(&mut self, mut stepper: impl Stepper, progress: &mut Progress<'_>) -> Result<(), Full> {
        let (stride, between_looks) = stepper.strides();
        let mut anchor = None;
        let (mut lap, mut patience) = (0, between_looks);
        let mut outcome = Ok(());
        while *progress.left() != BigUint::ZERO && outcome.is_ok() {
            let generations = progress.left().to_u64().map_or(stride, |left| left.min(stride));
            stepper.advance(generations);
            progress.add(&generations.into());
            lap += generations;
            if !progress.go_on() {
                break;
            } else if lap % between_looks == 0 && *progress.left() > between_looks.into() {
                stepper.store(&mut self.grid);
                if anchor.as_ref() == Some(&self.grid) {
                    progress.add(&(progress.left() / lap * lap));
                    lap = 0;
                } else if lap >= patience {
                    anchor = None;
                    outcome = self.copy().map(|copy| anchor = Some(copy));
                    (lap, patience) = (0, patience * 2);
                }
            }
        }
        stepper.store(&mut self.grid);
        outcome
    }
}

impl Stepper for Quilt {
    fn strides(&self) -> (u64, u64) {
        (FRAME as u64, 90 * FRAME as u64)
    }

    fn advance(&mut self, generations: u64) {
        Quilt::advance(self, generations as usize);
    }

    fn store(&mut self, grid: &mut HeapGrid) {
        Quilt::store(self, grid);
    }
}

impl Stepper for World<lifelet_core::Buffer<Vec<u32>>> {
    fn strides(&self) -> (u64, u64) {
        (if self.grid().size().words() > 1 << 16 { 1 } else { 120 }, 120)
    }

    fn advance(&mut self, generations: u64) {
        World::advance(self, generations);
    }

    fn store(&mut self, grid: &mut HeapGrid) {
        grid.copy_from(self.grid()).expect("a grid has room for one of its own size");
    }
}
