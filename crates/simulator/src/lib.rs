#![doc = include_str!("../README.md")]
//!
//! A [`Gadget`] is anything with the panel and its two buttons, and [`show`] puts one in a window or,
//! failing that, in the terminal.

mod braille;
mod frame;
mod gadget;
mod gadget_view;
mod keypad;
mod render;
mod terminal;
mod view;
mod window;

use std::io::{self, IsTerminal};

#[doc(hidden)]
pub use frame::Frame;
pub use gadget::{Gadget, Glass, Oled};
#[doc(hidden)]
pub use render::render;
pub use render::{Theme, png};
#[doc(hidden)]
pub use view::{Button, Input, Key, Modifiers, Next, View};
#[doc(hidden)]
pub use window::{Closer, Window};

use gadget_view::GadgetView;

/// Why a gadget cannot be shown.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// No window can be opened, for this reason.
    #[error("no window can be opened ({0})")]
    NoWindow(String),
    /// Standard output is not a terminal.
    #[error("there is no terminal to run in")]
    NoTerminal,
    /// The window or the terminal failed while it was open.
    #[error("the display failed: {0}")]
    Display(#[from] io::Error),
    /// The gadget itself failed.
    #[error("{0}")]
    Gadget(Box<dyn std::error::Error + Send + Sync>),
}

/// Where and how to show a gadget.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct Options {
    /// The panel's colour.
    pub theme: Theme,
    /// Use the terminal even if a window could be opened.
    pub terminal: bool,
}

/// Runs a gadget until the user quits. Lines for the user, such as why there is no window, and the
/// gadget's own log go to `say`.
pub fn show(
    gadget: &mut impl Gadget,
    options: Options,
    mut say: impl FnMut(&str),
) -> Result<(), Error> {
    let mut notice = None;
    if !options.terminal {
        let shown = Window::connect()
            .and_then(|window| window.show(&mut GadgetView::new(gadget, options.theme, &mut say)));
        match shown {
            Err(error @ Error::NoWindow(_)) => say(notice.insert(error.to_string())),
            result => return result,
        }
    }
    if !io::stdout().is_terminal() {
        return Err(Error::NoTerminal);
    }
    let mut log = Vec::new();
    let result = terminal::run(gadget, options.theme, notice, &mut log);
    log.iter().for_each(|line| say(line));
    result
}
