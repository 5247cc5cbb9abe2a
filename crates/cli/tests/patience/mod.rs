//! Waiting for another process to catch up.

use std::time::{Duration, Instant};

/// Asks until the answer is something. The limit only keeps a failure from hanging.
pub fn eventually<T>(what: &str, mut ask: impl FnMut() -> Option<T>) -> T {
    let start = Instant::now();
    loop {
        if let Some(answer) = ask() {
            return answer;
        }
        assert!(start.elapsed() < Duration::from_secs(60), "this never happened: {what}");
        std::thread::sleep(Duration::from_millis(50));
    }
}
