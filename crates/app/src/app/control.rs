//! What the shell round the app may ask of it, and tell it, between ticks.

use lifelet_core::{GridError, Storage, World};
use lifelet_link::{Find, Finds};

use super::{App, Screen};
use crate::library::{GUEST_SLOT, Guest, Library, LibraryView};
use crate::memory::Panel;
use crate::playlist::Subject;
use crate::settings::Settings;

impl<'m> App<'m> {
    /// Gives it room for guests and finds. `offers_hunt` adds [`Settings::hunt`] to the menu.
    #[doc(hidden)]
    pub fn lend(&mut self, library: &'m mut Library, offers_hunt: bool) {
        library.offers_hunt = offers_hunt;
        self.library = Some(library);
    }

    fn put(&mut self, slot: u8, guest: &Guest<'_>) -> Result<(), GridError> {
        let library = self.library.as_mut().filter(|_| slot < Library::SLOTS || slot == GUEST_SLOT);
        library
            .and_then(|library| library.put(slot, guest))
            .ok_or(GridError::NoRoom(guest.cells.size()))
    }

    /// Plays a pattern under its rule until the user moves on, or with `paused` shows it still. It is
    /// refused if its grid is larger than the panel, or no library has been [lent](Self::lend).
    #[doc(hidden)]
    pub fn play(&mut self, guest: &Guest<'_>, paused: bool) -> Result<(), GridError> {
        let size = guest.cells.size();
        let screen = self.panel.size();
        if size.width() > screen.width() || size.height() > screen.height() {
            return Err(GridError::NoRoom(size));
        }
        self.put(GUEST_SLOT, guest)?;
        self.begin(Subject::Guest);
        if paused {
            self.paused = true;
            self.show(Screen::Cells);
        }
        self.wake_and_redraw();
        Ok(())
    }

    /// Moves on to the show's next pattern, running, whatever was on the screen.
    pub fn play_next(&mut self) {
        self.start_next();
        self.wake_and_redraw();
    }

    /// Adds a pattern to the menu and the show, in a slot below [`Library::SLOTS`], or empties the slot.
    #[doc(hidden)]
    pub fn set_saved(&mut self, slot: u8, guest: Option<&Guest<'_>>) -> Result<(), GridError> {
        match guest {
            Some(guest) => self.put(slot, guest)?,
            None => self.library.iter_mut().for_each(|library| library.remove(slot)),
        }
        if self.run.subject == Subject::Saved(slot) && self.screen != Screen::Asleep {
            self.start_next();
        }
        self.stale = true;
        Ok(())
    }

    /// The pattern in a slot.
    #[doc(hidden)]
    pub fn saved(&self, slot: u8) -> Option<Guest<'_>> {
        LibraryView::of(&self.library).guest(slot).filter(|_| slot != GUEST_SLOT)
    }

    /// Puts the first [`Finds::MOST`] of these in the menu, and in the show while it is hunting.
    #[doc(hidden)]
    pub fn set_finds(&mut self, finds: &[Find]) {
        if let Some(library) = &mut self.library {
            library.finds = finds.iter().copied().take(Finds::MOST).collect();
        }
        self.stale = true;
    }

    /// The finds that it was given.
    #[doc(hidden)]
    pub fn finds(&self) -> &[Find] {
        LibraryView::of(&self.library).finds
    }

    /// As the user has them, without any rule that the pattern in play has brought.
    pub fn settings(&self) -> Settings {
        let lent = self.rule_override.filter(|lent| lent.pattern_rule == self.settings.rule);
        Settings { rule: lent.map_or(self.settings.rule, |lent| lent.user_rule), ..self.settings }
    }

    /// Changes them as the menu would. Any value that the menu lacks, but for a rule, is left as it was.
    pub fn set_settings(&mut self, settings: Settings) {
        let mut settings = settings.or(self.settings);
        if settings.rule == self.settings().rule {
            settings.rule = self.settings.rule;
        } else {
            self.rule_override = None;
        }
        self.settings = settings;
        if self.screen != Screen::Title && !settings.stages_like(&self.run.settings) {
            self.start(self.run.subject);
        }
        self.wake_and_redraw();
    }

    /// Whether the user is in the menu, and so may not have done with the settings.
    #[doc(hidden)]
    pub fn shows_menu(&self) -> bool {
        matches!(self.screen, Screen::Menu(_))
    }

    /// The panel that it draws for.
    pub fn panel(&self) -> Panel {
        self.panel
    }

    /// Starts the run again on another panel. A grid that is too tall for it shows its middle.
    pub fn set_panel(&mut self, panel: Panel) {
        if core::mem::replace(&mut self.panel, panel) != panel && self.screen != Screen::Title {
            self.start(self.run.subject);
        }
        self.wake_and_redraw();
    }

    /// What is being run, with its name if it has one. There is nothing until the title is over.
    pub fn playing(&self) -> Option<(Subject, Option<&str>, &World<impl Storage>)> {
        let name = self.run.subject.name(LibraryView::of(&self.library));
        (self.screen != Screen::Title).then(|| (self.run.subject, name, self.run.world()))
    }

    /// A change from outside is shown at once, and counts as the user being there.
    fn wake_and_redraw(&mut self) {
        if self.screen == Screen::Asleep {
            self.show(Screen::Cells);
        }
        self.idle_ms = 0;
        self.draw();
    }
}
