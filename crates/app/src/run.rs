//! One run of a pattern, from generation 0 until it is time for its caption.

use lifelet_core::{Buffer, Cycle, CycleWatch, Edges, SplitMix64, World};

use crate::history::PopulationHistory;
use crate::library::Guest;
use crate::memory::{BorrowedGrid, Panel, fits};
use crate::playlist::Subject;
use crate::settings::Settings;
use crate::staging::{Staging, place};

/// A run that has not settled by this generation is given up. At a soup's speed, that is under
/// seven minutes.
const MOST_GENERATIONS: u64 = 10_000;

/// How long the settled cells stay in view before the caption covers them.
const LINGER_MS: u32 = 2000;

/// How a run ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum Ending {
    /// It died, stopped or began to repeat.
    Settled(Cycle),
    /// No repeat had been seen by this generation.
    GaveUp(u64),
}

pub(crate) struct PatternRun<'m> {
    pub subject: Subject,
    pub staging: Staging,
    pub history: PopulationHistory,
    /// The settings that the run was started under.
    pub settings: Settings,
    watch: CycleWatch<Buffer<&'m mut [u32]>>,
    /// The time for which it has been playing in view.
    pub playing_ms: u32,
    /// The part of that time since its cycle was found.
    settled_ms: u32,
}

impl<'m> PatternRun<'m> {
    /// An empty run, to be [started](Self::start).
    pub fn new([now, before, spares @ ..]: [BorrowedGrid<'m>; 5], panel: Panel) -> Self {
        let subject = Subject::Soup(0);
        let settings = Settings::DEFAULT;
        let staging = Staging::of(subject, None, panel, &settings);
        let world = fits(World::with_spare(now, before, settings.rule, staging.edges));
        let watch = fits(CycleWatch::with_spares(world, spares));
        Self {
            subject,
            staging,
            history: PopulationHistory::new(),
            settings,
            watch,
            playing_ms: 0,
            settled_ms: 0,
        }
    }

    pub fn start(
        &mut self,
        subject: Subject,
        guest: Option<&Guest<'_>>,
        panel: Panel,
        settings: Settings,
        random: &mut SplitMix64,
    ) {
        let staging = Staging::of(subject, guest, panel, &settings);
        fits(self.watch.restart(staging.size, settings.rule, staging.edges, |grid| {
            place(subject, guest, grid, random)
        }));
        self.subject = subject;
        self.staging = staging;
        self.settings = settings;
        self.history = PopulationHistory::new();
        self.playing_ms = 0;
        self.settled_ms = 0;
        self.record();
    }

    pub fn world(&self) -> &World<Buffer<&'m mut [u32]>> {
        self.watch.world()
    }

    /// Does about this many generations' work. Generations that are run again to confirm a cycle
    /// count too, so the pattern may advance by fewer.
    pub fn advance(&mut self, generations: u32) {
        // Looking for ships along a crowded edge can cost several times the step itself.
        let generations =
            if self.staging.edges == Edges::Absorb { generations.min(16) } else { generations };
        let enough = self.watch.work() + u64::from(generations);
        while self.watch.work() < enough {
            self.watch.step();
            self.record();
        }
    }

    fn record(&mut self) {
        let world = self.watch.world();
        self.history.record(world.generation(), || world.grid().population());
    }

    /// Adds to the time for which the run has been playing in view.
    pub fn age(&mut self, elapsed: u32) {
        self.playing_ms = self.playing_ms.saturating_add(elapsed);
        if self.watch.cycle().is_some() {
            self.settled_ms = self.settled_ms.saturating_add(elapsed);
        }
    }

    /// How the run ended, once it is time to show the caption.
    pub fn ending(&self) -> Option<Ending> {
        let generation = self.world().generation();
        match self.watch.cycle() {
            Some(cycle) => (self.settled_ms >= LINGER_MS
                && self.playing_ms >= self.staging.least_ms)
                .then_some(Ending::Settled(cycle)),
            None if self.subject == Subject::Guest => None,
            None if matches!(self.subject, Subject::Find(find) if generation < 2 * u64::from(find.lifespan)) => {
                None
            }
            None => (generation >= MOST_GENERATIONS).then_some(Ending::GaveUp(generation)),
        }
    }
}
