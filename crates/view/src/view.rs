//! What a window shows, in terms that need no window.

use std::time::Duration;

use embedded_graphics::prelude::Size;

use crate::{Frame, Input};

/// Something that takes input, moves on with time, and draws itself.
///
/// On a dense screen the window magnifies what it draws.
pub trait View {
    /// The size that it would like to open at, and the least that it can use.
    fn sizes(&self) -> [Size; 2];

    /// For the title bar.
    fn title(&self) -> String;

    /// Takes one thing that the user did. [`Self::advance`] follows.
    fn input(&mut self, input: Input);

    /// Moves on to `now`, which is the time since the window opened.
    fn advance(&mut self, now: Duration) -> Next;

    /// Draws on every pixel of a frame of the size that it was last [told](Input::Resized).
    fn draw(&mut self, frame: &mut Frame);

    /// Whether each of its pixels must cover a whole number of the screen's, to stay sharp. Otherwise it
    /// is magnified by the screen's own factor, such as 1.5.
    fn needs_whole_pixels(&self) -> bool {
        false
    }

    /// The window is about to go, perhaps without asking. On macOS the process may end straight after.
    fn closing(&mut self) {}
}

/// What a view wants next.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Next {
    /// To be drawn.
    pub redraw: bool,
    /// To be advanced after this long, and not only after input.
    pub wait: Option<Duration>,
    /// For the window to close.
    pub close: bool,
}
