//! A pattern as it was read, before it is put anywhere.

use lifelet_core::rle::Run;
use lifelet_core::{Bounds, Edges, GridSize, Rule};

use crate::HeapGrid;

/// What a file says besides its cells. The text is as the file had it: see [`printable`](crate::printable).
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Notes {
    /// The pattern's name.
    pub name: Option<String>,
    /// Who made it.
    pub author: Option<String>,
    /// Other comments, a line each.
    pub comments: Vec<String>,
}

/// Cells, with the rule, grid and generation that came with them.
#[derive(Clone, Debug, Default)]
pub struct Pattern {
    /// The name and comments.
    pub notes: Notes,
    /// The rule: Life, unless another was given.
    pub rule: Rule,
    /// The fixed grid that it asks for.
    pub grid: Option<(GridSize, Edges)>,
    /// The generation that the cells are at.
    pub generation: u64,
    /// Where cell (0, 0) lies on the plane, if that was given.
    pub(crate) position: Option<(i64, i64)>,
    /// The box that the cells were said to be in.
    pub(crate) frame: Option<(u32, u32)>,
    pub(crate) cells: Cells,
}

/// Neither form takes memory in proportion to anything that a file merely claims.
#[derive(Clone, Debug)]
pub(crate) enum Cells {
    Runs(Vec<Run>),
    Grid(HeapGrid),
}

impl Default for Cells {
    fn default() -> Self {
        Self::Runs(Vec::new())
    }
}

impl Cells {
    pub fn for_each_run(&self, mut visit: impl FnMut(Run)) {
        match self {
            Self::Runs(runs) => runs.iter().copied().for_each(visit),
            Self::Grid(grid) => grid.live_cells().for_each(|(x, y)| visit(Run { x, y, length: 1 })),
        }
    }

    pub fn bounds(&self) -> Option<Bounds> {
        match self {
            Self::Grid(grid) => grid.bounds(),
            Self::Runs(runs) => {
                let (x, y) = (runs.iter().map(|run| run.x).min()?, runs.first()?.y);
                let right = runs.iter().map(|run| run.x + run.length).max()?;
                Some(Bounds { x, y, width: right - x, height: runs.last()?.y - y + 1 })
            }
        }
    }
}
