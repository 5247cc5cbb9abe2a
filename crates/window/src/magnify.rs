//! Fitting a view to a dense screen.

use embedded_graphics::prelude::*;
use lifelet_view::Frame;

/// What a title bar, a taskbar or a dock may take of the screen, in logical pixels.
const FURNITURE: Size = Size::new(64, 144);

/// The screen's pixels to one of the view's, in quarters. Desktops offer 100%, 125%, 150% and so on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Magnification {
    quarters: u32,
}

impl Magnification {
    pub const NONE: Self = Self { quarters: 4 };

    /// The screen's own `factor`, or less if a view of the `least` size would not then fit in `room`.
    pub fn fitting(factor: f64, least: Size, room: Size) -> Self {
        let most = (room * 4).component_div(least.component_max(Size::new_equal(1)));
        Self { quarters: ((4.0 * factor) as u32).min(most.width).min(most.height).max(4) }
    }

    pub fn rounded_down(self) -> Self {
        Self { quarters: self.quarters / 4 * 4 }
    }

    pub fn factor(self) -> f64 {
        f64::from(self.quarters) / 4.0
    }

    /// The size of the view that fills so many of the screen's pixels.
    pub fn view_size(self, physical: Size) -> Size {
        let [width, height] =
            [physical.width, physical.height].map(|side| (4 * side).div_ceil(self.quarters));
        Size::new(width, height)
    }

    /// Fills `screen`, whose rows are `width` pixels long, from a frame of [`Self::view_size`].
    pub fn copy(self, frame: &Frame, screen: &mut [u32], width: usize) {
        if self == Self::NONE {
            return screen.copy_from_slice(frame.pixels());
        }
        let columns: Vec<_> = (0..width).map(|x| self.source_of(x)).collect();
        let mut rows = frame.pixels().chunks(frame.size().width as usize);
        let mut stretch_next_row = |line: &mut Vec<u32>| {
            let Some(row) = rows.next() else { return };
            line.clear();
            line.extend(columns.iter().map(|&(x, share)| match share {
                4 => row[x],
                _ => blend(row[x], row[x + 1], share),
            }));
        };
        let [mut upper, mut lower] = [Vec::new(), Vec::new()];
        stretch_next_row(&mut upper);
        stretch_next_row(&mut lower);
        let mut upper_row = 0;
        for (y, line) in screen.chunks_mut(width).enumerate() {
            let (row, share) = self.source_of(y);
            if row > upper_row {
                upper_row = row;
                std::mem::swap(&mut upper, &mut lower);
                stretch_next_row(&mut lower);
            }
            if share == 4 {
                line.copy_from_slice(&upper);
                continue;
            }
            for ((pixel, &above), &below) in line.iter_mut().zip(&upper).zip(&lower) {
                *pixel = blend(above, below, share);
            }
        }
    }

    /// The view's pixel under the start of a screen pixel, and how many quarters of it that one covers.
    /// The next covers the rest.
    fn source_of(self, index: usize) -> (usize, u32) {
        let quarters = self.quarters as usize;
        (4 * index / quarters, (quarters - 4 * index % quarters).min(4) as u32)
    }
}

/// `share` quarters of `first`, and the rest of `second`.
fn blend(first: u32, second: u32, share: u32) -> u32 {
    let mix = |mask: u32| (((first & mask) * share + (second & mask) * (4 - share)) / 4) & mask;
    mix(0xFF_00FF) | mix(0x00_FF00)
}

/// The pixels that a window may take on a `screen` of this size and scale factor.
pub fn room_on(screen: Size, factor: f64) -> Size {
    let [width, height] =
        [FURNITURE.width, FURNITURE.height].map(|side| (f64::from(side) * factor) as u32);
    screen.saturating_sub(Size::new(width, height))
}

#[cfg(test)]
mod tests {
    use embedded_graphics::pixelcolor::Rgb888;

    use super::*;

    #[test]
    fn a_laptop_gets_its_own_factor_unless_the_view_would_not_fit() {
        let least = Size::new(800, 560);
        let factors = [1.0, 1.25, 1.5, 1.75, 2.0].map(|factor| {
            Magnification::fitting(factor, least, room_on(Size::new(1920, 1080), factor)).factor()
        });
        assert_eq!(factors, [1.0, 1.25, 1.5, 1.25, 1.25]);
    }

    #[test]
    fn a_screen_pixel_is_the_mean_of_what_it_covers() {
        let mut frame = Frame::new(Size::new(2, 2));
        let Ok(()) = Pixel(Point::zero(), Rgb888::new(200, 100, 40)).draw(&mut frame);
        let mut screen = [1; 9];
        Magnification { quarters: 6 }.copy(&frame, &mut screen, 3);
        assert_eq!(screen, [0xC8_6428, 0x64_3214, 0, 0x64_3214, 0x32_190A, 0, 0, 0, 0]);
    }

    #[test]
    fn every_pixel_of_any_screen_is_filled() {
        for quarters in 4..=12 {
            for side in 1..30 {
                let magnification = Magnification { quarters };
                let mut frame = Frame::new(magnification.view_size(Size::new(side, side + 1)));
                let Ok(()) = frame.clear(Rgb888::WHITE);
                let mut screen = vec![0; (side * (side + 1)) as usize];
                magnification.copy(&frame, &mut screen, side as usize);
                assert!(screen.iter().all(|&pixel| pixel == 0xFF_FFFF), "{quarters} {side}");
            }
        }
    }
}
