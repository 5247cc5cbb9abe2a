//! The menu's rows, with an arrow at the cursor's.

use lifelet_core::Edges;

use super::canvas::{Canvas, Font, WIDTH};
use super::text::{Grouped, ShortText, heading, short_name, text};
use crate::library::LibraryView;
use crate::menu::{Menu, MenuRow};
use crate::playlist::Subject;
use crate::settings::{Settings, Speed};

const ROW: u32 = 11;
const INDENT: u32 = 7;
/// The rest of the width is the scroll bar's.
const ROW_WIDTH: u32 = WIDTH - 4;

#[inline(never)]
pub(crate) fn menu(
    canvas: &mut Canvas<'_>,
    menu: Menu,
    settings: &Settings,
    library: LibraryView<'_>,
) {
    let length = menu.len(library);
    let font = Font::MEDIUM;
    let rows = if canvas.is_tall() { 5 } else { 3 };
    let first = menu.cursor.saturating_sub(rows / 2).min(length - rows);
    for (top, row) in (0..).step_by(ROW as usize).zip(first..first + rows) {
        let (label, value) = describe(menu.item(row, library), settings, library);
        if row == menu.cursor {
            (0..4).for_each(|x| canvas.fill((x, top + 1 + x), (1, 7 - 2 * x), true));
        }
        canvas.text((INDENT, top), font, &heading(label, font.fitting(ROW_WIDTH - INDENT)));
        let room = ROW_WIDTH - INDENT - 4 - font.width(label).min(ROW_WIDTH / 2);
        let value = heading(&value, font.fitting(room));
        canvas.text((ROW_WIDTH - font.width(&value), top), font, &value);
    }
    let track = canvas.height().min(rows as u32 * ROW);
    let along = |row: usize| row as u32 * track / length as u32;
    canvas.fill((WIDTH - 2, along(first)), (2, along(first + rows) - along(first)), true);
    if canvas.is_tall() {
        canvas.text((INDENT, track + 1), Font::SMALL, "A choose");
        canvas.text((ROW_WIDTH - Font::SMALL.width("B next"), track + 1), Font::SMALL, "B next");
    }
}

fn describe<'a>(
    item: MenuRow,
    settings: &Settings,
    library: LibraryView<'a>,
) -> (&'a str, ShortText) {
    let word = |word: &str| text!("{word}");
    let switch = |is_on| word(if is_on { "On" } else { "Off" });
    match item {
        MenuRow::Patterns => ("Patterns", word(">")),
        MenuRow::Statistics => ("Statistics", word(">")),
        MenuRow::Close => ("Close", ShortText::new()),
        MenuRow::Back => ("Back", ShortText::new()),
        MenuRow::Soup => ("Random soup", ShortText::new()),
        MenuRow::Play(Subject::Entry(entry)) => (short_name(entry), ShortText::new()),
        MenuRow::Play(Subject::Find(find)) => {
            ("Find", text!("lives {}", Grouped(find.lifespan.into())))
        }
        MenuRow::Play(subject) => (subject.name(library).unwrap_or_default(), ShortText::new()),
        MenuRow::Hunt => ("Hunt", switch(settings.hunt)),
        MenuRow::Rule => {
            ("Rule", settings.rule.name().map_or_else(|| text!("{}", settings.rule), word))
        }
        MenuRow::Speed => ("Speed", settings.speed.map_or_else(|| word("Auto"), speed)),
        MenuRow::Zoom => {
            ("Zoom", settings.zoom.map_or_else(|| word("Auto"), |zoom| text!("{zoom}x")))
        }
        MenuRow::Edges => ("Edges", word(settings.edges.map_or("Auto", Edges::name))),
        MenuRow::Contrast => ("Contrast", text!("{} of 5", u32::from(settings.contrast))),
        MenuRow::Flip => ("Flip", switch(settings.flipped)),
        MenuRow::Sleep => ("Sleep", settings.sleep.map_or_else(|| word("Never"), sleep)),
    }
}

fn speed(speed: Speed) -> ShortText {
    match speed {
        Speed::FLAT_OUT => text!("Flat out"),
        Speed::PerFrame(generations) => text!("{generations} a frame"),
        Speed::PerSecond(generations) => text!("{generations} a second"),
    }
}

fn sleep(minutes: u32) -> ShortText {
    if minutes < 60 { text!("After {minutes} min") } else { text!("After {} h", minutes / 60) }
}
