//! Which panel is fitted, and the seed that the show starts from.

use lifelet_app::Panel;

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
