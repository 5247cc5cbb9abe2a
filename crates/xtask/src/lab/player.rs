//! A board that is worked by a script.

use std::time::Duration;

use lifelet_board::{Board, Effect, Reply, Setup};
use lifelet_formats::Document;
use lifelet_view::{Input, Key, Modifiers, View};

/// A board on which these keys have been pressed, and have done their work. They must leave it paused.
pub fn board(document: Document, keys: &str) -> Board {
    let mut board = Board::new(document, Setup::default());
    for key in keys.chars() {
        board.input(Input::KeyDown(Key::Character(key), Modifiers::default()));
        for (ticket, effect) in board.take_effects() {
            if let Effect::Run(job) = effect {
                board.reply(ticket, Reply::Ran(job.run(|_| true)));
            }
        }
        board.advance(Duration::ZERO);
    }
    board
}
