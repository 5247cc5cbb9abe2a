//! Whether objects can ever come close enough to matter.

use num_integer::Integer;

use super::{Object, Shape};

/// Cells further apart than this in x or in y have no neighbour in common.
pub const REACH: i128 = 2;

/// A box that moves smoothly and always holds an object's cells. Lengths are multiplied by the period.
pub struct Path {
    period: i128,
    /// For y and for x, the box's two sides now and their speed.
    axes: [(i128, i128, i128); 2],
    /// If it stays in place, the two sides in plain cells.
    still: Option<[(i64, i64); 2]>,
}

impl Path {
    pub fn new(shape: &Shape, (top, left): (i64, i64)) -> Self {
        let period = i128::from(shape.period);
        let axis = |start: i64, (low, high): (i128, i128), shift: i64| {
            (i128::from(start) * period + low, i128::from(start) * period + high, shift.into())
        };
        let axes = [
            axis(top, shape.envelope[0], shape.shift.0),
            axis(left, shape.envelope[1], shape.shift.1),
        ];
        let plain = |start: i64, (low, high): (i128, i128)| {
            (start + low as i64 / shape.period as i64, start + high as i64 / shape.period as i64)
        };
        let still = (shape.shift == (0, 0))
            .then(|| [plain(top, shape.envelope[0]), plain(left, shape.envelope[1])]);
        Self { period, axes, still }
    }

    /// In lowest terms, as (y, x, generations).
    pub fn velocity(&self) -> (i64, i64, i64) {
        let dy = self.axes[0].2 as i64;
        let dx = self.axes[1].2 as i64;
        let period = self.period as i64;
        let common = dy.gcd(&dx).gcd(&period);
        (dy / common, dx / common, period / common)
    }

    /// For y and for x, the box's two sides now, in cells. They may be rounded.
    pub fn sides(&self) -> [[f64; 2]; 2] {
        self.axes.map(|(low, high, _)| [low, high].map(|side| side as f64 / self.period as f64))
    }

    /// In how many generations the two boxes first come within reach, if they ever do.
    #[inline]
    pub fn meets(&self, other: &Self) -> Option<u64> {
        let Some((ours, theirs)) = self.still.zip(other.still) else {
            return self.moves_to_meet(other);
        };
        let is_near =
            |(a, b): ((i64, i64), (i64, i64))| i128::from((a.0 - b.1).max(b.0 - a.1)) <= REACH;
        ours.into_iter().zip(theirs).all(is_near).then_some(0)
    }

    fn moves_to_meet(&self, other: &Self) -> Option<u64> {
        let reach = REACH * self.period * other.period;
        let mut from = 0;
        let mut to = i128::MAX;
        let scaled =
            |(low, high, speed): (i128, i128, i128), by: i128| (low * by, high * by, speed * by);
        for (ours, theirs) in self.axes.into_iter().zip(other.axes) {
            let (a_low, a_high, a_speed) = scaled(ours, other.period);
            let (b_low, b_high, b_speed) = scaled(theirs, self.period);
            // Each is a condition that `rate * time <= room`.
            for (rate, room) in [
                (a_speed - b_speed, b_high + reach - a_low),
                (b_speed - a_speed, a_high + reach - b_low),
            ] {
                match (rate, room) {
                    (0.., ..0) => return None,
                    (1.., _) => to = to.min(room / rate),
                    (..0, ..0) => from = from.max(Integer::div_ceil(&room, &rate)),
                    _ => {}
                }
            }
        }
        (from <= to).then(|| u64::try_from(from).unwrap_or(u64::MAX))
    }
}

impl Object {
    pub fn path(&self) -> Path {
        Path::new(&self.shape, self.corner)
    }
}
