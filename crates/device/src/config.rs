//! Which panel is fitted, and the seed that the show starts from.

use lifelet_app::Panel;

/// The controller chip on the panel. It cannot be detected reliably, so it is a setting.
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

/// The seed and the panel for [`run`](crate::run).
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
    /// A configuration for a panel of this size and chip.
    pub const fn new(seed: u32, panel: Panel, controller: Controller) -> Self {
        Self { seed, panel, controller }
    }
}

/// Makes a seed by mixing 128 readings of hardware noise, which may be biased or correlated.
///
/// ```
/// // On a board these would be the noisy low bits of an ADC.
/// let mut readings = [2048, 2049, 2049, 2047].into_iter().cycle();
/// let seed = lifelet_device::stir(|| readings.next().unwrap());
/// assert_ne!(seed, lifelet_device::stir(|| 2048));
/// ```
pub fn stir(mut noise: impl FnMut() -> u32) -> u32 {
    (0..128).fold(0, |seed: u32, _| (seed.rotate_left(9) ^ noise()).wrapping_mul(0x9E37_79B1))
}
