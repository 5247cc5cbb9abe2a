//! The catalogue, as a tile with a preview for each pattern.

use embedded_graphics::prelude::*;
use embedded_graphics::primitives::Rectangle;
use lifelet_core::catalogue::{self, Entry};
use lifelet_view::Frame;

use super::widgets::{self, BLUE, BRIGHT, DIM, HEADING, RAISED, SKY, SMALL, WELL, rectangle};
use crate::parts::dialog::{Answer, CATALOGUE_COLUMNS};

const PADDING: u32 = 16;
const HEADER: u32 = 34;

pub struct CatalogueLayout {
    /// What is inside the padding.
    area: Rectangle,
    tile: Size,
}

impl CatalogueLayout {
    pub fn new(window: Size) -> Self {
        let rows = catalogue::ALL.len().div_ceil(CATALOGUE_COLUMNS);
        let tiles = Size::new(CATALOGUE_COLUMNS as u32, rows as u32);
        let room = window.saturating_sub(Size::new(3 * PADDING, 3 * PADDING + HEADER));
        let tile = room
            .component_div(tiles)
            .component_min(Size::new(168, 140))
            .component_max(Size::new(60, 60));
        let size = tile.component_mul(tiles) + Size::new(0, HEADER);
        Self { area: Rectangle::with_center(Point::zero() + window / 2, size), tile }
    }

    fn tile(&self, index: usize) -> Rectangle {
        let place =
            Size::new((index % CATALOGUE_COLUMNS) as u32, (index / CATALOGUE_COLUMNS) as u32);
        let corner = self.area.top_left + Size::new(0, HEADER) + self.tile.component_mul(place);
        Rectangle::new(corner, self.tile).offset(-3)
    }

    pub fn entry_at(&self, point: Point) -> Option<usize> {
        (0..catalogue::ALL.len()).find(|&index| self.tile(index).contains(point))
    }

    pub fn answer_at(&self, point: Point) -> Option<Answer> {
        let Some(index) = self.entry_at(point) else {
            let is_outside = !self.area.offset(PADDING as i32).contains(point);
            return is_outside.then_some(Answer::Cancel);
        };
        let [_, stamp] = buttons(self.tile(index));
        Some(if stamp.contains(point) { Answer::Stamp } else { Answer::Accept })
    }

    pub fn draw(&self, frame: &mut Frame, cursor: Option<usize>, pointer: Option<Point>) {
        widgets::sheet(frame, self.area.offset(PADDING as i32));
        let corner = self.area.top_left + Point::new(3, 2);
        let width = self.area.size.width;
        widgets::text(frame, "Patterns", corner, width, HEADING, BRIGHT);
        let about =
            "Click or Enter loads one. Stamp, or S, adds it to what is on the board. Esc closes.";
        widgets::text(frame, about, corner + Point::new(96, 4), width - 96, SMALL, DIM);
        for (index, entry) in catalogue::ALL.iter().enumerate() {
            draw_tile(frame, entry, self.tile(index), cursor == Some(index), pointer);
        }
    }
}

/// A tile's Load and Stamp buttons.
fn buttons(tile: Rectangle) -> [Rectangle; 2] {
    let half = tile.size.width / 2;
    let bottom = tile.top_left.y + tile.size.height as i32;
    [0, half as i32].map(|x| rectangle(tile.top_left.x + x + 2, bottom - 23, half - 4, 20))
}

/// The tile under the cursor has buttons where the others say their pattern's kind.
fn draw_tile(
    frame: &mut Frame,
    entry: &Entry,
    tile: Rectangle,
    has_cursor: bool,
    pointer: Option<Point>,
) {
    if has_cursor {
        widgets::rounded(frame, tile.offset(1), BRIGHT);
    }
    widgets::rounded(frame, tile, WELL);
    let Rectangle { top_left: Point { x, y }, size: Size { width, height } } = tile;
    let bottom = y + height as i32;
    draw_preview(frame, entry, rectangle(x + 4, y + 8, width - 8, height - 54));

    let mut name = entry.name();
    if widgets::width(name, SMALL) > width {
        name = name.trim_end_matches(" spaceship");
    }
    widgets::centred(frame, name, rectangle(x, bottom - 40, width, 13), SMALL, BRIGHT);
    if !has_cursor {
        let area = rectangle(x, bottom - 21, width, 13);
        return widgets::centred(frame, entry.kind().name(), area, SMALL, DIM);
    }
    let [load, stamp] = buttons(tile);
    let would_stamp = pointer.is_some_and(|point| stamp.contains(point));
    for (area, label, is_lit) in [(load, "Load", !would_stamp), (stamp, "Stamp", would_stamp)] {
        widgets::rounded(frame, area, if is_lit { BLUE } else { RAISED });
        widgets::centred(frame, label, area, SMALL, BRIGHT);
    }
}

fn draw_preview(frame: &mut Frame, entry: &Entry, room: Rectangle) {
    let cells = entry.cells();
    let size = Size::new(cells.size().width(), cells.size().height());
    let pitch = (room.size.width / size.width).min(room.size.height / size.height).clamp(1, 12);
    let side = Size::new_equal(pitch - u32::from(pitch > 2));
    let corner = Rectangle::with_center(room.center(), size * pitch).top_left;
    for (x, y) in cells.live_cells() {
        widgets::fill(frame, Rectangle::new(corner + Size::new(x, y) * pitch, side), SKY);
    }
}
