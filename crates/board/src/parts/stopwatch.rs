//! How long the board has waited for its host.

use std::time::Duration;

/// Work that takes longer than this says so in the status bar.
const SLOW: Duration = Duration::from_millis(400);

/// It starts at its first tick, since the board is told the time only when it is advanced.
#[derive(Default)]
pub struct Stopwatch {
    started: Option<Duration>,
    elapsed: Duration,
}

impl Stopwatch {
    pub fn tick(&mut self, now: Duration) {
        self.elapsed = now.saturating_sub(*self.started.get_or_insert(now));
    }

    /// How long it is until `limit` has elapsed, unless it has already.
    pub fn until(&self, limit: Duration) -> Option<Duration> {
        (self.elapsed < limit).then(|| limit - self.elapsed)
    }

    pub fn until_slow(&self) -> Option<Duration> {
        self.until(SLOW)
    }

    pub fn is_slow(&self) -> bool {
        self.until_slow().is_none()
    }
}
