#![doc = include_str!("../README.md")]

mod connect;
mod error;
mod events;
mod handler;
mod magnify;

use lifelet_view::View;
use winit::event_loop::{EventLoop, EventLoopProxy};

pub use self::error::Error;
use self::handler::{EventHandler, Nudge};

/// A connection to the window system. A program gets one, on its main thread.
pub struct Window(EventLoop<Nudge>);

impl Window {
    /// Connects to the window system. No window opens yet.
    ///
    /// # Errors
    ///
    /// [`Error::NoWindow`] if there is no display, or a library that it needs is missing.
    pub fn connect() -> Result<Self, Error> {
        connect::event_loop().map(Self)
    }

    /// A way for other threads to reach the window.
    pub fn handle(&self) -> Handle {
        Handle(self.0.create_proxy())
    }

    /// Shows a view until it asks to close, or the window is taken away.
    ///
    /// # Errors
    ///
    /// If the window cannot be opened, or cannot be drawn on.
    pub fn show(self, view: &mut impl View) -> Result<(), Error> {
        let mut handler = EventHandler::new(view);
        self.0.run_app(&mut handler).map_err(|error| Error::Failed(error.to_string()))?;
        handler.result
    }
}

/// Reaches a [`Window`] from any thread. It does nothing once the window has closed.
#[derive(Clone)]
pub struct Handle(EventLoopProxy<Nudge>);

impl Handle {
    /// Has the view [advanced](View::advance) soon, as when work that it waits for is done.
    pub fn wake(&self) {
        self.0.send_event(Nudge::Wake).ok();
    }

    /// Closes the window without asking its view.
    pub fn close(&self) {
        self.0.send_event(Nudge::Close).ok();
    }
}
