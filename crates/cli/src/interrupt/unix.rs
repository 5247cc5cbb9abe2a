//! Requests to terminate, as signals.

use std::io;

use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM};
use signal_hook::iterator::Signals;

use super::Request;

pub fn on_request(mut handler: impl FnMut(Request) + Send + 'static) -> io::Result<()> {
    let mut signals = Signals::new([SIGINT, SIGTERM])?;
    // `nohup` starts a program with hangups ignored, and catching them would undo that.
    if !is_hangup_ignored() {
        signals.add_signal(SIGHUP)?;
    }
    let listen = move || {
        for signal in &mut signals {
            handler(if signal == SIGHUP { Request::Hangup } else { Request::Stop });
        }
    };
    std::thread::Builder::new().stack_size(64 << 10).spawn(listen).map(drop)
}

#[cfg(target_os = "linux")]
fn is_hangup_ignored() -> bool {
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    let ignored = status.lines().find_map(|line| line.strip_prefix("SigIgn:"));
    let mask = ignored.and_then(|mask| u128::from_str_radix(mask.trim(), 16).ok());
    mask.is_some_and(|mask| mask & (1 << (SIGHUP - 1)) != 0)
}

/// Only `unsafe` code can ask directly. But a child inherits what is ignored, and so survives a hangup.
#[cfg(not(target_os = "linux"))]
fn is_hangup_ignored() -> bool {
    let child = std::process::Command::new("/bin/sh").args(["-c", "kill -HUP $$"]).status();
    child.is_ok_and(|status| status.success())
}
