//! `cargo xtask firmware`

use std::fs;
use std::path::PathBuf;

use anyhow::Result;
use lifelet_image::{Board, FLASH_BUDGET, RAM_BUDGET, STACK_BUDGET, WiringFlags, build, workspace};

/// Where a built image was put.
pub struct Files {
    pub elf: PathBuf,
    pub flashable: PathBuf,
}

pub fn main(board: Board, wiring: &WiringFlags) -> Result<Files> {
    let image = build(board, wiring)?;
    let elf =
        workspace().join("target").join("firmware").join(format!("lifelet-{}.elf", board.name()));
    let flashable = elf.with_extension(if board.family().is_some() { "uf2" } else { "bin" });
    fs::write(&elf, image.elf())?;
    fs::write(&flashable, image.flashable())?;
    println!("{}", flashable.display());
    println!("  flash {:6} of {FLASH_BUDGET} bytes", image.flash_bytes);
    let (statics, budget) = (image.static_ram_bytes, RAM_BUDGET - STACK_BUDGET);
    println!("  RAM   {statics:6} of {budget:5} bytes, besides the stack");
    Ok(Files { elf, flashable })
}
