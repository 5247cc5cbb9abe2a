//! What a board provides.

use crate::{Fault, Port};

/// The watchdog period that [`run`](crate::run) is written for.
pub const WATCHDOG_MS: u32 = 1000;

/// The parts of a board that are not the panel or the buttons.
pub trait Board {
    /// Milliseconds on a clock that may wrap.
    fn now(&self) -> u32;

    /// Waits for about this many milliseconds, and lets the CPU sleep meanwhile.
    async fn sleep(&self, milliseconds: u32);

    /// Puts off the watchdog's reset for another [`WATCHDOG_MS`].
    fn feed_watchdog(&mut self);

    /// Switches the LED that blinks while there is no panel.
    fn set_led(&mut self, lit: bool);
}

/// The pins and the peripheral that lead to the panel.
pub trait Wiring {
    /// Sets the bus up from nothing. It is called at the start and again after every fault, with
    /// the last port dropped, so it is the place for [`reset_panel`](crate::reset_panel) and
    /// [`free_i2c_bus`](crate::free_i2c_bus).
    async fn connect(&mut self) -> Result<impl Port, Fault>;
}
