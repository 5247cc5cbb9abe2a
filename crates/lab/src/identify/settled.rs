//! Proving that a pattern whose population looks periodic has settled.
//!
//! It is split into objects, each of which must recur alone. Those of one velocity must recur together,
//! which is checked by running them. If that is all of them, the pattern is periodic. Otherwise it
//! scatters, provided that no two of different velocities ever come within reach of each other.

use lifelet_plane::{Engine, Error, Pattern};
use num_integer::Integer;

use super::law::Law;
use super::{Run, if_there_is_time};
use crate::findings::range;
use crate::lab::{Cells, Halt, Lab, population};
use crate::object::{
    Object, Shape, Shapes, census, first_meeting, keep_their_cells, recurrence, separate,
    shift_between,
};
use crate::{Fate, Findings};

/// To follow this many cells for a generation each takes about a second.
const COSTLY: u64 = 2_000_000;

/// The objects that `pattern` has become after some generations, and how many those are, if it is all
/// objects by then. Groups need a few periods to find all their members.
pub fn objects(
    lab: &mut Lab<'_>,
    pattern: &Pattern,
    likely_period: u64,
) -> Result<Option<(Vec<Object>, u64)>, Halt> {
    let generations = 2 * likely_period + 16;
    let mut objects = Vec::new();
    let mut rest = Cells::new();
    let mut shapes = Shapes::new(generations.max(lab.generation / 2));
    let groups = separate(lab, pattern, generations, None)?;
    let mut quickly = Shapes::new(generations);
    for cells in groups {
        match quickly.object(lab, cells.clone())? {
            Some(object) => objects.push(object),
            None => rest.extend(cells),
        }
    }
    if !rest.is_empty() {
        // What does not recur alone may do so with all that lies between: a gun, its stream and an eater.
        let span = |of: fn(&(i64, i64)) -> i64| {
            rest.iter().map(of).min().unwrap_or(0)..=rest.iter().map(of).max().unwrap_or(0)
        };
        let rows = span(|cell| cell.0);
        let columns = span(|cell| cell.1);
        let between = objects.extract_if(.., |object| {
            object.cells.iter().any(|(y, x)| rows.contains(y) && columns.contains(x))
        });
        rest.extend(between.flat_map(|object| object.cells));
        rest.sort_unstable();
        let Some(whole) = shapes.object(lab, rest)? else { return Ok(None) };
        objects.extend(shapes.parts(lab, whole)?);
    }
    Ok(Some((objects, generations)))
}

fn common_period(objects: &[Object]) -> Option<u64> {
    objects.iter().try_fold(1_u64, |all, object| {
        (all / all.gcd(&object.shape.period)).checked_mul(object.shape.period)
    })
}

pub fn prove(
    lab: &mut Lab<'_>,
    run: &mut Run,
    now: &Pattern,
    law: Law,
) -> Result<Option<Findings>, Halt> {
    let is_far_off = |run: &Run, by: u64| run.seen.meeting_at.is_some_and(|at| at > run.now() + by);
    if is_far_off(run, 0) {
        return Ok(None);
    }
    // The cells' period may be a multiple of the population's, so each look allows for a longer one.
    let likely_period = (law.period as u64).max(run.now().isqrt() / 2);
    // Where splitting is slow, a plain cycle is told first, so that it is known even if time then runs out.
    let is_costly = likely_period.saturating_mul(run.populations[run.now() as usize]) > COSTLY;
    if is_costly && let Some(findings) = as_a_whole(lab, run, now)? {
        return Ok(Some(findings));
    }
    let findings = match by_objects(lab, run, now, law, likely_period) {
        // A plain cycle can be proved in far less memory than the objects take.
        Err(halt @ Halt::Failed(Error::OutOfMemory)) if !is_costly => {
            return as_a_whole(lab, run, now)?.map(Some).ok_or(halt);
        }
        findings => findings?,
    };
    if findings.is_some() || is_costly || is_far_off(run, run.now() / 2) {
        return Ok(findings);
    }
    // Objects that keep meeting may still make a cycle, as a glider does between two reflectors.
    as_a_whole(lab, run, now)
}

fn as_a_whole(lab: &mut Lab<'_>, run: &Run, now: &Pattern) -> Result<Option<Findings>, Halt> {
    let Some((period, shift)) = recurrence(lab, now, run.now() / 2)? else { return Ok(None) };
    let Some(findings) = cycle(lab, run, run.now(), period, shift)? else { return Ok(None) };
    let mut parts = || {
        let mut shapes = Shapes::new(period);
        let cells = lab.cells(&lab.universe(now, Engine::Tiles)?)?;
        shapes.object(lab, cells)?.map(|whole| shapes.parts(lab, whole)).transpose()
    };
    Ok(Some(Findings {
        objects: if_there_is_time(parts()).flatten().map(|parts| census(&parts)),
        ..findings
    }))
}

fn by_objects(
    lab: &mut Lab<'_>,
    run: &mut Run,
    now: &Pattern,
    law: Law,
    likely_period: u64,
) -> Result<Option<Findings>, Halt> {
    let Some((mut objects, later)) = objects(lab, now, likely_period)? else { return Ok(None) };
    let then = run.now() + later;
    objects.sort_by_cached_key(|object| object.path().velocity());
    let groups: Vec<&[Object]> =
        objects.chunk_by(|a, b| a.path().velocity() == b.path().velocity()).collect();

    let mut cycles = Vec::new();
    for group in &groups {
        let Some(period) = common_period(group) else { return Ok(None) };
        let (dy, dx, generations) = group[0].path().velocity();
        let times = (period / generations as u64) as i64;
        if !keep_their_cells(lab, group, period)? {
            return Ok(None);
        }
        cycles.push((period, (dy * times, dx * times)));
    }
    let findings = match cycles[..] {
        [] => return Ok(None),
        [(period, shift)] => cycle(lab, run, then, period, shift)?,
        _ => {
            run.seen.meeting_at =
                first_meeting(lab, &groups)?.map(|generations| then.saturating_add(generations));
            match common_period(&objects).filter(|_| run.seen.meeting_at.is_none()) {
                Some(period) => scatter(lab, run, now, later + period, law)?,
                None => None,
            }
        }
    };
    Ok(findings.map(|findings| Findings { objects: Some(census(&objects)), ..findings }))
}

/// The pattern is known to be in this cycle by generation `then`.
fn cycle(
    lab: &mut Lab<'_>,
    run: &Run,
    then: u64,
    multiple: u64,
    shift: (i64, i64),
) -> Result<Option<Findings>, Halt> {
    // What has recurred once always does, so the first time is found by halving.
    let mut low = 0;
    let mut at_low = run.start.clone();
    let mut high = then;
    while low < high {
        let middle = low.midpoint(high);
        let at_middle = lab.after(&at_low, middle - low)?;
        if shift_between(&at_middle, &lab.after(&at_middle, multiple)?)? == Some(shift) {
            high = middle;
        } else {
            low = middle + 1;
            at_low = lab.after(&at_middle, 1)?;
        }
    }
    // Objects may take each other's places, and so the whole recur sooner than its parts.
    let Some((period, shift)) = recurrence(lab, &at_low, multiple)? else { return Ok(None) };
    let fate = match (period, shift) {
        (1, (0, 0)) => Fate::StillLife,
        (_, (0, 0)) => Fate::Oscillator,
        _ => Fate::Spaceship,
    };
    let shape = if_there_is_time(Shape::of(lab, &at_low, period, shift));
    Ok(Some(Findings {
        period: Some(period),
        displacement: Some((shift.1, shift.0)),
        population_range: shape.as_ref().and_then(|shape| {
            range(&shape.phases.iter().map(|phase| phase.len() as u64).collect::<Vec<_>>())
        }),
        heat: shape.as_ref().map(|shape| shape.changes as f64 / period as f64),
        apgcode: shape.map(|shape| shape.apgcode()),
        ..Findings::new(fate, Some(low), population(&lab.universe(&at_low, Engine::Tiles)?)?)
    }))
}

/// The population is known to repeat what it does within `generations` more, so the law is proved if it
/// holds for that long and a period over.
fn scatter(
    lab: &mut Lab<'_>,
    run: &Run,
    now: &Pattern,
    generations: u64,
    law: Law,
) -> Result<Option<Findings>, Halt> {
    let last_period = &run.populations[run.populations.len() - law.period..];
    let mut universe = lab.universe(now, Engine::Tiles)?;
    for &expected in last_period.iter().cycle().take(generations as usize + law.period) {
        lab.advance(&mut universe, 1_u8)?;
        if population(&universe)? != expected {
            return Ok(None);
        }
    }
    let onset = law.onset(&run.populations);
    Ok(Some(Findings {
        period: Some(law.period as u64),
        population_range: range(last_period),
        ..Findings::new(Fate::Scatters, Some(onset as u64), run.populations[onset])
    }))
}
