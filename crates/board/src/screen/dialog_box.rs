//! A dialog of a title, some text, perhaps a field, and buttons.

use embedded_graphics::pixelcolor::Rgb888;
use embedded_graphics::prelude::*;
use embedded_graphics::primitives::Rectangle;
use lifelet_view::Frame;

use super::widgets::{
    self, AMBER, BLUE, BODY, BRIGHT, BUTTON_HEIGHT, DIM, HEADING, WELL, rectangle,
};
use crate::parts::dialog::{Answer, Dialog};
use crate::parts::prompt::Prompt;

const COLUMNS: usize = 68;
const WIDTH: u32 = BODY.character_size.width * COLUMNS as u32;
const PADDING: u32 = 24;
const TITLE_HEIGHT: u32 = 34;
const LINE_HEIGHT: u32 = 20;
/// The height of a field or a row of buttons, with the space above it.
const ROW_HEIGHT: u32 = BUTTON_HEIGHT + 14;
const BUTTON_GAP: u32 = 8;

struct Button {
    area: Rectangle,
    label: &'static str,
    answer: Answer,
}

pub struct DialogBox<'a> {
    title: &'static str,
    lines: Vec<(String, Rgb888)>,
    prompt: Option<&'a Prompt>,
    /// What is inside the padding.
    area: Rectangle,
    buttons: Vec<Button>,
}

impl<'a> DialogBox<'a> {
    /// Lays a dialog out in the middle of the window, unless it is of a kind with a layout of its own.
    pub fn new(dialog: &'a Dialog, window: Size) -> Option<Self> {
        let wording = dialog.wording()?;
        let prompt = if let Dialog::Prompt(prompt) = dialog { Some(prompt) } else { None };
        let suggestions = prompt.map_or(&[][..], |prompt| prompt.purpose.suggestions());

        let rows = 1 + u32::from(prompt.is_some()) + u32::from(!suggestions.is_empty());
        let fixed_height = TITLE_HEIGHT + ROW_HEIGHT * rows;
        let most_lines = window.height.saturating_sub(fixed_height + 3 * PADDING) / LINE_HEIGHT;
        let lines = lines(&wording.text, prompt, most_lines.max(1) as usize);
        let size = Size::new(WIDTH, fixed_height + LINE_HEIGHT * lines.len() as u32);
        let area = Rectangle::with_center(Point::zero() + window / 2, size);

        // Suggestions start at the left. The answers are under them, and end at the right.
        let last_row = area.top_left + Size::new(0, size.height - BUTTON_HEIGHT);
        let suggestions = suggestions.iter().map(|&text| (text, Answer::Suggested(text)));
        let mut buttons = row_of_buttons(last_row - Size::new(0, ROW_HEIGHT), suggestions);
        let widths =
            wording.buttons.iter().map(|(label, _)| widgets::button_width(label) + BUTTON_GAP);
        let indent = Size::new(WIDTH + BUTTON_GAP - widths.sum::<u32>(), 0);
        buttons.extend(row_of_buttons(last_row + indent, wording.buttons.iter().copied()));
        Some(Self { title: wording.title, lines, prompt, area, buttons })
    }

    pub fn answer_at(&self, point: Point) -> Option<Answer> {
        self.buttons.iter().find(|button| button.area.contains(point)).map(|button| button.answer)
    }

    pub fn words(&self) -> String {
        let lines = self.lines.iter().map(|(line, _)| &**line);
        [self.title].into_iter().chain(lines).collect::<Vec<_>>().join("\n")
    }

    pub fn draw(&self, frame: &mut Frame, pointer: Option<Point>) {
        widgets::sheet(frame, self.area.offset(PADDING as i32));
        widgets::text(frame, self.title, self.area.top_left, WIDTH, HEADING, BRIGHT);
        let mut at = self.area.top_left + Size::new(0, TITLE_HEIGHT);
        for (line, colour) in &self.lines {
            widgets::text(frame, line, at, WIDTH, BODY, *colour);
            at.y += LINE_HEIGHT as i32;
        }
        if let Some(prompt) = self.prompt {
            draw_field(frame, prompt, at);
        }
        for button in &self.buttons {
            let is_default = button.answer == Answer::Accept;
            widgets::button(frame, button.label, button.area, is_default, pointer);
        }
    }
}

/// The text and then a prompt's error, in their colours. If there are too many lines, the last is dots.
fn lines(text: &str, prompt: Option<&Prompt>, most: usize) -> Vec<(String, Rgb888)> {
    let colour = if prompt.is_some() { DIM } else { BRIGHT };
    let error = prompt.and_then(|prompt| prompt.error.as_deref()).unwrap_or_default();
    let text = wrapped(text).map(|line| (line, colour));
    let error = wrapped(error).map(|line| (line, AMBER));
    let mut lines: Vec<_> = text.chain(error).take(most + 1).collect();
    if lines.len() > most {
        lines.truncate(most - 1);
        lines.push(("...".into(), DIM));
    }
    lines
}

/// Breaks lines at spaces where it can. It keeps a line's own spacing, so that a caret stays under its fault.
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

fn row_of_buttons(
    mut at: Point,
    answers: impl Iterator<Item = (&'static str, Answer)>,
) -> Vec<Button> {
    let place = |(label, answer)| {
        let area = rectangle(at.x, at.y, widgets::button_width(label), BUTTON_HEIGHT);
        at.x += (area.size.width + BUTTON_GAP) as i32;
        Button { area, label, answer }
    };
    answers.map(place).collect()
}

/// Text that is too long for the field shows its end.
fn draw_field(frame: &mut Frame, prompt: &Prompt, corner: Point) {
    widgets::rounded(frame, rectangle(corner.x, corner.y + 8, WIDTH, 32), WELL);
    let hidden = prompt.text.chars().count().saturating_sub(COLUMNS - 3);
    let shown: String = prompt.text.chars().skip(hidden).collect();
    let at = corner + Point::new(9, 16);
    let width = widgets::width(&shown, BODY);
    if prompt.is_selected {
        widgets::fill(frame, rectangle(at.x, at.y - 2, width, 20), BLUE);
    }
    widgets::text(frame, &shown, at, WIDTH, BODY, BRIGHT);
    widgets::fill(frame, rectangle(at.x + width as i32, at.y - 2, 2, 20), AMBER);
}
