//! The command line of release 0.1.0 still works, and gives the same results.
//!
//! The files in `release-0.1.0` hold commands, and what the released program did for each.
//! `transcript/mod.rs` explains how to read them.

mod fingerprint;
mod transcript;

use serde_json::Value;
use transcript::{Folder, difference, replay};

#[test]
fn run_reports_and_writes_the_same() {
    replay(include_str!("release-0.1.0/run.txt"));
}

#[test]
fn render_makes_the_same_pictures_tables_and_music() {
    replay(include_str!("release-0.1.0/render.txt"));
}

#[test]
fn identify_finds_the_same_fates() {
    replay(include_str!("release-0.1.0/identify.txt"));
}

#[test]
fn search_counts_the_same_objects() {
    replay(include_str!("release-0.1.0/search.txt"));
}

#[test]
fn classify_measures_the_same() {
    replay(include_str!("release-0.1.0/classify.txt"));
}

#[test]
fn oled_draws_the_same_first_frame() {
    replay(include_str!("release-0.1.0/oled.txt"));
}

#[test]
fn board_takes_the_same_arguments() {
    replay(include_str!("release-0.1.0/board.txt"));
}

#[test]
fn device_takes_the_same_arguments() {
    replay(include_str!("release-0.1.0/device.txt"));
}

#[test]
fn help_the_version_and_completions_are_still_given() {
    replay(include_str!("release-0.1.0/help.txt"));
}

/// On other systems there is always a display, so these commands would open a window and wait.
#[test]
#[cfg(target_os = "linux")]
fn the_commands_that_open_a_window_still_need_no_arguments() {
    replay(include_str!("release-0.1.0/no-display.txt"));
}

/// The catalogue may grow, so each pattern is looked up by its name.
#[test]
fn every_built_in_pattern_is_still_listed() {
    let output = Folder::new().run("patterns --json");
    assert!(output.status.success());
    let listing: Value = serde_json::from_slice(&output.stdout).unwrap();
    let patterns = listing["patterns"].as_array().unwrap();

    for line in include_str!("release-0.1.0/patterns.jsonl").lines() {
        let released: Value = serde_json::from_str(line).unwrap();
        let name = &released["name"];
        let now = patterns.iter().find(|pattern| pattern["name"] == *name);
        let now = now.unwrap_or_else(|| panic!("{name} is no longer listed"));
        assert_eq!(difference("", &released, now), None, "{name}");
    }
}
