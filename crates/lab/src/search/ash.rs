//! Telling quickly whether cells are ash, and what it is made of.
//!
//! The cells are cut into clusters at every gap of two. Ash is nearly all the same few clusters, so what
//! each does is worked out once. The proof is that of `identify`: every cluster recurs alone, and no two
//! ever come within reach of each other.

use std::sync::Arc;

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

pub struct Clusters {
    known: FxHashMap<Cells, Option<Arc<Cluster>>>,
    shapes: Shapes,
}

impl Default for Clusters {
    fn default() -> Self {
        Self { known: FxHashMap::default(), shapes: Shapes::new(LONGEST_PERIOD) }
    }
}

impl Clusters {
    pub fn examine(&mut self, lab: &mut Lab<'_>, cells: &[(i64, i64)]) -> Result<Ash, Halt> {
        let mut groups = Groups::new(cells.len());
        for (i, (y, x)) in (0..).zip(cells) {
            let below =
                (i + 1..).zip(&cells[i as usize + 1..]).take_while(|(_, other)| other.0 <= y + 2);
            below
                .filter(|(_, other)| other.1.abs_diff(*x) <= 2)
                .for_each(|(j, _)| groups.join(&[i, j]));
        }
        let mut key = Cells::new();
        let mut parts = groups.collect(cells.iter().copied().zip(0..));
        loop {
            let (mut clusters, mut paths) =
                (Vec::with_capacity(parts.len()), Vec::with_capacity(parts.len()));
            for part in &parts {
                let corner = corner_into(part, &mut key);
                let Some(cluster) = self.look_up(lab, &key)? else { return Ok(Ash::Active) };
                paths.push(Path::new(&cluster.whole, corner));
                clusters.push(cluster);
            }
            // Those that keep close company are tried again as one.
            let (mut company, mut are_apart, mut first_meeting) =
                (Groups::new(parts.len()), true, None);
            for (i, a) in paths.iter().enumerate() {
                for (j, b) in paths[..i].iter().enumerate() {
                    match a.meets(b) {
                        Some(_) if a.velocity() == b.velocity() => {
                            company.join(&[i as u32, j as u32]);
                            are_apart = false;
                        }
                        meeting => first_meeting = meeting.into_iter().chain(first_meeting).min(),
                    }
                }
            }
            if are_apart || first_meeting.is_some() {
                return Ok(first_meeting.map_or(Ash::Settled(clusters), Ash::MeetsIn));
            }
            parts = company.collect(
                parts
                    .iter()
                    .zip(0..)
                    .flat_map(|(part, member)| part.iter().map(move |&cell| (cell, member))),
            );
            parts.iter_mut().for_each(|part| part.sort_unstable());
        }
    }

    fn look_up(&mut self, lab: &mut Lab<'_>, cells: &Cells) -> Result<Option<Arc<Cluster>>, Halt> {
        if let Some(known) = self.known.get(cells) {
            return Ok(known.clone());
        } else if self.known.len() >= MOST_KNOWN {
            *self = Self::default();
        }
        let cluster = Cluster::of(lab, cells, &mut self.shapes)?.map(Arc::new);
        self.known.insert(cells.clone(), cluster.clone());
        Ok(cluster)
    }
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
