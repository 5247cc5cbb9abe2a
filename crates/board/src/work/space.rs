//! Moving a game to another rule or grid.

use lifelet_core::Space;
use lifelet_formats::Document;
use lifelet_plane::{Options, Universe};

use super::Refusal;
use crate::game::{Game, Moment};

/// A game's start and present, as they lie in another space.
pub struct Moved {
    pub space: Space,
    pub start: Moment,
    pub now: Moment,
}

/// It is refused if the present does not fit the grid, or cannot be run there.
pub fn move_to(space: Space, game: &Game, options: Options) -> Result<Moved, Refusal> {
    let now = place(&game.now, space)?;
    Universe::new(&now.cells, space, options)?;
    // A start that does not fit the new grid cannot be gone back to.
    let start = place(&game.start, space).unwrap_or_else(|_| now.clone());
    Ok(Moved { space, start, now })
}

fn place(moment: &Moment, space: Space) -> Result<Moment, Refusal> {
    let Some((size, _)) = space.grid else { return Ok(moment.clone()) };
    let cells = Document::new(moment.cells.clone()).place(size)?;
    Ok(Moment::new(moment.generation.clone(), cells, None))
}
