//! From a key or a command to whatever does it.

use embedded_graphics::prelude::Point;
use lifelet_plane::BigUint;
use lifelet_simulator::{Key, Modifiers};

use super::Board;
use super::command::Command;
use super::dialog::{Dialog, Purpose};
use super::files::Then;
use crate::Theme;
use crate::area::Area;

impl Board {
    pub(super) fn key(&mut self, key: Key, modifiers: Modifiers, is_repeat: bool) {
        if self.dialog_key(key, modifiers, is_repeat) {
            return;
        }
        let command = Command::of(key, modifiers).filter(|command| !is_repeat || command.repeats());
        // The key that a Mac calls delete is Backspace.
        let is_deleting = key == Key::Backspace && self.game.selection.is_some();
        match command {
            Some(Command::RunOrPause) if self.held.is_some() => self.put_down(false),
            Some(Command::StepBack) if is_deleting && is_repeat => {}
            Some(Command::StepBack) if is_deleting => self.obey(Command::Erase),
            Some(command) => self.obey(command),
            None => {}
        }
    }

    pub(super) fn obey(&mut self, command: Command) {
        if !command.is_of_view() {
            self.drag = None;
        }
        self.message = None;
        let middle = self.camera.screen.center();
        match command {
            Command::RunOrPause if self.motion.is_running => self.pause(),
            Command::RunOrPause => self.run(),
            Command::Step | Command::Stride | Command::StepBack if self.motion.is_running => {
                self.pause()
            }
            Command::Step => self.step(1_u8.into()),
            Command::Stride => self.step(self.motion.speed.stride()),
            Command::StepBack => self.step_back(),
            Command::Reset => self.reset(),
            Command::Faster(steps) => self.change_speed(steps),
            Command::Fate => self.ask_fate(),
            Command::GoTo => self.prompt(Purpose::GoTo),
            Command::Rule => self.prompt(Purpose::Rule),
            Command::Grid => self.prompt(Purpose::Grid),

            Command::Closer(steps) => self.camera.zoom_at(middle, steps),
            Command::Look(x, y) => self.pan(Point::new(x, y) * -48),
            Command::Fit => self.fit(),
            Command::Centre => self.subject().iter().for_each(|area| self.camera.centre(area)),
            Command::Follow => {
                self.follows ^= true;
                self.refresh();
            }
            Command::Theme => {
                let mut themes =
                    Theme::ALL.iter().cycle().skip_while(|&&theme| theme != self.look.theme);
                self.look.theme = themes.nth(1).copied().unwrap_or_default();
                self.say(format!("Theme: {}", self.look.theme.name()));
            }
            Command::Lines => self.look.has_lines ^= true,
            Command::Keys => self.dialog = Some(Dialog::Keys),

            Command::Use(tool) => (self.tool, self.held) = (tool, None),
            Command::SelectAll => self.select_all(),
            Command::Turn(turn) => self.edit_with(|board| board.turn(turn)),
            Command::Erase => self.edit_with(Self::erase),
            Command::Soup => self.edit_with(Self::fill_with_soup),
            Command::Cancel => self.cancel(),
            Command::Undo | Command::Redo => self.retrace(command == Command::Undo),

            Command::Copy => self.edit_with(Self::copy),
            Command::Cut => self.edit_with(Self::cut),
            Command::Paste => self.paste(),
            Command::Catalogue => self.dialog = Some(Dialog::Catalogue { cursor: None }),
            Command::Clear => self.clear(),
            Command::Open => self.prompt(Purpose::Open),
            Command::Save => self.save(Then::Stay),
            Command::SaveAs => self.prompt(Purpose::Save(Then::Stay)),
            Command::Send => self.send(),
            Command::Quit => self.unless_unsaved(Then::Quit),
        }
    }

    fn step(&mut self, generations: BigUint) {
        self.go_to(&self.game.now.generation + generations)
            .unwrap_or_else(|reason| self.say(reason));
    }

    /// One thing at a time, from the most pressing.
    fn cancel(&mut self) {
        if self.errand.take().is_some() || self.held.take().is_some() {
        } else if self.motion.is_running || self.runner.goal.is_some() {
            self.pause();
        } else {
            self.game.selection = None;
        }
    }

    fn retrace(&mut self, is_undo: bool) {
        self.pause();
        let was_in_view = self.is_in_view() || self.game.now.cells.is_empty();
        let done = if is_undo {
            self.history.undo(&mut self.game)
        } else {
            self.history.redo(&mut self.game)
        };
        if done.is_none() {
            return self.say(if is_undo {
                "There is nothing to undo."
            } else {
                "There is nothing to redo."
            });
        }
        self.picture.forget();
        self.refresh();
        if was_in_view {
            self.bring_into_view();
        }
    }

    pub(super) fn pan(&mut self, by: Point) {
        self.follows = false;
        self.camera.pan(by);
    }

    fn subject(&self) -> Option<Area> {
        self.game.space.area().or_else(|| Area::of(&self.game.now.cells))
    }

    pub(super) fn fit(&mut self) {
        let origin = Default::default();
        self.camera.fit(&self.subject().unwrap_or_else(|| Area::spanning(&origin, &origin)));
    }

    /// Whether any of the pattern's box is.
    pub(super) fn is_in_view(&self) -> bool {
        Area::of(&self.game.now.cells)
            .is_some_and(|area| area.within(&self.camera.in_view()).is_some())
    }

    /// After a jump in time, the pattern may be far away.
    pub(super) fn bring_into_view(&mut self) {
        if !self.is_in_view() && !self.game.now.cells.is_empty() {
            self.fit();
        }
    }
}
