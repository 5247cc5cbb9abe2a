//! A Life [`Board`] to draw on, and Life [rendered](render) as pictures, plots and music.
//!
//! ```
//! use std::io::Cursor;
//!
//! use lifelet_formats::Document;
//! use lifelet_studio::{Medium, Rendering, render};
//!
//! let blinker = Document::read(b"3o!", usize::MAX)?;
//! let mut rendering = Rendering::new(Medium::Csv);
//! rendering.generations = Some(1_u8.into());
//! let mut table = Cursor::new(Vec::new());
//! render(&blinker, &rendering, &mut table, |_| true)?;
//! assert_eq!(table.get_ref(), b"generation,population,births,deaths\n0,3,0,0\n1,3,2,2\n");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod area;
mod board;
mod picture;
mod render;
mod space;

pub use board::{Board, Courier, Host, Setup};
pub use picture::Theme;
pub use render::{Medium, RenderError, Rendered, Rendering, Scale, render};
