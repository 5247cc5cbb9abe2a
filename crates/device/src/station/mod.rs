//! The show with a link to the desk, a store in flash, and a hunt.

mod handler;
mod hunt;
mod line;
mod settings;
mod store;

use core::pin::pin;

use embassy_futures::select::select;
use embedded_storage::nor_flash::MultiwriteNorFlash;

use self::handler::{BoardDetails, HandlerMemory, RequestHandler};
use self::hunt::Hunt;
pub use self::line::Line;
pub use self::store::STORE_BYTES;
use self::store::{Store, StoreBuffers};
use crate::{Board, ButtonLatch, Config, Memory, Wiring, show};

/// The 36 KiB that a [`Station`] works in. Keep it in a static.
pub struct StationMemory {
    hunt: hunt::HuntGrids,
    store: StoreBuffers,
    handler: HandlerMemory,
}

impl StationMemory {
    /// Empty.
    pub const fn new() -> Self {
        Self { hunt: [[0; _]; _], store: [[0; _]; _], handler: HandlerMemory::new() }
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
    #[doc(hidden)]
    pub bus_has_backlog: fn() -> bool,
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
            bus_has_backlog: || false,
        }
    }

    /// As [`run`](crate::run). `config` has the panel that is used until the user sets another.
    pub async fn run(
        self,
        board: &mut impl Board,
        wiring: &mut impl Wiring,
        buttons: &ButtonLatch,
        config: Config,
        memory: &mut Memory,
        own: &mut StationMemory,
    ) -> ! {
        let hunt = Hunt::new(self.bus_has_backlog);
        let mut handler = RequestHandler::new(
            Store::new(self.flash, self.store_at, &mut own.store),
            self.lines,
            BoardDetails { name: self.board, wiring: self.wiring, bootloader: self.bootloader },
            &hunt,
            config,
            &mut own.handler,
        );
        let show = pin!(show::run_with_hook(board, wiring, buttons, config, memory, &mut handler));
        match select(show, pin!(hunt.run(config.seed, &mut own.hunt))).await {}
    }
}
