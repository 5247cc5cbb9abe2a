//! Ctrl-C, and a polite request to terminate. The first ends the work, and the second its saving.

use std::io::{self, Write};
use std::sync::atomic::{AtomicU32, Ordering};
use std::time::{Duration, Instant};

static COUNT: AtomicU32 = AtomicU32::new(0);

/// The exit status that shells give to Ctrl-C.
pub const STATUS: u8 = 130;

/// Signals closer than this are one. `timeout` sends to the program, and then to its group.
const ECHO: Duration = Duration::from_millis(500);

/// Until this is called, Ctrl-C ends the program at once. So does a third one after it.
pub fn catch() {
    catch_and(|| {});
}

/// The same, and each one also calls `wake`.
pub fn catch_and(wake: impl Fn() + Send + 'static) {
    let mut last: Option<Instant> = None;
    // If it cannot be caught, it still ends the program, and files are still replaced in one step.
    on_signal(move || {
        if last.is_none_or(|last| last.elapsed() >= ECHO) {
            last = Some(Instant::now());
            if COUNT.fetch_add(1, Ordering::Relaxed) >= 2 {
                std::process::exit(STATUS.into());
            }
            wake();
        }
    });
}

/// A hang-up is left alone, so that `nohup` works.
#[cfg(unix)]
fn on_signal(mut handler: impl FnMut() + Send + 'static) -> Option<()> {
    use signal_hook::consts::{SIGINT, SIGTERM};
    let mut signals = signal_hook::iterator::Signals::new([SIGINT, SIGTERM]).ok()?;
    let thread = std::thread::Builder::new().stack_size(64 << 10);
    thread.spawn(move || signals.forever().for_each(|_| handler())).ok().map(drop)
}

#[cfg(windows)]
fn on_signal(handler: impl FnMut() + Send + 'static) -> Option<()> {
    ctrlc::set_handler(handler).ok()
}

/// For a window, which need not go when the terminal that it was started from does.
pub fn outlive_terminal() {
    #[cfg(unix)]
    signal_hook::flag::register(signal_hook::consts::SIGHUP, Default::default()).ok();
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
