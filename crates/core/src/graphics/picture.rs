//! Drawing cells on any `embedded-graphics` target.

use embedded_graphics_core::pixelcolor::BinaryColor;
use embedded_graphics_core::prelude::{DrawTarget, Drawable, PixelColor, Point, Size};
use embedded_graphics_core::primitives::Rectangle;

use crate::grid::cells_of;
use crate::{Grid, GridView, Storage, World};

/// The colours and the size in which cells are drawn. [`Picture`] has an example.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct CellStyle<C> {
    alive: C,
    newborn: C,
    dead: C,
    scale: u8,
    gap: u8,
}

impl<C: PixelColor> CellStyle<C> {
    /// One pixel a cell, in two colours.
    pub const fn new(alive: C, dead: C) -> Self {
        Self { alive, newborn: alive, dead, scale: 1, gap: 0 }
    }

    /// Gives the cells born in the last step a colour of their own.
    pub const fn newborn(self, newborn: C) -> Self {
        Self { newborn, ..self }
    }

    /// Makes each cell this many pixels wide and high.
    pub const fn scale(self, scale: u8) -> Self {
        Self { scale, ..self }
    }

    /// Leaves this many of those pixels dead, to the right of each cell and below it.
    pub const fn gap(self, gap: u8) -> Self {
        Self { gap, ..self }
    }
}

impl Default for CellStyle<BinaryColor> {
    fn default() -> Self {
        Self::new(BinaryColor::On, BinaryColor::Off)
    }
}

/// Cells in a style, ready to draw. Made by [`Grid::picture`] and [`World::picture`].
///
/// ```
/// use embedded_graphics::{mock_display::MockDisplay, pixelcolor::Rgb565, prelude::*};
/// use lifelet_core::{CellStyle, Edges, Grid, Rule, World, catalogue};
///
/// let mut grid = <Grid![3, 3]>::new();
/// grid.paste_centred(&catalogue::BLINKER.cells());
/// let mut world = World::new(grid, Rule::LIFE, Edges::Dead);
/// world.step();
///
/// let style = CellStyle::new(Rgb565::WHITE, Rgb565::BLACK).newborn(Rgb565::GREEN).scale(2);
/// let mut display = MockDisplay::new();
/// display.set_allow_overdraw(true);
/// world.picture(style).draw(&mut display)?;
/// display.assert_pattern(&[
///     "KKGGKK",
///     "KKGGKK",
///     "KKWWKK",
///     "KKWWKK",
///     "KKGGKK",
///     "KKGGKK",
/// ]);
/// # Ok::<(), core::convert::Infallible>(())
/// ```
#[derive(Clone, Copy, Debug)]
#[must_use = "nothing is drawn until `draw` is called"]
pub struct Picture<'a, C> {
    now: GridView<'a>,
    before: GridView<'a>,
    style: CellStyle<C>,
    top_left: Point,
    changes_only: bool,
}

impl<S: Storage> Grid<S> {
    /// The cells as something to draw.
    pub fn picture<C: PixelColor>(&self, style: CellStyle<C>) -> Picture<'_, C> {
        Picture {
            now: self.view(),
            before: self.view(),
            style,
            top_left: Point::zero(),
            changes_only: false,
        }
    }
}

impl<S: Storage> World<S> {
    /// The current generation as something to draw.
    pub fn picture<C: PixelColor>(&self, style: CellStyle<C>) -> Picture<'_, C> {
        Picture { before: self.previous().view(), ..self.grid().picture(style) }
    }
}

impl<C: PixelColor> Picture<'_, C> {
    /// Puts the top left cell here, instead of at the target's origin.
    pub fn at(self, top_left: Point) -> Self {
        Self { top_left, ..self }
    }

    /// Draws only the cells that differ from the previous generation's picture. Those are the
    /// births and the deaths, and also the survivors if newborn cells have a colour of their own.
    pub fn changes_only(self) -> Self {
        Self { changes_only: true, ..self }
    }

    /// The rectangle of pixels that starts at a cell, or `None` if its coordinates would overflow.
    fn area(&self, (x, y): (u32, u32), size: Size) -> Option<Rectangle> {
        let start = |origin: i32, cell: u32, length: u32| {
            let start = origin.checked_add_unsigned(cell * u32::from(self.style.scale))?;
            start.checked_add(i32::try_from(length).ok()?).map(|_| start)
        };
        let top_left = Point::new(
            start(self.top_left.x, x, size.width)?,
            start(self.top_left.y, y, size.height)?,
        );
        Some(Rectangle::new(top_left, size))
    }
}

impl<C: PixelColor> Drawable for Picture<'_, C> {
    type Color = C;
    type Output = ();

    fn draw<D: DrawTarget<Color = C>>(&self, target: &mut D) -> Result<(), D::Error> {
        let CellStyle { alive, newborn, dead, scale, gap } = self.style;
        let whole = Size::new(self.now.size().width(), self.now.size().height()) * u32::from(scale);
        if !self.changes_only
            && let Some(area) = self.area((0, 0), whole)
        {
            target.fill_solid(&area, dead)?;
        }
        let all_or_none = |wanted: bool| if wanted { u32::MAX } else { 0 };
        let deaths = all_or_none(self.changes_only);
        let survivors = all_or_none(!self.changes_only || newborn != alive);
        let wanted = |now: u32, before: u32| {
            now & !before | now & before & survivors | !now & before & deaths
        };
        let size = Size::new_equal(scale.saturating_sub(gap).into());
        for (x, y) in cells_of(self.now, self.before, wanted) {
            let colour = match (self.now.get(x, y), self.before.get(x, y)) {
                (false, _) => dead,
                (true, false) => newborn,
                (true, true) => alive,
            };
            if let Some(area) = self.area((x, y), size) {
                target.fill_solid(&area, colour)?;
            }
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use embedded_graphics::mock_display::MockDisplay;
    use embedded_graphics::pixelcolor::{Rgb888, RgbColor};

    use super::*;
    use crate::reference::{empty, picture};
    use crate::{Edges, Rule};

    #[test]
    fn cells_are_scaled_with_a_gap_and_moved() {
        let mut display = MockDisplay::new();
        display.set_allow_overdraw(true);
        let style = CellStyle::default().scale(3).gap(1);
        picture(&["#.", "##"]).picture(style).at(Point::new(1, 0)).draw(&mut display).unwrap();
        display.assert_pattern(&[" ##....", " ##....", " ......", " ##.##.", " ##.##.", " ......"]);
    }

    #[test]
    fn only_births_and_deaths_are_drawn_as_changes() {
        let mut world = World::new(picture(&["...", "###", "..."]), Rule::LIFE, Edges::Dead);
        world.step();
        let mut display = MockDisplay::new();
        world.picture(CellStyle::default()).changes_only().draw(&mut display).unwrap();
        display.assert_pattern(&[" # ", ". .", " # "]);
    }

    #[test]
    fn changes_add_up_to_the_whole_picture() {
        let plain = CellStyle::new(Rgb888::WHITE, Rgb888::BLUE).scale(3).gap(1);
        for style in [plain, plain.newborn(Rgb888::RED)] {
            let mut world = World::new(empty(20, 20), Rule::LIFE, Edges::Wrap);
            world.grid_mut().fill_with_soup(4);
            let mut updated = MockDisplay::new();
            let mut redrawn = MockDisplay::new();
            updated.set_allow_overdraw(true);
            redrawn.set_allow_overdraw(true);
            world.picture(style).draw(&mut updated).unwrap();
            for _ in 0..20 {
                world.step();
                world.picture(style).changes_only().draw(&mut updated).unwrap();
                world.picture(style).draw(&mut redrawn).unwrap();
                updated.assert_eq(&redrawn);
            }
        }
    }

    #[test]
    fn a_picture_at_the_end_of_the_coordinates_draws_nothing() {
        let cells = picture(&["##", "##"]);
        let mut target = empty(4, 4);
        for corner in [i32::MAX, i32::MIN] {
            let Ok(()) = cells
                .picture(CellStyle::default().scale(255))
                .at(Point::new_equal(corner))
                .draw(&mut target);
        }
        assert!(target.is_empty());
    }
}
