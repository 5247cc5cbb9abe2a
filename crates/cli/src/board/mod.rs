//! `lifelet board`

mod backup;

use std::error::Error;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Result, anyhow, bail};
use arboard::Clipboard;
use clap::Args;
use embedded_graphics::prelude::Size;
use lifelet_formats::{Document, ReadError};
use lifelet_simulator::{Frame, Input, Next, View, Window};
use lifelet_studio::{Board, Courier, Host, Setup, Theme};

use self::backup::Backup;
use crate::choice::one_of;
use crate::resources::Resources;
use crate::setting::Setting;
use crate::source::{self, PATTERN_HELP};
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
    let mut document = match &arguments.pattern {
        Some(source) => arguments.setting.load(source, None, max_memory)?,
        None => arguments.setting.apply(Document::default(), "the board", None)?,
    };
    if document.grid.is_none() && document.rule.is_born(0) {
        return Err(crate::advice::explain(
            lifelet_plane::Error::BirthOnZero(document.rule),
            max_memory,
        ));
    }

    for path in backup::left_behind() {
        let notice = format!("An unsaved drawing from last time is kept in {}", path.display());
        say(&notice);
        document.warnings.insert(0, notice);
    }

    let desktop = Desktop {
        clipboard: None,
        max_memory,
        port: arguments.port.clone(),
        setting: arguments.setting.clone(),
    };
    let mut view = BackedUp {
        board: Board::new(document, desktop, setup)?,
        backup: Some(Backup::start(max_memory)?),
        revision: None,
        outcome: Ok(()),
    };
    let shown = Window::connect().and_then(|window| {
        let closer = window.closer();
        interrupt::catch_and(move || closer.close());
        window.show(&mut view)
    });
    view.closing();
    view.outcome?;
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

/// A board whose unsaved drawing is always on the disk too, since its window can go without asking.
struct BackedUp {
    board: Board,
    backup: Option<Backup>,
    /// That of the drawing which the backup was last given.
    revision: Option<u64>,
    outcome: Result<()>,
}

impl View for BackedUp {
    fn sizes(&self) -> [Size; 2] {
        self.board.sizes()
    }

    fn title(&self) -> String {
        self.board.title()
    }

    fn input(&mut self, input: Input) {
        self.board.input(input);
    }

    fn advance(&mut self, now: Duration) -> Result<Next, lifelet_simulator::Error> {
        let next = self.board.advance(now)?;
        if self.revision != self.board.unsaved_revision() {
            self.revision = self.board.unsaved_revision();
            self.backup.as_ref().inspect(|backup| backup.keep(self.board.unsaved()));
        }
        Ok(next)
    }

    fn draw(&mut self, frame: &mut Frame) {
        self.board.draw(frame);
    }

    fn closing(&mut self) {
        if let Some(backup) = self.backup.take() {
            self.outcome = backup.finish(self.board.unsaved());
        }
    }
}

struct Desktop {
    /// It is kept, since on X11 what was copied lasts only as long as it does.
    clipboard: Option<Clipboard>,
    max_memory: usize,
    port: Option<String>,
    setting: Setting,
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
        let mut document = source::read_named(source, self.max_memory).map_err(|error| {
            error.downcast::<ReadError>().map_or_else(Box::<dyn Error>::from, Into::into)
        })?;
        self.setting.read_birth_on_zero(&mut document);
        Ok(document)
    }
}
