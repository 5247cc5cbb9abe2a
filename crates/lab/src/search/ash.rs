//! Telling quickly whether cells are ash, and what it is made of.
//!
//! The cells are cut into clusters: those that touch, if they recur alone, and otherwise all that are
//! within two of each other. Ash is nearly all the same few clusters, so what each does is worked out
//! once. The proof is that of `identify`: every cluster recurs alone, and those that ever come within
//! reach of each other recur together just as they do apart.

use std::sync::Arc;

use lifelet_core::{Edges, Grid, Rule, World};
use num_integer::Integer;
use rustc_hash::FxHashMap;

use crate::lab::{Cells, Halt, Lab};
use crate::object::{Groups, Path, Shape, Shapes, corner_into};

/// A cluster with a longer period is left to `identify`.
const LONGEST_PERIOD: u64 = 60;

/// So that memory stays flat, all are forgotten when there are this many.
const MOST_KNOWN: usize = 10_000;

/// Cells that recur alone.
pub struct Cluster {
    pub whole: Arc<Shape>,
    /// The apgcodes of its parts.
    pub objects: Vec<String>,
}

pub type Settled = Vec<Arc<Cluster>>;

pub enum Ash {
    Settled(Settled),
    /// Every cluster recurs, but two come close in so many generations.
    MeetsIn(u64),
    Active,
}

/// A cluster, and its top left as (y, x).
type Placed = (Arc<Cluster>, (i64, i64));

pub struct Clusters {
    known: FxHashMap<Cells, Option<Arc<Cluster>>>,
    shapes: Shapes,
    key: Cells,
}

impl Default for Clusters {
    fn default() -> Self {
        Self { known: FxHashMap::default(), shapes: Shapes::new(LONGEST_PERIOD), key: Cells::new() }
    }
}

impl Clusters {
    pub fn examine(&mut self, lab: &mut Lab<'_>, cells: &[(i64, i64)]) -> Result<Ash, Halt> {
        let Some(mut placed) = self.cut(lab, cells)? else { return Ok(Ash::Active) };
        loop {
            let paths: Vec<_> =
                placed.iter().map(|(cluster, corner)| Path::new(&cluster.whole, *corner)).collect();
            let mut company = Groups::new(paths.len());
            let mut first_meeting = None;
            for (i, a) in paths.iter().enumerate() {
                for (j, b) in paths[..i].iter().enumerate() {
                    match a.meets(b) {
                        None => {}
                        Some(_) if a.velocity() == b.velocity() => {
                            company.join(&[i as u32, j as u32]);
                        }
                        meeting => first_meeting = meeting.into_iter().chain(first_meeting).min(),
                    }
                }
            }
            if let Some(generations) = first_meeting {
                return Ok(Ash::MeetsIn(generations));
            }

            // Those that keep close company, and are not plainly harmless, are tried again as one.
            let mut members: Vec<_> =
                (0..).zip(&placed).map(|(i, one)| (company.find(i), one)).collect();
            members.sort_by_key(|member| member.0);
            let mut companies = members.chunk_by(|a, b| a.0 == b.0);
            let Some(close) = companies.find(|members| members.len() > 1 && !are_harmless(members))
            else {
                return Ok(Ash::Settled(placed.into_iter().map(|(cluster, _)| cluster).collect()));
            };
            let mut cells: Cells = close.iter().flat_map(|member| cells_at(member.1, 0)).collect();
            cells.sort_unstable();
            let Some(joined) = self.look_up(lab, &cells)? else { return Ok(Ash::Active) };
            let others = members.iter().filter(|member| member.0 != close[0].0);
            placed = others.map(|member| member.1.clone()).chain([joined]).collect();
        }
    }

    /// The clusters, if all of them recur. The cells are in reading order.
    fn cut(
        &mut self,
        lab: &mut Lab<'_>,
        cells: &[(i64, i64)],
    ) -> Result<Option<Vec<Placed>>, Halt> {
        let mut near = Groups::new(cells.len());
        let mut touching = Groups::new(cells.len());
        for (i, &(y, x)) in (0..).zip(cells) {
            let later = (i + 1..).zip(&cells[i as usize + 1..]);
            for (j, other) in later.take_while(|(_, other)| other.0 <= y + 2) {
                if other.1.abs_diff(x) <= 2 {
                    near.join(&[i, j]);
                    if other.1.abs_diff(x) <= 1 && other.0 <= y + 1 {
                        touching.join(&[i, j]);
                    }
                }
            }
        }
        let mut placed = Vec::with_capacity(32);
        let mut piece = Cells::new();
        for members in near.collect((0..cells.len() as u32).map(|i| (i, i))) {
            let before = placed.len();
            for &first in &members {
                if touching.find(first) != first {
                    continue;
                }
                piece.clear();
                let own = members.iter().filter(|&&i| touching.find(i) == first);
                piece.extend(own.map(|&i| cells[i as usize]));
                if let Some(found) = self.look_up(lab, &piece)? {
                    placed.push(found);
                    continue;
                }
                piece = members.iter().map(|&i| cells[i as usize]).collect();
                let Some(whole) = self.look_up(lab, &piece)? else { return Ok(None) };
                placed.truncate(before);
                placed.push(whole);
                break;
            }
        }
        Ok(Some(placed))
    }

    fn look_up(&mut self, lab: &mut Lab<'_>, cells: &Cells) -> Result<Option<Placed>, Halt> {
        if self.known.len() >= MOST_KNOWN {
            *self = Self::default();
        }
        let corner = corner_into(cells, &mut self.key);
        let cluster = match self.known.get(&self.key) {
            Some(known) => known.clone(),
            None => {
                let cluster = Cluster::of(lab, &self.key, &mut self.shapes)?.map(Arc::new);
                self.known.insert(self.key.clone(), cluster.clone());
                cluster
            }
        };
        Ok(cluster.map(|cluster| (cluster, corner)))
    }
}

/// A generation within its period.
fn cells_at((cluster, (top, left)): &Placed, generation: u64) -> impl Iterator<Item = (i64, i64)> {
    let Shape { phases, period, .. } = &*cluster.whole;
    phases[(generation % period) as usize].iter().map(move |(y, x)| (top + y, left + x))
}

/// Whether clusters stay in place, fit a small grid, and there do together what they do alone.
fn are_harmless(members: &[(u32, &Placed)]) -> bool {
    const SIDE: u32 = 32;
    let period = members.iter().fold(1, |all, (_, placed)| placed.0.whole.period.lcm(&all));
    let (top, left) = members
        .iter()
        .fold((i64::MAX, i64::MAX), |(top, left), (_, (_, at))| (top.min(at.0), left.min(at.1)));
    // A cell on the rim could have a child beyond it. Later phases may reach further than the first.
    let inside = |at: i64| u32::try_from(at + 3).ok().filter(|at| (1..SIDE - 1).contains(at));
    let drawn = |generation: u64| {
        let mut grid = <Grid![SIDE, SIDE]>::default();
        for (y, x) in members.iter().flat_map(|member| cells_at(member.1, generation)) {
            grid.set(inside(x - left)?, inside(y - top)?, true);
        }
        Some(grid)
    };
    let Some(start) = drawn(0).filter(|_| members[0].1.0.whole.shift == (0, 0)) else {
        return false;
    };
    let mut world = World::new(start, Rule::LIFE, Edges::Dead);
    (1..=period).all(|generation| {
        world.step();
        drawn(generation).as_ref() == Some(world.grid())
    })
}

impl Cluster {
    fn of(lab: &mut Lab<'_>, cells: &Cells, shapes: &mut Shapes) -> Result<Option<Self>, Halt> {
        let Some(whole) = shapes.object(lab, cells.clone())? else { return Ok(None) };
        let shape = whole.shape.clone();
        let objects =
            shapes.parts(lab, whole)?.iter().map(|object| object.shape.apgcode()).collect();
        Ok(Some(Self { whole: shape, objects }))
    }
}
