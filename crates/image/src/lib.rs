//! Builds the firmware for a board and its wiring, packs it, and checks it as a boot ROM would.
//!
//! The tasks, the emulator and the tests all get their images here, so the image that is tested is
//! the one that is flashed.

mod board;
mod build;
#[path = "../../../firmware/rp/default_pins.rs"]
mod default_pins;
mod family;
mod image;
pub mod uf2;
mod wiring;

pub use board::BoardModel;
pub use build::{add_target, build, cargo, firmware_cargo, workspace};
pub use family::Family;
pub use image::{Budget, Image};
pub use wiring::{Bus, PanelChip, PanelSize, ResolvedWiring, WiringFlags};
