//! What the user can set. `None` leaves a choice to the show.

use lifelet_core::{Edges, Rule};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Settings {
    pub rule: Rule,
    pub speed: Option<Speed>,
    /// Pixels to a cell's side.
    pub zoom: Option<u32>,
    pub edges: Option<Edges>,
    /// From 1 to 5.
    pub contrast: u8,
    pub flipped: bool,
    /// Minutes without a press until the panel goes off.
    pub sleep: Option<u32>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Speed {
    PerSecond(u32),
    /// Generations to a frame, with frames as fast as the panel can take them.
    PerFrame(u32),
}

impl Speed {
    pub const FLAT_OUT: Self = Self::PerFrame(64);
}

impl Settings {
    pub const DEFAULT: Self = Self {
        rule: Rule::LIFE,
        speed: None,
        zoom: None,
        edges: None,
        contrast: 3,
        flipped: false,
        sleep: None,
    };

    pub const RULES: &[Rule] =
        &[Rule::LIFE, Rule::HIGHLIFE, Rule::DAY_AND_NIGHT, Rule::SEEDS, Rule::MAZE];
    /// Faster speeds come first, as they are the more often wanted.
    pub const SPEEDS: &[Option<Speed>] = &[
        None,
        Some(Speed::PerFrame(1)),
        Some(Speed::PerFrame(8)),
        Some(Speed::FLAT_OUT),
        Some(Speed::PerSecond(1)),
        Some(Speed::PerSecond(4)),
        Some(Speed::PerSecond(10)),
        Some(Speed::PerSecond(25)),
    ];
    pub const ZOOMS: &[Option<u32>] = &[None, Some(1), Some(2), Some(4)];
    pub const EDGES: &[Option<Edges>] =
        &[None, Some(Edges::Wrap), Some(Edges::Dead), Some(Edges::Absorb)];
    pub const CONTRASTS: &[u8] = &[1, 2, 3, 4, 5];
    pub const SLEEPS: &[Option<u32>] = &[None, Some(15), Some(60), Some(4 * 60), Some(8 * 60)];

    /// Whether a run that was set up under `other` would be set up the same way now.
    pub fn stages_like(&self, other: &Self) -> bool {
        (self.rule, self.zoom, self.edges) == (other.rule, other.zoom, other.edges)
    }
}

/// Moves `value` on to the next of `choices`, going round.
pub(crate) fn cycle<T: Copy + PartialEq>(value: &mut T, choices: &[T]) {
    let next = choices.iter().position(|choice| choice == value).map_or(0, |index| index + 1);
    *value = *choices.get(next).unwrap_or(&choices[0]);
}
