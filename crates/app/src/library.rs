//! Holds the patterns that the host has given the app, and the soups that a hunt has found.

use heapless::{String, Vec};
use lifelet_core::{Buffer, Edges, Grid, GridView, Rule};
use lifelet_link::{Find, Finds, MOST_NAME_BYTES};

use crate::memory::Panel;

/// A pattern that the host gives the app, already placed on its grid. [`Library`] has an example.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Guest<'a> {
    /// The pattern's name. The app keeps the first [`MOST_NAME_BYTES`].
    pub name: &'a str,
    /// Its whole grid, which is at most 128x64.
    pub cells: GridView<'a>,
    /// The rule to run it under.
    pub rule: Rule,
    /// What lies beyond its grid.
    pub edges: Edges,
}

/// The slot for the pattern given to [`App::play`](crate::App::play), which is not one of the saved
/// ones.
pub(crate) const GUEST_SLOT: u8 = u8::MAX;

pub(crate) struct StoredPattern {
    slot: u8,
    name: String<MOST_NAME_BYTES>,
    cells: Grid<Buffer<[u32; Panel::Tall.size().words()]>>,
    rule: Rule,
    edges: Edges,
}

/// The memory in which the app keeps its copies of [`Guest`]s and [`Find`]s. An app without one
/// plays only soups and the catalogue. It takes about 27 KiB, so on a board keep it in a static.
///
/// ```
/// use lifelet_app::{App, Guest, Library, Memory, Panel, Subject};
/// use lifelet_core::{Edges, Grid, Rule, catalogue};
///
/// let mut memory = Memory::new();
/// let mut library = Library::new();
/// let mut app = App::new(&mut memory, Panel::Tall, 1970);
/// app.lend(&mut library, false);
///
/// let mut grid = <Grid![64, 32]>::new();
/// grid.paste_centred(&catalogue::ACORN.cells());
/// let guest = Guest { name: "Mine", cells: grid.view(), rule: Rule::HIGHLIFE, edges: Edges::Dead };
/// app.play(&guest, false)?;
///
/// let (subject, name, world) = app.playing().unwrap();
/// assert_eq!((subject, name, world.rule()), (Subject::Guest, Some("Mine"), Rule::HIGHLIFE));
/// # Ok::<(), lifelet_core::GridError>(())
/// ```
#[derive(Default)]
pub struct Library {
    /// The patterns, in the order of their slots.
    guests: Vec<StoredPattern, { Self::SLOTS as usize + 1 }>,
    pub(crate) finds: Vec<Find, { Finds::MOST }>,
    pub(crate) offers_hunt: bool,
}

impl Library {
    /// How many saved patterns it holds.
    pub const SLOTS: u8 = 24;

    /// An empty library.
    pub const fn new() -> Self {
        Self { guests: Vec::new(), finds: Vec::new(), offers_hunt: false }
    }

    /// Copies a pattern into a slot. If its grid is too large, it fails and changes nothing.
    #[inline(never)]
    pub(crate) fn put(&mut self, slot: u8, guest: &Guest<'_>) -> Option<()> {
        let size = guest.cells.size();
        let most = Panel::Tall.size();
        if size.width() > most.width() || size.height() > most.height() {
            return None;
        }
        let name = String::new();
        let cells = Grid::in_buffer(size, [0; _]).ok()?;
        self.remove(slot);
        let index = self.guests.partition_point(|copy| copy.slot < slot);
        self.guests
            .insert(
                index,
                StoredPattern { slot, name, cells, rule: guest.rule, edges: guest.edges },
            )
            .ok()?;
        let copy = &mut self.guests[index];
        copy.name.push_str(&guest.name[..guest.name.floor_char_boundary(MOST_NAME_BYTES)]).ok()?;
        copy.cells.copy_from(&guest.cells).ok()
    }

    pub(crate) fn remove(&mut self, slot: u8) {
        self.guests.retain(|copy| copy.slot != slot);
    }
}

/// Read access to the app's library. If the app has none, this looks like an empty one.
#[derive(Clone, Copy, Default)]
pub(crate) struct LibraryView<'a> {
    guests: &'a [StoredPattern],
    pub finds: &'a [Find],
    pub offers_hunt: bool,
}

impl<'a> LibraryView<'a> {
    pub fn of(library: &'a Option<&mut Library>) -> Self {
        library.as_ref().map_or(Self::default(), |library| Self {
            guests: &library.guests,
            finds: &library.finds,
            offers_hunt: library.offers_hunt,
        })
    }

    pub fn guest(self, slot: u8) -> Option<Guest<'a>> {
        let copy = self.guests.iter().find(|copy| copy.slot == slot)?;
        Some(Guest {
            name: &copy.name,
            cells: copy.cells.view(),
            rule: copy.rule,
            edges: copy.edges,
        })
    }

    pub fn saved_count(self) -> usize {
        self.guests.len()
            - usize::from(self.guests.last().is_some_and(|copy| copy.slot == GUEST_SLOT))
    }

    /// The slot of the `index`th saved pattern.
    pub fn saved_slot(self, index: usize) -> u8 {
        self.guests[index].slot
    }
}
