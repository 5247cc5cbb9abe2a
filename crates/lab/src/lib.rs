#![doc = include_str!("../README.md")]

mod classify;
mod findings;
mod identify;
mod lab;
mod object;
mod search;
mod words;

pub use classify::{Classification, Measures, classify};
pub use findings::{Census, Fate, Findings, Growth, Unsettled};
pub use identify::{Limits, identify};
pub use object::name_of;
pub use search::{Count, MergeError, Methuselah, Search, Shard};
