//! The thread that runs the cells, so that a slow step never holds up the window.

use std::io;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::mpsc::{self, Receiver, Sender};
use std::sync::{Arc, Mutex};

use lifelet_plane::{BigUint, Error, Options, Pattern, Universe};

use super::game::{Moment, Stamp};
use crate::space::Space;

/// On the way to a generation, those this far before it are kept, to step back from.
const MILESTONES: [u32; 4] = [65_536, 1024, 32, 1];

pub struct Job {
    pub lineage: Stamp,
    pub space: Space,
    pub from: Moment,
    pub to: BigUint,
    /// Whether the newborn are told from the generation before, and not from `from`.
    pub is_exact: bool,
}

pub struct Arrival {
    pub moment: Moment,
    pub milestones: Vec<(BigUint, Pattern)>,
}

#[derive(Default)]
struct Shared {
    /// The number of the one job that is wanted.
    ticket: AtomicU64,
    reached: Mutex<BigUint>,
}

pub struct Runner {
    jobs: Sender<(u64, Job)>,
    arrivals: Receiver<(u64, Result<Arrival, Error>)>,
    shared: Arc<Shared>,
    /// Where the job in hand is going.
    pub goal: Option<BigUint>,
}

impl Runner {
    pub fn new(options: Options) -> io::Result<Self> {
        let ((jobs, waiting), (arrived, arrivals)) =
            (mpsc::channel::<(u64, Job)>(), mpsc::channel());
        let shared = Arc::<Shared>::default();
        let mut worker = Worker { options, shared: shared.clone(), kept: None };
        std::thread::Builder::new().spawn(move || {
            for (ticket, job) in waiting {
                if let Some(outcome) = worker.work(ticket, job).transpose() {
                    arrived.send((ticket, outcome)).ok();
                }
            }
        })?;
        Ok(Self { jobs, arrivals, shared, goal: None })
    }

    /// It replaces any job in hand.
    pub fn start(&mut self, job: Job) {
        self.cancel();
        self.goal = Some(job.to.clone());
        self.jobs.send((self.shared.ticket.load(Relaxed), job)).ok();
    }

    pub fn cancel(&mut self) {
        self.shared.ticket.fetch_add(1, Relaxed);
        self.goal = None;
    }

    pub fn reached(&self) -> BigUint {
        self.shared.reached.lock().map(|reached| reached.clone()).unwrap_or_default()
    }

    pub fn take_arrival(&mut self) -> Option<Result<Arrival, Error>> {
        let wanted = self.shared.ticket.load(Relaxed);
        let (_, outcome) = self.arrivals.try_iter().find(|(ticket, _)| *ticket == wanted)?;
        self.goal = None;
        Some(outcome)
    }
}

impl Drop for Runner {
    fn drop(&mut self) {
        self.cancel();
    }
}

struct Worker {
    options: Options,
    shared: Arc<Shared>,
    /// The last job's lineage and universe, and the generation that the universe started at.
    kept: Option<(Stamp, Universe, BigUint)>,
}

impl Worker {
    /// Gives nothing if the job was cancelled.
    fn work(&mut self, ticket: u64, job: Job) -> Result<Option<Arrival>, Error> {
        let is_wanted = || self.shared.ticket.load(Relaxed) == ticket;
        if !is_wanted() {
            return Ok(None);
        }
        let is_on_the_way = |(lineage, universe, first): &(Stamp, Universe, BigUint)| {
            *lineage == job.lineage
                && (&job.from.generation..&job.to).contains(&&(first + universe.generation()))
        };
        let kept = match self.kept.take().filter(is_on_the_way) {
            Some(kept) => kept,
            None => (
                job.lineage,
                job.space.universe(&job.from.cells, self.options)?,
                job.from.generation.clone(),
            ),
        };
        let (_, universe, first) = self.kept.insert(kept);

        let at = &*first + universe.generation();
        let stops = MILESTONES.into_iter().filter(|&before| job.is_exact && &at + before <= job.to);
        let mut milestones = Vec::new();
        for stop in stops.chain([0]).map(|before| &job.to - before) {
            let at = &*first + universe.generation();
            let report =
                |reached| self.shared.reached.lock().map(|mut shared| *shared = reached).ok();
            report(at.clone());
            universe.advance_while(&stop - &at, |status| {
                report(&at + &status.done).is_some() && is_wanted()
            })?;
            if !is_wanted() {
                return Ok(None);
            }
            milestones.push((stop, universe.pattern()?));
        }
        let mut latest = milestones.iter().rev().map(|(_, cells)| cells.clone());
        let moment = Moment::new(
            job.to,
            latest.next().unwrap_or_default(),
            latest.next().or(Some(job.from.cells)),
        );
        Ok(Some(Arrival { moment, milestones }))
    }
}
