//! A pattern's population and bounding box, found by visiting each distinct square once.

use std::fmt;

use num_bigint::{BigInt, BigUint};

use super::Pattern;
use crate::tree::{EMPTY, LEAF, Leaf, Tree};

/// The smallest rectangle round a pattern's live cells.
///
/// ```
/// use lifelet_plane::Pattern;
///
/// let pair = Pattern::from_cells([(-3, 1), (4, 2)])?;
/// assert_eq!(pair.bounding_box().unwrap().to_string(), "8x2 at (-3, 1)");
/// # Ok::<(), lifelet_plane::Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct BoundingBox {
    /// The leftmost column.
    pub x: BigInt,
    /// The top row.
    pub y: BigInt,
    /// The number of columns.
    pub width: BigUint,
    /// The number of rows.
    pub height: BigUint,
}

/// As in `36x9 at (-18, -4)`.
impl fmt::Display for BoundingBox {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}x{} at ({}, {})", self.width, self.height, self.x, self.y)
    }
}

impl Pattern {
    /// The number of live cells.
    pub fn population(&self) -> BigUint {
        if self.tree.root().level < u128::BITS / 2 {
            self.tree
                .fold(|leaf| u128::from(leaf.population()), |parts| parts.into_iter().sum())
                .into()
        } else {
            self.tree.fold(|leaf| leaf.population().into(), |parts| parts.into_iter().sum())
        }
    }

    /// The smallest rectangle that holds every live cell, if there is one.
    pub fn bounding_box(&self) -> Option<BoundingBox> {
        if self.is_empty() {
            return None;
        }
        let columns = |leaf: &Leaf| leaf.0.iter().fold(0, |all, row| all | row);
        let rows = |leaf: &Leaf| {
            leaf.rows().iter().rev().fold(0, |all, &row| all << 1 | u16::from(row != 0))
        };
        let [left, right] = [0, 1].map(|side| extreme(&self.tree, [[0, 2], [1, 3]], side, columns));
        let [top, bottom] = [0, 1].map(|side| extreme(&self.tree, [[0, 1], [2, 3]], side, rows));
        Some(BoundingBox {
            width: right - &left + 1_u8,
            height: bottom - &top + 1_u8,
            x: &self.x + BigInt::from(left),
            y: &self.y + BigInt::from(top),
        })
    }

    /// How many times, on average, each distinct 16x16 square of live cells occurs in it. The higher this
    /// is, the better [`Engine::HashLife`](crate::Engine::HashLife) suits the pattern.
    pub fn repetition(&self) -> f64 {
        self.occupied_leaves() / self.tree.leaves.len() as f64
    }

    /// How many of the tree's 16x16 squares have live cells, counting equal ones each time.
    pub(crate) fn occupied_leaves(&self) -> f64 {
        self.tree.fold(|leaf| f64::from(*leaf != Leaf::default()), |parts| parts.into_iter().sum())
    }
}

/// The first line with a live cell, or with `side` 1 the last. `halves` has the quarters that make up
/// a square's first and second half, and `lines` gives a leaf's occupied lines as bits.
fn extreme(
    tree: &Tree,
    halves: [[usize; 2]; 2],
    side: usize,
    lines: impl Fn(&Leaf) -> u16,
) -> BigUint {
    let mut outermost = vec![tree.root().id];
    let mut line = BigUint::ZERO;
    for level in (LEAF + 1..=tree.root().level).rev() {
        let occupied = |half: usize| -> Vec<_> {
            let parts = outermost
                .iter()
                .flat_map(|&id| halves[half].map(|corner| tree.quad(level, id)[corner]));
            parts.filter(|&id| id != EMPTY).collect()
        };
        let nearer = occupied(side);
        let (half, parts) =
            if nearer.is_empty() { (1 - side, occupied(1 - side)) } else { (side, nearer) };
        line.set_bit((level - 1).into(), half == 1);
        outermost = parts;
        outermost.sort_unstable();
        outermost.dedup();
    }
    let bits = outermost.iter().fold(0, |all, &id| all | lines(&tree.leaves[id as usize]));
    line + if side == 0 { bits.trailing_zeros() } else { bits.ilog2() }
}
