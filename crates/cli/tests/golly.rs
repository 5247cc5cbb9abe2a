//! Golly's `bgolly` as an outside oracle: it reads what we write and gets the same cells.

mod lifelet;

use std::process::Command;

use lifelet::{json, lifelet};

/// The lines of cells, without the comments and the header.
fn cells(rle: &str) -> String {
    rle.lines().filter(|line| !line.starts_with(['#', 'x'])).collect()
}

fn golly(pattern: &str, generations: u32) -> String {
    let folder = tempfile::tempdir().unwrap();
    let (from, to) = (folder.path().join("from.rle"), folder.path().join("to.rle"));
    std::fs::write(&from, pattern).unwrap();
    let mut bgolly = Command::new("bgolly");
    assert!(
        bgolly
            .args(["-q", "-q", "-m", &generations.to_string(), "-o"])
            .args([&to, &from])
            .output()
            .unwrap()
            .status
            .success()
    );
    std::fs::read_to_string(to).unwrap()
}

fn check(pattern: &str, generations: u32) {
    let ours =
        lifelet(&["run", "-", "-g", &generations.to_string(), "-o", "-"], pattern.as_bytes())
            .unwrap();
    assert_eq!(cells(&ours), cells(&golly(pattern, generations)), "{pattern}");
}

#[test]
fn soups_of_many_sizes_and_rules_end_with_gollys_cells() {
    let mut rng = fastrand::Rng::with_seed(2005);
    for round in 0..150 {
        let size = format!("{}x{}", rng.u32(1..=140), rng.u32(1..=100));
        // Not B0: Golly stands in another rule for it, so its output is not the literal grid.
        let rule = lifelet_core::Rule::from_masks(rng.u16(..) & !1, rng.u16(..)).to_string();
        let (soup, rule, edges) = (
            format!("soup:{round}@{size}"),
            ["Life", &rule][round % 2],
            ["wrap", "dead"][rng.usize(..2)],
        );
        check(
            &lifelet(
                &["run", &soup, "--grid", &size, "--rule", rule, "--edges", edges, "-o", "-"],
                b"",
            )
            .unwrap(),
            rng.u32(1..300),
        );
    }
}

#[test]
fn patterns_are_placed_where_golly_places_them() {
    // Dead edges make the outcome depend on the exact place.
    for grid in ["P20,15", "P21,16", "P128,64"] {
        for start in ["x = 7, y = 3", "x = 10, y = 8", "#CXRLE Pos=-9,2\nx = 7, y = 3"] {
            check(&format!("{start}, rule = B3/S23:{grid}\nbo$3bo$2o2b3o!\n"), 600);
        }
    }
}

#[test]
fn golly_agrees_about_the_r_pentomino_on_a_128x64_torus() {
    let pattern = "x = 3, y = 3, rule = B3/S23:T128,64\nb2o$2o$bo!\n";
    let [before, first, after, again] =
        [3915, 3916, 3917, 3918].map(|generation| golly(pattern, generation));
    assert!(first == again && before != after);
    assert_eq!(json(&["run", "-"], first.as_bytes())["population"], 238);
    check(pattern, 3916);
}
