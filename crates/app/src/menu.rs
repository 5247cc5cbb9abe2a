//! The menu: where its cursor is, and what each press does. B moves and A chooses; held, B moves
//! back and A leaves.

use lifelet_core::catalogue::{self, Entry};

use crate::input::Press;
use crate::settings::{Settings, cycle};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Item {
    Patterns,
    Statistics,
    Rule,
    Speed,
    Zoom,
    Edges,
    Contrast,
    Flip,
    Sleep,
    Close,
    Soup,
    Entry(&'static Entry),
    Back,
}

const MAIN: [Item; 10] = {
    use Item::*;
    [Patterns, Speed, Zoom, Rule, Edges, Statistics, Contrast, Flip, Sleep, Close]
};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Menu {
    in_patterns: bool,
    pub cursor: usize,
}

/// How the user left the menu.
pub(crate) enum Choice {
    Close,
    Statistics,
    Soup,
    Entry(&'static Entry),
}

impl Menu {
    pub fn len(self) -> usize {
        if self.in_patterns { catalogue::ALL.len() + 2 } else { MAIN.len() }
    }

    /// The catalogue is listed backwards, which puts the lively patterns before the still lifes.
    pub fn item(self, row: usize) -> Item {
        match row {
            _ if !self.in_patterns => MAIN[row],
            0 => Item::Soup,
            _ => catalogue::ALL
                .iter()
                .nth_back(row - 1)
                .map_or(Item::Back, |entry| Item::Entry(entry)),
        }
    }

    pub fn press(&mut self, press: Press, settings: &mut Settings) -> Option<Choice> {
        match press {
            Press::ShortA => return self.choose(self.item(self.cursor), settings),
            Press::LongA => {
                return self
                    .choose(if self.in_patterns { Item::Back } else { Item::Close }, settings);
            }
            Press::ShortB => self.cursor = (self.cursor + 1) % self.len(),
            Press::LongB => self.cursor = (self.cursor + self.len() - 1) % self.len(),
        }
        None
    }

    fn choose(&mut self, item: Item, settings: &mut Settings) -> Option<Choice> {
        match item {
            Item::Close => return Some(Choice::Close),
            Item::Statistics => return Some(Choice::Statistics),
            Item::Soup => return Some(Choice::Soup),
            Item::Entry(entry) => return Some(Choice::Entry(entry)),
            Item::Patterns => *self = Self { in_patterns: true, cursor: 0 },
            Item::Back => *self = Self::default(),
            Item::Rule => cycle(&mut settings.rule, Settings::RULES),
            Item::Speed => cycle(&mut settings.speed, Settings::SPEEDS),
            Item::Zoom => cycle(&mut settings.zoom, Settings::ZOOMS),
            Item::Edges => cycle(&mut settings.edges, Settings::EDGES),
            Item::Contrast => cycle(&mut settings.contrast, Settings::CONTRASTS),
            Item::Flip => settings.flipped ^= true,
            Item::Sleep => cycle(&mut settings.sleep, Settings::SLEEPS),
        }
        None
    }
}
