//! What the show plays, and in what order.

use lifelet_core::catalogue::{self, Entry};
use lifelet_core::{Edges, GridView, Rule, SplitMix64};

/// Something to run.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum Subject<'m> {
    /// The random soup with this seed.
    Soup(u32),
    /// A pattern from the catalogue.
    Entry(&'static Entry),
    /// A pattern given to [`App::play`](crate::App::play).
    Guest(&'m Guest<'m>),
}

/// A pattern from outside, placed on its grid.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Guest<'m> {
    /// What to call it.
    pub name: &'m str,
    /// Its whole grid, which is no larger than the panel.
    pub cells: GridView<'m>,
    /// The rule to run it under.
    pub rule: Rule,
    /// What lies beyond its grid.
    pub edges: Edges,
}

/// Everything in the catalogue that moves, with like kept away from like.
static PROGRAMME: [&Entry; 17] = {
    use catalogue::*;
    [
        &GOSPER_GUN,
        &R_PENTOMINO,
        &PULSAR,
        &LWSS,
        &ACORN,
        &BEACON,
        &GLIDER,
        &PUFFER_TRAIN,
        &PENTADECATHLON,
        &DIEHARD,
        &COPPERHEAD,
        &SIMKIN_GUN,
        &TOAD,
        &MWSS,
        &RABBITS,
        &BLINKER,
        &HWSS,
    ]
};

/// Soups alternate with catalogue patterns. The first soup's seed is the show's own.
pub(crate) struct Playlist {
    pub random: SplitMix64,
    next_seed: u32,
    next_entry: usize,
    soup_is_next: bool,
}

impl Playlist {
    pub fn new(seed: u32) -> Self {
        Self {
            random: SplitMix64::new(seed.into()),
            next_seed: seed,
            next_entry: 0,
            soup_is_next: true,
        }
    }

    /// The catalogue is of Conway's Life, so other rules get only soups.
    pub fn next(&mut self, rule: Rule) -> Subject<'static> {
        if self.soup_is_next || rule != Rule::LIFE {
            return self.soup();
        }
        let entry = PROGRAMME[self.next_entry];
        (self.next_entry, self.soup_is_next) = ((self.next_entry + 1) % PROGRAMME.len(), true);
        Subject::Entry(entry)
    }

    pub fn soup(&mut self) -> Subject<'static> {
        self.soup_is_next = false;
        Subject::Soup(core::mem::replace(&mut self.next_seed, self.random.next_u32()))
    }
}
