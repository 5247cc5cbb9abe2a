//! The catalogue, as a tile with a preview for each pattern.

use embedded_graphics::prelude::*;
use embedded_graphics::primitives::Rectangle;
use lifelet_core::catalogue::{self, Entry};
use lifelet_simulator::Frame;

use super::pen::{self, BRIGHT, DIM, HEADING, RAISED, SMALL, WELL, rectangle};
use crate::board::dialog::Answer;
use crate::picture::rgb;

const PADDING: u32 = 16;
const HEADER: u32 = 34;

pub struct Shelves {
    pub columns: usize,
    /// Inside the padding.
    area: Rectangle,
    tile: Size,
}

impl Shelves {
    pub fn new(window: Size) -> Self {
        let columns = 7;
        let tiles = Size::new(columns as u32, catalogue::ALL.len().div_ceil(columns) as u32);
        let room = window.saturating_sub(Size::new(3 * PADDING, 3 * PADDING + HEADER));
        let tile = room
            .component_div(tiles)
            .component_min(Size::new(168, 140))
            .component_max(Size::new(60, 60));
        let size = tile.component_mul(tiles) + Size::new(0, HEADER);
        Self { columns, area: Rectangle::with_center(Point::zero() + window / 2, size), tile }
    }

    fn tile(&self, index: usize) -> Rectangle {
        let place = Size::new((index % self.columns) as u32, (index / self.columns) as u32);
        Rectangle::new(
            self.area.top_left + Size::new(0, HEADER) + self.tile.component_mul(place),
            self.tile,
        )
        .offset(-3)
    }

    /// To load, and to stamp.
    fn buttons(tile: Rectangle) -> [Rectangle; 2] {
        let (half, bottom) = (tile.size.width / 2, tile.top_left.y + tile.size.height as i32);
        [0, half as i32].map(|x| rectangle(tile.top_left.x + x + 2, bottom - 23, half - 4, 20))
    }

    pub fn entry_at(&self, point: Point) -> Option<usize> {
        (0..catalogue::ALL.len()).find(|&index| self.tile(index).contains(point))
    }

    pub fn answer_at(&self, point: Point) -> Option<Answer> {
        match self.entry_at(point) {
            Some(index) if Self::buttons(self.tile(index))[1].contains(point) => Some(Answer::No),
            Some(_) => Some(Answer::Yes),
            None => (!self.area.offset(PADDING as i32).contains(point)).then_some(Answer::Cancel),
        }
    }

    pub fn draw(&self, frame: &mut Frame, cursor: Option<usize>, pointer: Option<Point>) {
        pen::sheet(frame, self.area.offset(PADDING as i32));
        let (corner, width) = (self.area.top_left + Point::new(3, 2), self.area.size.width);
        pen::text(frame, "Patterns", corner, width, HEADING, BRIGHT);
        let about =
            "Click or Enter loads one. Stamp, or S, adds it to what is on the board. Esc closes.";
        pen::text(frame, about, corner + Point::new(96, 4), width - 96, SMALL, DIM);
        for (index, entry) in catalogue::ALL.iter().enumerate() {
            let tile = self.tile(index);
            pen::rounded(
                frame,
                tile.offset(i32::from(cursor == Some(index))),
                if cursor == Some(index) { BRIGHT } else { WELL },
            );
            pen::rounded(frame, tile, WELL);
            let Rectangle { top_left: Point { x, y }, size: Size { width, height } } = tile;
            preview(frame, entry, rectangle(x + 4, y + 8, width - 8, height - 54));
            let name = entry.name().trim_end_matches(if pen::width(entry.name(), SMALL) > width {
                " spaceship"
            } else {
                "\n"
            });
            pen::centred(
                frame,
                name,
                rectangle(x, y + height as i32 - 40, width, 13),
                SMALL,
                BRIGHT,
            );
            if cursor != Some(index) {
                pen::centred(
                    frame,
                    entry.kind().name(),
                    rectangle(x, y + height as i32 - 21, width, 13),
                    SMALL,
                    DIM,
                );
                continue;
            }
            for (area, label) in Self::buttons(tile).into_iter().zip(["Load", "Stamp"]) {
                let is_stamp = pointer.is_some_and(|point| Self::buttons(tile)[1].contains(point));
                pen::rounded(
                    frame,
                    area,
                    if is_stamp == (label == "Stamp") { pen::BLUE } else { RAISED },
                );
                pen::centred(frame, label, area, SMALL, BRIGHT);
            }
        }
    }
}

fn preview(frame: &mut Frame, entry: &Entry, room: Rectangle) {
    let cells = entry.cells();
    let size = Size::new(cells.size().width(), cells.size().height());
    let pitch = (room.size.width / size.width).min(room.size.height / size.height).clamp(1, 12);
    let corner = Rectangle::with_center(room.center(), size * pitch).top_left;
    for (x, y) in cells.live_cells() {
        let cell = Rectangle::new(
            corner + Size::new(x, y) * pitch,
            Size::new_equal(pitch - u32::from(pitch > 2)),
        );
        pen::fill(frame, cell, rgb(0x6FB4F7));
    }
}
