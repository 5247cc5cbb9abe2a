//! What the firmware's tests share: a board in the emulator, and the app on the host to compare it
//! with.

mod desk;
#[cfg(unix)]
mod live;
mod replay;
mod rig;

pub use desk::{Desk, frame, screenful};
#[cfg(unix)]
pub use live::{Live, program};
pub use replay::Replay;
pub use rig::{Rig, image, ms};
