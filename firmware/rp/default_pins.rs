//! The GP numbers that a Pico's firmware uses unless it is told otherwise.
//!
//! Two programs include this file: this package's build script, and `lifelet-image`, which checks
//! the pins and wires the emulator to match.

pub const SDA: u8 = 4;
pub const SCL: u8 = 5;

pub const SCK: u8 = 18;
pub const MOSI: u8 = 19;
pub const CS: u8 = 17;
pub const DC: u8 = 20;
/// A panel on I2C has no reset pin by default.
pub const RESET_ON_SPI: u8 = 21;

pub const BUTTON_A: u8 = 14;
pub const BUTTON_B: u8 = 15;
