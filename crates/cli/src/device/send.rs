//! `lifelet device send`, and the board view's key that does the same.

use std::path::PathBuf;

use anyhow::{Context, Result, anyhow, ensure};
use clap::Args;
use lifelet_core::GridSize;
use lifelet_formats::Document;
use lifelet_link::{Cells, MOST_NAME_BYTES, Pattern, Probe, Refusal, Request};
use lifelet_remote::{Connection, Error};
use serde_json::json;

use super::names::shortened;
use super::{Report, advise, fetch, order};
use crate::pattern_flags::PatternFlags;
use crate::resources::MemoryFlag;
use crate::say;
use crate::source::{self, PATTERN_HELP};
use crate::staged::Staged;

/// Play a pattern on the board, under its rule
#[derive(Args)]
#[command(after_help = "Examples:
  lifelet device send found.rle
  lifelet device send gosper-gun --edges absorb --save")]
pub struct Arguments {
    #[arg(help = PATTERN_HELP)]
    pattern: PathBuf,
    /// Keep it in the board's menu and show too
    #[arg(long)]
    save: bool,
    /// Let it take the place of a saved pattern of the same name
    #[arg(long, requires = "save")]
    replace: bool,
    /// What the board calls it [default: its own name, or its file's]
    #[arg(long)]
    name: Option<String>,
    /// Show it still, until button A is pressed
    #[arg(long)]
    paused: bool,
    #[command(flatten)]
    pattern_flags: PatternFlags,
    #[command(flatten)]
    memory: MemoryFlag,
}

/// Its size, and whether it is there as far as the board can tell.
fn panel(board: &mut Connection) -> Result<(GridSize, bool)> {
    let status = board.status()?;
    Ok((
        GridSize::new(128, status.rows.into())?,
        matches!(status.probe, Probe::Found(_) | Probe::Unacknowledged),
    ))
}

/// `save` says whether it may replace another.
fn send(board: &mut Connection, staged: &Staged, save: Option<bool>, paused: bool) -> Result<()> {
    let mut pages = [0; _];
    let cells = Cells::pack(&staged.cells, &mut pages).ok_or(Error::TooLong)?;
    let pattern = Pattern::new(shortened(&staged.name), staged.rule, staged.edges, cells);
    if let Some(replace) = save {
        order(board, &Request::Save { pattern, replace }).map_err(|error| {
            match error.downcast_ref() {
                Some(Error::Refused(Refusal::NameTaken)) => {
                    advise(error).context(shortened(&staged.name).to_owned())
                }
                _ => error,
            }
        })?;
    }
    order(board, &Request::Play { pattern, paused })
}

const NO_PANEL: &str = "the board has no panel to show it on: see `lifelet device status`";

pub fn main(arguments: &Arguments, board: &mut Connection) -> Result<Report> {
    let (screen, has_panel) = panel(board)?;
    let mut document =
        arguments.pattern_flags.load(&arguments.pattern, Some(screen), arguments.memory.bytes())?;
    document.notes.name = arguments.name.clone().or(document.notes.name);
    let staged = Staged::new(&document, screen, "add --clip --grid")
        .with_context(|| source::name(&arguments.pattern))?;
    send(board, &staged, arguments.save.then_some(arguments.replace), arguments.paused)?;
    if !has_panel {
        say(NO_PANEL);
    }
    let name = shortened(&staged.name);
    let population = staged.cells.population();
    if name != staged.name || !name.is_ascii() {
        say(&format!(
            "a board keeps {MOST_NAME_BYTES} bytes of a name, and shows only ASCII: --name gives another"
        ));
    }
    let sent = (staged.cells.size(), staged.edges);
    let (size, edges) = fetch::playing(board)?.grid.unwrap_or(sent);
    for (setting, differs) in [("zoom", size != sent.0), ("edges", edges != sent.1)] {
        if differs {
            say(&format!(
                "the board's {setting} setting overrides the pattern's: to end that, use `lifelet device set {setting} auto`"
            ));
        }
    }
    let verb = if arguments.save { "Saved and playing" } else { "Playing" };
    let words = format!(
        "{verb} {name}: {population} cells, under {} on {size}, {edges} edges.\n",
        staged.rule
    );
    Ok((words, json!({"name": name, "population": population, "saved": arguments.save})))
}

/// Gives a sentence on how it went.
pub fn from_board(mut document: Document, port: Option<&str>) -> Result<String> {
    ensure!(!document.pattern.is_empty(), "there is nothing to send: draw something first");
    let mut board = Connection::open(port)?;
    let (screen, has_panel) = panel(&mut board)?;
    if document.grid.is_none() {
        document.pattern = document
            .place(screen)
            .map_err(|error| anyhow!("{error} of the device: clear some of it away"))?;
    }
    send(&mut board, &Staged::new(&document, screen, "press W, and choose")?, None, false)
        .map_err(advise)?;
    ensure!(has_panel, NO_PANEL);
    Ok(format!("It is playing on the device at {}.", board.port()))
}
