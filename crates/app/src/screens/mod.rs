//! Drawing each screen. Nothing here changes the app's state.
//!
//! The functions that draw text are never inlined, so that a board's stack holds only one screen's
//! strings at a time.

mod canvas;
mod caption;
mod cards;
mod cells;
mod menu;
mod statistics;
mod text;

pub(crate) use canvas::Canvas;
pub(crate) use caption::caption;
pub(crate) use cards::{introduction, title};
pub(crate) use cells::{cells, pause_label, pause_mark};
pub(crate) use menu::menu;
pub(crate) use statistics::statistics;
