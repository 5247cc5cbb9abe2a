//! What is on the board: all that undo brings back.

use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use lifelet_formats::{Document, Notes};
use lifelet_plane::{BigUint, Pattern};

use crate::area::Area;
use crate::space::Space;

/// The cells in one generation.
#[derive(Clone)]
pub struct Moment {
    pub generation: BigUint,
    pub cells: Pattern,
    /// The cells a frame before, which tell the newborn from the rest.
    pub before: Option<Pattern>,
    pub population: BigUint,
}

impl Moment {
    pub fn new(generation: BigUint, cells: Pattern, before: Option<Pattern>) -> Self {
        Self { generation, population: cells.population(), cells, before }
    }
}

/// Equal only to its own copies.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Stamp(pub u64);

impl Stamp {
    fn new() -> Self {
        static LAST: AtomicU64 = AtomicU64::new(0);
        Self(LAST.fetch_add(1, Ordering::Relaxed) + 1)
    }
}

/// Cells as the user left them.
#[derive(Clone)]
pub struct Drawing {
    pub stamp: Stamp,
    pub space: Space,
    pub moment: Moment,
}

#[derive(Clone)]
pub struct Game {
    /// Stays the same from one load to the next.
    pub identity: Stamp,
    /// The file that it came from.
    pub source: Option<PathBuf>,
    pub space: Space,
    pub notes: Arc<Notes>,
    /// Where a reset goes to.
    pub start: Moment,
    /// The last that was not reached by the rule alone. Every later generation follows from it.
    pub edited: Moment,
    pub now: Moment,
    /// Changes whenever `edited` or `space` does.
    pub lineage: Stamp,
    /// The user's latest change to the cells, if they have made any.
    pub drawing: Option<Drawing>,
    pub selection: Option<Area>,
}

impl Game {
    pub fn new(document: Document, source: Option<PathBuf>) -> Self {
        let space = Space::of(&document);
        let now = Moment::new(document.generation, document.pattern, None);
        let (start, edited) = (now.clone(), now.clone());
        Self {
            identity: Stamp::new(),
            source,
            space,
            notes: Arc::new(document.notes),
            start,
            edited,
            now,
            lineage: Stamp::new(),
            drawing: None,
            selection: None,
        }
    }

    pub fn document(&self, space: Space, moment: &Moment) -> Document {
        let mut document = Document::new(moment.cells.clone());
        (document.rule, document.grid) = (space.rule, space.grid);
        (document.notes, document.generation) =
            (Notes::clone(&self.notes), moment.generation.clone());
        document
    }

    pub fn edit(&mut self, cells: Pattern) {
        self.now = Moment::new(self.now.generation.clone(), cells, self.now.before.take());
        self.drawing =
            Some(Drawing { stamp: Stamp::new(), space: self.space, moment: self.now.clone() });
        self.branch();
    }

    /// Makes the present the moment from which all later ones follow.
    pub fn branch(&mut self) {
        if self.now.generation == self.start.generation {
            self.start = self.now.clone();
        }
        (self.edited, self.lineage) = (self.now.clone(), Stamp::new());
    }

    /// The drawing, if that is what the board shows.
    pub fn drawing_shown(&mut self) -> Option<&mut Drawing> {
        self.drawing.as_mut().filter(|Drawing { moment, .. }| {
            moment.generation == self.now.generation && moment.cells == self.now.cells
        })
    }

    /// At least the bytes that it holds.
    pub fn memory(&self) -> usize {
        let mut moments = vec![&self.start, &self.edited, &self.now];
        moments.splice(1..1, self.drawing.iter().map(|drawing| &drawing.moment));
        moments.dedup_by_key(|moment| &moment.generation);
        let patterns =
            moments.into_iter().flat_map(|moment| moment.before.iter().chain([&moment.cells]));
        patterns.map(Pattern::memory).sum::<usize>() + 2 * size_of::<Self>()
    }
}
