//! The sweep on the widest vectors that the CPU has, chosen at run time.

use fearless_simd::{Level, Simd, SimdBase, dispatch, u32x4, u32x8, u32x16};

use super::sweep::{self, Lanes};
use crate::{GridView, Rule};

pub(super) fn step(level: Level, from: GridView<'_>, to: &mut [u32], rule: Rule, wrap: bool) {
    dispatch!(level, simd => step_natively(simd, from, to, rule, wrap));
}

#[inline(always)]
fn step_natively<S: Simd>(simd: S, from: GridView<'_>, to: &mut [u32], rule: Rule, wrap: bool) {
    if const { S::u32s::LEN >= 16 } {
        step_in::<16, S>(simd, from, to, rule, wrap);
    } else if const { S::u32s::LEN == 8 } {
        step_in::<8, S>(simd, from, to, rule, wrap);
    } else {
        step_in::<4, S>(simd, from, to, rule, wrap);
    }
}

#[inline(always)]
pub(super) fn step_in<const N: usize, S: Simd>(
    simd: S,
    from: GridView<'_>,
    to: &mut [u32],
    rule: Rule,
    wrap: bool,
) where
    Vectors<S>: Lanes<N>,
{
    if from.size().width() as usize >= N {
        sweep::step(Vectors(simd), from, to, rule, wrap);
    } else {
        sweep::step_by_words(from, to, rule, wrap);
    }
}

#[derive(Clone, Copy)]
pub(super) struct Vectors<S>(S);

macro_rules! lanes {
    ($($vector:ident: $count:literal),*) => {$(
        impl<S: Simd> Lanes<$count> for Vectors<S> {
            type Vector = $vector<S>;

            #[inline(always)]
            fn splat(self, word: u32) -> Self::Vector {
                $vector::splat(self.0, word)
            }

            #[inline(always)]
            fn load(self, words: &[u32; $count]) -> Self::Vector {
                $vector::load_array_ref(self.0, words)
            }

            #[inline(always)]
            fn store(vector: Self::Vector, words: &mut [u32; $count]) {
                vector.store_array(words);
            }

            #[inline(always)]
            fn left_of(before: Self::Vector, here: Self::Vector) -> Self::Vector {
                before.slide::<{ $count - 1 }>(here)
            }

            #[inline(always)]
            fn right_of(here: Self::Vector, after: Self::Vector) -> Self::Vector {
                here.slide::<1>(after)
            }

            /// Only inlined code gets the instruction set that was chosen.
            #[inline(always)]
            fn run(sweep: impl FnOnce()) {
                sweep();
            }
        }
    )*};
}

lanes!(u32x4: 4, u32x8: 8, u32x16: 16);
