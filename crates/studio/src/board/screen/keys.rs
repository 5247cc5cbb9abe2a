//! The overlay of the keys.

use embedded_graphics::prelude::*;
use embedded_graphics::primitives::Rectangle;
use lifelet_simulator::Frame;

use super::pen::{self, AMBER, BRIGHT, HEADING, SMALL};
use crate::board::command::GROUPS;

const COLUMN: u32 = 252;
const LINE: i32 = 17;

const MOUSE: [(&str, &str); 6] = [
    ("Drag", "Draw, or erase"),
    ("Shift+drag", "Select"),
    ("Right drag", "Pan, as the arrows do"),
    ("Wheel", "Zoom at the pointer"),
    ("Drop a file", "Open it"),
    ("Status line", "Click to change it"),
];

pub fn draw(frame: &mut Frame) {
    let area =
        Rectangle::with_center(frame.bounding_box().center(), Size::new(3 * COLUMN - 10, 430));
    pen::sheet(frame, area.offset(20));
    let groups = GROUPS.iter().map(|(title, bindings)| {
        let listed = bindings.iter().filter(|(.., about)| !about.is_empty());
        (*title, listed.map(|(_, keys, about)| (keys[0], *about)).collect::<Vec<_>>())
    });
    for (index, (title, rows)) in groups.chain([("Mouse", MOUSE.into())]).enumerate() {
        let [column, row] = [[0, 0], [1, 0], [2, 0], [0, 1], [1, 1]][index];
        let mut at = area.top_left + Size::new(column * COLUMN, row * 232);
        pen::text(frame, title, at, COLUMN, HEADING, BRIGHT);
        at.y += 8;
        let indent =
            rows.iter().map(|(key, _)| pen::width(key, SMALL)).max().unwrap_or(0).max(42) + 10;
        for (key, about) in rows {
            at.y += LINE;
            pen::text(frame, key, at, indent, SMALL, AMBER);
            pen::text(frame, about, at + Size::new(indent, 0), COLUMN - indent, SMALL, BRIGHT);
        }
    }
}
