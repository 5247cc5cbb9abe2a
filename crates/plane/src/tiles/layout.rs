//! Which bits and lanes hold a tile's cells, and which of those its neighbours read.
//!
//! A tile's *readers* are the three tiles whose windows overlap it: the one beside it, the one above
//! or below it, and the one across the corner.

/// The bits of a word that are a tile's cells.
pub const COLUMNS: u32 = 0x0FFF_FFF0;

/// For each phase, the eight columns that lie in the window of the tile beside.
pub const SHARED_COLUMNS: [u32; 2] = [0x0000_0FF0, 0x0FF0_0000];

/// Two sets of lanes, with a bit for each: the six that a tile uses in `phase`, and the two of
/// those that lie in the window of the tile above or below. `turn` is the tile's y % 4.
const fn lanes(phase: usize, turn: u8) -> (u8, u8) {
    let first = 6 * turn as u32 + phase as u32;
    (0b11_1111_u8.rotate_left(first), 0b11_u8.rotate_left(first + 4 * phase as u32))
}

/// For each phase and turn, all ones in the lanes that a tile has.
pub static LANE_MASKS: [[[u32; 8]; 4]; 2] = {
    let mut masks = [[[0; 8]; 4]; 2];
    let mut i = 0;
    while i < 64 {
        let phase = i / 32;
        let turn = i / 8 % 4;
        let lane = i % 8;
        masks[phase][turn][lane] = if lanes(phase, turn as u8).0 >> lane & 1 == 1 { !0 } else { 0 };
        i += 1;
    }
    masks
};

/// Which of a tile's three readers are affected by some of its cells. `anywhere` has a bit for each
/// lane that holds such a cell, and `beside` for each lane that holds one in the shared columns.
#[inline(always)]
pub fn readers(phase: usize, turn: u8, anywhere: u8, beside: u8) -> [bool; 3] {
    let shared = lanes(phase, turn).1;
    [beside != 0, anywhere & shared != 0, beside & shared != 0]
}
