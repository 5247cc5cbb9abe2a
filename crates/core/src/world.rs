//! A grid in time: this generation, the one before, and the laws that lead from one to the next.

use crate::grid::cells_of;
use crate::step::step;
use crate::{Edges, Grid, GridError, GridSize, GridViewMut, Rule, Storage, StorageMut};

/// A grid that evolves. It takes two grids of memory, and so always knows the generation before.
///
/// ```
/// use lifelet_core::{Edges, Grid, Rule, World, catalogue};
///
/// let mut grid = <Grid![5, 5]>::new();
/// grid.paste_centred(&catalogue::BLINKER.cells());
/// let mut world = World::new(grid, Rule::LIFE, Edges::Wrap);
/// world.step();
/// assert_eq!(world.births().collect::<Vec<_>>(), [(2, 1), (2, 3)]);
/// assert_eq!(world.survivors().collect::<Vec<_>>(), [(2, 2)]);
/// assert_eq!(world.deaths().collect::<Vec<_>>(), [(1, 2), (3, 2)]);
/// ```
#[derive(Clone)]
pub struct World<S> {
    /// Always of one size. They take turns to be the current one.
    grids: [Grid<S>; 2],
    current: bool,
    generation: u64,
    rule: Rule,
    edges: Edges,
}

impl<S: StorageMut + Clone> World<S> {
    /// A world whose generation 0 is `grid`.
    pub fn new(grid: Grid<S>, rule: Rule, edges: Edges) -> Self {
        Self { grids: [grid.clone(), grid], current: false, generation: 0, rule, edges }
    }

    /// As [`Self::advance`], but once the cells repeat, whole cycles are skipped, so that any count
    /// is quick for a pattern that settles. It takes a third grid of memory while it runs.
    ///
    /// `go_on` is asked now and then, with the generation reached. `false` stops the run there.
    pub fn fast_forward(&mut self, generations: u64, mut go_on: impl FnMut(u64) -> bool) {
        // Brent's method, looking only every few generations: any multiple of the period will do.
        const STRIDE: u64 = 12;
        let end = self.generation.saturating_add(generations);
        let (mut anchor, mut anchored_at) = (self.grid().clone(), self.generation);
        let mut patience = STRIDE * 64;
        while self.generation < end && go_on(self.generation) {
            self.advance(STRIDE.min(end - self.generation));
            let lap = self.generation - anchored_at;
            if *self.grid() == anchor {
                // One real step always comes last, so that the previous generation is right.
                self.generation += (end - self.generation).saturating_sub(1) / lap * lap;
                anchored_at = self.generation;
            } else if lap >= patience {
                anchor.copy_cells(self.grid());
                (anchored_at, patience) = (self.generation, patience.saturating_mul(2));
            }
        }
    }
}

impl<S: StorageMut> World<S> {
    /// As [`Self::new`], for storage that cannot be cloned: `spare` becomes the second grid.
    pub fn with_spare(
        grid: Grid<S>,
        mut spare: Grid<S>,
        rule: Rule,
        edges: Edges,
    ) -> Result<Self, GridError> {
        spare.copy_from(&grid)?;
        Ok(Self { grids: [grid, spare], current: false, generation: 0, rule, edges })
    }

    /// Starts again at generation 0, with the cells that `fill` puts on an empty grid.
    /// If the storage cannot hold `size`, nothing changes.
    pub fn restart(
        &mut self,
        size: GridSize,
        rule: Rule,
        edges: Edges,
        fill: impl FnOnce(GridViewMut<'_>),
    ) -> Result<(), GridError> {
        let [first, second] = &mut self.grids;
        second.check_room(size)?;
        first.reset(size)?;
        fill(first.view_mut());
        second.copy_from(first)?;
        (self.generation, self.rule, self.edges) = (0, rule, edges);
        Ok(())
    }

    /// Moves on one generation.
    pub fn step(&mut self) {
        let [first, second] = &mut self.grids;
        let (from, to) = if self.current { (second, first) } else { (first, second) };
        step(from.view(), to.view_mut(), self.rule, self.edges);
        self.current = !self.current;
        self.generation = self.generation.saturating_add(1);
    }

    /// Moves on many generations.
    pub fn advance(&mut self, generations: u64) {
        for _ in 0..generations {
            self.step();
        }
    }

    /// The current cells, to change or draw on.
    pub fn grid_mut(&mut self) -> GridViewMut<'_> {
        self.grids[usize::from(self.current)].view_mut()
    }
}

impl<S: Storage> World<S> {
    /// The current cells.
    pub fn grid(&self) -> &Grid<S> {
        &self.grids[usize::from(self.current)]
    }

    /// The cells one generation ago. Before the first step, those that the world started with.
    pub fn previous(&self) -> &Grid<S> {
        &self.grids[usize::from(!self.current)]
    }

    /// How many generations have passed.
    pub fn generation(&self) -> u64 {
        self.generation
    }

    /// The rule in force.
    pub fn rule(&self) -> Rule {
        self.rule
    }

    /// What lies beyond the border.
    pub fn edges(&self) -> Edges {
        self.edges
    }

    /// The cells that the last step brought to life.
    pub fn births(&self) -> impl Iterator<Item = (u32, u32)> {
        cells_of(self.grid().view(), self.previous().view(), |now, before| now & !before)
    }

    /// The cells that lived through the last step.
    pub fn survivors(&self) -> impl Iterator<Item = (u32, u32)> {
        cells_of(self.grid().view(), self.previous().view(), |now, before| now & before)
    }

    /// The cells that the last step killed.
    pub fn deaths(&self) -> impl Iterator<Item = (u32, u32)> {
        cells_of(self.grid().view(), self.previous().view(), |now, before| !now & before)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::catalogue;
    use crate::reference::{empty, picture, random_grid, random_rule};

    #[test]
    fn fast_forward_ends_where_stepping_ends() {
        let mut rng = fastrand::Rng::with_seed(5);
        for _ in 0..200 {
            let edges = Edges::ALL[rng.usize(..2)];
            let mut slow = World::new(random_grid(&mut rng, 12, 12), random_rule(&mut rng), edges);
            let mut fast = slow.clone();
            let generations = rng.u64(..5000);
            slow.advance(generations);
            fast.fast_forward(generations, |_| true);
            assert_eq!((fast.grid(), fast.previous()), (slow.grid(), slow.previous()));
            assert_eq!(fast.generation(), generations);
        }
    }

    #[test]
    fn a_glider_is_home_again_after_2_to_the_60_generations() {
        let mut grid = empty(128, 64);
        grid.paste_centred(&catalogue::GLIDER.cells());
        let mut world = World::new(grid.clone(), Rule::LIFE, Edges::Wrap);
        world.fast_forward(1 << 60, |_| true);
        assert_eq!((world.grid(), world.generation()), (&grid, 1 << 60));
    }

    #[test]
    fn fast_forward_stops_when_it_is_told_to() {
        let mut world = World::new(empty(64, 64), Rule::SEEDS, Edges::Wrap);
        world.grid_mut().fill_with_soup(1);
        world.fast_forward(u64::MAX, |generation| generation < 120);
        assert_eq!(world.generation(), 120);
    }

    #[test]
    fn a_restart_that_does_not_fit_changes_nothing() {
        let mut world =
            World::with_spare(picture(&["##", "##"]), empty(9, 9), Rule::LIFE, Edges::Dead)
                .unwrap();
        world.step();
        assert!(world.restart(GridSize::of::<9, 9>(), Rule::MAZE, Edges::Wrap, |_| {}).is_err());
        assert_eq!((world.grid(), world.generation()), (&picture(&["##", "##"]), 1));
    }
}
