//! Runs the Lifelet app on a board: it ticks the app, sends what changed to the panel, and
//! recovers when the panel or its bus misbehaves.
//!
//! A board's `main` supplies four things and awaits [`run`]:
//!
//! - a [`Board`]: a clock, a watchdog and an LED;
//! - a [`Wiring`], which makes an [`I2cPort`] or an [`SpiPort`] from its pins;
//! - a [`ButtonLatch`], fed from pin interrupts or a timer;
//! - a [`Config`], with a seed from hardware noise.
//!
//! With the `link` feature, a `Station` runs the same show, and also talks to a desk, keeps things in
//! flash and hunts.
//!
//! Any executor will do. Start the watchdog before `run`, with a period of [`WATCHDOG_MS`]: some
//! HALs spin inside a bus call, where no timeout can reach them.

#![cfg_attr(not(test), no_std)]
#![expect(async_fn_in_trait, reason = "everything runs in one task, so no future need be Send")]

#[macro_use]
mod log;

mod board;
mod buttons;
mod commands;
mod oled;
mod port;
mod show;
mod spans;
#[cfg(feature = "link")]
mod station;
mod trace;

pub use board::{Board, Config, Controller, WATCHDOG_MS, Wiring, stir};
pub use buttons::{Button, ButtonLatch};
pub use lifelet_app::Panel;
pub use port::{Fault, I2cPort, Port, SpiPort, free_i2c_bus, reset_panel};
pub use show::{Memory, run};
#[cfg(feature = "link")]
pub use station::{Line, STORE_BYTES, Station, StationMemory};
