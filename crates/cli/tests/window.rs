//! The OLED in the real window.

mod desktop;
mod patience;

use desktop::{Desktop, Process};
use lifelet_core::{Edges, Grid, Rule, World};
use patience::eventually;

type Screen = Grid![128, 64];

/// What the panel in the window shows.
struct Shot {
    cells: Screen,
    pitch: usize,
    colour: [u8; 3],
}

impl Desktop {
    /// Finds the dark glass in a dump of the window, and reads the middle of each of its pixels.
    fn shot(&self, window: &str) -> Option<Shot> {
        let rows = self.dump(window)?;
        let width = rows[0].len();
        let height = rows.len();
        let colour = |x: usize, y: usize| rows[y][x];
        let is_glass = |x, y| colour(x, y) == [4, 6, 10];
        let top = (0..height).find(|&y| is_glass(width / 2, y))?;
        let left = (0..width).find(|&x| is_glass(x, top))?;
        let right = (0..width).rfind(|&x| is_glass(x, top))?;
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
    let window = desktop.window();
    let shown = || desktop.shot(&window).and_then(|shot| generation(shot.cells));
    let first = eventually("the soup", shown);
    eventually("a later generation", || shown().filter(|&now| now > first));

    desktop.xdotool("key a");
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
