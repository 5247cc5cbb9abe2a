//! A dialog of a title, some text, perhaps a field, and buttons.

use embedded_graphics::pixelcolor::Rgb888;
use embedded_graphics::prelude::*;
use embedded_graphics::primitives::Rectangle;
use lifelet_formats::count::brief;
use lifelet_simulator::Frame;

use super::pen::{self, AMBER, BLUE, BODY, BRIGHT, BUTTON_HEIGHT, DIM, HEADING, WELL, rectangle};
use crate::board::Board;
use crate::board::dialog::{Answer, Dialog, Prompt};

const COLUMNS: usize = 68;
const WIDTH: u32 = 9 * COLUMNS as u32;
const PADDING: u32 = 24;
const LINE: u32 = 20;
const ROW: u32 = BUTTON_HEIGHT + 14;

pub struct Card<'a> {
    title: &'a str,
    lines: Vec<(String, Rgb888)>,
    prompt: Option<&'a Prompt>,
    /// Inside the padding.
    area: Rectangle,
    buttons: Vec<(Rectangle, &'static str, Answer)>,
}

/// Breaks at spaces where it can, and keeps a line's own spacing.
fn wrapped(text: &str) -> impl Iterator<Item = String> {
    text.lines().flat_map(|line| {
        let mut rest = Some(line);
        std::iter::from_fn(move || {
            let line = rest.take()?;
            let Some((end, _)) = line.char_indices().nth(COLUMNS) else { return Some(line.into()) };
            let end = line[..end].rfind(' ').filter(|&space| space > COLUMNS / 2).unwrap_or(end);
            rest = Some(line[end..].trim_start());
            Some(line[..end].into())
        })
    })
}

impl<'a> Card<'a> {
    pub fn of(board: &'a Board) -> Option<Self> {
        const CANCEL: (&str, Answer) = ("Cancel (Esc)", Answer::Cancel);
        let mut prompt = None;
        let (title, text, answers) = match board.dialog.as_ref()? {
            Dialog::Keys | Dialog::Catalogue { .. } => return None,
            Dialog::Notice { title, text } => {
                (*title, text.clone(), vec![("Close (Enter)", Answer::Yes)])
            }
            Dialog::Prompt(own) => {
                let (title, about, _) = prompt.insert(own).purpose.wording();
                (title, about.into(), vec![("OK (Enter)", Answer::Yes), CANCEL])
            }
            Dialog::Unsaved(_) => {
                let drawn = &board.game.drawing.as_ref()?.moment;
                let (cells, at) = (super::cells(&drawn.population), brief(&drawn.generation));
                let mut text =
                    format!("Your drawing of {cells}, as it was at generation {at}, is not saved.");
                if drawn.generation != board.game.start.generation {
                    text += "\nTo save how it started too, cancel, and press R and Ctrl+S.";
                }
                (
                    "Save your drawing?",
                    text,
                    vec![("Save (S)", Answer::Yes), ("Discard (D)", Answer::No), CANCEL],
                )
            }
            Dialog::Replace(path, _) => {
                let text = format!("{} is there already.", path.display());
                ("Replace the file?", text, vec![("Replace (R)", Answer::Yes), CANCEL])
            }
        };
        let suggestions = prompt.map_or(&[][..], |prompt| prompt.purpose.wording().2);
        let fixed =
            34 + ROW * (1 + u32::from(prompt.is_some()) + u32::from(!suggestions.is_empty()));
        let most = (board.size.height.saturating_sub(fixed + 3 * PADDING) / LINE).max(1) as usize;
        let error = prompt.and_then(|prompt| prompt.error.as_deref()).unwrap_or_default();
        let own = wrapped(&text).map(|line| (line, if prompt.is_some() { DIM } else { BRIGHT }));
        let mut lines: Vec<_> =
            own.chain(wrapped(error).map(|line| (line, AMBER))).take(most + 1).collect();
        if lines.len() > most {
            lines.splice(most - 1.., [("...".into(), DIM)]);
        }

        let size = Size::new(WIDTH, fixed + LINE * lines.len() as u32);
        let area = Rectangle::with_center(Point::zero() + board.size / 2, size);
        let bottom = area.top_left.y + (size.height - BUTTON_HEIGHT) as i32;
        let total: u32 = answers.iter().map(|(label, _)| pen::button_width(label) + 8).sum();
        let suggestions = suggestions.iter().map(|&text| (text, Answer::Suggested(text))).collect();
        let rows = [(0, bottom - ROW as i32, suggestions), (WIDTH + 8 - total, bottom, answers)];
        let mut buttons = Vec::new();
        for (mut x, y, row) in rows {
            for (label, answer) in row {
                buttons.push((
                    rectangle(
                        area.top_left.x + x as i32,
                        y,
                        pen::button_width(label),
                        BUTTON_HEIGHT,
                    ),
                    label,
                    answer,
                ));
                x += pen::button_width(label) + 8;
            }
        }
        Some(Self { title, lines, prompt, area, buttons })
    }

    pub fn answer_at(&self, point: Point) -> Option<Answer> {
        self.buttons.iter().find(|(area, ..)| area.contains(point)).map(|button| button.2)
    }

    pub fn words(&self) -> String {
        let lines = self.lines.iter().map(|(line, _)| &**line);
        [self.title].into_iter().chain(lines).collect::<Vec<_>>().join("\n")
    }

    pub fn draw(&self, frame: &mut Frame, pointer: Option<Point>) {
        pen::sheet(frame, self.area.offset(PADDING as i32));
        pen::text(frame, self.title, self.area.top_left, WIDTH, HEADING, BRIGHT);
        let mut at = self.area.top_left + Size::new(0, 34);
        for (line, colour) in &self.lines {
            pen::text(frame, line, at, WIDTH, BODY, *colour);
            at.y += LINE as i32;
        }
        if let Some(prompt) = self.prompt {
            pen::rounded(frame, rectangle(at.x, at.y + 8, WIDTH, 32), WELL);
            let hidden = prompt.text.chars().count().saturating_sub(COLUMNS - 3);
            let (shown, at) =
                (prompt.text.chars().skip(hidden).collect::<String>(), at + Point::new(9, 16));
            let width = pen::width(&shown, BODY);
            if prompt.is_selected {
                pen::fill(frame, rectangle(at.x, at.y - 2, width, 20), BLUE);
            }
            pen::text(frame, &shown, at, WIDTH, BODY, BRIGHT);
            pen::fill(frame, rectangle(at.x + width as i32, at.y - 2, 2, 20), AMBER);
        }
        for &(area, label, answer) in &self.buttons {
            pen::button(frame, label, area, answer == Answer::Yes, pointer);
        }
    }
}
