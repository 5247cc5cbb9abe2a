//! What the firmware's tests share: a board in the emulator, held against the app on the host.

mod replay;
mod rig;

pub use replay::Replay;
pub use rig::{Rig, image, ms};
