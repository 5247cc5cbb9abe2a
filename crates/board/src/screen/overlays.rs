//! What lies over the cells: the edge of a grid, the selection, the pointer's cell and the welcome.

use embedded_graphics::pixelcolor::Rgb888;
use embedded_graphics::prelude::*;
use embedded_graphics::primitives::Rectangle;
use lifelet_core::Rule;
use lifelet_picture::{Area, rgb};
use lifelet_view::Frame;

use super::widgets::{self, AMBER, BODY, BRIGHT, DIM, EDGE, HEADING, rectangle};
use crate::command::Tool;
use crate::game::Game;
use crate::parts::tools::Tools;
use crate::parts::viewport::Viewport;

const SELECTION: Rgb888 = rgb(0x8FA8D0);
const POINTED_AT: Rgb888 = rgb(0x8590A6);
const OFF_THE_GRID: Rgb888 = rgb(0x2C3342);

/// The cell under the pointer is outlined if it is at least this many pixels wide.
const LEAST_OUTLINED_PITCH: u32 = 6;

pub fn draw(frame: &mut Frame, game: &Game, viewport: &Viewport, tools: &Tools, has_dialog: bool) {
    let camera = &viewport.camera;
    let dragged_by = tools.dragged_by(viewport);
    if let Some(grid) = game.grid() {
        cover_outside(frame, camera.rectangle(&grid));
    }
    if let Some(selection) = &game.selection {
        let area = camera.rectangle(&selection.shifted(&dragged_by.clone().unwrap_or_default()));
        widgets::tint(frame, area, SELECTION);
        widgets::outline(frame, area, SELECTION);
    }

    if has_dialog || tools.held.is_some() || dragged_by.is_some() {
        return;
    }
    if let Some(point) = tools.pointer
        && tools.tool == Tool::Draw
        && camera.zoom().pitch() >= LEAST_OUTLINED_PITCH
    {
        let cell = camera.cell_at(point);
        widgets::outline(frame, camera.rectangle(&Area::spanning(&cell, &cell)), POINTED_AT);
    }
    if viewport.shows_single_cells() && game.is_blank() && game.start.cells.is_empty() {
        welcome(frame, camera.screen(), game.space.rule);
    }
}

fn cover_outside(frame: &mut Frame, grid: Rectangle) {
    let Size { width, height } = frame.size();
    let start = grid.top_left.component_max(Point::zero());
    let end = grid.top_left + grid.size;
    for side in [
        rectangle(0, 0, width, start.y as u32),
        rectangle(0, 0, start.x as u32, height),
        // A grid that is out of view to the left ends a few pixels outside the frame.
        rectangle(end.x, 0, width + 8, height),
        rectangle(0, end.y, width, height),
    ] {
        widgets::fill(frame, side, OFF_THE_GRID);
    }
    widgets::outline(frame, grid.offset(1), EDGE);
}

fn welcome(frame: &mut Frame, screen: Rectangle, rule: Rule) {
    let mut lines = vec![("Click to place a few counters, then press Enter to run them.", AMBER)];
    if rule == Rule::LIFE {
        lines.push(("A counter survives with 2 or 3 neighbours, and one is born with 3.", DIM));
    }
    lines.push(("Or press P for well-known patterns, or paste one with Ctrl+V.", DIM));

    let x = screen.center().x - 320;
    let y = screen.top_left.y + 36;
    widgets::sheet(frame, rectangle(x, y, 640, 128));
    widgets::centred(
        frame,
        "Conway's Game of Life",
        rectangle(x, y + 16, 640, 18),
        HEADING,
        BRIGHT,
    );
    for (row, (line, colour)) in (0..).zip(lines) {
        widgets::centred(frame, line, rectangle(x, y + 48 + 23 * row, 640, 15), BODY, colour);
    }
}
