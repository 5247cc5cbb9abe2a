//! Changing cells: strokes, the selection, and the pattern in hand.

use embedded_graphics::prelude::*;
use embedded_graphics::primitives::Line;
use lifelet_formats::Document;
use lifelet_plane::Pattern;
use num_traits::ToPrimitive;

use super::Board;
use super::command::{Tool, Turn};
use crate::area::{Area, Cell, both};

/// Why the board was left as it was, in a sentence.
pub type Refusal = Box<dyn std::error::Error>;

const MOST_SOUP_CELLS: u64 = 4096 * 4096;

fn shifted(pattern: &Pattern, [x, y]: Cell) -> Pattern {
    pattern.shifted(x, y)
}

fn turned(pattern: &Pattern, turn: Turn) -> Pattern {
    match turn {
        Turn::LeftToRight => pattern.flipped_left_to_right(),
        Turn::TopToBottom => pattern.flipped_top_to_bottom(),
        Turn::Clockwise => pattern.rotated_clockwise(),
        Turn::Anticlockwise => {
            pattern.flipped_left_to_right().rotated_clockwise().flipped_left_to_right()
        }
    }
}

impl Board {
    pub(super) fn edit_with(&mut self, edit: impl FnOnce(&mut Self) -> Result<(), Refusal>) {
        edit(self).unwrap_or_else(|refusal| self.say(refusal.to_string()));
    }

    /// A change that undo takes back on its own.
    fn change_to(&mut self, cells: Pattern) -> Result<(), Refusal> {
        if let Some((grid, area)) = self.game.space.area().zip(Area::of(&cells))
            && !grid.holds(&area)
        {
            return Err("That would put cells off the grid.".into());
        }
        self.history.record(&self.game);
        self.interrupt();
        self.continue_to(cells);
        Ok(())
    }

    fn continue_to(&mut self, cells: Pattern) {
        self.runner.cancel();
        self.game.edit(cells);
        self.refresh();
    }

    pub(super) fn is_alive(&self, cell: &Cell) -> bool {
        let mut is_alive = false;
        self.game.now.cells.for_each_dot((&cell[0], &cell[1]), (1, 1), 0, |_, _| is_alive = true);
        is_alive
    }

    /// Makes a line of cells live or dead. It says whether any was on the board.
    pub(super) fn stroke(
        &mut self,
        from: &Cell,
        to: &Cell,
        lives: bool,
        is_first: bool,
    ) -> Result<bool, Refusal> {
        // The view may have moved a long way between the two.
        let back = both(|i| (&from[i] - &to[i]).to_i16().unwrap_or_default().into());
        let line = Line::new(Point::zero(), Point::from(back as [i32; 2]));
        let mut line = shifted(
            &Pattern::from_cells(line.points().map(|at| (at.x.into(), at.y.into())))?,
            to.clone(),
        );
        if let Some(grid) = self.game.space.area() {
            line = line.intersection(&Pattern::filled(&grid.bounds())?)?;
        }
        if line.is_empty() {
            return Ok(false);
        } else if is_first {
            self.history.record(&self.game);
            // What runs while the button is down is part of the stroke.
            self.motion.is_recorded = self.motion.is_running;
        }
        let cells = &self.game.now.cells;
        self.continue_to(if lives { cells.union(&line)? } else { cells.difference(&line)? });
        Ok(true)
    }

    pub(super) fn select(&mut self, area: Option<Area>) {
        self.game.selection = match self.game.space.area() {
            Some(grid) => area.and_then(|area| area.within(&grid)),
            None => area,
        };
    }

    pub(super) fn select_all(&mut self) {
        self.tool = Tool::Select;
        self.select(Area::of(&self.game.now.cells));
    }

    /// The cells in `area`, and the rest.
    pub(super) fn divide(&self, area: &Area) -> Result<(Pattern, Pattern), Refusal> {
        let (cells, filled) = (&self.game.now.cells, Pattern::filled(&area.bounds())?);
        Ok((cells.intersection(&filled)?, cells.difference(&filled)?))
    }

    fn selection(&self) -> Result<Area, Refusal> {
        Ok(self
            .game
            .selection
            .clone()
            .ok_or("Select some cells first: drag with Shift, or press Ctrl+A.")?)
    }

    pub(super) fn erase(&mut self) -> Result<(), Refusal> {
        self.change_to(self.divide(&self.selection()?)?.1)
    }

    pub(super) fn move_selection(&mut self, by: Cell) -> Result<(), Refusal> {
        let area = self.selection()?;
        let (inside, rest) = self.divide(&area)?;
        let moved = area.shifted(&by);
        self.change_to(rest.union(&shifted(&inside, by))?)?;
        self.select(Some(moved));
        Ok(())
    }

    /// Turns the pattern in hand, or else the selection about its middle.
    pub(super) fn turn(&mut self, turn: Turn) -> Result<(), Refusal> {
        if let Some(held) = &mut self.held {
            *held = turned(held, turn);
            return Ok(());
        }
        let area = self.selection()?;
        let (inside, rest) = self.divide(&area)?;
        let after =
            Area::of(&turned(&Pattern::filled(&area.bounds())?, turn)).unwrap_or(area.clone());
        let by = both(|i| &area.middle()[i] - &after.middle()[i]);
        let moved = after.shifted(&by);
        self.change_to(rest.union(&shifted(&turned(&inside, turn), by))?)?;
        self.select(Some(moved));
        Ok(())
    }

    /// Fills the selection, or else as much of the board as is in view.
    pub(super) fn fill_with_soup(&mut self) -> Result<(), Refusal> {
        let in_view = self.camera.in_view();
        let visible =
            self.game.space.area().map_or(Some(in_view.clone()), |grid| grid.within(&in_view));
        let area = self
            .game
            .selection
            .clone()
            .or(visible)
            .ok_or("The grid is out of view. F brings it back.")?;
        let [width, height] = area.sides();
        if &width * &height > MOST_SOUP_CELLS.into() {
            return Err(
                "A soup has at most 4096x4096 cells. Zoom in, or select a smaller part.".into()
            );
        }
        let name = format!("soup:{}@{width}x{height}", self.random.next_u32());
        let soup =
            Document::named(&name, self.options.max_memory).ok_or("that is no soup")??.pattern;
        self.change_to(self.divide(&area)?.1.union(&shifted(&soup, area.first))?)?;
        self.say(format!("This is {name}"));
        Ok(())
    }

    /// The pattern in hand, with its middle under the pointer.
    pub(super) fn held_in_place(&self) -> Option<Pattern> {
        let (held, screen) = (self.held.as_ref()?, self.camera.screen);
        let point = self.pointer.filter(|&point| screen.contains(point)).unwrap_or(screen.center());
        let (target, middle) = (self.camera.cell_at(point), Area::of(held)?.middle());
        Some(shifted(held, both(|i| &target[i] - &middle[i])))
    }

    pub(super) fn put_down(&mut self, keeps_a_copy: bool) {
        self.message = None;
        self.edit_with(|board| {
            board.change_to(
                board.game.now.cells.union(&board.held_in_place().unwrap_or_default())?,
            )?;
            board.held.take_if(|_| !keeps_a_copy);
            Ok(())
        });
    }
}
