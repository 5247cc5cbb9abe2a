//! Which engine a universe uses, and how much of the machine.

use std::num::NonZeroUsize;

/// How the unbounded plane is run. All give the same cells.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Engine {
    /// Whichever of the others is doing better, judged as the run goes.
    #[default]
    Auto,
    /// Steps the parts that change, a few generations at a time. It suits chaos.
    Tiles,
    /// Remembers the future of each distinct square. It suits regular patterns and long runs.
    HashLife,
}

/// What a [`Universe`](crate::Universe) may use.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Options {
    /// The engine for the unbounded plane.
    pub engine: Engine,
    /// The most bytes to hold, counting the pattern that is taken out at the end. The default is 1 GiB.
    pub max_memory: usize,
    /// The most threads for a large fixed grid. The default is one.
    pub threads: NonZeroUsize,
}

impl Default for Options {
    fn default() -> Self {
        Self { engine: Engine::Auto, max_memory: 1 << 30, threads: NonZeroUsize::MIN }
    }
}
