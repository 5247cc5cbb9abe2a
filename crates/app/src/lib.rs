//! What Lifelet's OLED shows. The firmware and the simulator are two thin shells round this crate.
//!
//! The app does no I/O and reads no clock. It starts from a seed, and each [`Tick`] gives it the
//! time and the buttons. Work is counted in generations, never in time, so equal seeds and ticks
//! give equal pixels on any machine.
//!
//! ```
//! use lifelet_app::{App, Buttons, Memory, Panel, Tick};
//!
//! let mut memory = Memory::new();
//! let mut app = App::new(&mut memory, Panel::Tall, 1970);
//! let mut time = 0;
//! while time < 5000 {
//!     app.tick(Tick { time, buttons: Buttons::default() });
//!     // Send app.frame() to the panel here, then sleep until the wait is over or a button is down.
//!     time += app.wait();
//! }
//! assert!(app.frame().population() > 500);
//! ```
//!
//! The one way to misuse it is to sample the buttons only at ticks, which loses short presses.
//! See [`Buttons`].

#![cfg_attr(not(test), no_std)]

mod app;
mod history;
mod input;
mod library;
mod memory;
mod menu;
mod pace;
mod playlist;
mod run;
mod screens;
mod settings;
mod staging;

pub use app::{App, Event, Lighting, Tick};
pub use input::Buttons;
pub use library::{Find, Guest, Library};
pub use memory::{Memory, Panel};
pub use playlist::Subject;
pub use run::Ending;
pub use settings::{Settings, Speed};
