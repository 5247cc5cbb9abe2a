//! What lies beyond a grid's border.

use core::fmt;

/// What lies beyond a grid's border.
///
/// A glider in a small grid meets each kind of edge differently:
///
/// ```
/// use lifelet_core::{Edges, Grid, Rule, World, catalogue};
///
/// let mut grid = <Grid![16, 16]>::new();
/// grid.paste_centred(&catalogue::GLIDER.cells());
/// let populations = [Edges::Wrap, Edges::Dead, Edges::Absorb].map(|edges| {
///     let mut world = World::new(grid, Rule::LIFE, edges);
///     world.advance(100);
///     world.grid().population()
/// });
/// assert_eq!(populations, [5, 4, 0]); // still a glider, a block, and nothing
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum Edges {
    /// The opposite side: the grid is a torus.
    #[default]
    Wrap,
    /// Cells that are always dead. A ship that runs into them turns into debris.
    Dead,
    /// Dead cells, but a spaceship about to cross the border is removed whole, as if it had left.
    ///
    /// A ship is recognised, under any rule, if its period is at most 12, it is at most 14 cells
    /// across and no other cell is within two of it. Anything else meets a dead edge.
    Absorb,
}

impl Edges {
    /// Every kind of edge.
    pub const ALL: &[Self] = &[Self::Wrap, Self::Dead, Self::Absorb];

    /// `wrap`, `dead` or `absorb`.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Wrap => "wrap",
            Self::Dead => "dead",
            Self::Absorb => "absorb",
        }
    }
}

impl fmt::Display for Edges {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}
