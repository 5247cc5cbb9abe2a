//! Where and by what rule cells live.

use lifelet_core::{Edges, GridSize, Rule};
use lifelet_formats::Document;
use lifelet_plane::{Error, Options, Pattern, Universe};

use crate::area::Area;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Space {
    pub rule: Rule,
    /// With none, it is the unbounded plane.
    pub grid: Option<(GridSize, Edges)>,
}

impl Space {
    pub fn of(document: &Document) -> Self {
        Self { rule: document.rule, grid: document.grid }
    }

    pub fn area(&self) -> Option<Area> {
        self.grid.map(|(size, _)| Area::of_grid(size))
    }

    pub fn universe(&self, pattern: &Pattern, options: Options) -> Result<Universe, Error> {
        match self.grid {
            Some((size, edges)) => Universe::on_grid(pattern, self.rule, size, edges, options),
            None => Universe::on_plane(pattern.clone(), self.rule, options),
        }
    }
}
