//! Building a tree from its leaves, given in reading order.

use num_bigint::BigInt;

use super::Pattern;
use crate::tree::{EMPTY, Forest, Id, LEAF, Leaf, MemoryFull, Root};

/// Equal squares side by side, in columns `start..end` of a row of such squares. A long line of
/// cells is one span, and costs no more than a short one.
#[derive(Clone, Copy)]
struct SquareSpan {
    row: i64,
    start: i64,
    end: i64,
    id: Id,
}

pub(crate) struct SpanBuilder {
    forest: Forest,
    spans: Vec<SquareSpan>,
}

impl SpanBuilder {
    pub fn new(max_bytes: usize) -> Self {
        Self { forest: Forest::new(max_bytes), spans: Vec::new() }
    }

    pub fn budget(&mut self) -> &mut crate::tree::MemoryBudget {
        &mut self.forest.budget
    }

    /// Adds leaves that come after all the earlier ones.
    pub fn add(&mut self, row: i64, start: i64, end: i64, leaf: Leaf) -> Result<(), MemoryFull> {
        let id = self.forest.add_leaf(leaf)?;
        self.push(SquareSpan { row, start, end, id })
    }

    fn push(&mut self, span: SquareSpan) -> Result<(), MemoryFull> {
        match self.spans.last_mut() {
            _ if span.id == EMPTY => {}
            Some(last) if (last.row, last.end, last.id) == (span.row, span.start, span.id) => {
                last.end = span.end
            }
            _ => self.forest.budget.push(&mut self.spans, span)?,
        }
        Ok(())
    }

    pub fn finish(mut self) -> Result<Pattern, MemoryFull> {
        let mut level = LEAF;
        loop {
            let (Some(first), Some(last)) = (self.spans.first(), self.spans.last()) else {
                return Ok(Pattern::default());
            };
            let left = self.spans.iter().fold(first.start, |left, span| left.min(span.start));
            let top = first.row;
            if last.row - top < 2 && self.spans.iter().all(|span| span.end - left <= 2) {
                let mut quad = [EMPTY; 4];
                for span in &self.spans {
                    (span.start..span.end)
                        .for_each(|x| quad[((span.row - top) * 2 + x - left) as usize] = span.id);
                }
                let root = Root { level: level + 1, id: self.forest.join(level + 1, quad)? };
                return Pattern::from_forest(
                    &self.forest,
                    root,
                    BigInt::from(left) << level,
                    BigInt::from(top) << level,
                );
            }
            level += 1;
            let mut below = std::mem::take(&mut self.spans);
            for pair in below.chunk_by(|a, b| a.row >> 1 == b.row >> 1) {
                let (north, south) = pair.split_at(pair.partition_point(|span| span.row & 1 == 0));
                self.join_rows(level, pair[0].row >> 1, [north, south])?;
            }
            below.clear();
            self.forest.budget.shrink(&mut below);
        }
    }

    /// Makes a row of squares of `level` from two rows of the level below.
    fn join_rows(
        &mut self,
        level: u32,
        row: i64,
        mut halves: [&[SquareSpan]; 2],
    ) -> Result<(), MemoryFull> {
        let mut done = i64::MIN;
        while let Some(next) = halves.iter().filter_map(|half| Some(half.first()?.start >> 1)).min()
        {
            let start = next.max(done);
            let mut quad = [EMPTY; 4];
            let mut end = i64::MAX;
            for (corner, id) in quad.iter_mut().enumerate() {
                let half = &mut halves[corner / 2];
                let x = 2 * start + corner as i64 % 2;
                skip_ended(half, x);
                // The quad repeats for as long as each of its corners stays in its span or its gap.
                let change = match half.first() {
                    Some(span) if span.start <= x => {
                        *id = span.id;
                        span.end
                    }
                    Some(span) => span.start,
                    None => i64::MAX,
                };
                end = end.min(change >> 1);
            }
            done = end.max(start + 1);
            let id = self.forest.join(level, quad)?;
            self.push(SquareSpan { row, start, end: done, id })?;
            halves.iter_mut().for_each(|half| skip_ended(half, 2 * done));
        }
        Ok(())
    }
}

fn skip_ended(spans: &mut &[SquareSpan], x: i64) {
    while spans.first().is_some_and(|span| span.end <= x) {
        *spans = &spans[1..];
    }
}
