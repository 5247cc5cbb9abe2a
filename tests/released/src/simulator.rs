//! The public items of `lifelet-simulator` 0.1.0.

use std::fmt::{Debug, Display};
use std::io;
use std::panic::RefUnwindSafe;
use std::time::Duration;

use lifelet_app::{App, Buttons};
use lifelet_core::Grid;
use lifelet_simulator::{Error, Gadget, Glass, Oled, Options, Theme, png, show};

use crate::pins::AutoTraits;

functions! {
    fn png(glass: &Glass, theme: Theme, pitch: u32) -> io::Result<Vec<u8>>;
    fn show(gadget: &mut impl Gadget, options: Options, say: impl FnMut(&str)) -> Result<(), Error>;
}

fields!(Glass { pixels: Grid![128, 64], contrast: u8, .. });
implements!(Glass: Clone, Copy, Debug, PartialEq, Eq, AutoTraits);
functions! {
    fn Glass::braille(this: &Glass) -> Vec<String>;
    fn Glass::dark(height: u32) -> Glass;
    fn Glass::height(this: &Glass) -> u32;
}

implements!(Oled<'m>: Gadget, Send, Sync, Unpin, RefUnwindSafe where ['m]);
functions! {
    fn Oled::first_generation['m](this: Oled<'m>) -> Glass;
}

variants!(Theme { Blue, White, YellowBlue, .. });
implements!(Theme: Clone, Copy, Debug, Default, PartialEq, Eq, AutoTraits);

variants! {
    Error {
        NoWindow(String), NoTerminal, Display(io::Error),
        Gadget(Box<dyn std::error::Error + Send + Sync>), ..
    }
}
implements!(Error: Debug, std::error::Error, Display, From<io::Error>, Send, Sync, Unpin);

fields!(Options { theme: Theme, terminal: bool, .. });
implements!(Options: Clone, Copy, Debug, Default, AutoTraits);

fn an_oled_wraps_an_app_and_gives_it_back(app: App<'_>) -> App<'_> {
    let Oled(app) = Oled(app);
    app
}

// Taking `dyn Gadget` also shows that the trait can still be used as an object.
functions! {
    fn Gadget::advance(
        this: &mut dyn Gadget, now: Duration, buttons: Buttons,
    ) -> Result<Duration, Error>;
    fn Gadget::glass(this: &dyn Gadget) -> Glass;
    fn Gadget::take_log(this: &mut dyn Gadget) -> Vec<String>;
}

/// A program's own gadget, which has only the methods that the trait required in the release.
/// The pointer keeps it from being `Send` or `Sync`, which the trait did not require either.
struct Unplugged(*const ());

impl Gadget for Unplugged {
    fn advance(&mut self, _now: Duration, _buttons: Buttons) -> Result<Duration, Error> {
        Ok(Duration::MAX)
    }

    fn glass(&self) -> Glass {
        Glass::dark(64)
    }
}
