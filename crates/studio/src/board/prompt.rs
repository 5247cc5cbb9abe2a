//! Questions that are answered with a line of text.

use std::path::PathBuf;

use lifelet_core::rle::Header;
use lifelet_core::{Edges, GridSize};
use lifelet_formats::Document;
use lifelet_formats::count;
use lifelet_simulator::{Key, Modifiers};

use super::Board;
use super::dialog::Dialog;
use super::edit::Refusal;
use super::files::Then;
use super::game::Moment;
use crate::space::Space;

/// Longer than any path.
const MOST_CHARACTERS: usize = 4096;

#[derive(Clone)]
pub enum Purpose {
    GoTo,
    Rule,
    Grid,
    Open,
    Save(Then),
}

impl Purpose {
    /// A title, what to type, and some answers.
    pub fn wording(&self) -> (&'static str, &'static str, &'static [&'static str]) {
        match self {
            Self::GoTo => (
                "Go to a generation",
                "Such as 1000, 1e6 or 2^40. With + or - it counts from here.",
                &[],
            ),
            Self::Rule => (
                "Rule",
                "B36/S23 means born with 3 or 6 neighbours, surviving with 2 or 3.",
                &["Life", "HighLife", "Day & Night", "Seeds", "Maze"],
            ),
            Self::Grid => (
                "Plane or fixed grid",
                "Type plane, or a size and its edges: wrap, dead, or absorb, which lets ships leave. The device has 128x64.",
                &["plane", "128x64 wrap", "128x64 dead", "128x64 absorb"],
            ),
            Self::Open => (
                "Open",
                "A file, a name from the catalogue, an apgcode or a soup's name. You can also drop a file on the window.",
                &[],
            ),
            Self::Save(_) => {
                ("Save as", "The name picks the format: .rle, .cells, .lif or .mc.", &[])
            }
        }
    }
}

pub struct Prompt {
    pub purpose: Purpose,
    pub text: String,
    /// Whether typing replaces the text.
    pub is_selected: bool,
    pub error: Option<String>,
}

impl Prompt {
    pub fn type_in(&mut self, text: &str) {
        if std::mem::take(&mut self.is_selected) {
            self.text.clear();
        }
        let room = MOST_CHARACTERS.saturating_sub(self.text.chars().count());
        self.text.extend(text.chars().filter(|character| !character.is_control()).take(room));
    }

    pub fn key(&mut self, key: Key, modifiers: Modifiers) {
        let suggestions = self.purpose.wording().2;
        match key {
            Key::Character('a' | 'A') if modifiers.control => self.is_selected = true,
            Key::Character(character) if !modifiers.control => self.type_in(&character.to_string()),
            Key::Backspace | Key::Delete if self.is_selected => self.type_in(""),
            Key::Backspace => _ = self.text.pop(),
            Key::Right | Key::Left => self.is_selected = false,
            Key::Up | Key::Down | Key::Tab if !suggestions.is_empty() => {
                let by = if key == Key::Up { suggestions.len() - 1 } else { 1 };
                let index = suggestions
                    .iter()
                    .position(|&text| text == self.text)
                    .map_or(0, |index| index + by);
                (self.text, self.is_selected) =
                    (suggestions[index % suggestions.len()].into(), true);
            }
            _ => {}
        }
    }
}

/// As a shell would take it, since that is how people write paths.
fn path(text: &str) -> PathBuf {
    let at_home = text.strip_prefix("~/").zip(std::env::home_dir());
    at_home.map_or(text.into(), |(rest, home)| home.join(rest))
}

fn grid(text: &str) -> Result<Option<(GridSize, Edges)>, Refusal> {
    let text = text.to_lowercase();
    let named =
        Edges::ALL.iter().find_map(|&edges| Some((text.strip_suffix(edges.name())?, edges)));
    let (size, edges) = named.unwrap_or((&text, Edges::Wrap));
    Ok(if text == "plane" { None } else { Some((size.replace([' ', ','], "").parse()?, edges)) })
}

impl Board {
    pub(super) fn prompt(&mut self, purpose: Purpose) {
        self.pause();
        let Space { rule, grid } = self.game.space;
        let file = self.filed().map(|filed| &filed.path).or(self.game.source.as_ref());
        let text = match (&purpose, file) {
            (Purpose::GoTo | Purpose::Open, _) => String::new(),
            (Purpose::Rule, _) => rule.name().map_or(rule.to_string(), Into::into),
            (Purpose::Grid, _) => {
                grid.map_or("plane".into(), |(size, edges)| format!("{size} {edges}"))
            }
            (Purpose::Save(_), Some(path)) => path.display().to_string(),
            (Purpose::Save(_), None) => {
                let name = self.game.notes.name.as_deref().unwrap_or_default().to_lowercase();
                let words: Vec<_> = name
                    .split(|c: char| !c.is_alphanumeric())
                    .filter(|word| !word.is_empty())
                    .take(5)
                    .collect();
                (if words.is_empty() { "pattern".into() } else { words.join("-") }) + ".rle"
            }
        };
        self.dialog =
            Some(Dialog::Prompt(Prompt { purpose, text, is_selected: true, error: None }));
    }

    pub(super) fn prompt_again(&mut self, purpose: Purpose, text: String, error: String) {
        self.dialog =
            Some(Dialog::Prompt(Prompt { purpose, text, is_selected: false, error: Some(error) }));
    }

    pub(super) fn commit(&mut self, purpose: Purpose, text: &str) {
        self.try_commit(purpose.clone(), text)
            .unwrap_or_else(|error| self.prompt_again(purpose, text.into(), error.to_string()));
    }

    fn try_commit(&mut self, purpose: Purpose, text: &str) -> Result<(), Refusal> {
        let (space, now) = (self.game.space, &self.game.now.generation);
        match purpose {
            _ if text.is_empty() => return Err("Type an answer, or press Esc.".into()),
            Purpose::GoTo => {
                let number = count::parse(text.strip_prefix(['+', '-']).unwrap_or(text).trim())?;
                self.go_to(match text.chars().next() {
                    Some('+') => now + number,
                    Some('-') => now - number.min(now.clone()),
                    _ => number,
                })?;
            }
            Purpose::Rule => {
                let Header { rule, grid, .. } = Header::of_rule(text)?;
                self.change_space(Space {
                    rule: rule.unwrap_or_default(),
                    grid: grid.or(space.grid),
                })?;
                self.chosen_grid = grid.or(self.chosen_grid);
            }
            Purpose::Grid => {
                self.change_space(Space { grid: grid(text)?, ..space })?;
                self.chosen_grid = self.game.space.grid;
            }
            Purpose::Open => self.open(&path(text))?,
            Purpose::Save(then) => self.save_as(path(text), then),
        }
        Ok(())
    }

    fn change_space(&mut self, space: Space) -> Result<(), Refusal> {
        if space == self.game.space {
            return Ok(());
        }
        let place = |moment: &Moment| -> Result<Moment, Refusal> {
            let Some((size, _)) = space.grid else { return Ok(moment.clone()) };
            Ok(Moment::new(
                moment.generation.clone(),
                Document::new(moment.cells.clone()).place(size)?,
                None,
            ))
        };
        let (now, start) = (place(&self.game.now)?, place(&self.game.start));
        space.universe(&now.cells, self.options)?;

        self.history.record(&self.game);
        if let Some(drawing) = self.game.drawing_shown() {
            (drawing.space, drawing.moment) = (space, now.clone());
        }
        let is_resized = space.area() != self.game.space.area();
        // A start that does not fit the new grid cannot be gone back to.
        (self.game.start, self.game.now, self.game.space) =
            (start.unwrap_or(now.clone()), now, space);
        self.game.branch();
        if is_resized {
            self.game.selection = None;
            self.fit();
        }
        self.refresh();
        Ok(())
    }
}
