//! Patterns coming and going, without ever losing a drawing unasked.

use std::path::{Path, PathBuf};

use lifelet_core::catalogue::Entry;
use lifelet_formats::{Destination, Document, FileType, Format, ReadError, WriteError};
use lifelet_plane::BigUint;

use super::Board;
use super::dialog::{Dialog, Purpose};
use super::edit::Refusal;
use super::game::{Drawing, Game, Moment, Stamp};
use crate::space::Space;

/// What to do once the drawing is safe.
#[derive(Clone)]
pub enum Then {
    Stay,
    Quit,
    /// With the file that it came from.
    Load(Box<Document>, Option<PathBuf>),
}

/// What was last saved.
pub struct Filed {
    pub path: PathBuf,
    identity: Stamp,
    generation: BigUint,
}

/// With the line that is at fault, if it is a [`ReadError`].
pub fn explained(error: &(dyn std::error::Error + 'static)) -> String {
    let excerpt = error.downcast_ref().and_then(ReadError::excerpt);
    error.to_string() + &excerpt.map_or(String::new(), |lines| format!("\n\n{}", lines.join("\n")))
}

impl Board {
    pub(super) fn unsaved_drawing(&self) -> Option<&Drawing> {
        self.game
            .drawing
            .as_ref()
            .filter(|drawing| Some(drawing.stamp) != self.saved && !drawing.moment.cells.is_empty())
    }

    /// Unless undo or a load has brought something else since.
    pub(super) fn filed(&self) -> Option<&Filed> {
        self.filed.as_ref().filter(|filed| filed.identity == self.game.identity)
    }

    pub(super) fn unless_unsaved(&mut self, then: Then) {
        if self.unsaved_drawing().is_some() {
            self.pause();
            self.dialog = Some(Dialog::Unsaved(then));
        } else {
            self.carry_on(then);
        }
    }

    pub(super) fn carry_on(&mut self, then: Then) {
        match then {
            Then::Stay => {}
            Then::Quit => {
                (self.saved, self.next.close) =
                    (self.game.drawing.as_ref().map(|drawing| drawing.stamp), true)
            }
            Then::Load(document, source) => {
                self.history.record(&self.game);
                self.set_out(*document, source);
            }
        }
    }

    pub(super) fn set_out(&mut self, document: Document, source: Option<PathBuf>) {
        self.pause();
        self.message = document.warnings.first().cloned();
        let source = source.filter(|path| path.is_file() && FileType::of(path).is_some());
        (self.game, self.held, self.drag) = (Game::new(document, source), None, None);
        self.motion.graph.clear();
        self.picture.forget();
        self.fit();
        self.refresh();
    }

    pub(super) fn clear(&mut self) {
        let mut empty = Document::default();
        (empty.rule, empty.grid) = (self.game.space.rule, self.game.space.grid);
        self.unless_unsaved(Then::Load(Box::new(empty), None));
    }

    /// Puts it on its own grid, or else on the one that the user chose if it fits there.
    pub(super) fn load(
        &mut self,
        mut document: Document,
        source: Option<&Path>,
    ) -> Result<(), ReadError> {
        document.grid = document.grid.or(self
            .chosen_grid
            .filter(|&chosen| self.game.space.grid == Some(chosen))
            .filter(|(size, _)| document.place(*size).is_ok()));
        if let Some((size, _)) = document.grid {
            document.pattern = document.place(size)?;
        }
        self.unless_unsaved(Then::Load(Box::new(document), source.map(Into::into)));
        Ok(())
    }

    pub(super) fn open(&mut self, source: &Path) -> Result<(), String> {
        let document = self.host.open(source).map_err(|error| explained(&*error))?;
        self.load(document, Some(source)).map_err(|error| error.to_string())
    }

    pub(super) fn pick(&mut self, entry: &Entry, is_stamp: bool) {
        self.edit_with(|board| {
            let document = Document::named(entry.name(), usize::MAX)
                .ok_or("that is not in the catalogue")??;
            if is_stamp {
                board.held = Some(document.pattern);
                return Ok(());
            }
            Ok(board.load(document, None)?)
        });
    }

    /// What is shown, or on the way out, the drawing that would be lost.
    fn to_save(&self, then: &Then) -> (Space, &Moment) {
        let drawing = self.game.drawing.as_ref().filter(|_| !matches!(then, Then::Stay));
        drawing
            .map_or((self.game.space, &self.game.now), |drawing| (drawing.space, &drawing.moment))
    }

    /// The file that may be replaced unasked, since it has an earlier draft of the same generation.
    fn draft(&self, then: &Then) -> Option<PathBuf> {
        self.filed()
            .filter(|filed| filed.generation == self.to_save(then).1.generation)
            .map(|filed| filed.path.clone())
    }

    pub(super) fn save(&mut self, then: Then) {
        match self.draft(&then) {
            Some(path) => self.write_or_ask_again(path, then),
            None => self.prompt(Purpose::Save(then)),
        }
    }

    pub(super) fn save_as(&mut self, mut path: PathBuf, then: Then) {
        if path.extension().is_none() && !path.is_dir() {
            path.set_extension("rle");
        }
        if path.is_file()
            && FileType::of(&path).is_some()
            && self.draft(&then).as_ref() != Some(&path)
        {
            self.dialog = Some(Dialog::Replace(path, then));
        } else {
            self.write_or_ask_again(path, then);
        }
    }

    pub(super) fn write_or_ask_again(&mut self, path: PathBuf, then: Then) {
        let (space, moment) = self.to_save(&then);
        let document = self.game.document(space, moment);
        if let Err(error) = self.write(&path, &document) {
            return self.prompt_again(
                Purpose::Save(then),
                path.display().to_string(),
                error.to_string(),
            );
        }
        if let Some(drawing) = self.game.drawing_shown() {
            self.saved = Some(drawing.stamp);
        } else if self.filed().is_some_and(|filed| filed.path == path) {
            self.saved = None;
        }
        self.filed =
            Some(Filed { path, identity: self.game.identity, generation: document.generation });
        self.carry_on(then);
    }

    fn write(&mut self, path: &Path, document: &Document) -> Result<(), Refusal> {
        let file_type = FileType::of(path).ok_or("End the name in .rle, .cells, .lif or .mc.")?;
        let destination =
            Destination::open(path).map_err(|error| format!("It cannot be saved: {error}"))?;
        destination.save(|file| document.write(file_type, file, self.options.max_memory)).map_err(
            |error| match error {
                WriteError::TooLarge(_) if file_type.format != Format::Macrocell => {
                    format!("{error}: save it as .mc")
                }
                _ => format!("It cannot be saved: {error}"),
            },
        )?;
        let left_out = document.left_out_of(file_type.format).join(" or ");
        let warning = if left_out.is_empty() {
            left_out
        } else {
            format!(", in a format with no place for {left_out}")
        };
        self.say(format!("Saved {}{warning}", std::path::absolute(path)?.display()));
        Ok(())
    }
}
