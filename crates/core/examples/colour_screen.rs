//! Life on a 320x240 colour screen, such as an ILI9341, with no frame buffer: after the first
//! picture only the cells that change are sent. A pixel counter stands in for the screen's driver.
//!
//! `cargo run -p lifelet-core --example colour_screen`

use std::convert::Infallible;

use embedded_graphics::{pixelcolor::Rgb565, prelude::*};
use lifelet_core::{CellStyle, CycleWatch, Edges, Grid, Rule, World};

struct Screen {
    pixels_sent: usize,
}

impl OriginDimensions for Screen {
    fn size(&self) -> Size {
        Size::new(320, 240)
    }
}

impl DrawTarget for Screen {
    type Color = Rgb565;
    type Error = Infallible;

    fn draw_iter<I: IntoIterator<Item = Pixel<Rgb565>>>(
        &mut self,
        pixels: I,
    ) -> Result<(), Infallible> {
        self.pixels_sent += pixels.into_iter().count();
        Ok(())
    }
}

fn main() -> Result<(), Infallible> {
    let mut screen = Screen { pixels_sent: 0 };
    let style = CellStyle::new(Rgb565::WHITE, Rgb565::BLACK).newborn(Rgb565::GREEN).scale(4).gap(1);

    let mut grid = <Grid![320 / 4, 240 / 4]>::new();
    grid.fill_with_soup(1970);
    let mut watch = CycleWatch::new(World::new(grid, Rule::LIFE, Edges::Wrap));

    watch.world().picture(style).draw(&mut screen)?;
    let cycle = loop {
        let cycle = watch.step();
        watch.world().picture(style).changes_only().draw(&mut screen)?;
        if let Some(cycle) = cycle {
            break cycle;
        }
    };

    println!("Settled at generation {}, period {}", cycle.start, cycle.period);
    println!(
        "Sent {} pixels a generation, of the screen's {}",
        screen.pixels_sent as u64 / watch.world().generation(),
        320 * 240
    );
    println!(
        "RAM: {} bytes for the world, or {} with the cycle watch; a frame buffer would take {}",
        size_of_val(watch.world()),
        size_of_val(&watch),
        320 * 240 * 2
    );
    Ok(())
}
