//! Life one cell at a time, exactly as the rules state it. It is slow, and is meant for testing a
//! fast engine against.
//!
//! ```
//! use lifelet_core::{Edges, Rule, World, reference};
//!
//! let grid = reference::random_grid(&mut fastrand::Rng::with_seed(1), 100, 100);
//! let mut world = World::new(grid.clone(), Rule::LIFE, Edges::Wrap);
//! world.step();
//! assert_eq!(*world.grid(), reference::step(&grid, Rule::LIFE, Edges::Wrap));
//! ```

extern crate alloc;

use alloc::{vec, vec::Vec};

use crate::{Buffer, Edges, Grid, GridSize, Rule};

/// A grid of any size, on the heap.
pub type TestGrid = Grid<Buffer<Vec<u32>>>;

/// The next generation. Edges other than `Wrap` are dead.
pub fn step(grid: &TestGrid, rule: Rule, edges: Edges) -> TestGrid {
    let (width, height) = (grid.size().width() as i32, grid.size().height() as i32);
    let alive = |x: i32, y: i32| match edges {
        Edges::Wrap => grid.get(x.rem_euclid(width) as u32, y.rem_euclid(height) as u32),
        _ => (0..width).contains(&x) && (0..height).contains(&y) && grid.get(x as u32, y as u32),
    };
    let around = [(-1, -1), (0, -1), (1, -1), (-1, 0), (1, 0), (-1, 1), (0, 1), (1, 1)];
    let mut next = grid.clone();
    for y in 0..height {
        for x in 0..width {
            let neighbours = around.iter().filter(|(dx, dy)| alive(x + dx, y + dy)).count() as u8;
            let lives =
                if alive(x, y) { rule.survives(neighbours) } else { rule.is_born(neighbours) };
            next.set(x as u32, y as u32, lives);
        }
    }
    next
}

/// A grid with no live cells.
///
/// # Panics
///
/// If [`GridSize::new`] refuses the size.
pub fn empty(width: u32, height: u32) -> TestGrid {
    let size = GridSize::new(width, height).unwrap();
    Grid::in_buffer(size, vec![0; size.words()]).unwrap()
}

/// A grid drawn with `#` for live cells.
#[cfg(test)]
pub(crate) fn picture(rows: &[&str]) -> TestGrid {
    let mut grid = empty(rows[0].len() as u32, rows.len() as u32);
    for (y, row) in (0..).zip(rows) {
        for (x, cell) in (0..).zip(row.chars()) {
            grid.set(x, y, cell == '#');
        }
    }
    grid
}

/// A grid of a random size and density.
///
/// # Panics
///
/// If either limit is 0, or the size that is drawn is one that [`GridSize::new`] refuses.
pub fn random_grid(rng: &mut fastrand::Rng, max_width: u32, max_height: u32) -> TestGrid {
    let mut grid = empty(rng.u32(1..=max_width), rng.u32(1..=max_height));
    let density = rng.u8(..);
    for y in 0..grid.size().height() {
        for x in 0..grid.size().width() {
            grid.set(x, y, rng.u8(..) < density);
        }
    }
    grid
}

/// Life half of the time, and otherwise any rule.
pub fn random_rule(rng: &mut fastrand::Rng) -> Rule {
    if rng.bool() { Rule::LIFE } else { Rule::from_masks(rng.u16(..), rng.u16(..)) }
}
