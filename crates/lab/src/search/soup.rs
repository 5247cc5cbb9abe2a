//! Running one soup to its end.

use lifelet_core::Rule;
use lifelet_plane::{Engine, Error, Pattern};
use num_integer::Integer;

use super::ash::{Ash, Clusters, Settled};
use super::tally::Tally;
use crate::identify::Law;
use crate::lab::{Halt, Lab, population};
use crate::{Findings, Limits, identify};

/// Generations between two counts: a multiple of the common periods.
const STRIDE: u64 = 48;

/// What has not been seen to settle by now goes the slow way.
const QUICK_LIMIT: u64 = 24_000;

const LIMITS: Limits = Limits { generations: 100_000, max_memory: 1 << 30 };

/// Adds a soup to `tally`. Its exact lifespan is worked out only if it may be `floor` or more.
pub fn examine(seed: &str, number: u64, floor: u64, clusters: &mut Clusters, tally: &mut Tally) {
    let soup = Pattern::soup(&format!("{seed}{number}"));
    let slowly = || identify(&soup, Rule::LIFE, None, LIMITS, |_| true).ok();
    let mut lab = Lab {
        rule: Rule::LIFE,
        max_memory: LIMITS.max_memory,
        generation: 0,
        go_on: &mut |_| true,
    };

    if let Ok(Some((settled_by, ash))) = quickly(&mut lab, &soup, clusters) {
        ash.iter()
            .flat_map(|cluster| &cluster.objects)
            .for_each(|apgcode| tally.count(apgcode, 1, number));
        if settled_by >= floor.max(tally.shortest_kept()) {
            let lifespan = scatters_at(&lab, &soup, settled_by, &ash).ok().flatten();
            lifespan
                .or_else(|| slowly()?.settles_at)
                .inspect(|&lifespan| tally.note_lifespan(lifespan, number));
        }
    } else if let Some(Findings { settles_at: Some(lifespan), objects: Some(objects), .. }) =
        slowly()
    {
        objects.iter().for_each(|(apgcode, count)| tally.count(apgcode, *count, number));
        tally.note_lifespan(lifespan, number);
    } else {
        tally.unsettled.push(number);
    }
}

/// What `identify` would give, if the ash is both still and moving.
fn scatters_at(
    lab: &Lab<'_>,
    soup: &Pattern,
    settled_by: u64,
    ash: &Settled,
) -> Result<Option<u64>, Error> {
    let moving = ash.iter().filter(|cluster| cluster.whole.shift != (0, 0)).count();
    if moving == 0 || moving == ash.len() {
        return Ok(None);
    }
    let period = ash.iter().fold(1, |all, cluster| cluster.whole.period.lcm(&all));
    let mut universe = lab.universe(soup, Engine::Tiles)?;
    let populations = (0..=settled_by + period)
        .map(|_| population(&universe).and_then(|count| universe.advance(1_u8).map(|()| count)));
    let law = Law { degree: 0, period: period as usize };
    Ok(Some(law.onset(&populations.collect::<Result<Vec<_>, _>>()?) as u64))
}

/// If the soup ends as ordinary ash, a generation by which it had, and the ash.
fn quickly(
    lab: &mut Lab<'_>,
    soup: &Pattern,
    clusters: &mut Clusters,
) -> Result<Option<(u64, Settled)>, Halt> {
    let mut universe = lab.universe(soup, Engine::Tiles)?;
    let mut populations = Vec::with_capacity(256);
    let mut not_before = 0;
    let mut wait = STRIDE;
    let mut generation = 0;
    while generation < QUICK_LIMIT {
        universe.advance(STRIDE)?;
        generation += STRIDE;
        let count = population(&universe)?;
        populations.push(count);
        // A lag of five counts allows for the periods 5 and 15 too.
        let repeats = |lag: usize, times: usize| {
            let mut pairs = populations.iter().rev().zip(populations.iter().rev().skip(lag));
            populations.len() >= lag + times && pairs.by_ref().take(times).all(|(a, b)| a == b)
        };
        if generation < not_before || !(repeats(1, 1) || repeats(5, 2)) {
            continue;
        }
        let cells = lab.cells(&universe)?;
        match clusters.examine(lab, &cells)? {
            Ash::Settled(ash) => return Ok(Some((generation, ash))),
            Ash::MeetsIn(generations) => not_before = generation.saturating_add(generations),
            Ash::Active => (not_before, wait) = (generation + wait, 2 * wait),
        }
    }
    Ok(None)
}
