//! What users stored with release 0.1.0 opens whole, and the files that show it are never edited.
//!
//! The released program wrote everything in `patterns-0.1.0`. A search carries on from the
//! checkpoint in `crates/cli/tests/lab.rs`, and the firmware reads its fixtures in
//! `tests/tests/version_1.rs`.

use std::fs;
use std::path::Path;

use lifelet_core::{Edges, GridSize, Rule, catalogue};
use lifelet_formats::{Document, Notes};
use lifelet_lab::Search;
use lifelet_plane::{BigInt, BigUint, Pattern};
use serde_json::Value;
use sha2::{Digest, Sha256};

/// `path` starts at the top of the repository.
fn read(path: &str) -> Vec<u8> {
    let top = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..");
    fs::read(top.join(path)).unwrap_or_else(|error| panic!("{path}: {error}"))
}

fn open(name: &str) -> Document {
    let bytes = read(&format!("tests/released/tests/patterns-0.1.0/{name}"));
    let document = Document::read(&bytes, usize::MAX);
    let document = document.unwrap_or_else(|error| panic!("{name}: {error}"));
    assert!(document.warnings.is_empty(), "{name}: {:?}", document.warnings);
    document
}

/// The cells in most of the files, with their top left corner at the origin.
///
/// ```text
/// .O......OOO
/// ..O........
/// OOO........
/// ```
fn glider_and_blinker() -> Pattern {
    Pattern::from_cells([(1, 0), (8, 0), (9, 0), (10, 0), (2, 1), (0, 2), (1, 2), (2, 2)]).unwrap()
}

fn notes() -> Notes {
    let mut notes = Notes::default();
    notes.name = Some("Gleiter für zwei".into());
    notes.author = Some("A. Author".into());
    notes.comments = vec!["The first comment.".into(), "The second.".into()];
    notes
}

/// Checks everything in a file of [`glider_and_blinker`]. Plaintext has no place for the position
/// or the generation, and Life 1.06 has none for the notes or the generation.
fn assert_whole(name: &str, corner: (i64, i64), grid: Option<(GridSize, Edges)>) {
    let is_plaintext = name.contains(".cells");
    let is_life_1_06 = name.contains(".lif");
    let (x, y) = if is_plaintext { (0, 0) } else { corner };
    let generation: u8 = if is_plaintext || is_life_1_06 { 0 } else { 4 };

    let document = open(name);
    assert_eq!(document.pattern, glider_and_blinker().shifted(x, y), "{name}");
    assert_eq!(document.rule, Rule::HIGHLIFE, "{name}");
    assert_eq!(document.grid, grid, "{name}");
    assert_eq!(document.generation, generation.into(), "{name}");
    assert_eq!(document.notes, if is_life_1_06 { Notes::default() } else { notes() }, "{name}");
}

#[test]
fn a_pattern_on_the_plane_opens_whole_from_each_format_with_and_without_gzip() {
    for format in ["rle", "cells", "lif", "mc"] {
        assert_whole(&format!("plane.{format}"), (1, 1), None);
        assert_whole(&format!("plane.{format}.gz"), (1, 1), None);
    }
}

#[test]
fn a_pattern_on_a_grid_keeps_the_size_and_the_edges() {
    let size = GridSize::of::<31, 20>();
    for name in ["torus.rle", "torus.cells", "torus.lif", "torus.mc"] {
        assert_whole(name, (-5, 0), Some((size, Edges::Wrap)));
    }
    for name in ["bounded.rle", "bounded.mc"] {
        assert_whole(name, (-5, 0), Some((size, Edges::Dead)));
    }
}

#[test]
fn a_position_and_a_generation_beyond_64_bits_are_kept() {
    let glider = catalogue::GLIDER.cells();
    let glider = Pattern::from_cells(glider.live_cells().map(|(x, y)| (x.into(), y.into())));
    let distance = BigInt::from(1_u128 << 68);
    let glider = glider.unwrap().shifted(distance.clone(), distance);
    for name in ["far.rle", "far.mc"] {
        let document = open(name);
        assert_eq!(document.pattern, glider, "{name}");
        assert_eq!(document.generation, BigUint::from(1_u128 << 70), "{name}");
    }
}

#[test]
fn serde_reads_and_writes_everything_in_a_stored_search() {
    let checkpoint = read("crates/cli/tests/checkpoint-1.json");
    let checkpoint: Value = serde_json::from_slice(&checkpoint).unwrap();
    let search: Search = serde_json::from_value(checkpoint["search"].clone()).unwrap();
    let written = serde_json::to_value(search).unwrap();
    let stored = &checkpoint["search"];
    for key in ["seed", "soups", "shard", "done"] {
        assert_eq!(written[key], stored[key], "{key}");
    }
    for key in ["objects", "longest_lived", "unsettled"] {
        assert_eq!(written["tally"][key], stored["tally"][key], "{key}");
    }
}

#[test]
fn no_fixture_has_been_edited() {
    let lines: Vec<&str> = include_str!("fixtures.sha256").lines().collect();
    assert!(!lines.is_empty());
    for line in lines {
        let (checksum, path) = line.split_once("  ").unwrap();
        assert_eq!(
            format!("{:x}", Sha256::digest(read(path))),
            checksum,
            "{path} is what users have stored: restore it, and make the code read it"
        );
    }
}
