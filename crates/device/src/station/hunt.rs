//! The hunt: it runs random soups until they settle, in whatever time the show leaves free, and
//! reports the long-lived ones.

use core::cell::Cell;
use core::convert::Infallible;

use embassy_futures::yield_now;
use embassy_sync::blocking_mutex::raw::NoopRawMutex;
use embassy_sync::channel::Channel;
use embassy_sync::signal::Signal;
use lifelet_core::{CycleWatch, Edges, Grid, GridError, GridSize, Rule, SplitMix64, World};
use lifelet_link::Find;

const SIZE: GridSize = GridSize::of::<128, 64>();

pub type HuntGrids = [[u32; SIZE.words()]; 5];

/// The state that the hunt shares with the request handler. Both run in one task, so it needs no
/// locks.
pub struct Hunt {
    is_on: Cell<bool>,
    switched: Signal<NoopRawMutex, ()>,
    /// Whether a frame is being sent that the hunt must not delay.
    yields_to_frame: Cell<bool>,
    bus_has_backlog: fn() -> bool,
    /// A soup is reported only if it lives longer than this.
    lifespan_to_beat: Cell<u32>,
    found: Channel<NoopRawMutex, Find, 1>,
    soups: Cell<u64>,
    generations: Cell<u64>,
}

impl Hunt {
    pub fn new(bus_has_backlog: fn() -> bool) -> Self {
        Self {
            yields_to_frame: Cell::new(false),
            bus_has_backlog,
            is_on: Cell::new(false),
            switched: Signal::new(),
            lifespan_to_beat: Cell::new(0),
            found: Channel::new(),
            soups: Cell::new(0),
            generations: Cell::new(0),
        }
    }

    pub fn configure(&self, is_on: bool, lifespan_to_beat: u32) {
        self.lifespan_to_beat.set(lifespan_to_beat);
        if self.is_on.replace(is_on) != is_on {
            self.switched.signal(());
        }
    }

    pub fn yield_to_frame(&self, yields_to_frame: bool) {
        self.yields_to_frame.set(yields_to_frame);
    }

    pub fn take_find(&self) -> Option<Find> {
        self.found.try_receive().ok()
    }

    /// How many soups have settled, and how many generations have been run. Generations that were
    /// run again to confirm a cycle do not count.
    pub fn totals(&self) -> (u64, u64) {
        (self.soups.get(), self.generations.get())
    }

    /// Hunts for ever. Its soups differ from the show's, although both come from `seed`.
    pub async fn run(&self, seed: u32, grids: &mut HuntGrids) -> Infallible {
        let Err(_) = self.try_run(SplitMix64::new(!u64::from(seed)), grids).await;
        unreachable!("the grids are of one size")
    }

    async fn try_run(
        &self,
        mut random: SplitMix64,
        grids: &mut HuntGrids,
    ) -> Result<Infallible, GridError> {
        let [now, before, a, b, c] =
            grids.each_mut().map(|words| Grid::in_buffer(SIZE, &mut words[..]));
        let mut watch = CycleWatch::with_spares(
            World::with_spare(now?, before?, Rule::LIFE, Edges::Wrap)?,
            [a?, b?, c?],
        )?;
        loop {
            let seed = random.next_u32();
            watch.restart(SIZE, Rule::LIFE, Edges::Wrap, |mut grid| {
                grid.fill_with_soup(seed.into())
            })?;
            let cycle = loop {
                // Yielding after each generation means that the panel's bus is never kept waiting
                // for long.
                yield_now().await;
                while !self.is_on.get() {
                    self.switched.wait().await;
                }
                if self.yields_to_frame.get() && !(self.bus_has_backlog)() {
                    continue;
                }
                self.generations.set(self.generations.get() + 1);
                if let Some(cycle) = watch.step() {
                    break cycle;
                }
            };
            self.soups.set(self.soups.get() + 1);
            let lifespan = u32::try_from(cycle.start).unwrap_or(u32::MAX);
            if lifespan > self.lifespan_to_beat.get() {
                self.found.send(Find { seed, lifespan }).await;
            }
        }
    }
}
