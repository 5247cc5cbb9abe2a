//! `lifelet oled`

use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use clap::{Args, ValueEnum};
use lifelet_app::{App, Guest, Library, Memory, Panel};
use lifelet_core::{Edges, Rule};
use lifelet_plane::HeapGrid;
use lifelet_simulator::{Error, Glass, Oled, Options, Theme, show};
use serde_json::json;

use crate::resources;
use crate::say;
use crate::source::{self, PATTERN_HELP, Setting};

/// Show the device's screen and buttons, in a window or the terminal
///
/// With no PATTERN it plays the device's own show. With --json it prints the first frame of cells.
#[derive(Args, Default)]
#[command(mut_group("Setting", |group| group.requires("pattern")))]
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
    setting: Setting,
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
    let loaded = source.map(|source| load(source, &arguments.setting, panel)).transpose()?;
    let guest = loaded.as_ref().map(|Loaded { name, cells, rule, edges }| Guest {
        name,
        cells: cells.view(),
        rule: *rule,
        edges: *edges,
    });

    let (mut memory, seed) = (Memory::new(), arguments.seed.unwrap_or_else(|| fastrand::u32(..)));
    let mut library = Library::new();
    let mut oled = Oled(App::new(&mut memory, panel, seed));
    if let Some(guest) = &guest {
        oled.0.lend(&mut library, false);
        oled.0.play(guest, false)?;
    }
    if json {
        return Ok(frame_as_json(&oled.first_generation(), seed));
    }
    match show(&mut oled, Options { theme, terminal: arguments.terminal }, say) {
        Err(Error::NoTerminal) => {
            say("this is one frame; run it on a desktop or in a terminal to see it move");
            Ok(oled.first_generation().braille().join("\n") + "\n")
        }
        result => Ok(result.map(|()| String::new())?),
    }
}

/// What a [`Guest`] borrows.
struct Loaded {
    name: String,
    cells: HeapGrid,
    rule: Rule,
    edges: Edges,
}

fn load(source: &Path, setting: &Setting, panel: Panel) -> Result<Loaded> {
    let screen = panel.size();
    let document = setting.load(source, Some(screen), resources::Memory::default().bytes())?;
    let (grid, edges) = document.grid.unwrap_or((screen, Edges::Wrap));
    if grid.width() > screen.width() || grid.height() > screen.height() {
        bail!(
            "{}: the {grid} grid does not fit the {screen} panel: add --grid {screen}",
            source::name(source)
        );
    }
    let name = document.notes.name.or_else(|| source::stem(source)).unwrap_or("Pattern".into());
    Ok(Loaded { name, cells: document.pattern.to_grid(grid)?, rule: document.rule, edges })
}

fn frame_as_json(glass: &Glass, seed: u32) -> String {
    let picture = glass.pixels.to_string();
    let rows: Vec<&str> = picture.lines().take(glass.height as usize).collect();
    format!(
        "{}\n",
        json!({"seed": seed, "width": glass.pixels.size().width(), "height": glass.height, "rows": rows})
    )
}
