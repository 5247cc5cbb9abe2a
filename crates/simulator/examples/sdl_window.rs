//! The core in `embedded-graphics-simulator`'s own SDL window. It needs SDL2 (`libsdl2-dev`).
//!
//! `cargo run -p lifelet-simulator --features sdl --example sdl_window`

use embedded_graphics::prelude::*;
use embedded_graphics_simulator::{
    BinaryColorTheme, OutputSettingsBuilder, SimulatorDisplay, SimulatorEvent, Window,
};
use lifelet_core::{CellStyle, Edges, Grid, Rule, World};

fn main() {
    let mut world = World::new(<Grid![128, 64]>::new(), Rule::LIFE, Edges::Wrap);
    world.grid_mut().fill_with_soup(1970);

    let mut display = SimulatorDisplay::new(Size::new(128, 64));
    let mut window = Window::new(
        "Life",
        &OutputSettingsBuilder::new().theme(BinaryColorTheme::OledBlue).build(),
    );
    window.set_max_fps(25);
    loop {
        let Ok(()) = world.picture(CellStyle::default()).draw(&mut display);
        window.update(&display);
        if window.events().any(|event| event == SimulatorEvent::Quit) {
            break;
        }
        world.step();
    }
}
