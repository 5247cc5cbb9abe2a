//! Drawing the board, and knowing where its buttons are.

mod bars;
mod card;
mod keys;
mod pen;
mod shelves;

use embedded_graphics::prelude::*;
use embedded_graphics::primitives::Rectangle;
use lifelet_formats::count::brief;
use lifelet_plane::BigUint;
use lifelet_simulator::Frame;

pub use self::bars::between_bars;
pub use self::card::Card;
use self::pen::{AMBER, BODY, BRIGHT, DIM, EDGE, HEADING, rectangle};
pub use self::shelves::Shelves;
use super::Board;
use super::command::Tool;
use super::dialog::Dialog;
use crate::area::Area;
use crate::picture::{Scene, rgb};

const WELCOME: [&str; 3] = [
    "Click to place a few counters, then press Enter to run them.",
    "A counter survives with 2 or 3 neighbours, and one is born with 3.",
    "Or press P for well-known patterns, or paste one with Ctrl+V.",
];

pub fn cells(count: &BigUint) -> String {
    format!("{} cell{}", brief(count), if *count == 1_u8.into() { "" } else { "s" })
}

pub fn words(board: &Board) -> String {
    Card::of(board).map(|card| card.words()).unwrap_or_else(|| {
        let figures = board
            .figures()
            .into_iter()
            .map(|(_, name, value, _)| name.to_owned() + value.trim_end());
        format!("{}\n{}", figures.collect::<Vec<_>>().join("  "), board.remark().0)
    })
}

pub fn draw(board: &mut Board, frame: &mut Frame) {
    let carried =
        board.carried().map(|([x, y], cells)| (cells.shifted(x.clone(), y.clone()), [x, y]));
    let held = board.held_in_place().or(carried.as_ref().map(|(cells, _)| cells.clone()));
    let now = &board.game.now;
    let scene = Scene {
        cells: &now.cells,
        before: now.before.as_ref(),
        has_aged: board.has_aged,
        held: held.as_ref(),
    };
    board.picture.draw(&scene, &board.camera, board.look, frame);

    if let Some(grid) = board.game.space.area() {
        surround(frame, board.camera.rectangle(&grid));
    }
    if let Some(selection) = &board.game.selection {
        let area = board
            .camera
            .rectangle(&carried.map_or(selection.clone(), |(_, by)| selection.shifted(&by)));
        pen::tint(frame, area, rgb(0x8FA8D0));
        pen::outline(frame, area, rgb(0x8FA8D0));
    }
    let is_free = held.is_none() && board.dialog.is_none();
    if let Some(point) = board
        .pointer
        .filter(|_| is_free && board.tool == Tool::Draw && board.camera.zoom.pitch() >= 6)
    {
        let cell = board.camera.cell_at(point);
        pen::outline(frame, board.camera.rectangle(&Area::spanning(&cell, &cell)), rgb(0x8590A6));
    }
    if is_free
        && board.camera.zoom.shrink() == 0
        && now.cells.is_empty()
        && board.game.drawing.is_none()
        && board.game.start.cells.is_empty()
    {
        welcome(frame, board);
    }
    bars::draw(board, frame);

    match &board.dialog {
        Some(Dialog::Keys) => keys::draw(frame),
        Some(Dialog::Catalogue { cursor }) => {
            Shelves::new(board.size).draw(frame, *cursor, board.pointer)
        }
        _ => Card::of(board).iter().for_each(|card| card.draw(frame, board.pointer)),
    }
}

/// Covers what is off a fixed grid.
fn surround(frame: &mut Frame, grid: Rectangle) {
    let (Size { width, height }, Point { x, y }) = (frame.size(), grid.top_left);
    let end = grid.top_left + grid.size;
    let (above, left) = (y.max(0) as u32, x.max(0) as u32);
    for side in [
        rectangle(0, 0, width, above),
        rectangle(0, 0, left, height),
        rectangle(end.x, 0, width + 8, height),
        rectangle(0, end.y, width, height),
    ] {
        pen::fill(frame, side, rgb(0x2C3342));
    }
    pen::outline(frame, grid.offset(1), EDGE);
}

fn welcome(frame: &mut Frame, board: &Board) {
    let screen = board.camera.screen;
    let (x, y) = (screen.center().x - 320, screen.top_left.y + 36);
    pen::sheet(frame, rectangle(x, y, 640, 128));
    pen::centred(frame, "Conway's Game of Life", rectangle(x, y + 16, 640, 18), HEADING, BRIGHT);
    let is_life = board.game.space.rule == lifelet_core::Rule::LIFE;
    let lines = WELCOME
        .into_iter()
        .zip([AMBER, DIM, DIM])
        .enumerate()
        .filter(|(index, _)| is_life || *index != 1);
    for (row, (_, (line, colour))) in (0..).zip(lines) {
        pen::centred(frame, line, rectangle(x, y + 48 + 23 * row, 640, 15), BODY, colour);
    }
}
