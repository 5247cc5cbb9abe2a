//! Whether the cells are running, how fast, and their recent populations.

use std::collections::VecDeque;
use std::time::Duration;

use lifelet_plane::BigUint;
use num_traits::ToPrimitive;

use super::speed::Speed;
use crate::game::Moment;

pub struct Playback {
    is_running: bool,
    speed: Speed,
    /// When the next frame of a run is to be started.
    due: Duration,
    /// Whether undo already knows how things stood before this run.
    is_recorded: bool,
}

impl Playback {
    pub fn paused() -> Self {
        Self { is_running: false, speed: Speed::USUAL, due: Duration::ZERO, is_recorded: false }
    }

    pub fn is_running(&self) -> bool {
        self.is_running
    }

    pub fn speed(&self) -> Speed {
        self.speed
    }

    pub fn run(&mut self) {
        self.is_running = true;
        self.due = Duration::ZERO;
    }

    pub fn pause(&mut self) {
        self.is_running = false;
        self.end_undo_step();
    }

    pub fn change_speed(&mut self, steps: isize) {
        self.speed = self.speed.faster(steps);
        self.due = Duration::ZERO;
    }

    /// How long it is until a run's next frame.
    pub fn until_due(&self, now: Duration) -> Option<Duration> {
        self.is_running.then(|| self.due.saturating_sub(now))
    }

    /// Notes that a frame has been started. A run that is a whole frame late does not try to catch up.
    pub fn start_frame(&mut self, now: Duration) {
        let interval = self.speed.interval();
        let is_on_time = now < self.due + interval;
        self.due = if is_on_time { self.due } else { now } + interval;
    }

    /// Whether the next generation to arrive needs an undo step of its own. A whole run is undone as one.
    pub fn needs_undo_step(&self) -> bool {
        !self.is_recorded
    }

    /// Lets the frames that follow, if it is running, share the undo step that was last recorded.
    pub fn share_undo_step(&mut self) {
        self.is_recorded = self.is_running;
    }

    pub fn end_undo_step(&mut self) {
        self.is_recorded = false;
    }
}

/// The generation and population of each recent frame.
#[derive(Default)]
pub struct PopulationGraph(VecDeque<(BigUint, f64)>);

impl PopulationGraph {
    /// How many frames it keeps.
    pub const LENGTH: usize = 240;

    /// Makes `moment` the last point. Points from its generation on are dropped.
    pub fn add(&mut self, moment: &Moment) {
        let points = &mut self.0;
        points.truncate(points.partition_point(|(earlier, _)| *earlier < moment.generation));
        points.drain(..points.len().saturating_sub(Self::LENGTH - 1));
        let population = moment.population.to_f64().unwrap_or(f64::MAX).min(f64::MAX);
        points.push_back((moment.generation.clone(), population));
    }

    pub fn populations(&self) -> impl ExactSizeIterator<Item = f64> {
        self.0.iter().map(|(_, population)| *population)
    }
}
