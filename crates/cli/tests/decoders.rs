//! Each rendered format, read by somebody else's decoder.

mod lifelet;

use std::fs;
use std::process::Command;

use lifelet::{json, lifelet};
use tempfile::TempDir;

const AMBER: &str = "#FFC94D";
const BLUE: &str = "#3F92E8";

struct Folder(TempDir);

impl Folder {
    fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    fn render(&self, arguments: &str, file: &str, input: &[u8]) -> serde_json::Value {
        let path = self.0.path().join(file);
        json(
            &[
                &["render", "-o", path.to_str().unwrap()],
                &arguments.split(' ').collect::<Vec<_>>()[..],
            ]
            .concat(),
            input,
        )
    }

    /// What a shell command prints. It must succeed, with no complaint.
    fn shell(&self, command: &str) -> Vec<u8> {
        let output =
            Command::new("sh").args(["-ec", command]).current_dir(&self.0).output().unwrap();
        assert!(
            output.status.success() && output.stderr.is_empty(),
            "{}",
            String::from_utf8_lossy(&output.stderr)
        );
        output.stdout
    }

    fn text(&self, command: &str) -> String {
        String::from_utf8(self.shell(command)).unwrap()
    }

    /// A picture of 24 pixels to a cell, as rows of `n` for newborn, `s` for survivor and `.`.
    fn cells(&self, picture: &str, side: usize) -> String {
        let listing = self.text(&format!("convert {picture} -sample {side}x{side} -depth 8 txt:"));
        let marks: Vec<_> = listing
            .lines()
            .skip(1)
            .map(|line| {
                [(AMBER, "n"), (BLUE, "s"), ("", ".")]
                    .iter()
                    .find(|(colour, _)| line.contains(colour))
                    .unwrap()
                    .1
            })
            .collect();
        marks.chunks(side).map(<[_]>::concat).collect::<Vec<_>>().join(" ")
    }
}

#[test]
fn imagemagick_sees_a_blinker_in_the_png_and_the_gif() {
    const UPRIGHT: &str = "....... ....... ...n... ...s... ...n... ....... .......";
    const LEVEL: &str = "....... ....... ....... ..nsn.. ....... ....... .......";
    let folder = Folder::new();
    folder.render("blinker -g 1e9", "a.png", b"");
    assert_eq!(folder.cells("a.png", 7), LEVEL);

    assert_eq!(folder.render("blinker --speed 4", "a.gif", b"")["seamless"], true);
    assert_eq!(
        folder.text("convert a.gif -coalesce %d.png; identify -format '%W %H %T,' a.gif"),
        "168 168 25,168 168 25,"
    );
    assert!(folder.text("identify -verbose a.gif").contains("Iterations: 0"));
    assert_eq!([folder.cells("0.png", 7), folder.cells("1.png", 7)], [LEVEL, UPRIGHT]);
}

#[test]
fn the_oleds_look_has_a_lit_pixel_for_each_cell() {
    let folder = Folder::new();
    folder.render("r-pentomino --grid 128x64 -g 300 --theme oled --size 128x64", "a.png", b"");
    let lit = folder.text("convert a.png -depth 8 txt:").matches("#28DCFF").count();
    assert_eq!(
        json(&["run", "r-pentomino", "--grid", "128x64", "-g", "300"], b"")["population"],
        lit
    );
}

#[test]
fn sqlite_reads_the_table() {
    let folder = Folder::new();
    folder.render("diehard -g 140", "a.csv", b"");
    let query = "select count(*), sum(deaths) - sum(births), min(generation + 0) filter (where population = '0') from run";
    assert_eq!(
        folder.text(&format!("sqlite3 :memory: '.import --csv a.csv run' \"{query}\"")),
        "141|7|130\n"
    );
}

#[test]
fn librsvg_draws_the_plot_and_a_name_stays_text() {
    let folder = Folder::new();
    folder.render("- -g 5000", "a.svg", "#N </text><a b='&\u{FFFF}\u{7}\nb2o$2o$bo!".as_bytes());
    let picture = folder.text("rsvg-convert a.svg | convert - -format %c -depth 8 histogram:info:");
    assert!(picture.contains("#0072B2") && picture.contains("#E69F00"));
    let text = fs::read_to_string(folder.0.path().join("a.svg")).unwrap();
    for label in ["&lt;/text&gt;&lt;a", "Generation", "Population", "Births", "Deaths", "5,000"] {
        assert!(text.contains(label), "{label}");
    }
}

#[test]
fn midicsv_finds_a_loop_within_the_scale() {
    let folder = Folder::new();
    let report = folder.render("pentadecathlon -g 40 --scale blues", "a.mid", b"");
    let listing = folder.text("midicsv a.mid");
    let notes = listing
        .lines()
        .map(|line| line.split(", ").collect::<Vec<_>>())
        .filter(|row| row[2] == "Note_on_c");
    let notes: Vec<[u32; 3]> =
        notes.map(|row| [1, 4, 5].map(|field| row[field].parse().unwrap())).collect();
    assert_eq!(report["notes"], notes.len());
    assert!(
        notes.len() > 30
            && notes.iter().all(|[_, key, _]| [0, 3, 5, 6, 7, 10].contains(&(key % 12)))
    );
    let (first, second) = notes.split_at(notes.len() / 2);
    assert!(
        first
            .iter()
            .map(|&[time, key, loudness]| [time + 15 * 48, key, loudness])
            .eq(second.iter().copied())
    );
    assert!(listing.contains("1, 1440, End_track"));
}

#[test]
fn sox_hears_the_blinkers_notes_repeat() {
    let folder = Folder::new();
    folder.render("blinker -g 4 --speed 1", "a.wav", b"");
    let bytes = folder.shell("sox a.wav -t raw -r 44100 -c 1 -e signed -b 16 -L -");
    let samples: Vec<i16> =
        bytes.as_chunks().0.iter().map(|&pair| i16::from_le_bytes(pair)).collect();
    let beats: Vec<_> = samples.chunks(44_100).collect();
    assert!(beats.len() == 4 && beats[..2] == beats[2..] && beats[0] != beats[1]);
    // The level blinker's two births share the middle row, whose note is the E above middle C.
    let rises = beats[1][..22_050].windows(2).filter(|pair| pair[0] < 0 && pair[1] >= 0).count();
    assert_eq!((rises, beats[1][0], beats[1][44_099]), (164, 0, 0));
}

#[test]
fn a_refused_render_leaves_the_old_file_and_no_other() {
    let folder = Folder::new();
    let path = folder.0.path().join("a.gif");
    fs::write(&path, "old").unwrap();
    let (status, message) =
        lifelet(&["render", "acorn", "-g", "1e9", "-o", path.to_str().unwrap()], b"").unwrap_err();
    assert!(status == 1 && message.contains("raise --step"), "{message}");
    assert_eq!(folder.text("ls -A; cat a.gif"), "a.gif\nold");
}
