//! The real window, under Xvfb, worked with xdotool and read back with xwd.

mod patience;

use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};

use lifelet_core::{Edges, Grid, Rule, World};
use patience::eventually;

type Screen = Grid![128, 64];

struct Process(Child);

impl Drop for Process {
    fn drop(&mut self) {
        self.0.kill().ok();
        self.0.wait().ok();
    }
}

struct Desktop {
    display: String,
    _server: Process,
}

/// What the panel in the window shows.
struct Shot {
    cells: Screen,
    pitch: usize,
    colour: [u8; 3],
}

impl Desktop {
    fn start() -> Self {
        let arguments =
            ["-displayfd", "1", "-screen", "0", "1400x900x24", "-nolisten", "tcp", "-noreset"];
        let mut server =
            Process(Command::new("Xvfb").args(arguments).stdout(Stdio::piped()).spawn().unwrap());
        let number =
            BufReader::new(server.0.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        Self { display: format!(":{number}"), _server: server }
    }

    fn command(&self, program: &str, arguments: &str) -> Command {
        let mut command = Command::new(program);
        command
            .args(arguments.split(' '))
            .env("DISPLAY", &self.display)
            .env_remove("WAYLAND_DISPLAY");
        command
    }

    fn xdotool(&self, arguments: &str) -> String {
        String::from_utf8(self.command("xdotool", arguments).output().unwrap().stdout)
            .unwrap()
            .trim()
            .into()
    }

    /// Finds the dark glass in a dump of the window, and reads the middle of each of its pixels.
    fn shot(&self, window: &str) -> Option<Shot> {
        let dump = self.command("xwd", &format!("-silent -id {window}")).output().unwrap().stdout;
        let field = |index: usize| {
            dump.as_chunks().0.get(index).map(|bytes| u32::from_be_bytes(*bytes) as usize)
        };
        let (start, width, height, stride) =
            (field(0)? + 12 * field(19)?, field(4)?, field(5)?, field(12)?);
        let colour = |x: usize, y: usize| {
            [2, 1, 0].map(|channel| dump[start + y * stride + 4 * x + channel])
        };
        let is_glass = |x, y| colour(x, y) == [4, 6, 10];
        let top = (0..height).find(|&y| is_glass(width / 2, y))?;
        let (left, right) =
            ((0..width).find(|&x| is_glass(x, top))?, (0..width).rfind(|&x| is_glass(x, top))?);
        let mut shot =
            Shot { cells: Screen::new(), pitch: (right - left + 2) / 132, colour: [0; 3] };
        for (x, y) in (0..128).flat_map(|x| (0..64).map(move |y| (x, y))) {
            let at = (left + (x + 2) * shot.pitch, top + (y + 2) * shot.pitch);
            if at.1 < height && !is_glass(at.0, at.1) {
                shot.cells.set(x as u32, y as u32, true);
                shot.colour = colour(at.0, at.1);
            }
        }
        Some(shot)
    }
}

#[test]
fn the_window_runs_life_and_follows_the_keys_and_its_size() {
    let mut world = World::new(Screen::new(), Rule::LIFE, Edges::Wrap);
    world.grid_mut().fill_with_soup(1970);
    let generations: Vec<Screen> = (0..2000).map(|_| (*world.grid(), world.step()).0).collect();
    // The bottom rows may hold the pause label.
    let generation = |cells: Screen| {
        generations
            .iter()
            .position(|known| (0..6).all(|page| known.page(page).eq(cells.page(page))))
    };

    let desktop = Desktop::start();
    let mut lifelet = Process(
        desktop.command(env!("CARGO_BIN_EXE_lifelet"), "oled --seed 1970").spawn().unwrap(),
    );
    let window = eventually("a window", || {
        Some(desktop.xdotool("search --onlyvisible --name Lifelet")).filter(|id| !id.is_empty())
    });
    let shown = || desktop.shot(&window).and_then(|shot| generation(shot.cells));
    let first = eventually("the soup", shown);
    eventually("a later generation", || shown().filter(|&now| now > first));

    desktop.xdotool(&format!("windowfocus --sync {window} key a"));
    let is_marked = |cells: Screen| {
        (57..63).all(|y| (119..128).all(|x| cells.get(x, y) == matches!(x, 121 | 122 | 125 | 126)))
    };
    let paused = eventually("the pause mark", || {
        generation(desktop.shot(&window).filter(|shot| is_marked(shot.cells))?.cells)
    });
    desktop.xdotool("key b");
    eventually("one step", || shown().filter(|&now| now == paused + 1));

    desktop.xdotool(&format!("windowsize {window} 600 400 key t"));
    let shot = eventually("a smaller, white panel", || {
        desktop.shot(&window).filter(|shot| shot.pitch == 4 && shot.colour[0] > 150)
    });
    assert_eq!(generation(shot.cells), Some(paused + 1));

    desktop.xdotool("key space");
    eventually("running again", || shown().filter(|&now| now > paused + 5));
    desktop.xdotool("key Escape");
    assert!(eventually("the exit", || lifelet.0.try_wait().unwrap()).success());
}
