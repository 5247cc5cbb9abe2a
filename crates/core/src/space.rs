//! A rule together with the place where it runs.

use crate::{Edges, GridSize, Rule};

/// Where cells live, and by what rule. Golly writes the two together, as in `B3/S23:T128,64`.
///
/// The default is Conway's Life on the unbounded plane.
///
/// ```
/// use lifelet_core::{Edges, GridSize, Rule, Space};
///
/// let torus = Space::new(Rule::HIGHLIFE, Some((GridSize::of::<128, 64>(), Edges::Wrap)));
/// assert_ne!(torus, Space::default());
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Space {
    /// What decides each cell's next state.
    pub rule: Rule,
    /// The fixed grid's size and edges. With none, it is the unbounded plane.
    pub grid: Option<(GridSize, Edges)>,
}

impl Space {
    /// `rule` on `grid`, or with no grid on the unbounded plane.
    pub const fn new(rule: Rule, grid: Option<(GridSize, Edges)>) -> Self {
        Self { rule, grid }
    }
}
