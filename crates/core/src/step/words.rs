//! The step a word at a time, as a microcontroller runs it.
//!
//! Each band is swept from left to right, and a column's sum is worked out once and passed along.

use core::convert::identity;

use super::band::{Band, Seams};
use crate::circuit::{AnyRule, Circuit, Life, Line, Sum};
use crate::{GridView, Rule};

#[inline(never)]
pub(super) fn step_by_words(from: GridView<'_>, to: &mut [u32], rule: Rule, wrap: bool) {
    for (index, to) in (0..).zip(to.chunks_mut(from.size().width() as usize)) {
        let band = Band::new(&from, index, wrap);
        if rule != Rule::LIFE {
            sweep::<false>(&AnyRule::new(rule, 0), &band, to);
        } else if band.seams == Seams::PLAIN {
            sweep::<true>(&Life, &band, to);
        } else {
            sweep::<false>(&Life, &band, to);
        }
        if band.seams.cells != !0 {
            to.iter_mut().for_each(|word| *word &= band.seams.cells);
        }
    }
}

/// Each variant is a function of its own, so that its loop has a Cortex-M0+'s few registers to itself.
#[inline(never)]
fn sweep<const PLAIN: bool>(circuit: &impl Circuit<u32>, band: &Band<'_>, to: &mut [u32]) {
    let seams = if PLAIN { Seams::PLAIN } else { band.seams };
    let mut carried = (band.line_at(usize::MAX, seams).all, band.line_at(0, seams));
    // Each word is written once the column after it has been read.
    let [above, own, below] = band.words.map(|words| words[1..].as_chunks::<4>().0);
    let mut done = 0;
    // Four at a time, the pointers move less often and the sums change roles without moving.
    for (to, ((a, o), b)) in
        to.as_chunks_mut::<4>().0.iter_mut().zip(above.iter().zip(own).zip(below))
    {
        to[0] = advance(circuit, &mut carried, seams.line([a[0], o[0], b[0]], identity));
        to[1] = advance(circuit, &mut carried, seams.line([a[1], o[1], b[1]], identity));
        to[2] = advance(circuit, &mut carried, seams.line([a[2], o[2], b[2]], identity));
        to[3] = advance(circuit, &mut carried, seams.line([a[3], o[3], b[3]], identity));
        done += 4;
    }
    for (x, to) in to.iter_mut().enumerate().skip(done) {
        *to = advance(circuit, &mut carried, band.line_at(x + 1, seams));
    }
}

#[inline(always)]
fn advance(
    circuit: &impl Circuit<u32>,
    carried: &mut (Sum<u32>, Line<u32>),
    after: Line<u32>,
) -> u32 {
    let (before, here) = *carried;
    *carried = (here.all, after);
    circuit.next(before, here, after.all)
}
