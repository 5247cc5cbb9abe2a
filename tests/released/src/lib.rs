//! Uses every documented public item of release 0.1.0, so it stops compiling if one changes.
//!
//! There is a module for each published crate. An item may move to another crate, as long as the
//! path that is used here still leads to it. Nothing in this library runs: the programs that do,
//! and the files that users stored, are in the package's `tests` folder.
//!
//! If a change breaks this crate, it breaks someone's program too. Mend the change, and leave this
//! crate as it is.

#![allow(dead_code, reason = "the compiler checks this code, and nothing calls it")]

#[macro_use]
mod pins;

mod app;
mod core;
#[cfg(feature = "defmt")]
mod defmt;
mod device;
mod formats;
mod lab;
mod link;
mod plane;
mod remote;
mod simulator;
mod studio;
