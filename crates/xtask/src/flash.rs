//! `cargo xtask flash`

use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail, ensure};
use clap::ValueEnum;
use lifelet_image::BoardModel;
use lifelet_link::Request;
use lifelet_remote::{Connection, Error};
use xtask::{Target, is_installed, run};

use crate::{drive, firmware};

/// How long a board's drive may take to appear.
const MOUNTING: Duration = Duration::from_secs(30);

pub fn with_probe(target: &Target) -> Result<()> {
    ensure!(
        is_installed("probe-rs"),
        "--probe needs probe-rs: cargo install --locked probe-rs-tools"
    );
    let board = target.board.unwrap_or_default();
    let files = firmware::main(board, &target.wiring)?;
    run(Command::new("probe-rs").args(["run", "--chip", board.probe_chip()]).arg(files.elf))
}

pub fn with_drive(target: &Target, given: Option<PathBuf>, port: Option<&str>) -> Result<()> {
    let find =
        || find(given.clone().map_or_else(drive::mount_points, |drive| vec![drive]), target.board);
    let waiting = find()?.map(|(_, board)| board);
    let running = match waiting.is_none() && target.board != Some(BoardModel::Bluepill) {
        true => running(port, target.board)?,
        false => None,
    };
    let board =
        waiting.or(running.as_ref().map(|(_, board)| *board)).or(target.board).unwrap_or_default();
    let file = firmware::main(board, &target.wiring)?.flashable;
    let name = file.display();
    ensure!(
        board.family().is_some(),
        "a Blue Pill has no boot drive: connect an ST-Link and add --probe, or write {name} at 0x08000000"
    );

    // Only now, so that a build that fails leaves the board running.
    if let Some((mut connection, _)) = running {
        connection.ask(&Request::Bootloader)?;
        println!(
            "The board at {} is restarting into BOOTSEL mode. Open its drive if your desktop does not.",
            connection.port()
        );
        drop(connection);
        let start = Instant::now();
        while start.elapsed() < MOUNTING && find()?.is_none() {
            std::thread::sleep(Duration::from_millis(200));
        }
    }

    // The build takes a while, and the board may have been plugged in meanwhile.
    match find()? {
        Some((drive, found)) if found == board => copy(&file, &drive),
        Some(_) => with_drive(target, given, port),
        None => bail!(
            "no board in BOOTSEL mode was found{}.\n\
             Hold the BOOTSEL button while you plug the board in, open the RPI-RP2 or RP2350 drive that appears,\n\
             and run this again. Or copy this file, which is for the {}, onto that drive:\n  {name}",
            given.map_or(String::new(), |drive| format!(" at {}", drive.display())),
            board.name()
        ),
    }
}

/// The board that is running Lifelet, if there is one.
fn running(
    port: Option<&str>,
    wanted: Option<BoardModel>,
) -> Result<Option<(Connection, BoardModel)>> {
    let ask = || {
        let mut connection = Connection::open(port)?;
        let board =
            BoardModel::from_str(connection.status()?.board, false).map_err(|_| Error::Foreign)?;
        Ok((connection, board))
    };
    let (connection, board) = match ask() {
        Err(Error::NoBoard) => return Ok(None),
        // The button still works.
        Err(error) if port.is_none() => {
            eprintln!("No board can be restarted from here. {error}");
            return Ok(None);
        }
        found => found?,
    };
    if let Some(wanted) = wanted.filter(|&wanted| wanted != board) {
        bail!("the board at {} is a {}, not a {}", connection.port(), board.name(), wanted.name());
    }
    Ok(Some((connection, board)))
}

fn find(places: Vec<PathBuf>, wanted: Option<BoardModel>) -> Result<Option<(PathBuf, BoardModel)>> {
    let all: Vec<_> = places
        .into_iter()
        .filter_map(|place| drive::board_at(&place).map(|board| (place, board)))
        .collect();
    let matching: Vec<_> =
        all.iter().filter(|(_, board)| wanted.is_none_or(|wanted| wanted == *board)).collect();
    match (&matching[..], all.first().zip(wanted)) {
        ([one], _) => Ok(Some((*one).clone())),
        ([], None) => Ok(None),
        ([], Some(((drive, found), wanted))) => {
            bail!("the board at {} is a {}, not a {}", drive.display(), found.name(), wanted.name())
        }
        (several, _) => {
            let drives: Vec<_> =
                several.iter().map(|(drive, _)| drive.display().to_string()).collect();
            bail!(
                "several boards are in BOOTSEL mode: choose one of {} with --drive",
                drives.join(", ")
            )
        }
    }
}

/// On macOS `File::sync_all` is `F_FULLFSYNC`, which some USB drives refuse.
fn sync(file: &File) -> std::io::Result<()> {
    #[cfg(unix)]
    return Ok(rustix::fs::fsync(file)?);
    #[cfg(not(unix))]
    return file.sync_all();
}

/// Only the bytes are copied: macOS fails on file attributes, because the drive is gone by then.
fn copy(file: &Path, drive: &Path) -> Result<()> {
    let failure = || format!("cannot write to {}", drive.display());
    let mut copy = File::create(drive.join("lifelet.uf2")).with_context(failure)?;
    copy.write_all(&fs::read(file)?).with_context(failure)?;
    // The board restarts on the last block, which can fail the flush that delivered it.
    if let Err(error) = sync(&copy)
        && drive::board_at(drive).is_some()
    {
        return Err(error).with_context(failure);
    }
    println!("Copied to {}. The board restarts by itself.", drive.display());
    Ok(())
}
