//! The title, and the card that introduces a pattern.

use lifelet_core::catalogue::{Entry, GLIDER};

use super::canvas::{Canvas, Font, WIDTH};
use super::text::{Grouped, ShortText, heading, text};
use crate::playlist::Subject;
use crate::run::PatternRun;

#[inline(never)]
pub(crate) fn title(canvas: &mut Canvas<'_>) {
    let name = "Lifelet";
    let about = "Conway's Game of Life";
    let hint = "hold A for the menu";
    let centred = |width: u32| (WIDTH - width) / 2;
    let top = if canvas.is_tall() { 9 } else { 2 };
    let left = centred(21 + Font::HEADING.width(name));
    for (x, y) in GLIDER.cells().live_cells() {
        canvas.fill((left + 5 * x, top + 5 * y), (4, 4), true);
    }
    canvas.text((left + 21, top + 2), Font::HEADING, name);
    let font = if canvas.is_tall() { Font::MEDIUM } else { Font::SMALL };
    canvas.text((centred(font.width(about)), top + 20), font, about);
    if canvas.is_tall() {
        canvas.text((centred(Font::SMALL.width(hint)), 52), Font::SMALL, hint);
    }
}

#[inline(never)]
pub(crate) fn introduction(canvas: &mut Canvas<'_>, run: &PatternRun<'_>, name: &str) {
    let (name, lines) = match run.subject {
        Subject::Entry(entry) => (name, about(entry)),
        Subject::Guest | Subject::Saved(_) => {
            let world = run.world();
            (
                name,
                [
                    text!("{}", world.rule()),
                    text!("{}, {} edges", world.grid().size(), world.edges()),
                ],
            )
        }
        Subject::Find(find) => {
            let lifespan = text!("lives for {}", Grouped(find.lifespan.into()));
            ("Found here", [text!("soup {}", find.seed), lifespan])
        }
        Subject::Soup(_) => return,
    };
    // A long name goes on two lines if there is room, and otherwise in smaller letters.
    let is_long = Font::HEADING.width(name) > WIDTH;
    let (first, second) =
        name.rsplit_once(' ').filter(|_| is_long && canvas.is_tall()).unwrap_or((name, ""));
    let (first, second) =
        if Font::HEADING.width(first) > WIDTH { (name, "") } else { (first, second) };
    let font = if Font::HEADING.width(first) > WIDTH { Font::SMALL } else { Font::HEADING };
    let first = heading(first, font.fitting(WIDTH));
    let mut rest = heading(second, font.fitting(WIDTH));
    if second.starts_with(|c: char| c.is_ascii_lowercase()) {
        rest[..1].make_ascii_lowercase();
    }

    let gap = if canvas.is_tall() { 2 } else { 0 };
    let rows = [
        (font, &first, 0),
        (font, &rest, 0),
        (Font::SMALL, &lines[0], 2 * gap + 1),
        (Font::SMALL, &lines[1], gap),
    ];
    let rows = rows.iter().filter(|(_, line, _)| !line.is_empty());
    let width = rows.clone().map(|(font, line, _)| font.width(line)).max().unwrap_or(0);
    let (left, mut top) =
        canvas.somewhere(width, rows.clone().map(|(font, _, gap)| gap + font.height()).sum());
    for (font, line, gap) in rows {
        canvas.text((left + (width - font.width(line)) / 2, top + gap), *font, line);
        top += gap + font.height();
    }
}

fn about(entry: &Entry) -> [ShortText; 2] {
    let kind = match entry.period() {
        Some(period @ 2..) => text!("{}, period {period}", entry.kind().name()),
        _ => text!("{}", entry.kind().name()),
    };
    let credit = match (entry.discoverer(), entry.year().map(u32::from)) {
        (Some(discoverer), Some(year)) => text!("{discoverer}, {year}"),
        (Some(discoverer), None) => text!("{discoverer}"),
        (None, Some(year)) => text!("found in {year}"),
        (None, None) => ShortText::new(),
    };
    [kind, credit]
}
