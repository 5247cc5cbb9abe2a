//! `cargo xtask dist`

use std::fs;

use anyhow::Result;
use lifelet_image::{BoardModel, WiringFlags, build, cargo, workspace};
use xtask::run;

pub fn main() -> Result<()> {
    // The default members are those that are published. Each is built from its package alone.
    run(cargo().args(["package", "--locked"]))?;

    let folder = workspace().join("target").join("dist");
    fs::create_dir_all(&folder)?;
    // The panel's chip and size are settings, so only the bus needs an image of its own.
    for board in [BoardModel::Pico, BoardModel::Pico2] {
        for (spi, suffix) in [(false, ""), (true, "-spi")] {
            let file = folder.join(format!("lifelet-{}{suffix}.uf2", board.name()));
            fs::write(
                &file,
                build(board, &WiringFlags { spi, ..WiringFlags::default() })?.flashable(),
            )?;
            println!("{}", file.display());
        }
    }
    Ok(())
}
