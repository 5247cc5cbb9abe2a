//! What the user can set.

use lifelet_core::{Edges, Rule};

/// What the menu sets. `None` leaves a choice to the show.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Settings {
    /// For all but the patterns that bring their own.
    pub rule: Rule,
    /// 1, 4, 10 or 25 a second, or 1, 8 or 64 a frame.
    pub speed: Option<Speed>,
    /// Pixels to a cell's side: 1, 2 or 4.
    pub zoom: Option<u32>,
    /// What lies beyond the screen.
    pub edges: Option<Edges>,
    /// From 1 to 5.
    pub contrast: u8,
    /// Turned by 180 degrees.
    pub flipped: bool,
    /// Minutes without a press until the panel goes off: 15, 60, 240 or 480. With none it stays on.
    pub sleep: Option<u32>,
    /// Whether the board looks for long-lived soups behind the show, which then plays them.
    pub hunt: bool,
}

/// How fast generations go by.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Speed {
    /// Generations to a second, each in a frame of its own.
    PerSecond(u32),
    /// Generations to a frame, with frames as fast as the panel can take them.
    PerFrame(u32),
}

impl Speed {
    pub(crate) const FLAT_OUT: Self = Self::PerFrame(64);
}

impl Default for Settings {
    fn default() -> Self {
        Self::DEFAULT
    }
}

impl Settings {
    pub(crate) const DEFAULT: Self = Self {
        rule: Rule::LIFE,
        speed: None,
        zoom: None,
        edges: None,
        contrast: 3,
        flipped: false,
        sleep: None,
        hunt: false,
    };

    pub(crate) const RULES: &[Rule] =
        &[Rule::LIFE, Rule::HIGHLIFE, Rule::DAY_AND_NIGHT, Rule::SEEDS, Rule::MAZE];
    /// Faster speeds come first, as they are the more often wanted.
    pub(crate) const SPEEDS: &[Option<Speed>] = &[
        None,
        Some(Speed::PerFrame(1)),
        Some(Speed::PerFrame(8)),
        Some(Speed::FLAT_OUT),
        Some(Speed::PerSecond(1)),
        Some(Speed::PerSecond(4)),
        Some(Speed::PerSecond(10)),
        Some(Speed::PerSecond(25)),
    ];
    pub(crate) const ZOOMS: &[Option<u32>] = &[None, Some(1), Some(2), Some(4)];
    pub(crate) const EDGES: &[Option<Edges>] =
        &[None, Some(Edges::Wrap), Some(Edges::Dead), Some(Edges::Absorb)];
    pub(crate) const CONTRASTS: &[u8] = &[1, 2, 3, 4, 5];
    pub(crate) const SLEEPS: &[Option<u32>] =
        &[None, Some(15), Some(60), Some(4 * 60), Some(8 * 60)];

    /// With `old`'s value for any that is not among the choices.
    pub(crate) fn or(self, old: Self) -> Self {
        fn choose<T: PartialEq>(new: T, old: T, choices: &[T]) -> T {
            if choices.contains(&new) { new } else { old }
        }
        Self {
            speed: choose(self.speed, old.speed, Self::SPEEDS),
            zoom: choose(self.zoom, old.zoom, Self::ZOOMS),
            contrast: choose(self.contrast, old.contrast, Self::CONTRASTS),
            sleep: choose(self.sleep, old.sleep, Self::SLEEPS),
            ..self
        }
    }

    /// Whether a run that was set up under `other` would be set up the same way now.
    pub(crate) fn stages_like(&self, other: &Self) -> bool {
        (self.rule, self.zoom, self.edges) == (other.rule, other.zoom, other.edges)
    }
}

/// Moves `value` on to the next of `choices`, going round.
pub(crate) fn cycle<T: Copy + PartialEq>(value: &mut T, choices: &[T]) {
    let next = choices.iter().position(|choice| choice == value).map_or(0, |index| index + 1);
    *value = *choices.get(next).unwrap_or(&choices[0]);
}
