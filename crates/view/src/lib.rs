#![doc = include_str!("../README.md")]

mod frame;
mod input;
mod view;

pub use frame::Frame;
pub use input::{Button, Input, Key, Modifiers};
pub use view::{Next, View};
