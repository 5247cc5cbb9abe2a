//! `lifelet board`

use std::error::Error;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, bail};
use arboard::Clipboard;
use clap::Args;
use lifelet_formats::{Document, ReadError};
use lifelet_simulator::Window;
use lifelet_studio::{Board, Courier, Host, Setup, Theme};

use crate::choice::one_of;
use crate::output::Output;
use crate::resources::Resources;
use crate::source::{self, PATTERN_HELP, Setting};
use crate::{interrupt, say};

/// Draw, run, rewind and share patterns on a large board
///
/// With no PATTERN the board is empty. H shows its keys.
#[derive(Args)]
#[command(after_help = "Examples:
  lifelet board
  lifelet board gosper-gun --theme trails
  lifelet board --grid 128x64")]
pub struct Arguments {
    #[arg(help = PATTERN_HELP)]
    pattern: Option<PathBuf>,
    /// How cells look
    #[arg(long, default_value = "counters", value_parser = one_of(Theme::ALL, Theme::name))]
    theme: Theme,
    /// The serial port that D sends to [default: LIFELET_PORT, or the one board on USB]
    #[arg(long)]
    port: Option<String>,
    #[command(flatten)]
    setting: Setting,
    #[command(flatten)]
    resources: Resources,
}

pub fn main(arguments: &Arguments) -> Result<()> {
    let mut setup = Setup::default();
    (setup.theme, setup.seed, setup.options) =
        (arguments.theme, fastrand::u64(..), arguments.resources.options());
    setup.source = arguments.pattern.clone();
    setup.has_own_grid = !arguments.setting.has_grid();
    let max_memory = setup.options.max_memory;
    let document = match &arguments.pattern {
        Some(source) => arguments.setting.load_named(source, None, max_memory)?,
        None => arguments.setting.apply(Document::default(), None)?,
    };
    if document.grid.is_none() && document.rule.is_born(0) {
        return Err(crate::advice::explain(
            lifelet_plane::Error::BirthOnZero(document.rule),
            max_memory,
        ));
    }

    let mut board = Board::new(
        document,
        Desktop { clipboard: None, max_memory, port: arguments.port.clone() },
        setup,
    )?;
    let shown = Window::connect().and_then(|window| {
        let closer = window.closer();
        interrupt::outlive_terminal();
        interrupt::catch_and(move || closer.close());
        window.show(&mut board)
    });
    // The window can go without asking: at Ctrl-C, or if another program destroys it.
    if let Some(drawing) = board.unsaved() {
        let path = Output::Standard
            .rescue(&drawing, max_memory)
            .context("the drawing could not be kept")?;
        say(&format!("your unsaved drawing is kept in {}", path.display()));
    }
    match shown {
        Err(error @ lifelet_simulator::Error::NoWindow(_)) => {
            let pattern = arguments
                .pattern
                .as_ref()
                .map_or("gosper-gun".into(), |source| source.display().to_string());
            bail!("{error}. `render` needs none: lifelet render {pattern} -o life.gif")
        }
        shown => Ok(shown?),
    }
}

struct Desktop {
    /// It is kept, since on X11 what was copied lasts only as long as it does.
    clipboard: Option<Clipboard>,
    max_memory: usize,
    port: Option<String>,
}

impl Desktop {
    fn clipboard(&mut self) -> Result<&mut Clipboard> {
        let clipboard = self.clipboard.take().map_or_else(Clipboard::new, Ok);
        Ok(self.clipboard.insert(
            clipboard.map_err(|error| anyhow!("the clipboard cannot be reached: {error}"))?,
        ))
    }
}

impl Host for Desktop {
    fn paste(&mut self) -> Result<String, Box<dyn Error>> {
        match self.clipboard()?.get_text() {
            Err(arboard::Error::ContentNotAvailable) => Err("the clipboard has no text".into()),
            text => Ok(text?),
        }
    }

    fn copy(&mut self, text: String) -> Result<(), Box<dyn Error>> {
        Ok(self.clipboard()?.set_text(text)?)
    }

    fn courier(&mut self) -> Courier {
        let port = self.port.clone();
        Box::new(move |document| {
            crate::device::from_board(document, port.as_deref())
                .map_err(|error| format!("{error:#}"))
        })
    }

    fn open(&mut self, source: &Path) -> Result<Document, Box<dyn Error>> {
        if source == "-" {
            return Err("standard input can be read only as the board opens".into());
        }
        source::read(source, self.max_memory).map_err(|error| match error.downcast::<ReadError>() {
            Ok(error) => error.into(),
            Err(error) => error.into(),
        })
    }
}
