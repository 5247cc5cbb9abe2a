//! The recursion.
//!
//! Of a square's sixteen parts, each two by two is a square of half its side: nine that overlap. Their
//! futures, half way there, make four more, whose futures are the quarters of the answer.

use fearless_simd::Level;
use lifelet_core::Rule;

use super::leaves;
use crate::tree::{EMPTY, Forest, Full, Id, LEAF, Leaf, Quad, Root, quad_at, sixteenths};
use crate::universe::Progress;

/// How many futures are worked out between two looks at whether to go on.
const PATIENCE: u32 = 1024;

#[derive(Clone, Copy)]
pub enum Halt {
    Full,
    Stopped,
    TooLarge,
}

impl From<Full> for Halt {
    fn from(_: Full) -> Self {
        Self::Full
    }
}

/// What a halted step leaves for the collector.
#[derive(Default)]
pub struct Unfinished {
    /// The squares that were in hand.
    pub squares: Vec<Root>,
    /// Whether any future was worked out before the halt.
    pub has_gained: bool,
}

pub struct Work<'a, 'b> {
    forest: &'a mut Forest,
    simd: Level,
    rule: Rule,
    step: u32,
    progress: &'a mut Progress<'b>,
    patience: u32,
    unfinished: &'a mut Unfinished,
}

impl<'a, 'b> Work<'a, 'b> {
    pub fn new(
        forest: &'a mut Forest,
        rule: Rule,
        step: u32,
        progress: &'a mut Progress<'b>,
        unfinished: &'a mut Unfinished,
    ) -> Self {
        Self { forest, simd: Level::new(), rule, step, progress, patience: PATIENCE, unfinished }
    }

    #[inline(always)]
    pub fn future(&mut self, level: u32, id: Id) -> Result<Id, Halt> {
        match self.forest.memo(level, id) {
            Some(future) => Ok(future),
            None if level == LEAF + 1 => self.work_out_leaf(id),
            None => self.work_out(level, id),
        }
    }

    #[inline(never)]
    fn work_out_leaf(&mut self, id: Id) -> Result<Id, Halt> {
        let leaves = self.forest.quad(LEAF + 1, id).map(|id| self.forest.leaf(id));
        let leaf = leaves::future(self.simd, self.rule, leaves, 1 << self.step.min(3));
        let future = self.forest.add_leaf(leaf)?;
        self.forest.set_memo(LEAF + 1, id, future);
        Ok(future)
    }

    #[inline(never)]
    fn work_out(&mut self, level: u32, id: Id) -> Result<Id, Halt> {
        let mut in_hand = [EMPTY; 13];
        let future = self.halves(level, id, &mut in_hand).inspect_err(|_| {
            self.unfinished.squares.push(Root { level, id });
            self.unfinished.squares.extend(in_hand.map(|id| Root { level: level - 1, id }));
        })?;
        self.forest.set_memo(level, id, future);
        self.unfinished.has_gained = true;
        Ok(future)
    }

    #[inline(always)]
    fn halves(&mut self, level: u32, id: Id, in_hand: &mut [Id; 13]) -> Result<Id, Halt> {
        self.patience -= 1;
        if self.patience == 0 {
            self.patience = PATIENCE;
            if !self.progress.go_on() {
                return Err(Halt::Stopped);
            }
        }
        let below = level - 1;
        let quad = self.forest.quad(level, id);
        let parts = self.forest.sixteenths(below, quad);
        let mut halfway = [[EMPTY; 3]; 3];
        let (nine, four) = in_hand.split_at_mut(9);
        if self.step + 2 >= level {
            let at = |x, y| quad_at(&parts, x, y);
            [nine[0], nine[2], nine[6], nine[8]] = quad;
            [nine[1], nine[3], nine[4], nine[5], nine[7]] =
                self.forest.join_all(below, [at(1, 0), at(0, 1), at(1, 1), at(2, 1), at(1, 2)])?;
            for (square, future) in nine.iter().zip(halfway.as_flattened_mut()) {
                *future = self.future(below, *square)?;
            }
        } else {
            for (i, middle) in halfway.as_flattened_mut().iter_mut().enumerate() {
                *middle = self.middle(below, quad_at(&parts, i % 3, i / 3))?;
            }
        }
        let at = |x, y| quad_at(&halfway, x, y);
        four.copy_from_slice(
            &self.forest.join_all(below, [at(0, 0), at(1, 0), at(0, 1), at(1, 1)])?,
        );
        let mut quarters = [EMPTY; 4];
        for (square, future) in four.iter().zip(&mut quarters) {
            *future = self.future(below, *square)?;
        }
        Ok(self.forest.join(below, quarters)?)
    }

    /// The middle half, as it is now, of the square of `level` with these quarters.
    #[inline(never)]
    fn middle(&mut self, level: u32, quad: Quad) -> Result<Id, Full> {
        if level == LEAF + 1 {
            let leaf: Leaf =
                leaves::future(self.simd, Rule::LIFE, quad.map(|id| self.forest.leaf(id)), 0);
            return self.forest.add_leaf(leaf);
        }
        let parts = sixteenths(quad.map(|id| self.forest.quad(level - 1, id)));
        self.forest.join(level - 1, quad_at(&parts, 1, 1))
    }
}
