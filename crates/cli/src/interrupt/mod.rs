//! Ctrl-C, and other requests to terminate. The first ends the work, and the second its saving.

#[cfg_attr(unix, path = "unix.rs")]
#[cfg_attr(windows, path = "windows.rs")]
mod system;

use std::io::{self, Write};
use std::sync::Once;
use std::sync::atomic::{AtomicU32, Ordering};
use std::time::{Duration, Instant};

static COUNT: AtomicU32 = AtomicU32::new(0);

/// The exit status that shells give to Ctrl-C.
pub const STATUS: u8 = 130;

/// Signals closer than this are one. `timeout` sends to the program, and then to its group.
const ECHO: Duration = Duration::from_millis(500);

#[derive(Clone, Copy)]
enum Request {
    /// Ctrl-C, or a plain `kill`.
    Stop,
    /// The terminal has gone. This may come twice, from the terminal and from the shell, and nobody is left
    /// to want a save given up. So it only ever counts as a first request.
    Hangup,
}

/// Until this is called, Ctrl-C ends the program at once. So does a third one after it.
pub fn catch() {
    static CAUGHT: Once = Once::new();
    CAUGHT.call_once(|| catch_and(|| {}));
}

/// The same, and each request also calls `wake`. A program calls this once, in place of [`catch`].
pub fn catch_and(wake: impl Fn() + Send + 'static) {
    let mut last: Option<Instant> = None;
    // If it cannot be caught, it still ends the program, and files are still replaced in one step.
    system::on_request(move |request| match request {
        Request::Hangup => {
            skip_first();
            wake();
        }
        Request::Stop if last.is_some_and(|last| last.elapsed() < ECHO) => {}
        Request::Stop => {
            last = Some(Instant::now());
            if COUNT.fetch_add(1, Ordering::Relaxed) >= 2 {
                std::process::exit(STATUS.into());
            }
            wake();
        }
    })
    .ok();
}

/// For when there is no work worth keeping: the next Ctrl-C ends the saving.
pub fn skip_first() {
    COUNT.fetch_max(1, Ordering::Relaxed);
}

pub fn is_abandoned() -> bool {
    COUNT.load(Ordering::Relaxed) > 1
}

pub fn has_come() -> bool {
    COUNT.load(Ordering::Relaxed) > 0
}

/// Fails after a second Ctrl-C, so that the half-written file is cleared away.
pub struct Abandonable<W>(pub W);

impl<W: Write> Write for Abandonable<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if is_abandoned() {
            return Err(io::Error::other("it was interrupted"));
        }
        self.0.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.flush()
    }
}
