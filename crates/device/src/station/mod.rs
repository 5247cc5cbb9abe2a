//! The show with a link to the desk, a store in flash, and a hunt.
//!
//! Requests are carried out between frames, whole, by the show's own task. So none is ever half seen,
//! and no erase falls in the middle of a transfer to the panel.

mod answer;
mod hunt;
mod line;
mod settings;
mod store;

use core::future::poll_fn;
use core::pin::pin;
use core::task::Poll;

use embassy_futures::select::select;
use embedded_storage::nor_flash::MultiwriteNorFlash;
use lifelet_app::{App, Find, Guest, Library, Speed};
use lifelet_core::Grid;
use lifelet_link::{Finds, MOST_CELL_BYTES, Pattern, Refusal, Settings};

use self::hunt::Hunt;
pub use self::line::Line;
use self::settings::PanelChoice;
pub use self::store::STORE_BYTES;
use self::store::{Item, Key, Store};
use crate::show::{self, Aside, Contact};
use crate::{Board, ButtonLatch, Config, Memory, Wiring};

/// Time for an answer to leave before the board does.
const FAREWELL_MS: u32 = 100;

/// The 36 KiB that a [`Station`] works in. Keep it in a static.
pub struct StationMemory {
    library: Library,
    hunt: hunt::Grids,
    store: store::Buffers,
    words: [u32; 256],
    pages: [u8; MOST_CELL_BYTES],
}

impl StationMemory {
    /// Empty.
    pub const fn new() -> Self {
        Self {
            library: Library::new(),
            hunt: [[0; _]; _],
            store: [[0; _]; _],
            words: [0; _],
            pages: [0; _],
        }
    }
}

impl Default for StationMemory {
    fn default() -> Self {
        Self::new()
    }
}

/// What a board adds to the show in order to talk to a desk.
#[non_exhaustive]
pub struct Station<'a, F> {
    /// It must erase 4 KiB at a time, and write any four bytes.
    pub flash: F,
    /// Where the store's [`STORE_BYTES`] start in it.
    pub store_at: u32,
    /// One for each serial port, which something else must [serve](Line::serve).
    pub lines: &'a [&'a Line],
    /// The name of the image that the board takes.
    pub board: &'a str,
    /// The panel's bus and pins, in words.
    pub wiring: &'a str,
    /// Restarts into the boot loader.
    pub bootloader: Option<fn()>,
    /// Whether the panel's bus has enough queued to outlast one generation of the hunt. When frames go as
    /// fast as the bus allows, the hunt works during one only then.
    pub bus_is_stocked: fn() -> bool,
}

impl<'a, F: MultiwriteNorFlash> Station<'a, F> {
    /// With no names and no boot loader, and a hunt that rests while frames go as fast as the bus allows.
    pub fn new(flash: F, store_at: u32, lines: &'a [&'a Line]) -> Self {
        Self {
            flash,
            store_at,
            lines,
            board: "",
            wiring: "",
            bootloader: None,
            bus_is_stocked: || false,
        }
    }

    /// As [`run`](crate::run). `config` has the panel that is used until the user sets another.
    pub async fn run(
        self,
        board: &mut impl Board,
        wiring: &mut impl Wiring,
        buttons: &ButtonLatch,
        config: Config,
        (memory, own): (&mut Memory, &mut StationMemory),
    ) -> ! {
        let hunt = Hunt::new(self.bus_is_stocked);
        let mut keeper = Keeper {
            store: Store::new(self.flash, self.store_at, &mut own.store),
            library: Some(&mut own.library),
            words: &mut own.words,
            pages: &mut own.pages,
            lines: self.lines,
            names: (self.board, self.wiring),
            bootloader: self.bootloader,
            hunt: &hunt,
            panel: PanelChoice::new(config),
            kept: Settings::default(),
            leaving_since: None,
        };
        let show = pin!(show::run_beside(board, wiring, buttons, config, memory, &mut keeper));
        match select(show, pin!(hunt.run(config.seed, &mut own.hunt))).await {}
    }
}

struct Keeper<'a, F: MultiwriteNorFlash> {
    store: Store<'a, F>,
    /// Until the app has it.
    library: Option<&'a mut Library>,
    words: &'a mut [u32; 256],
    pages: &'a mut [u8; MOST_CELL_BYTES],
    lines: &'a [&'a Line],
    /// The board's and its wiring's.
    names: (&'a str, &'a str),
    bootloader: Option<fn()>,
    hunt: &'a Hunt,
    panel: PanelChoice,
    /// The settings as the store has them.
    kept: Settings,
    leaving_since: Option<u32>,
}

/// The store yields after each write, since several erases together would outlast the watchdog.
async fn watched<T>(board: &mut impl Board, work: impl Future<Output = T>) -> T {
    let mut work = pin!(work);
    poll_fn(|context| {
        board.feed_watchdog();
        work.as_mut().poll(context)
    })
    .await
}

fn guest<'a>(
    pattern: &Pattern<'a>,
    words: &'a mut [u32],
    then: impl FnOnce(&Guest<'_>) -> Result<(), Refusal>,
) -> Result<(), Refusal> {
    let (name, rule, edges, cells) = pattern.parts().ok_or(Refusal::Invalid)?;
    let grid = cells.size().and_then(|size| Grid::in_buffer(size, words).ok());
    let mut grid = grid.ok_or(Refusal::Invalid)?;
    cells.unpack(&mut grid).ok_or(Refusal::Invalid)?;
    then(&Guest { name, cells: grid.view(), rule, edges })
}

fn finds_of(app: &App<'_>) -> Finds {
    app.finds()
        .iter()
        .map(|&Find { seed, lifespan }| lifelet_link::Find { seed, lifespan })
        .collect()
}

fn set_finds(app: &mut App<'_>, finds: &Finds) {
    let finds = finds.iter().map(|find| Find { seed: find.seed, lifespan: find.lifespan });
    app.set_finds(&finds.collect::<heapless::Vec<_, { Library::FINDS }>>());
}

impl<F: MultiwriteNorFlash> Keeper<'_, F> {
    /// What the menu has changed, once the user has left it.
    async fn keep_settings(&mut self, app: &App<'_>) {
        let now = self.panel.read(app);
        if now != self.kept && !app.shows_menu() {
            self.store.put(Key::Settings, Some(&now)).await.ok();
            self.kept = now;
        }
    }

    async fn keep_find(&mut self, app: &mut App<'_>, find: lifelet_link::Find) {
        let mut finds = finds_of(app);
        let rank = finds.partition_point(|known| known.lifespan >= find.lifespan);
        if rank < finds.capacity() && !finds.contains(&find) {
            finds.truncate(finds.capacity() - 1);
            finds.insert(rank, find).ok();
            log!(
                info,
                "found soup:{=u32}@128x64, which lives for {=u32}",
                find.seed,
                find.lifespan
            );
            self.store.put(Key::Finds, Some(&finds)).await.ok();
            set_finds(app, &finds);
        }
    }
}

impl<'m, F: MultiwriteNorFlash> Aside<'m> for Keeper<'m, F> {
    async fn open(&mut self, board: &mut impl Board, app: &mut App<'m>, config: &mut Config) {
        self.library.take().into_iter().for_each(|library| app.lend(library, true));
        let mut settings = Settings::default();
        let take = |item: Item<'_>| match item {
            Item::Settings(stored) => settings = stored,
            Item::Finds(finds) => set_finds(app, &finds),
            Item::Pattern(slot, None) => _ = app.set_saved(slot, None),
            Item::Pattern(slot, Some(pattern)) => {
                _ = guest(&pattern, self.words, |guest| {
                    app.set_saved(slot, Some(guest)).map_err(|_| Refusal::Invalid)
                });
            }
        };
        watched(board, self.store.load(take)).await;
        self.panel.apply(&settings, app, config);
        self.kept = self.panel.read(app);
    }

    async fn attend(
        &mut self,
        board: &mut impl Board,
        app: &mut App<'m>,
        config: &mut Config,
        contact: Contact,
    ) {
        let now = board.now();
        if let Some((restart, since)) = self.bootloader.zip(self.leaving_since)
            && now.wrapping_sub(since) >= FAREWELL_MS
        {
            restart();
        }
        let work = async {
            for line in self.lines {
                if let Some(mut question) = line.question() {
                    self.answer(&mut question, app, config, contact, now).await;
                }
            }
            if let Some(find) = self.hunt.take_find() {
                self.keep_find(app, find).await;
            }
            self.keep_settings(app).await;
        };
        watched(board, work).await;
        let floor = app.finds().get(Library::FINDS - 1).map_or(0, |find| find.lifespan);
        self.hunt.direct(app.settings().hunt, floor);
        self.hunt
            .give_way(contact.is_ok() && matches!(app.settings().speed, Some(Speed::PerFrame(_))));
    }

    fn shown(&self) {
        self.hunt.give_way(false);
    }

    async fn called(&self) {
        poll_fn(|context| match self.lines.iter().any(|line| line.is_waiting(context)) {
            true => Poll::Ready(()),
            false => Poll::Pending,
        })
        .await;
    }
}
