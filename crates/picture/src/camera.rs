//! Which cells are in view, and how large. It is exact at any distance from the origin.

use embedded_graphics::prelude::*;
use embedded_graphics::primitives::Rectangle;
use lifelet_plane::{BigInt, MAX_LEVEL};
use num_integer::Integer;
use num_traits::ToPrimitive;

use crate::area::{Area, Cell, per_axis};

/// The pixels to a cell's side, at each zoom from 0 up.
const PITCHES: [u32; 14] = [1, 2, 3, 4, 6, 8, 12, 16, 24, 32, 48, 64, 96, 128];

/// How large cells are drawn. A greater zoom is closer.
///
/// What is drawn is *dots*. A dot is one cell while a cell gets at least a pixel. Further out, it is a
/// square of cells that share one pixel.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Zoom(i32);

impl Zoom {
    /// 24 pixels to a cell, which suits drawing.
    pub const COMFORTABLE: Self = Self(8);

    /// The pixels to a dot's side.
    pub fn pitch(self) -> u32 {
        PITCHES[self.0.max(0) as usize]
    }

    /// A dot's side is 2 to this power cells.
    pub fn shrink(self) -> u32 {
        self.0.min(0).unsigned_abs()
    }

    /// So many steps closer, or further if that is negative. It stops at either end of the range.
    #[must_use]
    pub fn closer(self, steps: i32) -> Self {
        Self(self.0.saturating_add(steps).clamp(-(MAX_LEVEL as i32), PITCHES.len() as i32 - 1))
    }

    fn pixels(self, cells: &BigInt) -> BigInt {
        (cells * self.pitch()) >> self.shrink()
    }

    /// The closest, up to this one, at which `area` fits in `size`.
    #[must_use]
    pub fn fitting(self, area: &Area, size: Size) -> Self {
        let fits = |zoom: &Self| {
            let [width, height] = zoom.extent(area);
            width <= size.width.max(2).into() && height <= size.height.max(2).into()
        };
        (-(MAX_LEVEL as i32)..=self.0).rev().map(Self).find(fits).unwrap_or(self.closer(i32::MIN))
    }

    /// The pixels that `area` covers, across and down.
    pub fn extent(self, area: &Area) -> [BigInt; 2] {
        per_axis(|i| self.pixels(&area.last[i]) + self.pitch() - self.pixels(&area.first[i]))
    }
}

/// Which cells are in view, and where in a frame they are drawn.
///
/// ```
/// use embedded_graphics::{prelude::*, primitives::Rectangle};
/// use lifelet_picture::{Camera, Zoom};
///
/// let mut camera = Camera::new(Rectangle::new(Point::zero(), Size::new(480, 480)), Zoom::COMFORTABLE);
/// camera.pan(Point::new(-48, 0));
/// assert_eq!(camera.cell_at(Point::new(240, 240)), [2.into(), 0.into()]);
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Camera {
    zoom: Zoom,
    screen: Rectangle,
    /// How many pixels the top left of `screen` is from the top left of cell (0, 0).
    origin: [BigInt; 2],
}

impl Camera {
    /// A camera that fills `screen`, with cell (0, 0) in the middle.
    pub fn new(screen: Rectangle, zoom: Zoom) -> Self {
        Self { zoom, screen, origin: per_axis(|i| (-(screen.size[i] as i32) / 2).into()) }
    }

    /// How large cells are drawn.
    pub fn zoom(&self) -> Zoom {
        self.zoom
    }

    /// The part of the frame that it fills.
    pub fn screen(&self) -> Rectangle {
        self.screen
    }

    /// Fills another part of the frame, with the same cell in the middle.
    pub fn resize(&mut self, screen: Rectangle) {
        self.origin = per_axis(|i| &self.origin[i] + self.screen.size[i] / 2 - screen.size[i] / 2);
        self.screen = screen;
    }

    /// The top left dot, and how many of its pixels are out of view.
    pub(crate) fn corner(&self) -> (Cell, [usize; 2]) {
        let parts = per_axis(|i| self.origin[i].div_mod_floor(&self.zoom.pitch().into()));
        let hidden = per_axis(|i| parts[i].1.to_usize().unwrap_or_default());
        (parts.map(|part| part.0), hidden)
    }

    fn pixel_at(&self, point: Point) -> [BigInt; 2] {
        per_axis(|i| &self.origin[i] + (point - self.screen.top_left)[i])
    }

    /// The cell under a point of the frame. Where cells share a pixel, it is the top left one.
    pub fn cell_at(&self, point: Point) -> Cell {
        self.pixel_at(point).map(|at| at.div_floor(&self.zoom.pitch().into()) << self.zoom.shrink())
    }

    /// The cells of which any part is shown.
    pub fn in_view(&self) -> Area {
        let last = self.screen.bottom_right().unwrap_or(self.screen.top_left);
        Area::spanning(&self.cell_at(self.screen.top_left), &self.cell_at(last))
    }

    /// Where `area` is in the frame. Sides that are out of view are brought to just outside it.
    pub fn rectangle(&self, area: &Area) -> Rectangle {
        const BEYOND: i32 = 8;
        let point = |cell: &Cell, plus: u32| {
            self.screen.top_left
                + Point::from(per_axis(|i| {
                    let at = self.zoom.pixels(&cell[i]) + plus - &self.origin[i];
                    let at =
                        at.clamp((-BEYOND).into(), (self.screen.size[i] as i32 + BEYOND).into());
                    at.to_i32().unwrap_or_default()
                }))
        };
        Rectangle::with_corners(point(&area.first, 0), point(&area.last, self.zoom.pitch() - 1))
    }

    /// Moves the cells by so many pixels.
    pub fn pan(&mut self, by: Point) {
        self.origin = per_axis(|i| &self.origin[i] - by[i]);
    }

    /// Zooms by so many steps, and keeps what is under `point` there.
    pub fn zoom_at(&mut self, point: Point, steps: i32) {
        let old = self.zoom;
        let new = self.zoom.closer(steps);
        let pixel = self.pixel_at(point);
        self.zoom = new;
        self.origin = per_axis(|i| {
            // This counts half pixels, so that it is the pixel's middle that stays put.
            let halves: BigInt = (2 * &pixel[i] + 1) << old.shrink();
            new.pixels(&halves).div_floor(&(2 * old.pitch()).into())
                - (point - self.screen.top_left)[i]
        });
    }

    fn origin_centring(&self, area: &Area) -> [BigInt; 2] {
        let extent = self.zoom.extent(area);
        per_axis(|i| self.zoom.pixels(&area.first[i]) - ((self.screen.size[i] - &extent[i]) >> 1))
    }

    /// Puts `area` in the middle, at the same zoom.
    pub fn centre(&mut self, area: &Area) {
        self.origin = self.origin_centring(area);
    }

    fn room(&self) -> Size {
        self.screen.size * 15 / 16
    }

    /// Puts `area` in the middle, as large as it fits but no closer than [`Zoom::COMFORTABLE`].
    pub fn fit(&mut self, area: &Area) {
        self.zoom = Zoom::COMFORTABLE.fitting(area, self.room());
        self.centre(area);
    }

    /// Keeps `area` in view, when called once a frame. The camera drifts towards it, because a pattern's
    /// box changes with each phase, and to centre on that every time would shake the picture.
    pub fn follow(&mut self, area: &Area) {
        let zoom = self.zoom.fitting(area, self.room());
        self.zoom_at(self.screen.center(), zoom.0 - self.zoom.0);
        let centred = self.origin_centring(area);
        self.origin = per_axis(|i| &self.origin[i] + (&centred[i] - &self.origin[i]) / 12);
        let shown = self.rectangle(area);
        if shown.intersection(&self.screen) != shown {
            self.origin = centred;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn camera() -> Camera {
        Camera::new(Rectangle::new(Point::new(0, 40), Size::new(800, 600)), Zoom::COMFORTABLE)
    }

    #[test]
    fn zooming_keeps_the_cell_under_the_pointer_even_far_away() {
        let mut camera = camera();
        let point = Point::new(123, 456);
        let far = per_axis(|_| BigInt::from(1) << 300);
        camera.centre(&Area::spanning(&far, &far));
        let cell = camera.cell_at(point);
        for steps in [1, 2, -4, -4, -3] {
            camera.zoom_at(point, steps);
            assert_eq!(camera.cell_at(point), cell);
            assert!(camera.rectangle(&Area::spanning(&cell, &cell)).contains(point));
        }
        camera.zoom_at(point, -5);
        assert_eq!(camera.cell_at(point), cell.map(|at| at >> 5 << 5));
    }

    #[test]
    fn what_is_fitted_is_all_in_view_and_not_needlessly_small() {
        for side in [40_u128, 599, 601, 1 << 20, 1 << 100] {
            let mut camera = camera();
            let area = Area::spanning(&[7.into(), (-9).into()], &per_axis(|_| side.into()));
            camera.fit(&area);
            let shown = camera.rectangle(&area);
            assert_eq!(shown.intersection(&camera.screen), shown);
            assert!(shown.size.height > 270, "{side}");
        }
    }
}
