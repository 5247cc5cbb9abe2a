//! Golly's pattern collection, read where Debian puts it: we get bgolly's cells, in their places.

mod lifelet;

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use lifelet::{json, lifelet};
use lifelet_formats::Document;

const PATTERNS: &str = "/usr/share/golly/Patterns";
const RULES: &str = "/usr/share/golly/Rules/";

/// What may be said of a file that is not under a two-state B/S rule on a plane or a torus.
const REASONS: [&str; 3] = ["not supported", "this is an MCell file", "this is a zip archive"];

fn files(folder: &Path) -> Vec<PathBuf> {
    let entries = folder.read_dir().unwrap().map(|entry| entry.unwrap().path());
    entries.flat_map(|path| if path.is_dir() { files(&path) } else { vec![path] }).collect()
}

fn read(path: impl AsRef<Path>) -> Document {
    Document::read(&fs::read(path).unwrap(), usize::MAX).unwrap()
}

/// Macrocell is the one format in which bgolly writes where the cells are.
fn golly(file: &str, generation: &str, step: &str, result: &Path) -> Document {
    let succeeds = |algorithm| {
        let mut bgolly = Command::new("bgolly");
        bgolly.args(["-a", algorithm, "-s", RULES, "-q", "-q", "-m", generation, "-i", step, "-o"]);
        bgolly.arg(result).arg(file).output().unwrap().status.success()
    };
    // LifeHistory is a rule table.
    assert!(succeeds("HashLife") || succeeds("RuleLoader"), "{file}");
    read(result)
}

#[test]
fn every_two_state_file_loads_and_runs_as_in_golly_with_every_engine() {
    let folder = tempfile::tempdir().unwrap();
    let ours = folder.path().join("ours.mc");
    let theirs = folder.path().join("theirs.mc");
    let mut matched = 0;
    for path in files(PATTERNS.as_ref()).iter().filter(|path| path.extension().unwrap() != "lua") {
        let file = path.to_str().unwrap();
        let start = match Document::read(&fs::read(file).unwrap(), usize::MAX) {
            Ok(start) => start,
            Err(error) => {
                assert!(
                    REASONS.iter().any(|reason| error.to_string().contains(reason)),
                    "{file}: {error}"
                );
                continue;
            }
        };
        matched += 1;
        if start.rule.is_born(0) {
            // Only QuickLife takes B0. It writes RLE with no position, and later cells are not literal.
            let rle = folder.path().join("theirs.rle");
            Command::new("bgolly").args(["-m", "0", "-o"]).args([&rle, path]).output().unwrap();
            let corner = start.pattern.bounding_box().unwrap();
            assert_eq!(start.pattern.shifted(-corner.x, -corner.y), read(rle).pattern, "{file}");
            continue;
        }
        let loaded = golly(file, "0", "1", &theirs);
        let placed =
            start.grid.map_or(start.pattern.clone(), |(size, _)| start.place(size).unwrap());
        assert_eq!(
            (&placed, start.rule, start.grid),
            (&loaded.pattern, loaded.rule, loaded.grid),
            "{file}"
        );
        let steps = if start.grid.is_some() { "64" } else { "512" };
        let end = (&start.generation + steps.parse::<u32>().unwrap()).to_string();
        let expected = golly(file, &end, steps, &theirs).pattern;
        let suits_tiles = start.pattern.population() < 300_000_u32.into();
        for engine in &["auto", "hashlife", "tiles"][..if suits_tiles { 3 } else { 2 }] {
            lifelet(
                &["run", file, "-g", steps, "--engine", engine, "-o", ours.to_str().unwrap()],
                b"",
            )
            .unwrap();
            assert_eq!(read(&ours).pattern, expected, "{file} with {engine}");
        }
    }
    assert!(matched >= 185, "Golly 3.3 has 185, and {matched} were read");
}

#[test]
fn life_computes_and_breeds_exactly() {
    let folder = tempfile::tempdir().unwrap();
    let ours = folder.path().join("ours.mc.gz");
    let theirs = folder.path().join("theirs.mc");
    for (name, log2, population) in [
        ("Life/Signal-Circuitry/Turing-Machine-3-state.rle", 24, 36_550),
        ("Life/Breeders/breeder.lif", 20, 1_432_547_841),
        ("HashLife/metapixel-galaxy.mc.gz", 20, 6_835_194),
    ] {
        let file = format!("{PATTERNS}/{name}");
        let generations = (1 << log2).to_string();
        let expected = golly(&file, &generations, &generations, &theirs).pattern;
        // The smaller cap is less than the first and last would take, so they have to collect.
        for memory in ["1G", "48M"] {
            let report = json(
                &[
                    "run",
                    &file,
                    "-g",
                    &generations,
                    "--max-memory",
                    memory,
                    "-o",
                    ours.to_str().unwrap(),
                ],
                b"",
            );
            assert_eq!(
                (&report["population"], &read(&ours).pattern),
                (&population.into(), &expected),
                "{name}"
            );
        }
    }
}
