#![doc = include_str!("../README.md")]

mod area;
mod board;
mod picture;
mod render;
mod space;

#[doc(hidden)]
pub use board::{Board, Courier, Host, Setup};
pub use picture::Theme;
pub use render::{Medium, RenderError, Rendered, Rendering, Scale, View, render};
