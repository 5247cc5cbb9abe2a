//! Which cells are in view, and how large. It is exact at any distance from the origin.

use embedded_graphics::prelude::*;
use embedded_graphics::primitives::Rectangle;
use lifelet_plane::{BigInt, MAX_LEVEL};
use num_integer::Integer;
use num_traits::ToPrimitive;

use crate::area::{Area, Cell, both};

/// The pixels to a cell's side, at each zoom from 0 up.
const PITCHES: [u32; 14] = [1, 2, 3, 4, 6, 8, 12, 16, 24, 32, 48, 64, 96, 128];

/// A *dot* is a cell, or below zoom 0 a square of cells that shares one pixel.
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

    pub fn closer(self, steps: i32) -> Self {
        Self(self.0.saturating_add(steps).clamp(-(MAX_LEVEL as i32), PITCHES.len() as i32 - 1))
    }

    fn pixels(self, cells: &BigInt) -> BigInt {
        (cells * self.pitch()) >> self.shrink()
    }

    /// The closest, up to this one, at which `area` fits in `size`.
    pub fn fitting(self, area: &Area, size: Size) -> Self {
        let fits = |zoom: &Self| {
            let [width, height] = zoom.extent(area);
            width <= size.width.max(2).into() && height <= size.height.max(2).into()
        };
        (-(MAX_LEVEL as i32)..=self.0).rev().map(Self).find(fits).unwrap_or(self.closer(i32::MIN))
    }

    /// The pixels that `area` covers, across and down.
    pub fn extent(self, area: &Area) -> [BigInt; 2] {
        both(|i| self.pixels(&area.last[i]) + self.pitch() - self.pixels(&area.first[i]))
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Camera {
    pub zoom: Zoom,
    /// The part of the frame that it fills.
    pub screen: Rectangle,
    /// How many pixels the top left of that is from the top left of cell (0, 0).
    origin: [BigInt; 2],
}

impl Camera {
    /// With cell (0, 0) in the middle.
    pub fn new(screen: Rectangle, zoom: Zoom) -> Self {
        Self { zoom, screen, origin: both(|i| (-(screen.size[i] as i32) / 2).into()) }
    }

    /// Keeps the middle where it is.
    pub fn resize(&mut self, screen: Rectangle) {
        self.origin = both(|i| &self.origin[i] + self.screen.size[i] / 2 - screen.size[i] / 2);
        self.screen = screen;
    }

    /// The top left dot, and how many of its pixels are out of view.
    pub fn corner(&self) -> (Cell, [usize; 2]) {
        let parts = both(|i| self.origin[i].div_mod_floor(&self.zoom.pitch().into()));
        let hidden = both(|i| parts[i].1.to_usize().unwrap_or_default());
        (parts.map(|part| part.0), hidden)
    }

    fn pixel_at(&self, point: Point) -> [BigInt; 2] {
        both(|i| &self.origin[i] + (point - self.screen.top_left)[i])
    }

    pub fn cell_at(&self, point: Point) -> Cell {
        self.pixel_at(point).map(|at| at.div_floor(&self.zoom.pitch().into()) << self.zoom.shrink())
    }

    pub fn in_view(&self) -> Area {
        let last = self.screen.bottom_right().unwrap_or(self.screen.top_left);
        Area::spanning(&self.cell_at(self.screen.top_left), &self.cell_at(last))
    }

    /// Where `area` is in the frame. Sides that are out of view are brought to just outside it.
    pub fn rectangle(&self, area: &Area) -> Rectangle {
        const BEYOND: i32 = 8;
        let point = |cell: &Cell, plus: u32| {
            self.screen.top_left
                + Point::from(both(|i| {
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
        self.origin = both(|i| &self.origin[i] - by[i]);
    }

    /// Keeps what is under `point` there.
    pub fn zoom_at(&mut self, point: Point, steps: i32) {
        let (old, new, pixel) = (self.zoom, self.zoom.closer(steps), self.pixel_at(point));
        self.zoom = new;
        self.origin = both(|i| {
            // In halves, to go by the pixel's middle.
            let halves: BigInt = (2 * &pixel[i] + 1) << old.shrink();
            new.pixels(&halves).div_floor(&(2 * old.pitch()).into())
                - (point - self.screen.top_left)[i]
        });
    }

    fn origin_centring(&self, area: &Area) -> [BigInt; 2] {
        let extent = self.zoom.extent(area);
        both(|i| self.zoom.pixels(&area.first[i]) - ((self.screen.size[i] - &extent[i]) >> 1))
    }

    pub fn centre(&mut self, area: &Area) {
        self.origin = self.origin_centring(area);
    }

    fn room(&self) -> Size {
        self.screen.size * 15 / 16
    }

    pub fn fit(&mut self, area: &Area) {
        self.zoom = Zoom::COMFORTABLE.fitting(area, self.room());
        self.centre(area);
    }

    /// Keeps `area` in view. It drifts after it, since a box that changes with each phase would shake.
    pub fn follow(&mut self, area: &Area) {
        let zoom = self.zoom.fitting(area, self.room());
        self.zoom_at(self.screen.center(), zoom.0 - self.zoom.0);
        let centred = self.origin_centring(area);
        self.origin = both(|i| &self.origin[i] + (&centred[i] - &self.origin[i]) / 12);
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
        let (mut camera, point) = (camera(), Point::new(123, 456));
        let far = both(|_| BigInt::from(1) << 300);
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
            let (mut camera, area) =
                (camera(), Area::spanning(&[7.into(), (-9).into()], &both(|_| side.into())));
            camera.fit(&area);
            let shown = camera.rectangle(&area);
            assert_eq!(shown.intersection(&camera.screen), shown);
            assert!(shown.size.height > 270, "{side}");
        }
    }
}
