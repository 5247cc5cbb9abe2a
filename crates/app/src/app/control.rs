//! What the program that hosts the app can ask of it, and tell it, between ticks.

use lifelet_core::{GridError, Storage, World};
use lifelet_link::{Find, Finds};

use super::{App, Screen};
use crate::library::{GUEST_SLOT, Guest, Library, LibraryView};
use crate::memory::Panel;
use crate::playlist::Subject;
use crate::settings::Settings;

impl<'m> App<'m> {
    /// Gives the app a [`Library`], without which it cannot hold patterns or finds. If
    /// `offers_hunt` is set, the menu gets a row for [`Settings::hunt`]. The hunt itself is the
    /// host's to run.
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

    /// Plays a pattern under its own rule until the user moves on. If `paused` is set, it waits at
    /// generation 0. [`Library`] has an example.
    ///
    /// # Errors
    ///
    /// [`GridError::NoRoom`] if the pattern's grid is larger than the panel, or if no library has
    /// been [lent](Self::lend).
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

    /// Starts the show's next pattern, unpaused, whatever was on the screen.
    pub fn play_next(&mut self) {
        self.start_next();
        self.wake_and_redraw();
    }

    /// Puts a pattern in a slot, which adds it to the menu and the show. `None` empties the slot.
    /// If the slot's old pattern is playing, the show moves on.
    ///
    /// # Errors
    ///
    /// [`GridError::NoRoom`] if a pattern is given and its grid is larger than 128x64, the slot is
    /// not below [`Library::SLOTS`], or no library has been [lent](Self::lend).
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

    /// The pattern that is saved in a slot, if there is one.
    pub fn saved(&self, slot: u8) -> Option<Guest<'_>> {
        LibraryView::of(&self.library).guest(slot).filter(|_| slot != GUEST_SLOT)
    }

    /// Replaces the finds, of which it keeps the first [`Finds::MOST`]. The menu lists them, and
    /// the show plays them while [`Settings::hunt`] is on. With no library, it does nothing.
    pub fn set_finds(&mut self, finds: &[Find]) {
        if let Some(library) = &mut self.library {
            library.finds = finds.iter().copied().take(Finds::MOST).collect();
        }
        self.stale = true;
    }

    /// The finds that were last given to [`Self::set_finds`].
    pub fn finds(&self) -> &[Find] {
        LibraryView::of(&self.library).finds
    }

    /// The user's settings. If the current pattern has brought its own rule, this still has the
    /// user's.
    pub fn settings(&self) -> Settings {
        let lent = self.rule_override.filter(|lent| lent.pattern_rule == self.settings.rule);
        Settings { rule: lent.map_or(self.settings.rule, |lent| lent.user_rule), ..self.settings }
    }

    /// Changes the settings as the menu would. A value that the menu does not offer is ignored,
    /// except that any rule is accepted. Changing the rule, the zoom or the edges restarts the
    /// pattern.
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

    /// Whether the menu is open. A host that saves the settings can wait until it closes, and so
    /// save once.
    pub fn shows_menu(&self) -> bool {
        matches!(self.screen, Screen::Menu(_))
    }

    /// The panel that the app draws for.
    pub fn panel(&self) -> Panel {
        self.panel
    }

    /// Changes the panel, which restarts the pattern. If its grid is too tall for the new panel,
    /// the middle is shown.
    pub fn set_panel(&mut self, panel: Panel) {
        if core::mem::replace(&mut self.panel, panel) != panel && self.screen != Screen::Title {
            self.start(self.run.subject);
        }
        self.wake_and_redraw();
    }

    /// What is running, its name if it has one, and its cells. It is `None` at the title screen.
    pub fn playing(&self) -> Option<(Subject, Option<&str>, &World<impl Storage>)> {
        let name = self.run.subject.name(LibraryView::of(&self.library));
        (self.screen != Screen::Title).then(|| (self.run.subject, name, self.run.world()))
    }

    /// Shows a change from the host at once. The change counts as a press, so it wakes the panel.
    fn wake_and_redraw(&mut self) {
        if self.screen == Screen::Asleep {
            self.show(Screen::Cells);
        }
        self.idle_ms = 0;
        self.draw();
    }
}
