//! The app's state machine: which screen is showing, and how time and the buttons change that.
//!
//! Every timer counts elapsed milliseconds and saturates, so the clock may wrap freely.

mod control;
mod draw;

use lifelet_core::{Grid, GridSize, GridView, Orientation, Rule};

use crate::input::{Buttons, Debouncer, Press};
use crate::library::{Library, LibraryView};
use crate::memory::{BorrowedGrid, Memory, Panel};
use crate::menu::{Menu, MenuExit};
use crate::pace::Pacer;
use crate::playlist::{Playlist, Subject};
use crate::run::{Ending, PatternRun};
use crate::settings::{Settings, Speed};

const TITLE_MS: u32 = 2500;
const INTRODUCTION_MS: u32 = 2500;
const CAPTION_MS: u32 = 6000;
/// The cells stay in view for at least this long before a caption covers them, as when the menu has
/// just closed.
const GLIMPSE_MS: u32 = 1000;
/// How long the label with the generation stays after a pause or a single step.
const LABEL_MS: u32 = 2500;
/// The menu and the statistics close by themselves, so that they cannot burn in.
const MENU_IDLE_MS: u32 = 30_000;
const STATISTICS_IDLE_MS: u32 = 60_000;
/// A picture that has been paused, or playing, for longer than this starts to drift by a pixel
/// every [`DRIFT_STEP_MS`].
const PAUSED_STILL_MS: u32 = 30_000;
const PLAYING_STILL_MS: u32 = 7 * 60_000;
const DRIFT_STEP_MS: u32 = 2000;
const LONGEST_WAIT_MS: u32 = 100;
/// A longer gap between ticks counts as only this long, so that no screen is skipped after a stall.
const LONGEST_GAP_MS: u32 = 1000;

/// The app's whole input for one frame. [The crate's example](crate) uses it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Tick {
    /// Milliseconds on any clock. It may wrap.
    pub time: u32,
    /// The buttons that have been down at any moment since the last tick.
    pub buttons: Buttons,
}

/// How the panel should show the frame.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub struct Lighting {
    /// Whether the panel is lit. It is not while the app is asleep.
    pub on: bool,
    /// The value for the panel's contrast register.
    pub contrast: u8,
    /// Whether the picture is turned by 180 degrees.
    pub flipped: bool,
}

/// Something worth a line in a log.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum Event {
    /// A run has begun, on a grid of this size.
    Started(Subject, GridSize),
    /// A run has ended, and the caption that says so has come up.
    Ended(Ending),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Screen {
    Title,
    Introduction,
    Cells,
    Caption(Ending),
    Menu(Menu),
    Statistics,
    Asleep,
}

/// A rule that the current pattern has brought with it. The user's rule comes back afterwards.
#[derive(Clone, Copy)]
struct RuleOverride {
    pattern_rule: Rule,
    user_rule: Rule,
}

/// The gadget: a show of patterns, a menu and two buttons. Give it a [`Tick`] for each frame, and
/// send its [frame](Self::frame) to the panel.
///
/// ```
/// use lifelet_app::{App, Buttons, Event, Memory, Panel, Subject, Tick};
///
/// let mut memory = Memory::new();
/// let mut app = App::new(&mut memory, Panel::Tall, 1970);
/// assert!(app.playing().is_none());
///
/// // A press of B leaves the title screen. It counts when the button is released.
/// app.tick(Tick { time: 0, buttons: Buttons { a: false, b: true } });
/// let event = app.tick(Tick { time: 50, buttons: Buttons::default() });
/// assert_eq!(event, Some(Event::Started(Subject::Soup(1970), Panel::Tall.size())));
/// assert_eq!(app.frame().population(), 4135);
/// ```
pub struct App<'m> {
    panel: Panel,
    frame: BorrowedGrid<'m>,
    run: PatternRun<'m>,
    playlist: Playlist,
    library: Option<&'m mut Library>,
    settings: Settings,
    rule_override: Option<RuleOverride>,
    debouncer: Debouncer,
    pace: Pacer,
    screen: Screen,
    paused: bool,
    /// Whether the run's caption has been shown. Only a [`Subject::Guest`] plays on after that.
    captioned: bool,
    /// A random number that decides where on the panel an introduction or a caption goes.
    placement: u32,
    /// The time of the last tick.
    time: Option<u32>,
    /// The time since the screen changed.
    screen_ms: u32,
    /// The time since the last press.
    idle_ms: u32,
    /// The time for which the picture has been drifting. It may wrap, which only makes the picture
    /// jump.
    drift_ms: u32,
    /// Whether the frame must be drawn again.
    stale: bool,
    /// What the current tick will report.
    event: Option<Event>,
}

impl<'m> App<'m> {
    /// An app at its title screen. `seed` is the first soup's seed, and decides everything random
    /// that follows.
    pub fn new(memory: &'m mut Memory, panel: Panel, seed: u32) -> Self {
        let [frame, grids @ ..] = memory.grids(panel);
        let mut playlist = Playlist::new(seed);
        Self {
            panel,
            frame,
            run: PatternRun::new(grids, panel),
            placement: playlist.random.next_u32(),
            playlist,
            library: None,
            settings: Settings::DEFAULT,
            rule_override: None,
            debouncer: Debouncer::default(),
            pace: Pacer::default(),
            screen: Screen::Title,
            paused: false,
            captioned: false,
            time: None,
            screen_ms: 0,
            idle_ms: 0,
            drift_ms: 0,
            stale: true,
            event: None,
        }
    }

    /// Moves time on, acts on the buttons and draws the frame. It returns anything worth logging.
    #[inline(never)] // Its locals then take a board's stack only while it runs.
    pub fn tick(&mut self, tick: Tick) -> Option<Event> {
        let elapsed = self.time.replace(tick.time).map_or(0, |last| tick.time.wrapping_sub(last));
        let elapsed = elapsed.min(LONGEST_GAP_MS);
        let presses = self.debouncer.update(tick.buttons, elapsed);
        self.pass_time(elapsed);
        presses.into_iter().flatten().for_each(|press| self.press(press));
        if core::mem::take(&mut self.stale) {
            self.draw();
        }
        self.event.take()
    }

    /// The pixels to show.
    pub fn frame(&self) -> GridView<'_> {
        self.frame.view()
    }

    /// Whether the frame shows the cells, and not the title, an introduction, a caption or a menu.
    pub fn shows_cells(&self) -> bool {
        self.screen == Screen::Cells
    }

    /// How the panel should be set.
    pub fn lighting(&self) -> Lighting {
        let contrast = [0x01, 0x28, 0x5F, 0xA0, 0xFF][usize::from(self.settings.contrast - 1)];
        Lighting { on: self.screen != Screen::Asleep, contrast, flipped: self.settings.flipped }
    }

    /// The pixels that a viewer would see, with the picture flipped if that is set. It is `None`
    /// while the panel is off. This is for simulators, which have no panel to do the flipping. A
    /// 128x32 panel uses the top half.
    pub fn glass(&self) -> Option<Grid![128, 64]> {
        let Lighting { on, flipped, .. } = self.lighting();
        let mut pixels = Grid::new();
        pixels.paste(
            &self.frame,
            0,
            0,
            Orientation { transpose: false, flip_x: flipped, flip_y: flipped },
        );
        on.then_some(pixels)
    }

    /// The milliseconds from the last tick until the next is wanted, from 1 to 100. Tick sooner if
    /// a button goes down.
    pub fn wait(&self) -> u32 {
        let buttons = match (self.debouncer.is_busy(), self.debouncer.is_held()) {
            (true, _) => 10,
            (_, true) => 40,
            _ => LONGEST_WAIT_MS,
        };
        if self.is_running() { self.pace.wait(self.speed()).clamp(1, buttons) } else { buttons }
    }

    fn speed(&self) -> Speed {
        self.settings.speed.unwrap_or(self.run.staging.speed)
    }

    fn is_running(&self) -> bool {
        !self.paused && matches!(self.screen, Screen::Cells | Screen::Statistics)
    }

    fn pass_time(&mut self, elapsed: u32) {
        let before = (self.shows_label(), self.drift());
        self.screen_ms = self.screen_ms.saturating_add(elapsed);
        self.idle_ms = self.idle_ms.saturating_add(elapsed);
        let has_outstayed =
            self.run.playing_ms > PLAYING_STILL_MS || self.paused && self.idle_ms > PAUSED_STILL_MS;
        self.drift_ms = if has_outstayed { self.drift_ms.wrapping_add(elapsed) } else { 0 };
        self.stale |= self.screen == Screen::Cells && before != (self.shows_label(), self.drift());

        if self.is_running() {
            let generations = self.pace.due(self.speed(), elapsed);
            // While a press is being timed, ticks are kept short. Otherwise quick taps would merge
            // into one long press.
            self.run.advance(if self.debouncer.is_busy() {
                generations.min(1)
            } else {
                generations
            });
            self.run.age(elapsed);
            self.stale |= generations > 0;
        }

        let is_bedtime =
            self.settings.sleep.is_some_and(|minutes| self.idle_ms >= minutes * 60_000);
        match self.screen {
            Screen::Asleep => {}
            _ if is_bedtime => {
                self.run.playing_ms = 0;
                self.show(Screen::Asleep);
            }
            Screen::Title if self.screen_ms >= TITLE_MS => self.start_next(),
            Screen::Introduction if self.screen_ms >= INTRODUCTION_MS => self.show(Screen::Cells),
            Screen::Caption(_) if self.screen_ms >= CAPTION_MS => self.after_caption(),
            Screen::Menu(_) if self.idle_ms >= MENU_IDLE_MS => self.leave_menu(MenuExit::Close),
            Screen::Statistics if self.idle_ms >= STATISTICS_IDLE_MS => self.show(Screen::Cells),
            Screen::Cells if !self.paused && !self.captioned && self.screen_ms >= GLIMPSE_MS => {
                if let Some(ending) = self.run.ending() {
                    self.captioned = true;
                    self.event = Some(Event::Ended(ending));
                    self.show(Screen::Caption(ending));
                }
            }
            _ => {}
        }
    }

    fn press(&mut self, press: Press) {
        self.idle_ms = 0;
        self.stale = true;
        match (&mut self.screen, press) {
            (Screen::Menu(menu), _) => {
                if let Some(choice) =
                    menu.press(press, &mut self.settings, LibraryView::of(&self.library))
                {
                    self.leave_menu(choice);
                }
            }
            (Screen::Asleep | Screen::Statistics, _) => self.show(Screen::Cells),
            (Screen::Title, _) => {
                self.start_next();
                if press == Press::LongA {
                    self.show(Screen::Menu(Menu::default()));
                }
            }
            (_, Press::LongA) => self.show(Screen::Menu(Menu::default())),
            (_, Press::LongB) => self.show(Screen::Statistics),
            (Screen::Cells, Press::ShortA) => self.paused ^= true,
            (Screen::Cells, Press::ShortB) if self.paused => self.run.advance(1),
            (_, Press::ShortA) => {
                self.paused = true;
                self.show(Screen::Cells);
            }
            (_, Press::ShortB) => self.start_next(),
        }
    }

    fn leave_menu(&mut self, choice: MenuExit) {
        let subject = match choice {
            MenuExit::Soup => self.playlist.soup(),
            MenuExit::Play(subject) => subject,
            MenuExit::Close | MenuExit::Statistics => {
                if !self.settings.stages_like(&self.run.settings) {
                    self.start(self.run.subject);
                }
                return self.show(if let MenuExit::Close = choice {
                    Screen::Cells
                } else {
                    Screen::Statistics
                });
            }
        };
        self.begin(subject);
    }

    fn after_caption(&mut self) {
        match self.run.subject {
            Subject::Guest => self.show(Screen::Cells),
            _ => self.start_next(),
        }
    }

    fn start_next(&mut self) {
        let subject = self.playlist.next(&self.settings(), LibraryView::of(&self.library));
        self.begin(subject);
    }

    /// Starts another subject, under its own rule if it has one.
    fn begin(&mut self, subject: Subject) {
        let user_rule = self.settings().rule;
        let pattern_rule = subject.rule(LibraryView::of(&self.library));
        self.rule_override =
            pattern_rule.map(|pattern_rule| RuleOverride { pattern_rule, user_rule });
        self.settings.rule = pattern_rule.unwrap_or(user_rule);
        self.start(subject);
    }

    /// Starts a subject from generation 0, under the settings as they are.
    fn start(&mut self, subject: Subject) {
        let guest = subject.guest(LibraryView::of(&self.library));
        self.run.start(
            subject,
            guest.as_ref(),
            self.panel,
            self.settings,
            &mut self.playlist.random,
        );
        self.paused = false;
        self.captioned = false;
        self.drift_ms = 0;
        self.event = Some(Event::Started(subject, self.run.staging.size));
        self.show(if let Subject::Soup(_) = subject {
            Screen::Cells
        } else {
            Screen::Introduction
        });
    }

    fn show(&mut self, screen: Screen) {
        // A caption that was interrupted is shown again later, because the show moves on only when
        // one ends.
        self.captioned &=
            matches!(screen, Screen::Caption(_)) || matches!(self.run.subject, Subject::Guest);
        self.screen = screen;
        self.screen_ms = 0;
        self.stale = true;
        self.pace = Pacer::default();
        self.placement = self.playlist.random.next_u32();
    }

    fn shows_label(&self) -> bool {
        self.paused && self.idle_ms < LABEL_MS
    }

    fn drift(&self) -> u32 {
        self.drift_ms / DRIFT_STEP_MS
    }
}
