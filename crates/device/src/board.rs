//! What a board provides.

use crate::{Fault, Panel, Port};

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

/// The chip on the panel. Modules do not say reliably, so it is a setting.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum Controller {
    /// Most 0.91 and 0.96 inch modules.
    #[default]
    Ssd1306,
    /// Most 1.3 inch modules, whatever they were sold as.
    Sh1106,
}

/// What [`run`](crate::run) needs to be told.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Config {
    /// The first soup's seed, which decides the whole show.
    pub seed: u32,
    /// The panel's size.
    pub panel: Panel,
    /// The panel's chip.
    pub controller: Controller,
}

impl Config {
    /// For a panel of this size and chip.
    pub const fn new(seed: u32, panel: Panel, controller: Controller) -> Self {
        Self { seed, panel, controller }
    }
}

/// A seed from a source of noise whose readings may be biased and follow one another.
pub fn stir(mut noise: impl FnMut() -> u32) -> u32 {
    (0..128).fold(0, |seed: u32, _| (seed.rotate_left(9) ^ noise()).wrapping_mul(0x9E37_79B1))
}
