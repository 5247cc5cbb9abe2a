//! The menu: where its cursor is, and what each press does. B moves and A chooses; held, B moves
//! back and A leaves.

use lifelet_core::catalogue;

use crate::input::Press;
use crate::library::Shelves;
use crate::playlist::Subject;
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
    Hunt,
    Close,
    Soup,
    Play(Subject),
    Back,
}

/// The rows that every board has, which Hunt and Close follow.
const MAIN: [Item; 9] = {
    use Item::*;
    [Patterns, Speed, Zoom, Rule, Edges, Statistics, Contrast, Flip, Sleep]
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
    Play(Subject),
}

impl Menu {
    pub fn len(self, shelves: Shelves<'_>) -> usize {
        if self.in_patterns {
            shelves.saved_count() + shelves.finds.len() + catalogue::ALL.len() + 2
        } else {
            MAIN.len() + usize::from(shelves.offers_hunt) + 1
        }
    }

    /// The catalogue is listed backwards, which puts the lively patterns before the still lifes.
    pub fn item(self, row: usize, shelves: Shelves<'_>) -> Item {
        let saved = shelves.saved_count();
        let own = saved + shelves.finds.len();
        match row {
            _ if !self.in_patterns && row == MAIN.len() && shelves.offers_hunt => Item::Hunt,
            _ if !self.in_patterns => *MAIN.get(row).unwrap_or(&Item::Close),
            0 => Item::Soup,
            _ if row <= saved => Item::Play(Subject::Saved(shelves.saved_slot(row - 1))),
            _ if row <= own => Item::Play(Subject::Find(shelves.finds[row - 1 - saved])),
            _ => catalogue::ALL
                .iter()
                .nth_back(row - 1 - own)
                .map_or(Item::Back, |entry| Item::Play(Subject::Entry(entry))),
        }
    }

    pub fn press(
        &mut self,
        press: Press,
        settings: &mut Settings,
        shelves: Shelves<'_>,
    ) -> Option<Choice> {
        let rows = self.len(shelves);
        match press {
            Press::ShortA => return self.choose(self.item(self.cursor, shelves), settings),
            Press::LongA => {
                return self
                    .choose(if self.in_patterns { Item::Back } else { Item::Close }, settings);
            }
            Press::ShortB => self.cursor = (self.cursor + 1) % rows,
            Press::LongB => self.cursor = (self.cursor + rows - 1) % rows,
        }
        None
    }

    fn choose(&mut self, item: Item, settings: &mut Settings) -> Option<Choice> {
        match item {
            Item::Close => return Some(Choice::Close),
            Item::Statistics => return Some(Choice::Statistics),
            Item::Soup => return Some(Choice::Soup),
            Item::Play(subject) => return Some(Choice::Play(subject)),
            Item::Patterns => *self = Self { in_patterns: true, cursor: 0 },
            Item::Back => *self = Self::default(),
            Item::Rule => cycle(&mut settings.rule, Settings::RULES),
            Item::Speed => cycle(&mut settings.speed, Settings::SPEEDS),
            Item::Zoom => cycle(&mut settings.zoom, Settings::ZOOMS),
            Item::Edges => cycle(&mut settings.edges, Settings::EDGES),
            Item::Contrast => cycle(&mut settings.contrast, Settings::CONTRASTS),
            Item::Flip => settings.flipped ^= true,
            Item::Hunt => settings.hunt ^= true,
            Item::Sleep => cycle(&mut settings.sleep, Settings::SLEEPS),
        }
        None
    }
}
