//! Gardner's checkerboard: a view to draw on, run, rewind and share from.
//!
//! It takes [`Input`] and draws on a [`Frame`], and knows nothing of windows. What it needs from the
//! world outside is a [`Host`].

mod clipboard;
mod command;
mod dialog;
mod edit;
mod errand;
mod files;
mod game;
mod history;
mod obey;
mod pointer;
mod prompt;
mod runner;
mod screen;
mod speed;
mod time;

use std::collections::VecDeque;
use std::error::Error;
use std::io;
use std::path::{Path, PathBuf};
use std::time::Duration;

use embedded_graphics::prelude::*;
use lifelet_core::{Edges, GridSize, SplitMix64};
use lifelet_formats::{Document, printable};
use lifelet_plane::{Options, Pattern};
use lifelet_simulator::{Button, Frame, Input, Key, Next, View};

use self::command::{Command, Tool};
use self::dialog::Dialog;
use self::errand::Errand;
use self::files::{Filed, Then};
use self::game::{Game, Stamp};
use self::history::History;
use self::pointer::Drag;
use self::runner::Runner;
use self::time::Motion;
use crate::Theme;
use crate::picture::{Camera, Look, Picture, Zoom};

const USUAL_SIZE: Size = Size::new(1280, 720);
const LEAST_SIZE: Size = Size::new(800, 560);

/// Undo and stepping back get a quarter of the memory, up to this.
const MOST_HISTORY: usize = 256 << 20;

/// What is done while a step is being worked out waits for it, but no longer than this.
const TYPE_AHEAD: Duration = Duration::from_secs(2);

/// What a board needs from the program round it. An error's text is shown to the user.
pub trait Host {
    /// The clipboard's text.
    fn paste(&mut self) -> Result<String, Box<dyn Error>>;

    /// Puts text on the clipboard.
    fn copy(&mut self, text: String) -> Result<(), Box<dyn Error>>;

    /// Reads a file, or makes the pattern of that name.
    fn open(&mut self, source: &Path) -> Result<Document, Box<dyn Error>>;

    /// A way to play a pattern on a device. It is used on another thread.
    fn courier(&mut self) -> Courier {
        Box::new(|_| Err("there is no device".into()))
    }
}

/// Takes a pattern to a device, and says in a sentence how that went.
pub type Courier = Box<dyn FnOnce(Document) -> Result<String, String> + Send>;

/// How a board starts.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Setup {
    /// The file that the pattern came from, which Save offers.
    pub source: Option<PathBuf>,
    /// Whether the pattern's grid is its file's own, and so should leave with it.
    pub has_own_grid: bool,
    /// How cells look.
    pub theme: Theme,
    /// Decides the soups.
    pub seed: u64,
    /// What the engine and the history may use between them.
    pub options: Options,
}

/// The board. Show it with [`Window::show`](lifelet_simulator::Window::show).
pub struct Board {
    game: Game,
    history: History,
    motion: Motion,
    runner: Runner,
    /// Whether the runner's job is taking long.
    is_slow: bool,
    errand: Option<Errand>,

    host: Box<dyn Host>,
    /// The grid that the user asked for, and not one that came with a file.
    chosen_grid: Option<(GridSize, Edges)>,
    options: Options,
    random: SplitMix64,
    /// The drawing that is safe in a file.
    saved: Option<Stamp>,
    filed: Option<Filed>,

    size: Size,
    camera: Camera,
    follows: bool,
    look: Look,
    picture: Picture,
    /// Whether the present is the frame after the one last drawn.
    has_aged: bool,
    was_drawn: bool,

    tool: Tool,
    pointer: Option<Point>,
    drag: Option<Drag>,
    /// The part of a notch that the wheel has turned.
    wheel: f32,
    held: Option<Pattern>,
    dialog: Option<Dialog>,
    message: Option<String>,
    typed_ahead: VecDeque<Input>,
    next: Next,
}

impl Board {
    /// Paused, with `document` in view. Its cells must lie on its grid, if it has one. It fails only if
    /// no thread can be started.
    pub fn new(document: Document, host: impl Host + 'static, setup: Setup) -> io::Result<Self> {
        let (mut options, history) =
            (setup.options, MOST_HISTORY.min(setup.options.max_memory / 4));
        options.max_memory -= history;
        let mut board = Self {
            game: Game::new(Document::default(), None),
            history: History::new(history),
            motion: Motion::new(),
            runner: Runner::new(options)?,
            is_slow: false,
            errand: None,
            host: Box::new(host),
            chosen_grid: document.grid.filter(|_| !setup.has_own_grid),
            options,
            random: SplitMix64::new(setup.seed),
            saved: None,
            filed: None,
            size: USUAL_SIZE,
            camera: Camera::new(screen::between_bars(USUAL_SIZE), Zoom::COMFORTABLE),
            follows: false,
            look: Look { theme: setup.theme, has_lines: true },
            picture: Picture::default(),
            has_aged: false,
            was_drawn: false,
            tool: Tool::Draw,
            pointer: None,
            drag: None,
            wheel: 0.0,
            held: None,
            dialog: None,
            message: None,
            typed_ahead: VecDeque::new(),
            next: Next::default(),
        };
        board.set_out(document, setup.source);
        Ok(board)
    }

    /// What is on it now.
    pub fn document(&self) -> Document {
        self.game.document(self.game.space, &self.game.now)
    }

    /// The user's drawing, if it has been neither saved nor given up.
    pub fn unsaved(&self) -> Option<Document> {
        self.unsaved_drawing().map(|drawing| self.game.document(drawing.space, &drawing.moment))
    }

    /// A number that changes whenever [`Self::unsaved`] would give something else.
    pub fn unsaved_revision(&self) -> Option<u64> {
        self.unsaved_drawing().map(|drawing| drawing.stamp.0)
    }

    /// The words that it shows: those of the dialog if one is open, or else of the status bar.
    pub fn words(&self) -> String {
        screen::words(self)
    }

    fn say(&mut self, message: impl Into<String>) {
        self.message = Some(message.into());
    }

    fn is_stepping(&self) -> bool {
        self.runner.goal.is_some() && !self.motion.is_running
    }

    /// Keys typed quickly must each see what the one before did.
    fn must_wait(&self, input: &Input) -> bool {
        match input {
            Input::Resized(_) | Input::KeyDown(Key::Escape, _) | Input::KeyRepeated(..) => false,
            _ if !self.typed_ahead.is_empty() => true,
            Input::KeyDown(key, modifiers) => {
                self.is_stepping()
                    && Command::of(*key, *modifiers).is_some_and(|command| !command.is_of_view())
            }
            Input::Pressed(Button::Main, _) => self.is_stepping(),
            _ => false,
        }
    }

    fn take_input(&mut self, input: Input) {
        match input {
            Input::KeyDown(key, modifiers) => self.key(key, modifiers, false),
            Input::KeyRepeated(key, modifiers) => {
                if !self.is_stepping()
                    || Command::of(key, modifiers).is_some_and(Command::is_of_view)
                {
                    self.key(key, modifiers, true);
                }
            }
            Input::Moved(point) => self.move_pointer(point),
            Input::Pressed(button, modifiers) => self.press(button, modifiers),
            Input::Released(_) => self.release(),
            Input::Wheel(notches) => self.turn_wheel(notches),
            Input::Dropped(path) => {
                self.dialog = None;
                self.open(&path).unwrap_or_else(|error| self.tell("That cannot be opened", &error));
            }
            Input::Resized(size) => {
                self.size = size;
                self.camera.resize(screen::between_bars(size));
                if !self.was_drawn {
                    self.fit();
                }
            }
            Input::Unfocused => self.drag = None,
            Input::CloseAsked => self.unless_unsaved(Then::Quit),
            _ => return,
        }
        self.next.redraw = true;
    }
}

impl View for Board {
    fn sizes(&self) -> [Size; 2] {
        [USUAL_SIZE, LEAST_SIZE]
    }

    fn title(&self) -> String {
        let file = self
            .filed()
            .and_then(|filed| filed.path.file_name())
            .map(|name| name.to_string_lossy());
        let name = file.as_deref().or(self.game.notes.name.as_deref()).unwrap_or("Board");
        let name: String = name.chars().take(80).collect();
        format!(
            "{}{} - Lifelet",
            if self.unsaved_drawing().is_some() { "*" } else { "" },
            printable(&name)
        )
    }

    fn input(&mut self, input: Input) {
        if self.must_wait(&input) {
            return self.typed_ahead.push_back(input);
        } else if let Input::KeyDown(Key::Escape, _) = input {
            self.typed_ahead.clear();
        }
        self.take_input(input);
    }

    fn advance(&mut self, now: Duration) -> Result<Next, lifelet_simulator::Error> {
        let mut wait = self.keep_time(now);
        while (!self.is_stepping()
            || self.motion.busy_since.is_some_and(|since| now - since >= TYPE_AHEAD))
            && let Some(input) = self.typed_ahead.pop_front()
        {
            self.take_input(input);
            wait = self.keep_time(now);
        }
        self.next.wait = wait.into_iter().chain(self.await_errand()).min();
        Ok(std::mem::take(&mut self.next))
    }

    fn draw(&mut self, frame: &mut Frame) {
        screen::draw(self, frame);
        (self.has_aged, self.was_drawn) = (false, true);
    }
}
