//! Life on an 8x8 LED matrix, such as one behind a MAX7219. The terminal stands in for the LEDs.
//!
//! `cargo run -p lifelet-core --example led_matrix`

use lifelet_core::{Edges, Grid, Rule, World, catalogue};

/// A matrix driver takes a byte for each of its eight lines, and a page of the grid is just that.
fn show(lines: impl Iterator<Item = u8>) {
    for line in lines {
        let leds: String =
            (0..8).map(|led| if line >> led & 1 == 1 { " ●" } else { " ·" }).collect();
        println!("{leds}");
    }
    println!();
}

fn main() {
    let mut grid = <Grid![8, 8]>::new();
    grid.paste_centred(&catalogue::GLIDER.cells());
    let mut world = World::new(grid, Rule::LIFE, Edges::Wrap);

    for _ in 0..4 {
        show(world.grid().page(0));
        world.step();
    }
    println!(
        "RAM: {} bytes for the world, {} of them for each of its two grids",
        size_of_val(&world),
        size_of_val(&grid)
    );
}
