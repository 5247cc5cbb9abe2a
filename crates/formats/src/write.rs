//! Writing a world as extended RLE, which keeps its position and generation.

use lifelet_core::{Storage, World, rle};

use crate::{Notes, printable, top_left};

/// The world's cells as Golly's extended RLE, said to be at `generation`.
pub fn to_rle(world: &World<impl Storage>, generation: u64, notes: &Notes) -> String {
    let (left, top) = top_left(world.grid().size());
    let (x, y) = world
        .grid()
        .bounds()
        .map_or((0, 0), |bounds| (left + i64::from(bounds.x), top + i64::from(bounds.y)));
    let mut text = format!("#CXRLE Pos={x},{y} Gen={generation}\n");
    for (tag, lines) in
        [('N', notes.name.as_slice()), ('O', notes.author.as_slice()), ('C', &notes.comments)]
    {
        text.extend(lines.iter().map(|line| format!("#{tag} {}\n", printable(line))));
    }
    rle::write(&mut text, world.grid(), world.rule(), world.edges())
        .expect("a String takes all that is written");
    text
}
