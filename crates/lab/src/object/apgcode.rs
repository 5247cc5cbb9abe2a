//! An object's apgcode, as Catagolue gives it: of all its phases and orientations in the extended
//! Wechsler format, the shortest, and of those the first in order.

use crate::lab::Cells;

/// A longer one is given as `ov_`, with only the kind and the population or period.
const LONGEST: usize = 1280;

const DIGITS: &[u8; 36] = b"0123456789abcdefghijklmnopqrstuvwxyz";

pub fn of(phases: &[Cells], moves: bool) -> String {
    let codes = phases.iter().filter(|cells| cells.len() <= 5 * LONGEST).flat_map(|cells| {
        (0..8).filter_map(|orientation| {
            let sign = |bit: i32| if orientation >> bit & 1 == 1 { -1 } else { 1 };
            let turned = cells.iter().map(|&(y, x)| if sign(2) < 0 { (x, y) } else { (y, x) });
            wechsler(turned.map(|(y, x)| (y * sign(0), x * sign(1))).collect())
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

fn wechsler(cells: Vec<(i64, i64)>) -> Option<Vec<u8>> {
    let top = cells.iter().map(|cell| cell.0).min()?;
    let left = cells.iter().map(|cell| cell.1).min()?;
    let mut bits: Vec<_> =
        cells.into_iter().map(|(y, x)| ((y - top) / 5, x - left, (y - top) % 5)).collect();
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
            (strip, next) = if strip < own_strip { (strip + 1, 0) } else { (strip, next + gap) };
        }
        code.push(DIGITS[column.iter().map(|bit| 1_usize << bit.2).sum::<usize>()]);
        next = x + 1;
    }
    (code.len() <= LONGEST).then_some(code)
}
