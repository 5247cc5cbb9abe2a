//! Absorbing edges: a ship that is about to put a cell over the border is taken away whole.

use crate::object::Patch;
use crate::{GridView, GridViewMut, Rule};

/// `to` holds the generation after `from` with dead edges.
#[inline(never)] // Its windows then take stack only when edges absorb.
pub(super) fn remove_leaving_ships(from: GridView<'_>, mut to: GridViewMut<'_>, rule: Rule) {
    if rule.is_born(0) {
        return; // Empty space does not stay empty, so nothing travels through it.
    }
    let mut object = Patch::EMPTY;
    let (width, height) = (from.size().width(), from.size().height());
    for (corner, (dx, dy), length) in [
        ((0, 0), (1, 0), width),
        ((0, height - 1), (1, 0), width),
        ((0, 0), (0, 1), height),
        ((width - 1, 0), (0, 1), height),
    ] {
        let cell = |i: u32| (corner.0 + i * dx, corner.1 + i * dy);
        // The last three cells of the border, newest in bit 0: all that a cell outside can see.
        let mut seen = 0_u32;
        for i in 0..length + 2 {
            let (x, y) = cell(i);
            seen = (seen << 1 | u32::from(from.get(x, y))) & 0b111;
            if seen == 0 || !rule.is_born(seen.count_ones() as u8) {
                continue;
            }
            let parent = cell(i - seen.trailing_zeros());
            if object.holds(parent) {
                continue;
            }
            object.look_at(from, parent, false);
            if object.isolate(|object| object.is_spaceship(rule).then_some(())).is_some() {
                object.advance(rule);
                object.erase_from(&mut to);
                object = Patch::EMPTY;
            }
        }
    }
}
