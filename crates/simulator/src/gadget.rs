//! What can be shown: the app itself, or anything else with a panel and two buttons.

use std::time::Duration;

use lifelet_app::{App, Buttons, Tick};
use lifelet_core::Grid;

use crate::Error;

/// What a panel's glass shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Glass {
    /// The lit pixels. A 128x32 panel uses the top half.
    pub pixels: Grid![128, 64],
    pub(crate) height: u32,
    /// Its contrast register.
    pub contrast: u8,
}

impl Glass {
    /// With nothing lit, and from 32 to 64 rows.
    pub fn dark(height: u32) -> Self {
        Self { pixels: Grid::new(), height: height.clamp(32, 64), contrast: 0 }
    }

    /// How many rows the panel has.
    pub fn height(&self) -> u32 {
        self.height
    }
}

/// Something with an OLED and two buttons.
pub trait Gadget {
    /// Runs up to `now`, and returns how long it can then be left alone.
    /// `buttons` are those that have been down since the last call.
    ///
    /// # Errors
    ///
    /// [`Error::Gadget`] if it cannot go on, as when emulated firmware crashes.
    fn advance(&mut self, now: Duration, buttons: Buttons) -> Result<Duration, Error>;

    /// What it shows.
    fn glass(&self) -> Glass;

    /// What it has logged since the last call.
    fn take_log(&mut self) -> Vec<String> {
        Vec::new()
    }
}

/// The app, run directly on the desktop.
///
/// ```
/// use std::time::Duration;
///
/// use lifelet_app::{App, Buttons, Memory, Panel};
/// use lifelet_simulator::{Gadget, Oled};
///
/// let mut memory = Memory::new();
/// let mut oled = Oled(App::new(&mut memory, Panel::Short, 1970));
/// oled.advance(Duration::ZERO, Buttons::default())?;
/// assert_eq!(oled.glass().height(), 32);
/// # Ok::<(), lifelet_simulator::Error>(())
/// ```
pub struct Oled<'m>(pub App<'m>);

impl Oled<'_> {
    /// The first frame that shows cells, for when there is nowhere to show more.
    pub fn first_generation(mut self) -> Glass {
        let mut time = 0;
        let buttons = Buttons::default();
        while !self.0.shows_cells() {
            self.0.tick(Tick { time, buttons });
            time += self.0.wait();
        }
        self.glass()
    }
}

impl Gadget for Oled<'_> {
    fn advance(&mut self, now: Duration, buttons: Buttons) -> Result<Duration, Error> {
        self.0.tick(Tick { time: now.as_millis() as u32, buttons });
        Ok(Duration::from_millis(self.0.wait().into()))
    }

    fn glass(&self) -> Glass {
        Glass {
            pixels: self.0.glass().unwrap_or_default(),
            height: self.0.frame().size().height(),
            contrast: self.0.lighting().contrast,
        }
    }
}
