//! The board in the real window, with the real clipboard.

mod desktop;
mod patience;

use std::fs;
use std::io::{self, Write};
use std::process::Stdio;

use desktop::{Desktop, Process};
use lifelet_formats::Document;
use lifelet_plane::Pattern;
use patience::eventually;

const GLIDER: [(i64, i64); 5] = [(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)];

struct Sitting {
    lifelet: Process,
    window: String,
    folder: tempfile::TempDir,
    desktop: Desktop,
}

/// The middle of a cell on a board that started empty.
fn place((x, y): (i64, i64)) -> (usize, usize) {
    ((640 + 24 * x) as usize, (352 + 24 * y) as usize)
}

impl Sitting {
    /// With a glider drawn by hand.
    fn start() -> Self {
        let desktop = Desktop::start();
        let folder = tempfile::tempdir().unwrap();
        // The tests themselves may be running under nohup.
        let mut command = desktop.command("env", "--default-signal=HUP");
        command.args([env!("CARGO_BIN_EXE_lifelet"), "board"]);
        command.current_dir(&folder).env("TMPDIR", folder.path());
        let lifelet = Process(command.spawn().unwrap());
        let sitting = Self { lifelet, window: desktop.window(), folder, desktop };
        GLIDER.into_iter().for_each(|cell| sitting.click(cell));
        sitting.shows(&GLIDER, [0x3F, 0x92, 0xE8]);
        sitting
    }

    fn click(&self, cell: (i64, i64)) {
        let (x, y) = place(cell);
        self.desktop.xdotool(&format!("mousemove --window {} {x} {y} click 1", self.window));
    }

    fn shows(&self, cells: &[(i64, i64)], colour: [u8; 3]) {
        eventually(&format!("{colour:?} at {cells:?}"), || {
            let rows = self.desktop.dump(&self.window)?;
            cells.iter().map(|&cell| place(cell)).all(|(x, y)| rows[y][x] == colour).then_some(())
        });
    }

    /// What is in the one file that it has left, once it has ended.
    fn end(mut self) -> Document {
        assert!(eventually("the exit", || self.lifelet.0.try_wait().unwrap()).success());
        let files: Vec<_> =
            fs::read_dir(&self.folder).unwrap().map(|entry| entry.unwrap().path()).collect();
        assert_eq!(files.len(), 1);
        Document::read(&fs::read(&files[0]).unwrap(), usize::MAX).unwrap()
    }
}

#[test]
fn draw_step_rewind_undo_paste_and_save() {
    let sitting = Sitting::start();
    let desktop = &sitting.desktop;
    let clipboard = || {
        String::from_utf8(
            desktop.command("xclip", "-o -selection clipboard").output().unwrap().stdout,
        )
        .unwrap()
    };
    desktop.xdotool("key space space space space b ctrl+c");
    eventually("generation 3", || clipboard().ends_with("\no$b2o$2o!\n").then_some(()));
    desktop.xdotool("key ctrl+z");
    sitting.shows(&[(2, 1), (3, 3)], [0xFF, 0xC9, 0x4D]);

    let mut xclip = desktop.command("xclip", "-quiet -selection clipboard");
    let mut xclip = Process(xclip.stdin(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap());
    xclip.0.stdin.take().unwrap().write_all(b"x = 3, y = 1, rule = B3/S23\r\n3o!").unwrap();
    eventually("a blinker to paste", || clipboard().ends_with("3o!").then_some(()));
    desktop.xdotool("key ctrl+v");
    sitting.click((-8, -5));
    desktop.xdotool("key ctrl+s m i n e Return ctrl+q");

    let expected =
        GLIDER.map(|(x, y)| (x + 1, y + 1)).into_iter().chain([(-9, -5), (-8, -5), (-7, -5)]);
    let saved = sitting.end();
    assert_eq!(
        (saved.pattern, saved.generation),
        (Pattern::from_cells(expected).unwrap(), 4_u8.into())
    );
}

#[test]
fn a_drawing_is_kept_at_a_hangup_and_at_ctrl_c() {
    for signal in ["HUP", "INT"] {
        let sitting = Sitting::start();
        let arguments = format!("-{signal} {}", sitting.lifelet.0.id());
        assert!(sitting.desktop.command("kill", &arguments).status().unwrap().success());
        assert_eq!(sitting.end().pattern, Pattern::from_cells(GLIDER).unwrap());
    }
}

#[test]
fn a_drawing_outlives_its_display_and_the_next_board_says_where_it_is() {
    let Sitting { mut lifelet, folder, desktop, .. } = Sitting::start();
    let copy = eventually("a copy of the drawing", || {
        let mut files = fs::read_dir(&folder).unwrap().map(|entry| entry.unwrap().path());
        let copy = files.find(|path| path.extension().is_some_and(|end| end == "mc"))?;
        let document = Document::read(&fs::read(&copy).ok()?, usize::MAX).unwrap();
        (document.pattern == Pattern::from_cells(GLIDER).unwrap()).then_some(copy)
    });
    let is_told = || {
        let desktop = Desktop::start();
        let mut command = desktop.command(env!("CARGO_BIN_EXE_lifelet"), "board");
        command.env("TMPDIR", folder.path()).stderr(Stdio::piped());
        let mut board = Process(command.spawn().unwrap());
        desktop.window();
        let stderr = board.0.stderr.take().unwrap();
        drop(board);
        io::read_to_string(stderr).unwrap().contains(copy.to_str().unwrap())
    };
    assert!(!is_told(), "the first board is still running");
    drop(desktop);
    eventually("the exit", || lifelet.0.try_wait().unwrap());
    assert!(copy.is_file());
    assert!(is_told());
    assert!(!is_told(), "once is enough");
}

#[test]
fn at_a_scale_of_one_and_a_half_the_window_fits_the_screen_and_a_click_finds_its_cell() {
    let desktop = Desktop::with_screen("1920x1080");
    let folder = tempfile::tempdir().unwrap();
    let mut command = desktop.command(env!("CARGO_BIN_EXE_lifelet"), "board");
    command.env("WINIT_X11_SCALE_FACTOR", "1.5").env("TMPDIR", folder.path());
    let _lifelet = Process(command.spawn().unwrap());
    let window = desktop.window();
    desktop.xdotool(&format!("mousemove --window {window} 1200 600 click 1"));
    let rows = eventually("a counter", || {
        desktop.dump(&window).filter(|rows| rows[600][1200] == [0x3F, 0x92, 0xE8])
    });
    assert_eq!([rows[0].len(), rows.len()], [1824, 864]);
    // The status bar is 56 of the board's pixels high.
    let bar = rows.iter().rev().take_while(|row| row[0] == rows[0][0]).count();
    assert_eq!(bar, 84);
}
