//! Runs the commands in a transcript, and checks that each does what is recorded under it.
//!
//! The commands of one transcript run in order, in a folder that starts empty. Empty lines and
//! lines that start with `#` are comments.
//!
//! | Line | Meaning |
//! |---|---|
//! | `$ lifelet ARGUMENTS` | Runs the program. A final `< FILE` supplies standard input. |
//! | `status N` | It exits with this status. 1 is a failure, and 2 means that it refused the arguments. |
//! | `json OBJECT` | It prints these keys with these values. See [`difference`]. |
//! | `key NAME CHECKSUM` | It prints this key, whose value is too long to record in full. |
//! | `stdout CHECKSUM` | Its standard output has this checksum. |
//! | `prints TEXT` | Its standard output contains this text. |
//! | `says TEXT` | Its standard error contains this text. |
//! | `file NAME FINGERPRINT` | It leaves this file, with this [`fingerprint`]. |
//!
//! A command with no `status` line must succeed.

use std::fs::File;
use std::process::{Command, Output, Stdio};

use serde_json::Value;
use tempfile::TempDir;

use crate::fingerprint::{checksum, fingerprint};

/// A temporary folder to run the program in.
pub struct Folder(TempDir);

impl Folder {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    /// Runs the program with no display and no terminal. `arguments` is quoted as for a shell.
    pub fn run(&self, arguments: &str) -> Output {
        let (arguments, input) = match arguments.split_once(" < ") {
            Some((rest, name)) => (rest, File::open(self.0.path().join(name)).unwrap().into()),
            None => (arguments, Stdio::null()),
        };
        Command::new(env!("CARGO_BIN_EXE_lifelet"))
            .args(shlex::split(arguments).unwrap())
            .current_dir(&self.0)
            .env_remove("DISPLAY")
            .env_remove("WAYLAND_DISPLAY")
            .env_remove("WAYLAND_SOCKET")
            .stdin(input)
            .output()
            .unwrap()
    }
}

/// Panics with a list of every recorded line that is no longer true.
pub fn replay(transcript: &str) {
    let lines: Vec<&str> =
        transcript.lines().filter(|line| !line.is_empty() && !line.starts_with('#')).collect();
    assert!(!lines.is_empty(), "the transcript has no commands");

    let folder = Folder::new();
    let mut failures = Vec::new();
    for case in lines.chunk_by(|_, next| !next.starts_with('$')) {
        let (command, recorded) = case.split_first().unwrap();
        let output = folder.run(command.strip_prefix("$ lifelet").unwrap());
        let has_status = recorded.iter().any(|line| line.starts_with("status "));
        let implied = (!has_status).then_some(&"status 0");
        let failure = implied.into_iter().chain(recorded).find_map(|line| {
            let problem = check(line, &output, &folder).err()?;
            Some(format!("{command}\n  released: {line:.200}\n  now: {problem}"))
        });
        failures.extend(failure);
    }
    assert!(failures.is_empty(), "\n{}", failures.join("\n\n"));
}

/// Checks one recorded line. The error says what happened instead.
fn check(line: &str, output: &Output, folder: &Folder) -> Result<(), String> {
    let stdout = String::from_utf8_lossy(&output.stdout);
    let stderr = String::from_utf8_lossy(&output.stderr);
    let json = || serde_json::from_str::<Value>(&stdout).map_err(|_| format!("not JSON: {stdout}"));
    let equal = |released: &str, now: String| if released == now { Ok(()) } else { Err(now) };

    match line.split_once(' ').unwrap() {
        ("status", status) if output.status.code() == Some(status.parse().unwrap()) => Ok(()),
        ("status", _) => Err(format!("{}: {stderr}", output.status)),
        ("json", object) => {
            difference("", &serde_json::from_str(object).unwrap(), &json()?).map_or(Ok(()), Err)
        }
        ("key", rest) => {
            let (name, released) = rest.split_once(' ').unwrap();
            equal(released, checksum(json()?[name].to_string().as_bytes()))
        }
        ("stdout", released) => equal(released, checksum(&output.stdout)),
        ("prints", text) => stdout.contains(text).then_some(()).ok_or(stdout.into()),
        ("says", text) => stderr.contains(text).then_some(()).ok_or(stderr.into()),
        ("file", rest) => {
            let (name, released) = rest.split_once(' ').unwrap();
            let path = folder.0.path().join(name);
            equal(released, if path.is_file() { fingerprint(&path) } else { "no file".into() })
        }
        _ => panic!("a transcript cannot have the line `{line}`"),
    }
}

/// Describes the first place where `now` lacks or changes something in `released`. `path` says
/// where the two are in the whole output, as in `/grid/width`.
///
/// An object may gain keys, unless it is a census, whose keys are results. A released value of
/// `"<string>"` or `"<number>"` stands for any value of that type.
pub fn difference(path: &str, released: &Value, now: &Value) -> Option<String> {
    let is_census = path.ends_with("/objects") || path.ends_with("/emits");
    match (released, now) {
        (Value::Object(released), Value::Object(now)) if !is_census => {
            released.iter().find_map(|(key, released)| match now.get(key) {
                Some(now) => difference(&format!("{path}/{key}"), released, now),
                None => Some(format!("{path}/{key} is missing")),
            })
        }
        (Value::Array(released), Value::Array(now)) if released.len() == now.len() => {
            let mut pairs = released.iter().zip(now).enumerate();
            pairs.find_map(|(i, (released, now))| difference(&format!("{path}/{i}"), released, now))
        }
        (_, Value::String(_)) if released == "<string>" => None,
        (_, Value::Number(_)) if released == "<number>" => None,
        _ => (released != now).then(|| format!("{path} is {now}, and was {released}")),
    }
}
