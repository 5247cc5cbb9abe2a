//! What the desk asks, and what the board answers.

use serde::{Deserialize, Serialize};

use crate::{Cells, Pattern, Setting, Settings};

/// What the desk asks. A board that has just done what a frame asks does not do it again for the same frame.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Request<'a> {
    /// For [`Reply::Status`].
    Status,
    /// To play a pattern now.
    Play {
        /// It must fit the panel.
        #[serde(borrow)]
        pattern: Pattern<'a>,
        /// Whether to stay at its first generation.
        paused: bool,
    },
    /// To keep a pattern. It is answered once it is in flash.
    Save {
        /// Names are told apart without regard to ASCII case.
        #[serde(borrow)]
        pattern: Pattern<'a>,
        /// Whether it may take the place of another of its name.
        replace: bool,
    },
    /// For [`Reply::Saved`], with the first pattern from this slot on.
    Saved(u8),
    /// To forget the saved pattern of this name.
    Remove(&'a str),
    /// For [`Reply::Cells`].
    Cells,
    /// For [`Reply::Screen`].
    Screen,
    /// For [`Reply::Settings`].
    Settings,
    /// To change a setting, and keep it.
    Set(Setting, u32),
    /// For [`Reply::Finds`].
    Finds,
    /// To forget every setting, pattern and find. If the power fails meanwhile, all are forgotten or none.
    Wipe,
    /// To restart into the boot loader, once it has answered.
    Bootloader,
    /// To go on to the show's next pattern.
    Next,
}

/// What the board answers.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Reply<'a> {
    /// It did what was asked.
    Done,
    /// It did not. Unless that was a wipe, nothing has changed.
    Refused(Refusal),
    /// How it is.
    Status(#[serde(borrow)] Status<'a>),
    /// A slot and its pattern, if there are any more.
    Saved(#[serde(borrow)] Option<(u8, Pattern<'a>)>),
    /// The generation that it has reached, and its cells.
    Cells(u64, #[serde(borrow)] Pattern<'a>),
    /// What it has drawn, the right way up.
    Screen {
        /// None is lit while it sleeps.
        #[serde(borrow)]
        pixels: Cells<'a>,
        /// The panel's contrast register.
        contrast: u8,
    },
    /// Every setting.
    Settings(Settings),
    /// What its hunt has found.
    Finds(Finds),
}

/// Why a board did not do what was asked.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, thiserror::Error)]
#[non_exhaustive]
pub enum Refusal {
    /// The request is of another version, or is one that it does not know.
    #[error("the board's firmware is too old for this: flash it again")]
    Unknown,
    /// The pattern or the value makes no sense.
    #[error("the board cannot use that")]
    Invalid,
    /// The pattern's grid is larger than the panel.
    #[error("the pattern does not fit the board's panel")]
    TooLarge,
    /// Every slot has a pattern.
    #[error("the board's store is full")]
    Full,
    /// Another pattern has the name.
    #[error("the board has another pattern of that name")]
    NameTaken,
    /// No pattern has the name.
    #[error("the board has no pattern of that name")]
    NoSuchPattern,
    /// It is still at its title.
    #[error("the board is not running anything yet")]
    NotPlaying,
    /// Its flash did not take what was written, or cannot be read.
    #[error("the board's flash is worn or damaged")]
    Flash,
    /// Its store is in the format of a later release.
    #[error("the board's store was written by a later firmware")]
    LaterStore,
}

/// How a board is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Status<'a> {
    /// The name of the image that it takes, such as `pico`.
    pub board: &'a str,
    /// Its firmware's release.
    pub firmware: &'a str,
    /// The panel's bus and pins, in words.
    pub wiring: &'a str,
    /// What came of looking for the panel there.
    pub probe: Probe,
    /// The [chip](Setting::Chip) that it drives the panel as.
    pub chip: u32,
    /// The rows that it draws.
    pub rows: u8,
    /// The seed of its show.
    pub seed: u32,
    /// What it is running, once the title is over.
    #[serde(borrow)]
    pub playing: Option<Playing<'a>>,
    /// How many patterns are saved.
    pub saved: u8,
    /// How many can be.
    pub slots: u8,
    /// What last went wrong with its store, unless it has worked since.
    pub store_fault: Option<Refusal>,
    /// Whether it is hunting.
    pub is_hunting: bool,
    /// The soups that it has hunted through since it started.
    pub soups: u64,
    /// The generations of those.
    pub generations: u64,
}

/// What a board is running.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Playing<'a> {
    /// For a soup, the name that gives its cells.
    pub name: &'a str,
    /// How far it has got.
    pub generation: u64,
    /// Its live cells.
    pub population: u32,
}

/// What came of looking for the panel.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Probe {
    /// It answers at this I2C address.
    Found(u8),
    /// The bus has no way to tell, as with SPI.
    Unacknowledged,
    /// Nothing answers at 0x3C or 0x3D.
    NoAnswer,
    /// SDA or SCL stays low.
    LineHeldLow,
    /// It answered, and then a transfer failed.
    Transfer,
    /// A transfer never ended.
    Timeout,
}

/// A long-lived soup: `soup:SEED@128x64`, under Life on a torus.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Find {
    /// The soup's number.
    pub seed: u32,
    /// The first generation of the cycle that it ends in.
    pub lifespan: u32,
}

/// The longest-lived first.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Finds(heapless::Vec<Find, { Finds::MOST }>);

impl Finds {
    /// Any more that are collected are dropped.
    pub const MOST: usize = 10;
}

impl FromIterator<Find> for Finds {
    fn from_iter<I: IntoIterator<Item = Find>>(finds: I) -> Self {
        Self(finds.into_iter().take(Self::MOST).collect())
    }
}

impl core::ops::Deref for Finds {
    type Target = [Find];

    fn deref(&self) -> &[Find] {
        &self.0
    }
}
