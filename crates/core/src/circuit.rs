//! The rule as a bit-sliced circuit: every bit of a word is a cell, and one pass of logic gates
//! decides them all. This is the only place where the product knows what Life is.
//!
//! A cell's neighbourhood is three *lines* of three cells. Each line is added up once, in five
//! gates, and the sum serves the three cells whose neighbourhoods hold it:
//!
//! ```text
//!    before   own   after
//!      o       o      o        neighbours = before.all + own.ends + after.all
//!      o      (o)     o
//!      o       o      o
//! ```
//!
//! B3/S23 then takes 14 more gates, 19 in all. Any other rule counts to eight and looks the count
//! up in a tree of multiplexers.

use core::ops::{BitAnd, BitOr, BitXor, Not};

use crate::Rule;

/// Anything with bitwise logic: an integer or a SIMD vector.
pub(crate) trait Word:
    Copy + BitAnd<Output = Self> + BitOr<Output = Self> + BitXor<Output = Self> + Not<Output = Self>
{
}

impl<W> Word for W where
    W: Copy + BitAnd<Output = W> + BitOr<Output = W> + BitXor<Output = W> + Not<Output = W>
{
}

/// A count from 0 to 3 for every bit of a word.
#[derive(Clone, Copy)]
pub(crate) struct Sum<W> {
    pub ones: W,
    pub twos: W,
}

impl<W: Word> Sum<W> {
    #[inline(always)]
    fn of_two(a: W, b: W) -> Self {
        Self { ones: a ^ b, twos: a & b }
    }

    /// Adds one more bit to a count of at most two.
    #[inline(always)]
    fn plus(self, c: W) -> Self {
        Self { ones: self.ones ^ c, twos: self.twos | (self.ones & c) }
    }
}

/// Three cells in a line, added up.
#[derive(Clone, Copy)]
pub(crate) struct Line<W> {
    middle: W,
    ends: Sum<W>,
    pub all: Sum<W>,
}

impl<W: Word> Line<W> {
    #[inline(always)]
    pub fn new(first: W, middle: W, last: W) -> Self {
        let ends = Sum::of_two(first, last);
        Self { middle, ends, all: ends.plus(middle) }
    }
}

/// The number of neighbours, as `ones + 2 * (carry + twos) + 4 * fours`.
struct Neighbours<W> {
    ones: W,
    carry: W,
    twos: W,
    fours: W,
}

impl<W: Word> Neighbours<W> {
    #[inline(always)]
    fn count(before: Sum<W>, own: Line<W>, after: Sum<W>) -> Self {
        let low = Sum::of_two(before.ones, own.ends.ones).plus(after.ones);
        let high = Sum::of_two(before.twos, own.ends.twos).plus(after.twos);
        Self { ones: low.ones, carry: low.twos, twos: high.ones, fours: high.twos }
    }
}

/// A rule, wired up for words of type `W`.
pub(crate) trait Circuit<W> {
    /// The next state of the middle cells of `own`.
    fn next(&self, before: Sum<W>, own: Line<W>, after: Sum<W>) -> W;
}

/// B3/S23.
pub(crate) struct Life;

impl<W: Word> Circuit<W> for Life {
    #[inline(always)]
    fn next(&self, before: Sum<W>, own: Line<W>, after: Sum<W>) -> W {
        let count = Neighbours::count(before, own, after);
        let two_or_three = (count.carry ^ count.twos) & !count.fours;
        two_or_three & (count.ones | own.middle)
    }
}

/// Any B/S rule. Each table entry has all its bits set or none.
pub(crate) struct AnyRule<W> {
    born: [W; 9],
    /// Whether a live cell's fate is the opposite of a dead one's.
    differs: [W; 9],
}

impl<W: Word> AnyRule<W> {
    #[inline(always)]
    pub fn new(rule: Rule, zero: W) -> Self {
        let mut circuit = Self { born: [zero; 9], differs: [zero; 9] };
        for (count, (born, differs)) in (0..).zip(circuit.born.iter_mut().zip(&mut circuit.differs))
        {
            if rule.is_born(count) {
                *born = !zero;
            }
            if rule.is_born(count) != rule.survives(count) {
                *differs = !zero;
            }
        }
        circuit
    }

    #[inline(always)]
    fn with(&self, count: usize, alive: W) -> W {
        self.born[count] ^ (self.differs[count] & alive)
    }

    /// The next state if there are `even` neighbours, or one more where `odd` is set.
    #[inline(always)]
    fn with_either(&self, even: usize, odd: W, alive: W) -> W {
        select(odd, self.with(even + 1, alive), self.with(even, alive))
    }
}

impl<W: Word> Circuit<W> for AnyRule<W> {
    #[inline(always)]
    fn next(&self, before: Sum<W>, own: Line<W>, after: Sum<W>) -> W {
        let count = Neighbours::count(before, own, after);
        let Sum { ones: twos, twos: carry } = Sum::of_two(count.carry, count.twos);
        let Sum { ones: fours, twos: eights } = Sum::of_two(count.fours, carry);
        let (odd, alive) = (count.ones, own.middle);
        let low = select(twos, self.with_either(2, odd, alive), self.with_either(0, odd, alive));
        let high = select(twos, self.with_either(6, odd, alive), self.with_either(4, odd, alive));
        select(eights, self.with(8, alive), select(fours, high, low))
    }
}

#[inline(always)]
fn select<W: Word>(condition: W, if_set: W, if_clear: W) -> W {
    if_clear ^ (condition & (if_set ^ if_clear))
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Feeds `circuit` all 512 neighbourhoods, one at a time at `bit` among dead cells.
    fn check<W: Word + PartialEq>(circuit: &impl Circuit<W>, rule: Rule, bit: W) {
        let zero = bit & !bit;
        for cells in 0..512_u16 {
            let cell = |i: u16| if cells >> i & 1 == 1 { bit } else { zero };
            let line = |i| Line::new(cell(i), cell(i + 1), cell(i + 2));
            let next = circuit.next(line(0).all, line(3), line(6).all);
            let neighbours = (cells & !0b000_010_000).count_ones() as u8;
            let expected =
                if cell(4) == bit { rule.survives(neighbours) } else { rule.is_born(neighbours) };
            assert_eq!(next & bit == bit, expected, "{rule} on {cells:09b}");
        }
    }

    #[test]
    fn the_life_circuit_is_right_for_every_neighbourhood_at_every_bit() {
        (0..32).for_each(|bit| check(&Life, Rule::LIFE, 1_u32 << bit));
        (0..64).for_each(|bit| check(&Life, Rule::LIFE, 1_u64 << bit));
    }

    #[test]
    fn the_general_circuit_is_right_for_every_neighbourhood_of_all_262_144_rules() {
        for table in 0..1_u32 << 18 {
            let rule = Rule::from_masks(table as u16, (table >> 9) as u16);
            check(&AnyRule::new(rule, 0_u64), rule, 1 << (table % 64));
        }
    }
}
