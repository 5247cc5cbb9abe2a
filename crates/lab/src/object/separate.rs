//! Splitting a pattern into groups of cells that do not affect one another.
//!
//! Every cell starts as its own group, and the pattern is run. Groups are joined when their cells touch,
//! when they are the parents of one cell, and when one keeps a cell from being born to another. So the
//! two halves of a beacon are one object, and the blinkers of a traffic light are four.

use lifelet_plane::{Engine, Pattern};
use rustc_hash::FxHashMap;

use super::Groups;
use crate::lab::{Cells, Halt, Lab};

/// The groups of the live cells in and round one place.
#[derive(Default)]
struct Around {
    groups: [u32; 9],
    count: u8,
    is_alive: bool,
}

/// What a cell takes in the lists here, and its share of the group that is made of it.
const BYTES_A_CELL: usize = 160;

/// What a place takes in a hash table that is full.
const BYTES_A_PLACE: usize = size_of::<((i64, i64), Around)>() * 8 / 7 + 1;

/// The pattern after `generations`, in groups. Each is in reading order.
///
/// If it is known to recur with some `period`, a cell is also joined to the one that takes its place. A
/// stream of gliders is then one group, however long it is.
pub fn separate(
    lab: &mut Lab<'_>,
    pattern: &Pattern,
    generations: u64,
    period: Option<u64>,
) -> Result<Vec<Cells>, Halt> {
    let mut universe = lab.universe(pattern, Engine::Tiles)?;
    let mut cells: Vec<((i64, i64), u32)> = lab.cells(&universe)?.into_iter().zip(0..).collect();
    let mut groups = Groups::new(cells.len());
    let mut places = FxHashMap::<_, Around>::default();
    for generation in 1..=generations {
        places.clear();
        for &((y, x), group) in &cells {
            if places.len() + 9 > places.capacity() {
                // As the table grows, it is held beside a new one of twice the size.
                lab.check_room(cells.len() * BYTES_A_CELL + 3 * places.len() * BYTES_A_PLACE)?;
            }
            for (dy, dx) in (0..9).map(|i| (i / 3 - 1, i % 3 - 1)) {
                let around = places.entry((y + dy, x + dx)).or_default();
                around.groups[usize::from(around.count)] = groups.find(group);
                around.count += 1;
                around.is_alive |= (dy, dx) == (0, 0);
            }
        }
        for around in places.values() {
            let members = &around.groups[..around.count.into()];
            let gives_birth_alone = |group: &u32| {
                lab.rule.is_born(members.iter().filter(|member| *member == group).count() as u8)
            };
            if around.is_alive
                || lab.rule.is_born(around.count)
                || members.iter().any(gives_birth_alone)
            {
                groups.join(members);
            }
        }
        lab.advance(&mut universe, 1_u8)?;
        cells =
            lab.cells(&universe)?.into_iter().map(|cell| (cell, places[&cell].groups[0])).collect();
        if period.is_some_and(|period| generation.is_multiple_of(period)) {
            cells.iter().zip(0..).for_each(|(&(_, group), first)| groups.join(&[group, first]));
        }
    }
    Ok(groups.collect(cells))
}
