//! Objects: groups of cells that recur when run alone.

mod apgcode;
mod groups;
mod meeting;
mod names;
mod separate;
mod trajectory;

use std::sync::{Arc, OnceLock};

use lifelet_plane::{Engine, Error, Pattern, Universe};
use rustc_hash::FxHashMap;

pub use self::groups::Groups;
pub use self::meeting::first_meeting;
pub use self::names::name_of;
pub use self::separate::separate;
pub use self::trajectory::Path;
use crate::Census;
use crate::lab::{Cells, Halt, Lab, corner, pattern_of, population};

/// Up to this population, cells are quicker to compare as lists than as patterns.
const MOST_LISTED: u64 = 10_000;

/// How far something has moved, as (y, x).
pub type Shift = (i64, i64);

/// What some cells do, wherever they are.
pub struct Shape {
    pub period: u64,
    pub shift: Shift,
    apgcode: OnceLock<String>,
    /// The cells in each generation of the period.
    pub phases: Vec<Cells>,
    /// The cells that change, summed over the period.
    pub changes: u64,
    /// For y and for x, the least and most of `period * coordinate - generation * shift` over every
    /// phase: a box that moves smoothly and always holds the cells.
    envelope: [(i128, i128); 2],
}

pub struct Object {
    pub cells: Cells,
    /// Where the shape's (0, 0) is, as (y, x).
    corner: (i64, i64),
    pub shape: Arc<Shape>,
}

impl Object {
    /// Its cells so many generations on, if it is left alone.
    pub fn cells_at(&self, generation: u64) -> impl Iterator<Item = (i64, i64)> {
        let Shape { period, shift, phases, .. } = &*self.shape;
        let laps = (generation / period) as i64;
        let top = self.corner.0 + laps * shift.0;
        let left = self.corner.1 + laps * shift.1;
        phases[(generation % period) as usize].iter().map(move |(y, x)| (top + y, left + x))
    }
}

pub fn census<'a>(objects: impl IntoIterator<Item = &'a Object>) -> Census {
    let mut census = Census::new();
    objects.into_iter().for_each(|object| *census.entry(object.shape.apgcode()).or_default() += 1);
    census
}

/// Whether objects run together have, throughout a period, just the cells that they have alone.
pub fn keep_their_cells(lab: &mut Lab<'_>, group: &[Object], period: u64) -> Result<bool, Halt> {
    if group.len() == 1 {
        return Ok(true);
    }
    let together: Cells = group.iter().flat_map(|object| object.cells_at(0)).collect();
    let mut universe = lab.universe(&pattern_of(&together)?, Engine::Tiles)?;
    for generation in 1..=period {
        lab.advance(&mut universe, 1_u8)?;
        let mut alone: Vec<_> =
            group.iter().flat_map(|object| object.cells_at(generation)).collect();
        alone.sort_unstable();
        if alone != lab.cells(&universe)? {
            return Ok(false);
        }
    }
    Ok(true)
}

/// Tells objects from other groups of cells, trying each arrangement once.
pub struct Shapes {
    known: FxHashMap<Cells, Option<Arc<Shape>>>,
    max_period: u64,
}

impl Shapes {
    pub fn new(max_period: u64) -> Self {
        Self { known: FxHashMap::default(), max_period }
    }

    pub fn object(&mut self, lab: &mut Lab<'_>, cells: Cells) -> Result<Option<Object>, Halt> {
        let mut key = Cells::new();
        let corner = corner_into(&cells, &mut key);
        if !self.known.contains_key(&key) {
            let pattern = pattern_of(&key)?;
            let shape = recurrence(lab, &pattern, self.max_period)?
                .map(|(period, shift)| Shape::of(lab, &pattern, period, shift));
            self.known.insert(key.clone(), shape.transpose()?.map(Arc::new));
        }
        Ok(self.known[&key].clone().map(|shape| Object { cells, corner, shape }))
    }

    /// The objects that `whole` is made of, which may be just itself.
    pub fn parts(&mut self, lab: &mut Lab<'_>, whole: Object) -> Result<Vec<Object>, Halt> {
        const LAPS: u64 = 3;
        let Shape { period, shift: (dy, dx), .. } = *whole.shape;
        let earlier = pattern_of(&whole.cells)?.shifted(-dx * LAPS as i64, -dy * LAPS as i64);
        let parts = separate(lab, &earlier, LAPS * period, Some(period))?
            .into_iter()
            .map(|cells| self.object(lab, cells));
        Ok(match parts.collect::<Result<Option<Vec<_>>, _>>()? {
            Some(parts) if keep_their_cells(lab, &parts, period)? => parts,
            _ => vec![whole],
        })
    }
}

/// The top left of some cells' box. `seen` becomes the cells as seen from there.
pub fn corner_into(cells: &[(i64, i64)], seen: &mut Cells) -> (i64, i64) {
    let (top, left) =
        cells.iter().fold((i64::MAX, i64::MAX), |(top, left), &(y, x)| (top.min(y), left.min(x)));
    seen.clear();
    seen.extend(cells.iter().map(|(y, x)| (y - top, x - left)));
    (top, left)
}

/// The period and the shift with which `pattern` comes back, if it does so within `max_period`.
pub fn recurrence(
    lab: &mut Lab<'_>,
    pattern: &Pattern,
    max_period: u64,
) -> Result<Option<(u64, Shift)>, Halt> {
    let mut universe = lab.universe(pattern, Engine::Tiles)?;
    if population(&universe)? > MOST_LISTED {
        return recurrence_of_large(lab, pattern, universe, max_period);
    }
    let start = lab.cells(&universe)?;
    for period in 1..=max_period {
        lab.advance(&mut universe, 1_u8)?;
        match population(&universe)? {
            0 => break,
            count if count != start.len() as u64 => {}
            _ => {
                let now = lab.cells(&universe)?;
                let dy = now[0].0 - start[0].0;
                let dx = now[0].1 - start[0].1;
                if start.iter().map(|(y, x)| (y + dy, x + dx)).eq(now) {
                    return Ok(Some((period, (dy, dx))));
                }
            }
        }
    }
    Ok(None)
}

/// This compares whole patterns, which take far less memory than lists of their cells.
fn recurrence_of_large(
    lab: &mut Lab<'_>,
    start: &Pattern,
    mut universe: Universe,
    max_period: u64,
) -> Result<Option<(u64, Shift)>, Halt> {
    let first_population = population(&universe)?;
    for period in 1..=max_period {
        lab.advance(&mut universe, 1_u8)?;
        if population(&universe)? == first_population
            && let Some(shift) = shift_between(start, &universe.pattern()?)?
        {
            return Ok(Some((period, shift)));
        }
    }
    Ok(None)
}

/// How far, if `later` is `earlier` moved.
pub fn shift_between(earlier: &Pattern, later: &Pattern) -> Result<Option<Shift>, Halt> {
    let from = corner(earlier)?;
    let to = corner(later)?;
    let dy = to.0 - from.0;
    let dx = to.1 - from.1;
    Ok((earlier.shifted(dx, dy) == *later).then_some((dy, dx)))
}

impl Shape {
    pub fn apgcode(&self) -> String {
        self.apgcode.get_or_init(|| apgcode::of(&self.phases, self.shift != (0, 0))).clone()
    }

    /// `pattern` must recur with this period and shift.
    pub fn of(
        lab: &mut Lab<'_>,
        pattern: &Pattern,
        period: u64,
        shift: Shift,
    ) -> Result<Self, Halt> {
        let mut universe = lab.universe(pattern, Engine::Tiles)?;
        let mut cells = lab.cells(&universe)?;
        let mut envelope = [(i128::MAX, i128::MIN); 2];
        let mut changes = 0;
        let mut phases = Vec::new();
        let mut kept = 0;
        for generation in 0..period {
            for (range, (pick, shift)) in envelope.iter_mut().zip([(0, shift.0), (1, shift.1)]) {
                for cell in &cells {
                    let moving = i128::from([cell.0, cell.1][pick]) * i128::from(period)
                        - i128::from(generation) * i128::from(shift);
                    *range = (range.0.min(moving), range.1.max(moving));
                }
            }
            lab.advance(&mut universe, 1_u8)?;
            let next = lab.cells(&universe)?;
            let survivors = next.iter().filter(|cell| cells.binary_search(cell).is_ok()).count();
            changes += (cells.len() + next.len() - 2 * survivors) as u64;
            kept += size_of_val(&cells[..]);
            if kept > lab.max_memory / 8 {
                return Err(Error::OutOfMemory.into());
            }
            phases.push(std::mem::replace(&mut cells, next));
        }
        Ok(Self { period, shift, apgcode: OnceLock::new(), phases, changes, envelope })
    }
}
