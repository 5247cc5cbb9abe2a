//! `lifelet oled`

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use clap::{Args, ValueEnum};
use lifelet_app::{App, Guest, Library, Memory, Panel};
use lifelet_simulator::{Error, Glass, Oled, Options, Theme, show};
use serde_json::json;

use crate::pattern_flags::PatternFlags;
use crate::resources;
use crate::say;
use crate::source::{self, PATTERN_HELP};
use crate::staged::Staged;

/// Show the device's screen and buttons, in a window or the terminal
///
/// With no PATTERN it plays the device's own show. With --json it prints the first frame of cells.
#[derive(Args, Default)]
#[command(mut_group("PatternFlags", |group| group.requires("pattern")))]
#[command(after_help = "Examples:
  lifelet oled --seed 1970 --theme white
  lifelet oled gosper-gun --edges absorb
  lifelet oled large.rle --clip --terminal")]
pub struct Arguments {
    #[arg(help = PATTERN_HELP)]
    pattern: Option<PathBuf>,
    /// Run in the terminal, even if a window could be opened
    #[arg(long)]
    terminal: bool,
    /// The first soup's seed, which decides the whole show [default: random]
    #[arg(long, value_name = "NUMBER")]
    seed: Option<u32>,
    /// The panel's colour
    #[arg(long, value_enum, default_value_t)]
    theme: Colour,
    /// The panel's size
    #[arg(long, value_enum, default_value_t)]
    panel: Size,
    #[command(flatten)]
    pattern_flags: PatternFlags,
    #[command(flatten)]
    memory: resources::MemoryFlag,
}

#[derive(Clone, Copy, Default, ValueEnum)]
enum Colour {
    #[default]
    Blue,
    White,
    YellowBlue,
}

#[derive(Clone, Copy, Default, ValueEnum)]
enum Size {
    #[default]
    #[value(name = "128x64")]
    Tall,
    #[value(name = "128x32")]
    Short,
}

pub fn main(arguments: &Arguments, json: bool) -> Result<String> {
    let panel = match arguments.panel {
        Size::Tall => Panel::Tall,
        Size::Short => Panel::Short,
    };
    let theme = match arguments.theme {
        Colour::Blue => Theme::Blue,
        Colour::White => Theme::White,
        Colour::YellowBlue => Theme::YellowBlue,
    };
    let source = arguments.pattern.as_deref();
    let loaded = source.map(|source| load(source, arguments, panel)).transpose()?;
    let guest = loaded.as_ref().map(|Staged { name, cells, rule, edges }| Guest {
        name,
        cells: cells.view(),
        rule: *rule,
        edges: *edges,
    });

    let mut memory = Memory::new();
    let seed = arguments.seed.unwrap_or_else(|| fastrand::u32(..));
    let mut library = Library::new();
    let mut oled = Oled(App::new(&mut memory, panel, seed));
    if let Some(guest) = &guest {
        oled.0.lend(&mut library, false);
        oled.0.play(guest, false)?;
    }
    if json {
        return Ok(frame_as_json(&oled.first_generation(), seed));
    }
    let mut options = Options::default();
    options.theme = theme;
    options.terminal = arguments.terminal;
    match show(&mut oled, options, say) {
        Err(Error::NoTerminal) => {
            say("this is one frame; run it on a desktop or in a terminal to see it move");
            Ok(oled.first_generation().braille().join("\n") + "\n")
        }
        result => Ok(result.map(|()| String::new())?),
    }
}

fn load(source: &Path, arguments: &Arguments, panel: Panel) -> Result<Staged> {
    let document =
        arguments.pattern_flags.load(source, Some(panel.size()), arguments.memory.bytes())?;
    Staged::new(&document, panel.size(), "add --grid").with_context(|| source::name(source))
}

/// With `#` for a lit pixel and `.` for a dark one.
pub fn rows(glass: &Glass) -> Vec<String> {
    glass.pixels.to_string().lines().take(glass.height() as usize).map(Into::into).collect()
}

fn frame_as_json(glass: &Glass, seed: u32) -> String {
    format!(
        "{}\n",
        json!({"seed": seed, "width": glass.pixels.size().width(), "height": glass.height(), "rows": rows(glass)})
    )
}
