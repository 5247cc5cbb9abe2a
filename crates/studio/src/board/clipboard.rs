//! Copying and pasting.

use lifelet_formats::{Collection, Document, Format, ReadError};
use lifelet_plane::{BigUint, Pattern};

use super::Board;
use super::edit::Refusal;
use super::files::explained;

/// Past this many cells, RLE is too much for a clipboard.
const MOST_COPIED: u32 = 5_000_000;

/// What is copied from a forum often has prose round its RLE, and may hold several patterns.
fn read_pasted(text: &str, max_memory: usize) -> Result<Document, ReadError> {
    let collection = Collection::read(text.as_bytes(), max_memory)?;
    let mut documents = collection.documents();
    let count = documents.len();
    let mut first = documents.next().map_or(Ok(Document::default()), |(_, document)| document)?;
    if count > 1 {
        first.warnings.insert(0, format!("This is the first of {count} patterns in the text."));
    }
    Ok(first)
}

impl Board {
    /// An untouched, empty board takes the pattern with its rule. Otherwise it goes into the hand.
    pub(super) fn paste(&mut self) {
        let pasted = self.host.paste().and_then(|text| {
            let document = read_pasted(&text, self.options.max_memory)?;
            if document.pattern.is_empty() {
                return Err("it has no live cells".into());
            } else if self.game.now.cells.is_empty() && self.game.drawing.is_none() {
                return Ok(self.load(document, None)?);
            } else if document.rule != self.game.space.rule {
                self.say(format!(
                    "This pattern is for {}. Click to put it down; U changes the board's rule.",
                    document.rule
                ));
            } else if let Some(warning) = document.warnings.first() {
                self.say(warning);
            }
            self.held = Some(document.pattern);
            Ok(())
        });
        pasted.unwrap_or_else(|error| self.tell("That cannot be pasted", &explained(&*error)));
    }

    /// The selection, or with none everything.
    pub(super) fn copy(&mut self) -> Result<(), Refusal> {
        let cells: Pattern = match &self.game.selection {
            Some(area) => self.divide(area)?.0,
            None => self.game.now.cells.clone(),
        };
        let population = cells.population();
        if population == BigUint::ZERO {
            return Err("There are no live cells to copy.".into());
        } else if population > MOST_COPIED.into() {
            return Err(
                "Over 5,000,000 cells are too many for the clipboard. Save them to a file.".into(),
            );
        }
        let (mut document, mut text) = (Document::new(cells), Vec::new());
        document.rule = self.game.space.rule;
        document.write(Format::Rle, &mut text, self.options.max_memory)?;
        // Where the cells lay means nothing to whoever pastes them.
        let text = String::from_utf8(text)?;
        self.host
            .copy(text.split_inclusive('\n').filter(|line| !line.starts_with('#')).collect())?;
        self.say(format!("Copied {} as RLE.", super::screen::cells(&population)));
        Ok(())
    }

    pub(super) fn cut(&mut self) -> Result<(), Refusal> {
        if self.game.selection.is_some() {
            self.copy()?;
        }
        self.erase()
    }
}
