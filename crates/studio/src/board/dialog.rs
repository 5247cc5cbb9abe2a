//! What covers the board and takes the keys, and what answering it does.

use std::path::PathBuf;

use embedded_graphics::prelude::Point;
use lifelet_core::catalogue;
use lifelet_simulator::{Key, Modifiers};

use super::Board;
use super::command::{self, Command};
use super::files::Then;
pub use super::prompt::{Prompt, Purpose};
use super::screen::{Card, Shelves};

pub enum Dialog {
    Keys,
    Catalogue { cursor: Option<usize> },
    Notice { title: &'static str, text: String },
    Prompt(Prompt),
    Unsaved(Then),
    Replace(PathBuf, Then),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Answer {
    Yes,
    No,
    Cancel,
    /// One of a prompt's suggestions.
    Suggested(&'static str),
}

impl Board {
    pub(super) fn tell(&mut self, title: &'static str, text: &str) {
        self.drag = None;
        self.dialog = Some(Dialog::Notice { title, text: text.into() });
    }

    /// Says whether the key was used up. Most keys close a notice and then do what they always do.
    pub(super) fn dialog_key(&mut self, key: Key, modifiers: Modifiers, is_repeat: bool) -> bool {
        let (name, columns) = (command::name(key, modifiers), Shelves::new(self.size).columns);
        let Some(dialog) = &mut self.dialog else { return false };
        match (dialog, &*name) {
            (Dialog::Prompt(prompt), "Ctrl+V") => {
                prompt.type_in(self.host.paste().unwrap_or_default().trim())
            }
            (Dialog::Prompt(prompt), name) if !matches!(name, "Enter" | "Esc") => {
                prompt.key(key, modifiers)
            }
            (Dialog::Catalogue { cursor }, "Left" | "Right" | "Up" | "Down") => {
                let by = if matches!(key, Key::Up | Key::Down) { columns } else { 1 };
                let count = catalogue::ALL.len();
                let by = if matches!(key, Key::Left | Key::Up) { count - by } else { by };
                *cursor = Some(cursor.map_or(0, |cursor| (cursor + by) % count));
            }
            _ if is_repeat => {}
            (_, "Esc") | (Dialog::Catalogue { .. }, "P") => self.answer(Answer::Cancel),
            (_, "Enter") | (Dialog::Unsaved(_), "S") | (Dialog::Replace(..), "R") => {
                self.answer(Answer::Yes)
            }
            (Dialog::Unsaved(_), "D") | (Dialog::Catalogue { .. }, "S") => self.answer(Answer::No),
            (Dialog::Keys | Dialog::Notice { .. }, _) => {
                self.dialog = None;
                return matches!(Command::of(key, modifiers), Some(Command::Keys | Command::Fate));
            }
            _ => {}
        }
        true
    }

    pub(super) fn dialog_hover(&mut self, point: Point) {
        if let Some(Dialog::Catalogue { cursor }) = &mut self.dialog {
            *cursor = Shelves::new(self.size).entry_at(point).or(*cursor);
        }
    }

    /// `is_other` is for the second choice, where a thing has two.
    pub(super) fn dialog_click(&mut self, point: Point, is_other: bool) {
        self.dialog_hover(point);
        let answer = match &self.dialog {
            Some(Dialog::Catalogue { .. }) => match Shelves::new(self.size).answer_at(point) {
                Some(Answer::Yes) if is_other => Some(Answer::No),
                answer => answer,
            },
            Some(Dialog::Keys | Dialog::Notice { .. }) => Some(Answer::Cancel),
            _ => Card::of(self).and_then(|card| card.answer_at(point)),
        };
        answer.into_iter().for_each(|answer| self.answer(answer));
    }

    fn answer(&mut self, answer: Answer) {
        let Some(dialog) = self.dialog.take() else { return };
        match (dialog, answer) {
            (_, Answer::Cancel) => {}
            (Dialog::Catalogue { cursor: Some(index) }, _) => {
                self.pick(catalogue::ALL[index], answer == Answer::No)
            }
            (dialog @ Dialog::Catalogue { .. }, _) => self.dialog = Some(dialog),
            (Dialog::Prompt(prompt), Answer::Suggested(text)) => self.commit(prompt.purpose, text),
            (Dialog::Prompt(prompt), _) => self.commit(prompt.purpose, prompt.text.trim()),
            (Dialog::Unsaved(then), Answer::Yes) => self.save(then),
            (Dialog::Unsaved(then), _) => self.carry_on(then),
            (Dialog::Replace(path, then), _) => self.write_or_ask_again(path, then),
            (Dialog::Keys | Dialog::Notice { .. }, _) => {}
        }
    }
}
