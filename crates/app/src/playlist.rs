//! What the show plays, and in what order.

use lifelet_core::catalogue::{self, Entry};
use lifelet_core::{Rule, SplitMix64};
use lifelet_link::Find;

use crate::library::{GUEST_SLOT, Guest, LibraryView};
use crate::settings::Settings;

/// A pattern that the app runs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum Subject {
    /// The random soup with this seed.
    Soup(u32),
    /// A pattern from the catalogue.
    Entry(&'static Entry),
    /// The pattern last given to [`App::play`](crate::App::play).
    Guest,
    /// The pattern that is [saved](crate::App::set_saved) in this slot.
    Saved(u8),
    /// A soup that a hunt has found.
    Find(#[cfg_attr(feature = "defmt", defmt(Debug2Format))] Find),
}

impl Subject {
    pub(crate) fn guest(self, library: LibraryView<'_>) -> Option<Guest<'_>> {
        match self {
            Self::Guest => library.guest(GUEST_SLOT),
            Self::Saved(slot) => library.guest(slot),
            _ => None,
        }
    }

    pub(crate) fn name(self, library: LibraryView<'_>) -> Option<&str> {
        if let Self::Entry(entry) = self {
            Some(entry.name())
        } else {
            Some(self.guest(library)?.name)
        }
    }

    pub(crate) fn rule(self, library: LibraryView<'_>) -> Option<Rule> {
        if let Self::Find(_) = self { Some(Rule::LIFE) } else { Some(self.guest(library)?.rule) }
    }
}

/// Everything in the catalogue that moves, ordered so that similar patterns are not neighbours.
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

/// Chooses the show's next pattern. Every other one is a soup. In between, three sources take
/// turns: the catalogue, the saved patterns and the finds. The first soup has the show's own seed.
pub(crate) struct Playlist {
    pub random: SplitMix64,
    next_seed: u32,
    /// Which of the three sources is next.
    turn: u8,
    /// The index of each source's next pattern.
    cursors: [u8; 3],
    soup_is_next: bool,
}

impl Playlist {
    pub fn new(seed: u32) -> Self {
        Self {
            random: SplitMix64::new(seed.into()),
            next_seed: seed,
            turn: 0,
            cursors: [0; 3],
            soup_is_next: true,
        }
    }

    /// The next pattern. The catalogue is left out unless the rule is Conway's, since its patterns
    /// need that.
    pub fn next(&mut self, settings: &Settings, library: LibraryView<'_>) -> Subject {
        let counts = [
            if settings.rule == Rule::LIFE { PROGRAMME.len() } else { 0 },
            library.saved_count(),
            if settings.hunt { library.finds.len() } else { 0 },
        ];
        let mut turns = (0..3).map(|later| (usize::from(self.turn) + later) % 3);
        let Some(kind) = turns.find(|&kind| counts[kind] > 0 && !self.soup_is_next) else {
            return self.soup();
        };
        let index = usize::from(self.cursors[kind]) % counts[kind];
        self.cursors[kind] = index as u8 + 1;
        self.turn = kind as u8 + 1;
        self.soup_is_next = true;
        match kind {
            0 => Subject::Entry(PROGRAMME[index]),
            1 => Subject::Saved(library.saved_slot(index)),
            _ => Subject::Find(library.finds[index]),
        }
    }

    pub fn soup(&mut self) -> Subject {
        self.soup_is_next = false;
        Subject::Soup(core::mem::replace(&mut self.next_seed, self.random.next_u32()))
    }
}
