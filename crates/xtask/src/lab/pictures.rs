//! `cargo xtask pictures`: the README's pictures, and a sheet of every screen for each panel.

use std::time::Duration;

use anyhow::{Context, Result};
use embedded_graphics::pixelcolor::Rgb888;
use embedded_graphics::pixelcolor::raw::RawU24;
use embedded_graphics::prelude::*;
use embedded_graphics_simulator::{OutputSettings, SimulatorDisplay};
use lifelet_app::{App, Buttons, Event, Find, Guest, Library, Memory, Panel, Tick};
use lifelet_core::{CycleWatch, Edges, Grid, Rule, World, catalogue};
use lifelet_formats::Document;
use lifelet_image::workspace;
use lifelet_plane::Pattern;
use lifelet_simulator::{Frame, Gadget, Glass, Oled, Theme, View, render};

use crate::player::board;

/// A key at a time: `a` and `b` are short presses, `A` and `B` long ones, `.` waits a second, `e`
/// waits for the run's caption and `!` takes a picture.
const HEADLINE: &str = "..........!";
const TOUR: &str =
    "!......!e!......!.........!b..B!aa!aAbbb!BBBabbbbbbbbbb!a!bbb!Aabbbbbbbbbbbbba...a....!";
/// What a Pico adds: the hunt, and a saved pattern and a find in the menu.
const PICO_TOUR: &str = "...ABB!bbabb!a!";

struct Player<'m> {
    oled: Oled<'m>,
    time: u32,
}

impl Player<'_> {
    /// Returns whether a caption came up.
    fn hold(&mut self, buttons: Buttons, milliseconds: u32) -> bool {
        let (end, mut has_ended) = (self.time + milliseconds, false);
        while self.time < end {
            has_ended |= matches!(
                self.oled.0.tick(Tick { time: self.time, buttons }),
                Some(Event::Ended(_))
            );
            self.time += self.oled.0.wait();
        }
        has_ended
    }
}

/// As a Pico has it after a while.
fn stock<'m>(app: &mut App<'m>, library: &'m mut Library) -> Result<()> {
    app.lend(library, true);
    let mut grid = <Grid![128, 32]>::new();
    grid.paste_centred(&catalogue::R_PENTOMINO.cells());
    app.set_saved(
        0,
        Some(&Guest { name: "My own", cells: grid.view(), rule: Rule::LIFE, edges: Edges::Wrap }),
    )?;

    let (seed, mut grid) = (1970, <Grid![128, 64]>::new());
    grid.fill_with_soup(seed.into());
    let mut watch = CycleWatch::new(World::new(grid, Rule::LIFE, Edges::Wrap));
    let cycle = std::iter::repeat_with(|| watch.step()).flatten().next().context("no cycle")?;
    app.set_finds(&[Find { seed, lifespan: cycle.start.try_into()? }]);
    Ok(())
}

fn tour(panel: Panel) -> Result<Vec<Glass>> {
    let (mut memory, mut library) = (Memory::new(), Library::new());
    let mut pictures = play(TOUR, App::new(&mut memory, panel, 1970));
    let mut app = App::new(&mut memory, panel, 1970);
    stock(&mut app, &mut library)?;
    pictures.extend(play(PICO_TOUR, app));
    Ok(pictures)
}

fn play(script: &str, app: App<'_>) -> Vec<Glass> {
    let (mut player, mut pictures) = (Player { oled: Oled(app), time: 0 }, Vec::new());
    for key in script.chars() {
        let buttons = Buttons { a: matches!(key, 'a' | 'A'), b: matches!(key, 'b' | 'B') };
        match key {
            'e' => while !player.hold(buttons, 100) {},
            _ => _ = player.hold(buttons, if matches!(key, 'A' | 'B' | '.') { 900 } else { 50 }),
        }
        player.hold(Buttons::default(), 100);
        pictures.extend((key == '!').then(|| player.oled.glass()));
    }
    pictures
}

fn save_sheet(name: &str, pictures: &[Glass], columns: u32, pitch: u32) -> Result<()> {
    let images: Vec<_> = pictures.iter().map(|glass| render(glass, Theme::Blue, pitch)).collect();
    let gap = if images.len() > 1 { 8 } else { 0 };
    let cell = images[0].size() + Size::new_equal(gap);
    let size = Size::new(
        cell.width * columns - gap,
        cell.height * (images.len() as u32).div_ceil(columns) - gap,
    );
    let mut sheet = SimulatorDisplay::with_default_color(size, Rgb888::new(90, 94, 104));
    for (index, image) in (0..).zip(&images) {
        let corner =
            Point::zero() + Size::new(index % columns * cell.width, index / columns * cell.height);
        let colours = image
            .as_image_buffer()
            .into_raw()
            .as_chunks()
            .0
            .iter()
            .map(|&[r, g, b]| Rgb888::new(r, g, b));
        let Ok(()) = sheet.fill_contiguous(&image.bounding_box().translate(corner), colours);
    }
    save(name, &sheet)
}

/// The Gosper gun at work, among two oscillators and an R-pentomino.
fn save_board() -> Result<()> {
    let mut cells = Pattern::default();
    for (name, x, y) in [
        ("gosper-gun", 0, 0),
        ("pulsar", 2, 22),
        ("pentadecathlon", 52, 3),
        ("r-pentomino", 82, 20),
    ] {
        cells = cells
            .union(&Document::named(name, usize::MAX).context(name)??.pattern.shifted(x, y))?;
    }
    let mut board = board(Document::new(cells), &format!("{}f]", " ".repeat(122)))?;
    while board.advance(Duration::ZERO)?.wait.is_some() {}
    let mut frame = Frame::new(board.sizes()[0]);
    board.draw(&mut frame);
    let mut sheet = SimulatorDisplay::new(frame.size());
    let colours = frame.pixels().iter().map(|&pixel| RawU24::new(pixel).into());
    let Ok(()) = sheet.fill_contiguous(&frame.bounding_box(), colours);
    save("board.png", &sheet)
}

fn save(name: &str, sheet: &SimulatorDisplay<Rgb888>) -> Result<()> {
    let path = workspace().join("docs/images").join(name);
    sheet
        .to_rgb_output_image(&OutputSettings::default())
        .save_png(&path)
        .with_context(|| path.display().to_string())?;
    println!("{}", path.display());
    Ok(())
}

pub fn main() -> Result<()> {
    save_board()?;
    save_sheet("oled.png", &play(HEADLINE, App::new(&mut Memory::new(), Panel::Tall, 1970)), 1, 5)?;
    save_sheet("screens.png", &tour(Panel::Tall)?, 3, 3)?;
    save_sheet("screens-128x32.png", &tour(Panel::Short)?, 3, 3)
}
