//! Where `-o` writes, as a shell's user sees it.

#![cfg(target_os = "linux")]

use std::fs;
use std::process::Command;

use tempfile::TempDir;

/// Runs a script in a new folder, with the program as `$0`. Gives the folder and the script's messages.
fn shell(script: &str) -> (TempDir, String) {
    let folder = tempfile::tempdir().unwrap();
    let mut shell = Command::new("sh");
    shell.args(["-c", script, env!("CARGO_BIN_EXE_lifelet")]).current_dir(&folder);
    let messages = String::from_utf8(shell.output().unwrap().stderr).unwrap();
    (folder, messages)
}

#[test]
fn a_link_to_standard_output_is_written_through_and_stays() {
    let (folder, messages) = shell(
        r#"ln -s /proc/self/fd/1 so
           for p in glider block; do "$0" run $p -o so; done > all.txt
           "$0" run blinker -o so >> all.txt
           for p in glider block blinker; do "$0" run $p -o -; done > expected.txt"#,
    );
    let read = |name| fs::read_to_string(folder.path().join(name)).unwrap();
    assert_eq!(messages, "");
    assert_eq!(read("all.txt").matches('!').count(), 3);
    assert_eq!(read("all.txt"), read("expected.txt"));
    assert!(folder.path().join("so").is_symlink());
}

#[test]
fn music_goes_whole_down_a_pipe() {
    let (folder, messages) = shell(
        r#"ln -s /proc/self/fd/1 so.wav
           "$0" render blinker -g 2 -o so.wav | cat > piped
           "$0" render blinker -g 2 -o file.wav"#,
    );
    let read = |name| fs::read(folder.path().join(name)).unwrap();
    assert_eq!(messages, "");
    assert!(read("piped") == read("file.wav"));
}

#[test]
fn an_output_that_cannot_be_written_is_refused_before_the_run() {
    // Each run would take years. No file can be made in /proc, even by root.
    let (_, messages) = shell(
        r#"touch kept.rle; chmod a-w kept.rle
           for o in /proc/a.rle kept.rle; do timeout 60 "$0" run gosper-gun --engine tiles -g 1e12 -o $o; done
           timeout 60 "$0" render gosper-gun --engine tiles --skip 1e12 -o /proc/a.png"#,
    );
    let names: Vec<_> = messages.lines().map(|line| line.split(": ").nth(1).unwrap()).collect();
    assert_eq!(names, ["/proc/a.rle", "kept.rle", "/proc/a.png"], "{messages}");
}
