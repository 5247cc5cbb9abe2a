//! What the mouse does.

use embedded_graphics::prelude::*;
use lifelet_plane::Pattern;
use lifelet_simulator::{Button, Modifiers};

use super::Board;
use super::command::Tool;
use crate::area::{Area, Cell, both};

pub enum Drag {
    /// The first cell decides whether a stroke draws or erases.
    Stroke {
        last: Cell,
        lives: bool,
        has_changed: bool,
    },
    Select {
        from: Cell,
        has_moved: bool,
    },
    /// The cells stay where they are until they are let go.
    Move {
        from: Cell,
        cells: Pattern,
    },
    Pan,
}

impl Board {
    pub(super) fn press(&mut self, button: Button, modifiers: Modifiers) {
        let Some(point) = self.pointer else { return };
        if self.dialog.is_some() {
            return self.dialog_click(point, button == Button::Other || modifiers.shift);
        } else if !self.camera.screen.contains(point) {
            let command = self.control_at(point).filter(|_| button == Button::Main);
            return command.into_iter().for_each(|command| self.obey(command));
        }
        let (cell, selection) = (self.camera.cell_at(point), self.game.selection.clone());
        self.message = None;
        match (self.tool, selection) {
            _ if button == Button::Other => self.drag = Some(Drag::Pan),
            _ if self.held.is_some() => self.put_down(modifiers.shift),
            (Tool::Select, Some(area)) if area.has(&cell) && !modifiers.shift => {
                self.edit_with(|board| {
                    board.pause();
                    board.drag = Some(Drag::Move { from: cell, cells: board.divide(&area)?.0 });
                    Ok(())
                })
            }
            (tool, _) if tool == Tool::Select || modifiers.shift => {
                (self.tool, self.game.selection) = (Tool::Select, None);
                self.drag = Some(Drag::Select { from: cell, has_moved: false });
            }
            (Tool::Draw, _) if self.camera.zoom.shrink() == 0 => {
                self.drag = Some(Drag::Stroke {
                    lives: !self.is_alive(&cell),
                    last: cell.clone(),
                    has_changed: false,
                });
                self.extend_stroke(cell);
            }
            _ => self.drag = Some(Drag::Pan),
        }
    }

    fn extend_stroke(&mut self, to: Cell) {
        self.edit_with(|board| {
            if let Some(Drag::Stroke { last, lives, has_changed }) = &board.drag {
                let (last, lives, has_changed) = (last.clone(), *lives, *has_changed);
                let has_changed = has_changed | board.stroke(&last, &to, lives, !has_changed)?;
                board.drag = Some(Drag::Stroke { last: to, lives, has_changed });
            }
            Ok(())
        });
    }

    pub(super) fn move_pointer(&mut self, point: Point) {
        let (old, cell) =
            (self.pointer.replace(point).unwrap_or(point), self.camera.cell_at(point));
        match &mut self.drag {
            Some(Drag::Pan) => self.pan(point - old),
            Some(Drag::Stroke { last, .. }) if *last != cell && self.camera.zoom.shrink() == 0 => {
                self.extend_stroke(cell)
            }
            Some(Drag::Select { from, has_moved }) if *has_moved || *from != cell => {
                *has_moved = true;
                let area = Area::spanning(from, &cell);
                self.select(Some(area));
            }
            _ => self.dialog_hover(point),
        }
    }

    /// How far the selection has been dragged, and its cells.
    pub(super) fn carried(&self) -> Option<(Cell, &Pattern)> {
        let Some(Drag::Move { from, cells }) = &self.drag else { return None };
        let to = self.camera.cell_at(self.pointer?);
        (to != *from).then(|| (both(|i| &to[i] - &from[i]), cells))
    }

    pub(super) fn release(&mut self) {
        if let Some((by, _)) = self.carried() {
            self.edit_with(|board| board.move_selection(by));
        }
        self.drag = None;
    }

    pub(super) fn turn_wheel(&mut self, notches: f32) {
        self.wheel += notches;
        let (steps, screen) = (self.wheel as i32, self.camera.screen);
        self.wheel = self.wheel.fract();
        if self.dialog.is_none() {
            self.camera.zoom_at(
                self.pointer.filter(|&point| screen.contains(point)).unwrap_or(screen.center()),
                steps,
            );
        }
    }
}
