//! Finding a pattern's fate.
//!
//! On the plane, the population is counted at every generation. Each time the count has gone half as
//! far again, it is searched for a [law](law::Law). A law only says where to look: a periodic one leads to
//! a proof from the cells, and one of growth is tried far into the future.

mod grid;
mod growth;
mod law;
mod settled;

use lifelet_core::{Edges, GridSize, Rule};
use lifelet_plane::{Engine, Error, Pattern};

pub use self::law::Law;
use crate::findings::range;
use crate::lab::{Halt, Lab, population};
use crate::{Fate, Findings, Unsettled};

/// How far to look.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Limits {
    /// The most generations to count one by one. The default is ten million.
    pub generations: u64,
    /// The most bytes to hold. The default is 1 GiB.
    pub max_memory: usize,
}

impl Default for Limits {
    fn default() -> Self {
        Self { generations: 10_000_000, max_memory: 1 << 30 }
    }
}

/// What becomes of `pattern` on the unbounded plane or, if there is one, on `grid`.
///
/// `go_on` is asked often, with the generation reached. Once it has said `false` it must keep saying
/// so, and the fate is then [`Fate::Unknown`] unless it had been found.
pub fn identify(
    pattern: &Pattern,
    rule: Rule,
    grid: Option<(GridSize, Edges)>,
    limits: Limits,
    mut go_on: impl FnMut(u64) -> bool,
) -> Result<Findings, Error> {
    let mut lab = Lab { rule, max_memory: limits.max_memory, generation: 0, go_on: &mut go_on };
    if let Some((size, edges)) = grid {
        return grid::identify(&mut lab, pattern, size, edges, limits.generations);
    }
    // Nothing that is reported depends on where it starts, and near the origin its coordinates are small.
    let bounds = pattern.bounding_box().unwrap_or_default();
    let mut run = Run {
        start: pattern.shifted(-bounds.x, -bounds.y),
        populations: Vec::new(),
        seen: Unsettled::default(),
    };
    match run.search(&mut lab, limits.generations) {
        Ok(Some(findings)) => return Ok(findings),
        Ok(None) | Err(Halt::Stopped) => {}
        Err(Halt::Failed(Error::OutOfMemory)) if run.populations.len() > 1 => {
            run.seen.is_out_of_memory = true
        }
        Err(Halt::Failed(error)) => return Err(error),
    }
    let now = run.now();
    run.seen.meeting_at.take_if(|at| *at <= now);
    run.seen.law_fails_at.take_if(|at| *at <= now.into());
    let seen = Unsettled { generation: now, ..run.seen };
    let last = run.populations.last().copied().unwrap_or_default();
    Ok(Findings {
        population_range: range(&run.populations),
        ..Findings::new(Fate::Unknown(seen), None, last)
    })
}

/// A pattern on the plane, and what has been seen of it.
struct Run {
    start: Pattern,
    /// At every generation so far.
    populations: Vec<u64>,
    seen: Unsettled,
}

impl Run {
    fn now(&self) -> u64 {
        self.populations.len().saturating_sub(1) as u64
    }

    fn search(&mut self, lab: &mut Lab<'_>, limit: u64) -> Result<Option<Findings>, Halt> {
        let mut universe = lab.universe(&self.start, Engine::Tiles)?;
        let mut next_look = 32;
        loop {
            self.populations.push(population(&universe)?);
            lab.generation = self.now();
            if self.populations.last() == Some(&0) {
                return Ok(Some(Findings::dies(self.now())));
            } else if size_of_val(&self.populations[..]) > lab.max_memory / 8 {
                return Err(Error::OutOfMemory.into());
            } else if self.now() >= next_look.min(limit) {
                next_look += next_look / 2;
                let findings = match Law::find(&self.populations) {
                    Some(law) if law.degree == 0 => {
                        settled::prove(lab, self, &universe.pattern()?, law)?
                    }
                    Some(law) => growth::confirm(lab, self, &universe.pattern()?, law)?,
                    None => None,
                };
                if findings.is_some() || self.now() >= limit {
                    return Ok(findings);
                }
            }
            lab.advance(&mut universe, 1_u8)?;
        }
    }
}

/// A figure that is left out if a limit is met on the way to it, since the fate is known without it.
fn if_there_is_time<T>(figure: Result<T, Halt>) -> Option<T> {
    figure.ok()
}
