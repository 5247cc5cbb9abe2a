//! Running the real binary, with no display and no terminal.

use std::io::Write;
use std::process::{Command, Stdio};

pub const BINARY: &str = env!("CARGO_BIN_EXE_lifelet");

/// Runs it with `input` on standard input. Gives its output, or its exit status and its message.
pub fn lifelet(arguments: &[&str], input: &[u8]) -> Result<String, (i32, String)> {
    let mut command = Command::new(BINARY);
    command.args(arguments).env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY");
    let mut child = command
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    child.stdin.take().unwrap().write_all(input).ok();
    let output = child.wait_with_output().unwrap();
    match output.status.code().unwrap() {
        0 => Ok(String::from_utf8(output.stdout).unwrap()),
        status => Err((status, String::from_utf8(output.stderr).unwrap())),
    }
}

/// The same with `--json`, for a run that must succeed.
pub fn json(arguments: &[&str], input: &[u8]) -> serde_json::Value {
    serde_json::from_str(&lifelet(&[arguments, &["--json"]].concat(), input).unwrap()).unwrap()
}
