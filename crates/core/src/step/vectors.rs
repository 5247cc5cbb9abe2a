//! The sweep on the widest vectors that the CPU has, chosen at run time.

use core::marker::PhantomData;

use fearless_simd::{Level, Simd, SimdInt, dispatch};

use super::sweep::{self, Lanes};
use crate::{GridView, Rule};

pub(super) fn step(level: Level, from: GridView<'_>, to: &mut [u32], rule: Rule, wrap: bool) {
    dispatch!(level, simd => step_with(simd, from, to, rule, wrap));
}

#[inline(always)]
fn step_with<S: Simd>(simd: S, from: GridView<'_>, to: &mut [u32], rule: Rule, wrap: bool) {
    step_in::<S, S::u32s>(simd, from, to, rule, wrap);
}

#[inline(always)]
pub(super) fn step_in<S, V>(simd: S, from: GridView<'_>, to: &mut [u32], rule: Rule, wrap: bool)
where
    S: Simd,
    V: SimdInt<S, Element = u32>,
{
    if from.size().width() as usize >= V::LEN {
        sweep::step(Vectors::<S, V>(simd, PhantomData), from, to, rule, wrap);
    } else {
        sweep::step_by_words(from, to, rule, wrap);
    }
}

#[derive(Clone, Copy)]
struct Vectors<S, V>(S, PhantomData<V>);

impl<S: Simd, V: SimdInt<S, Element = u32>> Lanes for Vectors<S, V> {
    type Vector = V;
    const LEN: usize = V::LEN;

    #[inline(always)]
    fn splat(self, word: u32) -> V {
        V::splat(self.0, word)
    }

    #[inline(always)]
    fn load(self, words: &[u32]) -> V {
        V::from_slice(self.0, words)
    }

    #[inline(always)]
    fn store(vector: V, words: &mut [u32]) {
        vector.store_slice(words);
    }

    #[inline(always)]
    fn left_of(before: V, here: V) -> V {
        const { assert!(matches!(V::LEN, 4 | 8 | 16)) };
        match V::LEN {
            4 => before.slide::<3>(here),
            8 => before.slide::<7>(here),
            _ => before.slide::<15>(here),
        }
    }

    #[inline(always)]
    fn right_of(here: V, after: V) -> V {
        here.slide::<1>(after)
    }
}
