#![doc = include_str!("../README.md")]

mod area;
mod camera;
mod painter;
mod shade;
mod sprites;
mod theme;

pub use area::{Area, Cell};
pub use camera::{Camera, Zoom};
pub use painter::{Painter, Scene};
pub use sprites::Look;
pub use theme::{Palette, Theme, mix, rgb};
