//! Progress on standard error: one line that is redrawn in a terminal, and ever rarer lines in a log.

use std::io::{self, IsTerminal, Write};
use std::time::{Duration, Instant};

pub struct ProgressLine {
    start: Instant,
    next: Duration,
    is_terminal: bool,
    /// The length of the line on the screen.
    shown: usize,
}

impl ProgressLine {
    pub fn new() -> Self {
        let is_terminal = io::stderr().is_terminal();
        Self {
            start: Instant::now(),
            next: Duration::from_secs(if is_terminal { 1 } else { 2 }),
            is_terminal,
            shown: 0,
        }
    }

    pub fn elapsed(&self) -> Duration {
        self.start.elapsed()
    }

    /// `describe` is called only when it is time to show something.
    pub fn update(&mut self, describe: impl FnOnce() -> String) {
        let elapsed = self.elapsed();
        if elapsed < self.next {
            return;
        }
        let line = format!("{}, after {} s", describe(), elapsed.as_secs());
        if self.is_terminal {
            write!(io::stderr(), "\r{line:0$}", self.shown).ok();
            self.shown = self.shown.max(line.len());
            self.next = elapsed + Duration::from_millis(250);
        } else {
            crate::say(&line);
            self.next = elapsed + elapsed.min(Duration::from_secs(60));
        }
    }
}

impl Drop for ProgressLine {
    fn drop(&mut self) {
        if self.shown > 0 {
            // The terminal may have echoed a ^C after it.
            write!(io::stderr(), "\r{:1$}\r", "", self.shown + 2).ok();
        }
    }
}
