//! Ctrl-C, and a polite request to terminate. The first ends the work, and the second its saving.

use std::io::{self, Write};
use std::sync::atomic::{AtomicU32, Ordering};

static COUNT: AtomicU32 = AtomicU32::new(0);

/// The exit status that shells give to Ctrl-C.
pub const STATUS: u8 = 130;

/// Until this is called, Ctrl-C ends the program at once. So does a third one after it.
pub fn catch() {
    let handler = || {
        if COUNT.fetch_add(1, Ordering::Relaxed) >= 2 {
            std::process::exit(STATUS.into());
        }
    };
    // If it cannot be caught, it still ends the program, and files are still replaced in one step.
    ctrlc::set_handler(handler).ok();
}

pub fn has_come() -> bool {
    COUNT.load(Ordering::Relaxed) > 0
}

/// Fails after a second Ctrl-C, so that the half-written file is cleared away.
pub struct Abandonable<W>(pub W);

impl<W: Write> Write for Abandonable<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if COUNT.load(Ordering::Relaxed) > 1 {
            return Err(io::Error::other("it was interrupted twice"));
        }
        self.0.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.flush()
    }
}
