//! What is on the board: all that undo brings back.

use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use lifelet_core::Space;
use lifelet_formats::count::brief;
use lifelet_formats::{Document, Notes};
use lifelet_picture::{Area, Cell};
use lifelet_plane::{BigUint, Pattern};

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

    /// The same generation, with other cells.
    pub fn with_cells(&self, cells: Pattern) -> Self {
        Self::new(self.generation.clone(), cells, self.before.clone())
    }

    pub fn is_alive(&self, [x, y]: &Cell) -> bool {
        let mut is_alive = false;
        self.cells.for_each_dot((x, y), (1, 1), 0, |_, _| is_alive = true);
        is_alive
    }
}

/// A number of cells, in words.
pub fn cell_count(count: &BigUint) -> String {
    format!("{} cell{}", brief(count), if *count == 1_u8.into() { "" } else { "s" })
}

/// Marks one version of something, so that two can be told apart without comparing their cells.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Revision(u64);

impl Revision {
    fn new() -> Self {
        static LAST: AtomicU64 = AtomicU64::new(0);
        Self(LAST.fetch_add(1, Ordering::Relaxed) + 1)
    }
}

/// The cells as the user left them at their last edit.
#[derive(Clone)]
pub struct Drawing {
    pub revision: Revision,
    pub space: Space,
    pub moment: Moment,
}

#[derive(Clone)]
pub struct Game {
    /// Each pattern that is loaded gets a new one. Edits and steps leave it alone.
    pub identity: Revision,
    /// The file that it came from.
    pub source: Option<PathBuf>,
    pub space: Space,
    pub notes: Arc<Notes>,
    /// Where a reset goes to.
    pub start: Moment,
    /// The last moment that was not reached by the rule alone. Every later generation follows from it.
    pub edited: Moment,
    pub now: Moment,
    /// Changes whenever `edited` or `space` does. Generations worked out under another lineage are stale.
    pub lineage: Revision,
    /// The user's latest change to the cells, if they have made any.
    pub drawing: Option<Drawing>,
    pub selection: Option<Area>,
}

impl Game {
    pub fn new(document: Document, source: Option<PathBuf>) -> Self {
        let space = document.space();
        let now = Moment::new(document.generation, document.pattern, None);
        Self {
            identity: Revision::new(),
            source,
            space,
            notes: Arc::new(document.notes),
            start: now.clone(),
            edited: now.clone(),
            now,
            lineage: Revision::new(),
            drawing: None,
            selection: None,
        }
    }

    /// A moment, with this game's name and comments.
    pub fn document(&self, space: Space, moment: &Moment) -> Document {
        let mut document = Document::new(moment.cells.clone());
        document.set_space(space);
        document.notes = Notes::clone(&self.notes);
        document.generation = moment.generation.clone();
        document
    }

    /// The fixed grid, if there is one.
    pub fn grid(&self) -> Option<Area> {
        Area::of_space(self.space)
    }

    /// What a view of the whole game would show: the grid, or else the live cells.
    pub fn extent(&self) -> Option<Area> {
        self.grid().or_else(|| Area::of(&self.now.cells))
    }

    /// The part of `area` that is on the board.
    pub fn clip(&self, area: Area) -> Option<Area> {
        match self.grid() {
            Some(grid) => area.intersection(&grid),
            None => Some(area),
        }
    }

    pub fn select(&mut self, area: Area) {
        self.selection = self.clip(area);
    }

    /// Whether no cell is alive, and none will be born.
    pub fn is_barren(&self) -> bool {
        self.now.cells.is_empty() && !self.space.rule.is_born(0)
    }

    /// Whether it is empty, and the user has drawn nothing on it.
    pub fn is_blank(&self) -> bool {
        self.now.cells.is_empty() && self.drawing.is_none()
    }

    /// Takes the present as the user has changed it.
    pub fn edit(&mut self, now: Moment) {
        self.drawing =
            Some(Drawing { revision: Revision::new(), space: self.space, moment: now.clone() });
        self.now = now;
        self.branch();
    }

    /// Moves to another rule or grid, on which the start and the present are as given.
    pub fn change_space(&mut self, space: Space, start: Moment, now: Moment) {
        if let Some(revision) = self.shown_drawing() {
            self.drawing = Some(Drawing { revision, space, moment: now.clone() });
        }
        if Area::of_space(space) != self.grid() {
            self.selection = None;
        }
        self.space = space;
        self.start = start;
        self.now = now;
        self.branch();
    }

    /// Makes the present the moment from which all later ones follow.
    pub fn branch(&mut self) {
        if self.now.generation == self.start.generation {
            self.start = self.now.clone();
        }
        self.edited = self.now.clone();
        self.lineage = Revision::new();
    }

    /// The drawing's revision, if the drawing is what the board shows.
    pub fn shown_drawing(&self) -> Option<Revision> {
        let Drawing { revision, moment, .. } = self.drawing.as_ref()?;
        let is_shown = moment.generation == self.now.generation && moment.cells == self.now.cells;
        is_shown.then_some(*revision)
    }

    /// An upper bound on the bytes that it holds.
    pub fn memory(&self) -> usize {
        let mut moments = vec![&self.start];
        moments.extend(self.drawing.iter().map(|drawing| &drawing.moment));
        moments.extend([&self.edited, &self.now]);
        // Moments of one generation share their cells.
        moments.dedup_by_key(|moment| &moment.generation);
        let patterns =
            moments.into_iter().flat_map(|moment| moment.before.iter().chain([&moment.cells]));
        patterns.map(Pattern::memory).sum::<usize>() + 2 * size_of::<Self>()
    }
}
