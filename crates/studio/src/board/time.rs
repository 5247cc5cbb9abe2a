//! Running, stepping and going back.

use std::collections::VecDeque;
use std::time::Duration;

use lifelet_formats::count::brief;
use lifelet_plane::{BigUint, Error, MAX_GENERATIONS_LOG2};
use num_traits::ToPrimitive;

use super::Board;
use super::game::Moment;
use super::runner::{Arrival, Job};
use super::speed::Speed;
use crate::area::Area;

/// How many frames the graph shows.
pub const GRAPHED: usize = 240;

/// A step that takes longer than this says how far it has got.
const SLOW: Duration = Duration::from_millis(400);

pub struct Motion {
    pub is_running: bool,
    pub speed: Speed,
    /// When the next frame of a run is to be started.
    due: Duration,
    /// Whether undo knows how things stood before this run.
    pub is_recorded: bool,
    /// When the runner's job was first seen.
    pub busy_since: Option<Duration>,
    /// The generation and population of each recent frame.
    pub graph: VecDeque<(BigUint, f64)>,
}

impl Motion {
    pub fn new() -> Self {
        Self {
            is_running: false,
            speed: Speed::USUAL,
            due: Duration::ZERO,
            is_recorded: false,
            busy_since: None,
            graph: VecDeque::new(),
        }
    }
}

impl Board {
    pub(super) fn pause(&mut self) {
        self.motion.is_running = false;
        self.interrupt();
    }

    /// Drops the step that is being worked on. A run carries on from what is shown.
    pub(super) fn interrupt(&mut self) {
        self.runner.cancel();
        (self.motion.is_recorded, self.motion.busy_since) = (false, None);
    }

    fn is_barren(&self) -> bool {
        self.game.now.cells.is_empty() && !self.game.space.rule.is_born(0)
    }

    pub(super) fn run(&mut self) {
        self.pause();
        if self.is_barren() {
            return self
                .say("There is nothing to run. Click to place cells, or press P for a pattern.");
        }
        (self.motion.is_running, self.motion.due) = (true, Duration::ZERO);
    }

    pub(super) fn change_speed(&mut self, steps: isize) {
        (self.motion.speed, self.motion.due) = (self.motion.speed.faster(steps), Duration::ZERO);
        if steps < 0 && self.motion.is_running {
            self.runner.cancel();
        }
    }

    pub(super) fn step_back(&mut self) {
        match &self.game.now.generation {
            now if *now == self.game.start.generation => self.say("This is where it starts."),
            now => self.go_to(now - 1_u8).unwrap_or_else(|reason| self.say(reason)),
        }
    }

    /// The error says why it cannot be reached.
    pub(super) fn go_to(&mut self, generation: BigUint) -> Result<(), String> {
        self.pause();
        let (start, edited) = (&self.game.start, &self.game.edited);
        if generation > edited.generation {
            self.start_job(generation, true);
        } else if generation == edited.generation {
            self.history.record(&self.game);
            self.arrive(edited.clone());
        } else if generation == start.generation {
            self.reset();
        } else if generation < start.generation {
            return Err(format!("It starts at generation {}.", brief(&start.generation)));
        } else {
            let at = brief(&edited.generation);
            return Err(format!(
                "It was changed at generation {at}. Ctrl+Z undoes that, and R goes back to the start."
            ));
        }
        Ok(())
    }

    pub(super) fn reset(&mut self) {
        self.pause();
        if self.game.now.generation != self.game.start.generation {
            self.history.record(&self.game);
            let is_branched = self.game.edited.generation != self.game.start.generation;
            self.arrive(self.game.start.clone());
            if is_branched {
                self.game.branch();
            }
            self.bring_into_view();
        }
    }

    fn start_job(&mut self, to: BigUint, is_exact: bool) {
        if to > BigUint::from(1_u8) << MAX_GENERATIONS_LOG2 {
            return self.fail(Error::TooLong);
        }
        let from =
            if is_exact { self.history.before(&self.game, &to) } else { self.game.now.clone() };
        self.runner.start(Job {
            lineage: self.game.lineage,
            space: self.game.space,
            from,
            to,
            is_exact,
        });
    }

    fn fail(&mut self, error: Error) {
        self.pause();
        self.tell("It cannot go on", &error.to_string());
    }

    /// Takes what the runner has done, and gives it more. It returns how long that can be left.
    pub(super) fn keep_time(&mut self, now: Duration) -> Option<Duration> {
        match self.runner.take_arrival() {
            Some(Ok(arrival)) => self.take(arrival),
            Some(Err(error)) => self.fail(error),
            None => {}
        }
        if self.motion.is_running && self.runner.goal.is_none() && now >= self.motion.due {
            let (interval, late) = (self.motion.speed.interval(), now - self.motion.due);
            self.motion.due = if late < interval { self.motion.due } else { now } + interval;
            self.start_job(&self.game.now.generation + self.motion.speed.stride(), false);
        }
        if self.runner.goal.is_none() {
            self.motion.busy_since = None;
            return self.motion.is_running.then(|| self.motion.due.saturating_sub(now));
        }
        let waited = now - *self.motion.busy_since.get_or_insert(now);
        self.is_slow = waited >= SLOW;
        self.next.redraw |= self.is_slow;
        Some((waited / 8).clamp(Duration::from_millis(1), Duration::from_millis(100)))
    }

    fn take(&mut self, Arrival { moment, milestones }: Arrival) {
        if !std::mem::replace(&mut self.motion.is_recorded, self.motion.is_running) {
            self.history.record(&self.game);
        }
        for (generation, cells) in milestones {
            self.history.add_milestone(self.game.lineage, generation, cells);
        }
        let is_jump =
            !self.motion.is_running && moment.generation != &self.game.now.generation + 1_u8;
        let was_in_view = is_jump && self.is_in_view();
        self.motion.busy_since = None;
        self.arrive(moment);
        self.has_aged = !is_jump;
        if was_in_view {
            self.bring_into_view();
        }
        if self.motion.is_running && self.is_barren() {
            self.pause();
            self.say("No cell is left. R goes back to the start.");
        }
    }

    fn arrive(&mut self, moment: Moment) {
        if moment.generation < self.game.now.generation {
            self.picture.forget();
        }
        self.game.now = moment;
        self.refresh();
    }

    /// For after any change to the present.
    pub(super) fn refresh(&mut self) {
        let (Moment { generation, population, .. }, graph) =
            (&self.game.now, &mut self.motion.graph);
        graph.truncate(graph.partition_point(|(earlier, _)| earlier < generation));
        graph.drain(..graph.len().saturating_sub(GRAPHED - 1));
        graph
            .push_back((generation.clone(), population.to_f64().unwrap_or(f64::MAX).min(f64::MAX)));
        self.next.redraw = true;
        if let Some(area) = self
            .follows
            .then(|| Area::of(&self.game.now.cells))
            .flatten()
            .filter(|_| self.drag.is_none())
        {
            self.camera.follow(&area);
        }
    }
}
