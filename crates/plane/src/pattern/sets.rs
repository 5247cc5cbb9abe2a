//! Patterns as sets of cells.

use std::sync::Arc;

use num_bigint::BigInt;

use super::{BoundingBox, Pattern};
use crate::tree::{EMPTY, Forest, LEAF, Leaf, Root, SetOperation, Tree};
use crate::{Error, MAX_LEVEL};

impl Pattern {
    /// Every cell of a rectangle. With it, [`Self::intersection`] crops and [`Self::difference`] clears.
    pub fn filled(BoundingBox { x, y, width, height }: &BoundingBox) -> Result<Self, Error> {
        let level = width.bits().max(height.bits()).max(u64::from(LEAF) + 1);
        if level > MAX_LEVEL.into() {
            return Err(Error::TooLarge);
        }
        let tree = Tree {
            leaves: vec![Leaf::default(), Leaf([!0; 16])],
            branches: vec![vec![[EMPTY; 4], [1; 4]]; level as usize - LEAF as usize],
        };
        let square = Self { tree: Arc::new(tree), x: x.clone(), y: y.clone() };
        let [dx, dy] =
            [width, height].map(|side| BigInt::from(side.clone()) - (BigInt::from(1) << level));
        square.intersection(&square.shifted(dx, dy))
    }

    /// The cells that are alive in either.
    pub fn union(&self, other: &Self) -> Result<Self, Error> {
        if self.is_empty() || other.is_empty() {
            return Ok(if self.is_empty() { other } else { self }.clone());
        }
        let mut forest = Forest::new(usize::MAX);
        let (a, b, x, y) = self.side_by_side(other, &mut forest)?;
        let either = forest.combine(SetOperation::Union, a, b)?;
        Ok(Self::from_forest(&forest, either, x, y)?)
    }

    /// The cells that are alive in both.
    pub fn intersection(&self, other: &Self) -> Result<Self, Error> {
        self.part(SetOperation::Intersection, other)
    }

    /// The cells that are alive here and not in `other`.
    pub fn difference(&self, other: &Self) -> Result<Self, Error> {
        self.part(SetOperation::Difference, other)
    }

    /// Only what `other` has within our own square matters.
    fn part(&self, operation: SetOperation, other: &Self) -> Result<Self, Error> {
        let mut forest = Forest::new(usize::MAX);
        let ours = forest.plant(&self.tree)?;
        let theirs = other.square_at(&mut forest, ours.level, &self.x, &self.y)?;
        let kept = forest.combine(operation, ours, theirs)?;
        Ok(Self::from_forest(&forest, kept, self.x.clone(), self.y.clone())?)
    }

    /// Both patterns as one square each, and the top left cell that the two squares share.
    fn side_by_side(
        &self,
        other: &Self,
        forest: &mut Forest,
    ) -> Result<(Root, Root, BigInt, BigInt), Error> {
        let own = self.tree.root().level;
        let others = other.tree.root().level;
        // Our own squares stay as they are, and only the other's are cut anew.
        let start = |ours: &BigInt, theirs: &BigInt| {
            ours + ((theirs - ours).min(BigInt::ZERO) >> own << own)
        };
        let (x, y) = (start(&self.x, &other.x), start(&self.y, &other.y));
        let reach = |from: &BigInt, start: &BigInt, level: u32| {
            (start - from + (BigInt::from(1) << level) - 1_u8).bits()
        };
        let level = [
            reach(&x, &self.x, own),
            reach(&y, &self.y, own),
            reach(&x, &other.x, others),
            reach(&y, &other.y, others),
        ];
        let level = level.into_iter().max().unwrap_or_default();
        if level > u64::from(MAX_LEVEL) + 2 {
            return Err(Error::TooLarge);
        }
        let a = self.square_at(forest, level as u32, &x, &y)?;
        Ok((a, other.square_at(forest, level as u32, &x, &y)?, x, y))
    }
}
