//! Trying a law of growth far into the future. This is evidence, and not proof.

use lifelet_plane::{BigUint, Engine, Pattern};
use num_traits::ToPrimitive;

use super::law::{Law, difference};
use super::{Run, if_there_is_time};
use crate::lab::{Halt, Lab};
use crate::object::{Shapes, census, separate};
use crate::{Census, Fate, Findings, Growth};

/// A law is tried for at least 2 to this power generations.
const LEAST_LOG2: u64 = 24;

/// And for 2 to this power generations for each cell of the pattern's side, so that anything in the way
/// of what it sends out has long been met.
const FOR_EACH_CELL_LOG2: u64 = 14;

pub fn confirm(
    lab: &mut Lab<'_>,
    run: &mut Run,
    now: &Pattern,
    law: Law,
) -> Result<Option<Findings>, Halt> {
    let (populations, period) = (&run.populations, law.period as u64);
    let gains = (populations.len() - law.period..populations.len())
        .map(|at| difference(populations, at, law.period, law.degree));
    if gains.clone().any(|gain| gain < 0) {
        return Ok(None);
    }
    let bounds = now.bounding_box().unwrap_or_default();
    let last_log2 = (bounds.width.max(bounds.height).bits() + FOR_EACH_CELL_LOG2).max(LEAST_LOG2);
    let (mut universe, mut tried_to) = (lab.universe(now, Engine::HashLife)?, 0);
    for generations in (0..=last_log2).map(|log2| 1_u128 << log2) {
        let more = BigUint::from(generations) - universe.generation();
        lab.advance(&mut universe, more)?;
        tried_to = u128::from(run.now()) + generations;
        let foretold = law.foretell(populations, generations);
        if foretold.is_none() || universe.population()?.to_i128() != foretold {
            run.seen.law_fails_at = Some(tried_to);
            return Ok(None);
        }
    }
    drop(universe);

    let emits = if law.degree == 1 { if_there_is_time(emitted(lab, now, period)) } else { None };
    let (degree, gain, onset) =
        (law.degree as u32, gains.max().unwrap_or_default() as u64, law.onset(populations));
    let growth = Growth { degree, gain, counted_to: run.now(), tried_to, emits };
    Ok(Some(Findings {
        period: Some(period),
        ..Findings::new(Fate::Grows(growth), Some(onset as u64), populations[onset])
    }))
}

/// The objects of which there are more after a period.
fn emitted(lab: &mut Lab<'_>, now: &Pattern, period: u64) -> Result<Census, Halt> {
    const LONGEST_PERIOD: u64 = 30;
    let (mut shapes, later) = (Shapes::new(LONGEST_PERIOD), lab.after(now, period)?);
    let mut count = |pattern| -> Result<Census, Halt> {
        let groups = separate(lab, pattern, LONGEST_PERIOD / 2, None)?;
        let objects = groups
            .into_iter()
            .map(|cells| shapes.object(lab, cells))
            .collect::<Result<Vec<_>, _>>()?;
        Ok(census(objects.iter().flatten()))
    };
    let (before, mut after) = (count(now)?, count(&later)?);
    after.iter_mut().for_each(|(apgcode, count)| {
        *count = count.saturating_sub(before.get(apgcode).copied().unwrap_or_default())
    });
    after.retain(|_, count| *count > 0);
    Ok(after)
}
