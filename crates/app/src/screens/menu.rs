//! The menu's rows, with an arrow at the cursor's.

use lifelet_core::Edges;

use super::canvas::{Canvas, Font, WIDTH};
use super::text::{Grouped, Line, heading, short_name, text};
use crate::library::Shelves;
use crate::menu::{Item, Menu};
use crate::playlist::Subject;
use crate::settings::{Settings, Speed};

const ROW: u32 = 11;
const INDENT: u32 = 7;
/// The rest of the width is the scroll bar's.
const ROW_WIDTH: u32 = WIDTH - 4;

#[inline(never)]
pub(crate) fn menu(canvas: &mut Canvas<'_>, menu: Menu, settings: &Settings, shelves: Shelves<'_>) {
    let length = menu.len(shelves);
    let (font, rows) = (Font::MEDIUM, if canvas.is_tall() { 5 } else { 3 });
    let first = menu.cursor.saturating_sub(rows / 2).min(length - rows);
    for (top, row) in (0..).step_by(ROW as usize).zip(first..first + rows) {
        let (label, value) = describe(menu.item(row, shelves), settings, shelves);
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

fn describe<'a>(item: Item, settings: &Settings, shelves: Shelves<'a>) -> (&'a str, Line) {
    let word = |word: &str| text!("{word}");
    let switch = |is_on| word(if is_on { "On" } else { "Off" });
    match item {
        Item::Patterns => ("Patterns", word(">")),
        Item::Statistics => ("Statistics", word(">")),
        Item::Close => ("Close", Line::new()),
        Item::Back => ("Back", Line::new()),
        Item::Soup => ("Random soup", Line::new()),
        Item::Play(Subject::Entry(entry)) => (short_name(entry), Line::new()),
        Item::Play(Subject::Find(find)) => {
            ("Find", text!("lives {}", Grouped(find.lifespan.into())))
        }
        Item::Play(subject) => (subject.name(shelves).unwrap_or_default(), Line::new()),
        Item::Hunt => ("Hunt", switch(settings.hunt)),
        Item::Rule => {
            ("Rule", settings.rule.name().map_or_else(|| text!("{}", settings.rule), word))
        }
        Item::Speed => ("Speed", settings.speed.map_or_else(|| word("Auto"), speed)),
        Item::Zoom => ("Zoom", settings.zoom.map_or_else(|| word("Auto"), |zoom| text!("{zoom}x"))),
        Item::Edges => ("Edges", word(settings.edges.map_or("Auto", Edges::name))),
        Item::Contrast => ("Contrast", text!("{} of 5", u32::from(settings.contrast))),
        Item::Flip => ("Flip", switch(settings.flipped)),
        Item::Sleep => ("Sleep", settings.sleep.map_or_else(|| word("Never"), sleep)),
    }
}

fn speed(speed: Speed) -> Line {
    match speed {
        Speed::FLAT_OUT => text!("Flat out"),
        Speed::PerFrame(generations) => text!("{generations} a frame"),
        Speed::PerSecond(generations) => text!("{generations} a second"),
    }
}

fn sleep(minutes: u32) -> Line {
    if minutes < 60 { text!("After {minutes} min") } else { text!("After {} h", minutes / 60) }
}
