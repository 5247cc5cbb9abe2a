//! A board's settings, each as a number.

use lifelet_core::Rule;
use serde::{Deserialize, Serialize};

/// Something that a board can be set to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Setting {
    /// The panel's controller.
    Chip,
    /// The panel's size.
    Panel,
    /// The rule, as [`value_of_rule`] gives it.
    Rule,
    /// Generations a second, or 1,000 and the generations a frame.
    Speed,
    /// Pixels to a cell's side.
    Zoom,
    /// What lies beyond the screen.
    Edges,
    /// The panel's brightness.
    Contrast,
    /// Whether the picture is turned by 180 degrees.
    Flip,
    /// Minutes without a press until the panel goes off.
    Sleep,
    /// Whether it looks for long-lived soups.
    Hunt,
}

/// A word for a value, and the number that stands for it on the link and in flash.
type Choice = (&'static str, u32);

impl Setting {
    /// Every setting, in the order of their numbers.
    pub const ALL: &[Self] = {
        use Setting::*;
        &[Chip, Panel, Rule, Speed, Zoom, Edges, Contrast, Flip, Sleep, Hunt]
    };

    /// The table of settings: each one's name and the values that it takes. The gadget's menu, the
    /// firmware and the command line all take theirs from here.
    const fn row(self) -> (&'static str, &'static [Choice]) {
        match self {
            Self::Chip => ("chip", &[("as-built", 0), ("ssd1306", 1), ("sh1106", 2)]),
            Self::Panel => ("panel", &[("as-built", 0), ("128x64", 64), ("128x32", 32)]),
            Self::Rule => ("rule", &[]),
            Self::Speed => (
                "speed",
                &[
                    ("auto", 0),
                    ("1/s", 1),
                    ("4/s", 4),
                    ("10/s", 10),
                    ("25/s", 25),
                    ("1/frame", 1001),
                    ("8/frame", 1008),
                    ("flat-out", 1064),
                ],
            ),
            Self::Zoom => ("zoom", &[("auto", 0), ("1", 1), ("2", 2), ("4", 4)]),
            Self::Edges => ("edges", &[("auto", 0), ("wrap", 1), ("dead", 2), ("absorb", 3)]),
            Self::Contrast => ("contrast", &[("1", 1), ("2", 2), ("3", 3), ("4", 4), ("5", 5)]),
            Self::Flip => ("flip", &[("off", 0), ("on", 1)]),
            Self::Sleep => {
                ("sleep", &[("never", 0), ("15min", 15), ("1h", 60), ("4h", 240), ("8h", 480)])
            }
            Self::Hunt => ("hunt", &[("off", 0), ("on", 1)]),
        }
    }

    /// The setting's name in lower case, as the command line takes it.
    pub fn name(self) -> &'static str {
        self.row().0
    }

    /// Each value that the setting takes, as a word and its number. The list is empty for
    /// [`Setting::Rule`], which takes any rule.
    pub const fn choices(self) -> &'static [(&'static str, u32)] {
        self.row().1
    }

    /// Whether that is one of its values.
    pub fn takes(self, value: u32) -> bool {
        match self {
            Self::Rule => rule_of(value).is_some(),
            _ => self.choices().iter().any(|choice| choice.1 == value),
        }
    }
}

/// A value for each setting, in their order.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Settings(heapless::Vec<u32, 32>);

impl Settings {
    /// With what `value` gives for each.
    pub fn from_fn(value: impl FnMut(Setting) -> u32) -> Self {
        Self(Setting::ALL.iter().copied().map(value).collect())
    }

    /// The value, if there is one that the setting takes.
    pub fn get(&self, setting: Setting) -> Option<u32> {
        self.0.get(setting as usize).copied().filter(|&value| setting.takes(value))
    }
}

/// Bit n is set if n neighbours give birth, and bit 16 + n if they give survival.
pub fn value_of_rule(rule: Rule) -> u32 {
    (0..=8).map(|n| (u32::from(rule.is_born(n)) | u32::from(rule.survives(n)) << 16) << n).sum()
}

/// The rule that [`value_of_rule`] gives this for.
pub fn rule_of(value: u32) -> Option<Rule> {
    (value & !0x01FF_01FF == 0).then(|| Rule::from_masks(value as u16, (value >> 16) as u16))
}
