//! Well-known patterns of Conway's Life, kept in flash.
//!
//! Discoverers and years follow Stephen Silver's Life Lexicon and LifeWiki.
//!
//! ```
//! use lifelet_core::catalogue;
//!
//! let gun = catalogue::find("gosper-gun").unwrap();
//! assert_eq!((gun.kind(), gun.period()), (catalogue::Kind::Gun, Some(30)));
//! assert_eq!((gun.discoverer(), gun.year()), (Some("Bill Gosper"), Some(1970)));
//! assert_eq!(gun.cells().population(), 36);
//! ```

mod entries;
mod picture;
#[cfg(test)]
mod tests;

use core::fmt;

pub use entries::*;

use crate::name::same_name;
use crate::{Grid, GridView};

/// The objects that a [`Census`](crate::Census) names, the most common first.
pub(crate) static COMMON: [&Entry; 20] = [
    &BLOCK,
    &BLINKER,
    &BEEHIVE,
    &GLIDER,
    &LOAF,
    &BOAT,
    &SHIP,
    &TUB,
    &POND,
    &LONG_BOAT,
    &TOAD,
    &SHIP_TIE,
    &BEACON,
    &BARGE,
    &LWSS,
    &EATER,
    &PULSAR,
    &MWSS,
    &HWSS,
    &PENTADECATHLON,
];

/// The entry with this name. Case, spaces and punctuation don't matter, and a few other usual
/// names, such as `lwss`, work too.
pub fn find(name: &str) -> Option<&'static Entry> {
    let aliases = [
        ("lwss", &LWSS),
        ("mwss", &MWSS),
        ("hwss", &HWSS),
        ("Gosper glider gun", &GOSPER_GUN),
        ("Simkin glider gun", &SIMKIN_GUN),
        ("eater 1", &EATER),
        ("puffer", &PUFFER_TRAIN),
        ("puffer 2", &PUFFER_TRAIN),
    ];
    let names = ALL.iter().map(|&entry| (entry.name, entry));
    names.chain(aliases).find(|(known, _)| same_name(known, name)).map(|(_, entry)| entry)
}

/// A pattern with a name.
pub struct Entry {
    name: &'static str,
    behaviour: Behaviour,
    discoverer: Option<&'static str>,
    year: Option<u16>,
    cells: GridView<'static>,
}

/// What an entry does on the unbounded plane, with the figures that describe it.
#[derive(Clone, Copy)]
enum Behaviour {
    /// It never changes.
    StillLife,
    /// It recurs in place.
    Oscillator {
        /// Generations until it recurs.
        period: u8,
    },
    /// It recurs elsewhere.
    Spaceship {
        /// Generations until it recurs.
        period: u8,
        /// Cells moved in a period, to the right and down.
        shift: (i8, i8),
    },
    /// It recurs in place and sends out a glider each time.
    Gun {
        /// Generations between gliders.
        period: u8,
    },
    /// It travels and leaves debris.
    Puffer {
        /// Generations after which the debris repeats.
        period: u8,
        /// Cells moved in a period, to the right and down.
        shift: (i8, i8),
    },
    /// It is small and takes long to settle.
    Methuselah {
        /// The generation from which the population is periodic.
        lifespan: u16,
        /// The population then.
        ash: u16,
    },
}

/// What sort of thing an entry does on the unbounded plane.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum Kind {
    /// It never changes.
    StillLife,
    /// It recurs in place.
    Oscillator,
    /// It recurs elsewhere.
    Spaceship,
    /// It recurs in place and sends out ships.
    Gun,
    /// It travels and leaves debris.
    Puffer,
    /// It is small and takes long to settle.
    Methuselah,
}

impl Kind {
    /// In lower case, such as `still life`.
    pub const fn name(self) -> &'static str {
        match self {
            Self::StillLife => "still life",
            Self::Oscillator => "oscillator",
            Self::Spaceship => "spaceship",
            Self::Gun => "gun",
            Self::Puffer => "puffer",
            Self::Methuselah => "methuselah",
        }
    }
}

impl Entry {
    /// Its name, capitalised as it would be in the middle of a sentence.
    pub const fn name(&self) -> &'static str {
        self.name
    }

    /// What sort of pattern it is.
    pub const fn kind(&self) -> Kind {
        match self.behaviour {
            Behaviour::StillLife => Kind::StillLife,
            Behaviour::Oscillator { .. } => Kind::Oscillator,
            Behaviour::Spaceship { .. } => Kind::Spaceship,
            Behaviour::Gun { .. } => Kind::Gun,
            Behaviour::Puffer { .. } => Kind::Puffer,
            Behaviour::Methuselah { .. } => Kind::Methuselah,
        }
    }

    /// Its period. That is 1 for a still life, and a methuselah has none.
    pub const fn period(&self) -> Option<u32> {
        match self.behaviour {
            Behaviour::StillLife => Some(1),
            Behaviour::Oscillator { period }
            | Behaviour::Spaceship { period, .. }
            | Behaviour::Gun { period }
            | Behaviour::Puffer { period, .. } => Some(period as u32),
            Behaviour::Methuselah { .. } => None,
        }
    }

    /// How many cells a spaceship or a puffer moves in one period, to the right and down.
    pub const fn displacement(&self) -> Option<(i32, i32)> {
        match self.behaviour {
            Behaviour::Spaceship { shift: (dx, dy), .. }
            | Behaviour::Puffer { shift: (dx, dy), .. } => Some((dx as i32, dy as i32)),
            _ => None,
        }
    }

    /// The generation at which a methuselah settles, after which its population is periodic.
    pub const fn lifespan(&self) -> Option<u32> {
        match self.behaviour {
            Behaviour::Methuselah { lifespan, .. } => Some(lifespan as u32),
            _ => None,
        }
    }

    /// A methuselah's population when it settles, including the gliders that have escaped.
    pub const fn final_population(&self) -> Option<u32> {
        match self.behaviour {
            Behaviour::Methuselah { ash, .. } => Some(ash as u32),
            _ => None,
        }
    }

    /// Who found it, where that is known.
    pub const fn discoverer(&self) -> Option<&'static str> {
        self.discoverer
    }

    /// When it was found, where that is known.
    pub const fn year(&self) -> Option<u16> {
        self.year
    }

    /// Its cells, in the smallest grid that holds them.
    pub const fn cells(&self) -> GridView<'static> {
        self.cells
    }
}

impl PartialEq for Entry {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name
    }
}

impl Eq for Entry {}

impl fmt::Debug for Entry {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name)
    }
}

#[cfg(feature = "defmt")]
impl defmt::Format for Entry {
    fn format(&self, f: defmt::Formatter<'_>) {
        defmt::write!(f, "{=str}", self.name);
    }
}
