//! A grid as a draw target: any shape, text or image can be a starting pattern, and a 128x64 grid
//! is an SSD1306's frame buffer.

use core::convert::Infallible;

use embedded_graphics_core::pixelcolor::BinaryColor;
use embedded_graphics_core::prelude::{DrawTarget, OriginDimensions, Pixel, Size};
use embedded_graphics_core::primitives::Rectangle;

use crate::grid::BAND;
use crate::{Grid, Storage, StorageMut};

impl<S: Storage> OriginDimensions for Grid<S> {
    fn size(&self) -> Size {
        Size::new(self.size().width(), self.size().height())
    }
}

/// [`BinaryColor::On`] is a live cell.
impl<S: StorageMut> DrawTarget for Grid<S> {
    type Color = BinaryColor;
    type Error = Infallible;

    fn draw_iter<I: IntoIterator<Item = Pixel<BinaryColor>>>(
        &mut self,
        pixels: I,
    ) -> Result<(), Infallible> {
        for Pixel(point, colour) in pixels {
            // A negative coordinate becomes one far beyond the largest grid.
            self.set(point.x as u32, point.y as u32, colour.is_on());
        }
        Ok(())
    }

    fn fill_solid(&mut self, area: &Rectangle, colour: BinaryColor) -> Result<(), Infallible> {
        let clip = |start: i32, length: u32, limit: u32| {
            (start.max(0) as u32).min(limit)..length.saturating_add_signed(start).min(limit)
        };
        let size = Grid::size(self);
        let columns = clip(area.top_left.x, area.size.width, size.width());
        let mut rows = clip(area.top_left.y, area.size.height, size.height());
        while !rows.is_empty() {
            let count = (rows.end - rows.start).min(BAND - rows.start % BAND);
            let bits = u32::MAX >> (BAND - count) << (rows.start % BAND);
            columns.clone().for_each(|x| self.set_bits(x, rows.start / BAND, bits, colour.is_on()));
            rows.start += count;
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use embedded_graphics::prelude::*;
    use embedded_graphics::primitives::{Line, PrimitiveStyle};

    use super::*;
    use crate::reference::{empty, picture, random_grid};

    #[test]
    fn a_line_is_clipped_to_the_grid() {
        let mut grid = empty(3, 3);
        let line = Line::new(Point::new(-2, -2), Point::new(9, 9));
        let Ok(()) =
            line.into_styled(PrimitiveStyle::with_stroke(BinaryColor::On, 1)).draw(&mut grid);
        assert_eq!(grid, picture(&["#..", ".#.", "..#"]));
    }

    #[test]
    fn filling_a_rectangle_is_drawing_each_of_its_pixels() {
        let mut rng = fastrand::Rng::with_seed(8);
        for _ in 0..500 {
            let mut filled = random_grid(&mut rng, 20, 100);
            let mut drawn = filled.clone();
            let area = Rectangle::new(
                Point::new(rng.i32(-9..25), rng.i32(-40..110)),
                Size::new(rng.u32(..30), rng.u32(..120)),
            );
            let colour = BinaryColor::from(rng.bool());
            let Ok(()) = filled.fill_solid(&area, colour);
            let Ok(()) = drawn.draw_iter(area.points().map(|point| Pixel(point, colour)));
            assert_eq!(filled, drawn, "{area:?}");
        }
    }

    #[test]
    fn an_absurd_rectangle_fills_the_grid_and_no_more() {
        let mut grid = empty(3, 35);
        let everything =
            Rectangle::new(Point::new(i32::MIN, i32::MIN), Size::new(u32::MAX, u32::MAX));
        let Ok(()) = grid.fill_solid(&everything, BinaryColor::On);
        assert_eq!(grid.population(), 105);
    }
}
