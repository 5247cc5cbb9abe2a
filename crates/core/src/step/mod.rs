//! One generation of a whole grid.

mod absorb;
mod band;
#[cfg(test)]
mod tests;
#[cfg(any(unix, windows))]
mod vectors;
mod words;

use crate::{Edges, GridView, GridViewMut, Rule};

/// Writes the generation after `from` to `to`, which must be of the same size.
pub(crate) fn step(from: GridView<'_>, mut to: GridViewMut<'_>, rule: Rule, edges: Edges) {
    step_plainly(from, to.view_mut(), rule, edges == Edges::Wrap);
    if edges == Edges::Absorb {
        absorb::remove_leaving_ships(from, to, rule);
    }
}

/// The same, with edges that wrap or are dead.
pub(crate) fn step_plainly(from: GridView<'_>, mut to: GridViewMut<'_>, rule: Rule, wrap: bool) {
    #[cfg(any(unix, windows))]
    vectors::step(fearless_simd::Level::new(), from, to.words_mut(), rule, wrap);
    #[cfg(not(any(unix, windows)))]
    words::step_by_words(from, to.words_mut(), rule, wrap);
}
