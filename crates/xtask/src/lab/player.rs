//! A board that is worked by a script.

use std::error::Error;
use std::path::Path;

use anyhow::Result;
use lifelet_formats::Document;
use lifelet_simulator::{Input, Key, Modifiers, View};
use lifelet_studio::{Board, Host, Setup};

struct Nowhere;

impl Host for Nowhere {
    fn paste(&mut self) -> Result<String, Box<dyn Error>> {
        Err("a script has no clipboard".into())
    }

    fn copy(&mut self, _: String) -> Result<(), Box<dyn Error>> {
        self.paste().map(drop)
    }

    fn open(&mut self, _: &Path) -> Result<Document, Box<dyn Error>> {
        Err("a script opens no files".into())
    }
}

/// A board with these keys pressed. A line end is Enter.
pub fn board(document: Document, keys: &str) -> Result<Board> {
    let mut board = Board::new(document, Nowhere, Setup::default())?;
    for key in keys.chars().map(|key| if key == '\n' { Key::Enter } else { Key::Character(key) }) {
        board.input(Input::KeyDown(key, Modifiers::default()));
    }
    Ok(board)
}
