#![doc = include_str!("../README.md")]
//!
//! The one way to misuse it is to sample the buttons only at each tick, which loses short presses.
//! See [`Buttons`].
//!
//! By itself the app plays soups and the built-in catalogue. To play other patterns, lend it a
//! [`Library`].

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
pub use library::{Guest, Library};
pub use lifelet_link::Find;
pub use memory::{Memory, Panel};
pub use playlist::Subject;
pub use run::Ending;
pub use settings::{Settings, Speed};
