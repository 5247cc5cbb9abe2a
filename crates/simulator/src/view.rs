//! What a window shows, in terms that need no window.

use std::path::PathBuf;
use std::time::Duration;

use embedded_graphics::prelude::{Point, Size};

use crate::{Error, Frame};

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
    fn advance(&mut self, now: Duration) -> Result<Next, Error>;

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

/// Something that the user did.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Input {
    /// A key went down.
    KeyDown(Key, Modifiers),
    /// A key that is held has repeated.
    KeyRepeated(Key, Modifiers),
    /// A key came up.
    KeyUp(Key),
    /// The pointer is here. During a drag that may be outside the window.
    Moved(Point),
    /// A mouse button went down.
    Pressed(Button, Modifiers),
    /// A mouse button came up.
    Released(Button),
    /// The wheel turned by so many notches, away from the user.
    Wheel(f32),
    /// A file was dropped on the window.
    Dropped(PathBuf),
    /// The window opened or changed, and has this size.
    Resized(Size),
    /// Keys go to another window now.
    Unfocused,
    /// The window's close button was pressed.
    CloseAsked,
}

/// A key, by its meaning in the user's layout.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each is the key of that name")]
pub enum Key {
    Character(char),
    Enter,
    Escape,
    Tab,
    Backspace,
    Delete,
    Left,
    Right,
    Up,
    Down,
    F1,
}

/// What was held with a key or a button.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Modifiers {
    /// Ctrl, or on a Mac either that or Command.
    pub control: bool,
    /// Shift.
    pub shift: bool,
}

/// A mouse button.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Button {
    /// The left one, for most people.
    Main,
    /// The right or the middle one.
    Other,
}
