//! What is done between frames: requests are carried out, and settings and finds are put in flash.
//!
//! The show's own task does it. So no request is ever half seen, and no erase falls in the middle of a
//! transfer to the panel.

mod answer;

use core::future::poll_fn;
use core::pin::pin;
use core::task::Poll;

use embedded_storage::nor_flash::MultiwriteNorFlash;
use lifelet_app::{App, Find, Guest, Library, Speed};
use lifelet_core::Grid;
use lifelet_link::{Finds, MOST_CELL_BYTES, MOST_NAME_BYTES, Pattern, Refusal, Settings};

use super::hunt::Hunt;
use super::settings::PanelChoice;
use super::store::{self, Item, Key, Store};
use super::{Line, Station};
use crate::show::{Aside, Contact};
use crate::{Board, Config};

/// Time for an answer to leave before the board does.
const FAREWELL_MS: u32 = 100;

const _: () = assert!(Finds::MOST == Library::FINDS && MOST_NAME_BYTES == Library::NAME_BYTES);

/// What a keeper works in.
pub struct Room {
    library: Library,
    store: store::StoreBuffers,
    words: [u32; 256],
    pages: [u8; MOST_CELL_BYTES],
}

impl Room {
    pub const fn new() -> Self {
        Self { library: Library::new(), store: [[0; _]; _], words: [0; _], pages: [0; _] }
    }
}

pub struct Keeper<'a, F: MultiwriteNorFlash> {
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
    /// The settings as they were last given to the store, and whether it failed to take them.
    kept: Settings,
    is_behind: bool,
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

impl<'a, F: MultiwriteNorFlash> Keeper<'a, F> {
    pub fn new(
        station: Station<'a, F>,
        hunt: &'a Hunt,
        config: Config,
        room: &'a mut Room,
    ) -> Self {
        Self {
            store: Store::new(station.flash, station.store_at, &mut room.store),
            library: Some(&mut room.library),
            words: &mut room.words,
            pages: &mut room.pages,
            lines: station.lines,
            names: (station.board, station.wiring),
            bootloader: station.bootloader,
            hunt,
            panel: PanelChoice::new(config),
            kept: Settings::default(),
            is_behind: false,
            leaving_since: None,
        }
    }

    /// What the menu has changed, once the user has left it.
    async fn keep_settings(&mut self, app: &App<'_>) {
        let now = self.panel.read(app);
        if now != self.kept && !app.shows_menu() {
            self.is_behind = self.store.put(Key::Settings, Some(&now)).await.is_err();
            self.kept = now;
        }
    }

    async fn keep_find(&mut self, app: &mut App<'_>, find: lifelet_link::Find) {
        let known = finds_of(app);
        let (longer, shorter) =
            known.split_at(known.partition_point(|known| known.lifespan >= find.lifespan));
        if longer.len() < Finds::MOST && !known.contains(&find) {
            let finds: Finds = longer.iter().chain([&find]).chain(shorter).copied().collect();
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
