//! An object's apgcode, as Catagolue gives it.
//!
//! Every phase is encoded in each of the eight orientations. The apgcode is the shortest of those
//! codes, and among equally short ones the first in alphabetical order.

use crate::point::{CellList, Point};

/// The longest code. A larger object is given as `ov_`, with only its kind and its population or
/// period.
const LONGEST: usize = 1280;

const DIGITS: &[u8; 36] = b"0123456789abcdefghijklmnopqrstuvwxyz";

pub fn of(phases: &[CellList], moves: bool) -> String {
    let codes = phases.iter().filter(|cells| cells.len() <= 5 * LONGEST).flat_map(|cells| {
        (0..8).filter_map(|orientation| {
            let sign = |bit: i32| if orientation >> bit & 1 == 1 { -1 } else { 1 };
            let turned = cells
                .iter()
                .map(|&cell| if sign(2) < 0 { Point::new(cell.y, cell.x) } else { cell });
            wechsler(turned.map(|cell| Point::new(cell.x * sign(1), cell.y * sign(0))).collect())
        })
    });
    let kind = match phases {
        _ if moves => format!("q{}", phases.len()),
        [still] => format!("s{}", still.len()),
        _ => format!("p{}", phases.len()),
    };
    let best = codes.min_by(|a, b| (a.len(), a).cmp(&(b.len(), b)));
    best.map_or(format!("ov_{kind}"), |cells| format!("x{kind}_{}", cells.escape_ascii()))
}

/// Encodes cells in the extended Wechsler format: strips of five rows, with a digit for each column.
/// Returns `None` if there are no cells or the code is too long.
fn wechsler(cells: CellList) -> Option<Vec<u8>> {
    if cells.is_empty() {
        return None;
    }
    let corner = Point::top_left_of(cells.iter().copied());
    // For each cell: its strip, its column, and its row within the strip.
    let mut bits: Vec<_> = cells
        .into_iter()
        .map(|cell| cell - corner)
        .map(|cell| (cell.y / 5, cell.x, cell.y % 5))
        .collect();
    bits.sort_unstable();
    let mut code = Vec::new();
    let mut strip = 0;
    let mut next = 0;
    for column in bits.chunk_by(|a, b| (a.0, a.1) == (b.0, b.1)) {
        let (own_strip, x, _) = column[0];
        while (strip, next) < (own_strip, x) && code.len() <= LONGEST {
            let gap = (x - next).min(39);
            match gap {
                _ if strip < own_strip => code.push(b'z'),
                1..=3 => code.push(b"0wx"[gap as usize - 1]),
                _ => code.extend([b'y', DIGITS[gap as usize - 4]]),
            }
            if strip < own_strip {
                strip += 1;
                next = 0;
            } else {
                next += gap;
            }
        }
        code.push(DIGITS[column.iter().map(|bit| 1_usize << bit.2).sum::<usize>()]);
        next = x + 1;
    }
    (code.len() <= LONGEST).then_some(code)
}
