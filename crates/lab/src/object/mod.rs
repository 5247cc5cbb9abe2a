//! Objects: groups of cells that recur when run alone.

mod apgcode;
mod disjoint_sets;
mod meeting;
mod names;
mod separate;
mod trajectory;

use std::sync::{Arc, OnceLock};

use lifelet_plane::{Engine, Error, Pattern, Universe};
use rustc_hash::FxHashMap;

pub use self::disjoint_sets::DisjointSets;
pub use self::meeting::first_meeting;
pub use self::names::name_of;
pub use self::separate::separate;
pub use self::trajectory::{Trajectory, Velocity};
use crate::Census;
use crate::point::{CellList, Point};
use crate::runner::{Halt, PatternRunner, corner, pattern_of, population};

/// Up to this population, cells are quicker to compare as lists than as patterns.
const MOST_LISTED: u64 = 10_000;

/// The behaviour of a group of cells that recurs, wherever on the plane it is.
pub struct Shape {
    pub period: u64,
    /// How far the cells move in a period.
    pub shift: Point,
    apgcode: OnceLock<String>,
    /// The cells in each generation of the period.
    pub phases: Vec<CellList>,
    /// The number of births and deaths in a period.
    pub changes: u64,
    /// For x and for y, the least and greatest value of `period * coordinate - generation * shift`
    /// over every phase. These are the sides of a box that moves smoothly and always holds the
    /// cells.
    envelope: [(i128, i128); 2],
}

/// A shape at a place on the plane.
pub struct Object {
    pub cells: CellList,
    /// Where the shape's (0, 0) is.
    corner: Point,
    pub shape: Arc<Shape>,
}

impl Object {
    /// The object's cells after `generation` generations, if nothing disturbs it.
    pub fn cells_at(&self, generation: u64) -> impl Iterator<Item = Point> {
        let Shape { period, shift, phases, .. } = &*self.shape;
        let laps = (generation / period) as i64;
        let corner = self.corner + *shift * laps;
        phases[(generation % period) as usize].iter().map(move |&cell| corner + cell)
    }
}

pub fn census<'a>(objects: impl IntoIterator<Item = &'a Object>) -> Census {
    let mut census = Census::new();
    objects.into_iter().for_each(|object| *census.entry(object.shape.apgcode()).or_default() += 1);
    census
}

/// Whether the objects, when run together for `period`, have exactly the cells that they have when
/// each is run alone.
pub fn keep_their_cells(
    runner: &mut PatternRunner<'_>,
    group: &[Object],
    period: u64,
) -> Result<bool, Halt> {
    if group.len() == 1 {
        return Ok(true);
    }
    let together: CellList = group.iter().flat_map(|object| object.cells_at(0)).collect();
    let mut universe = runner.universe(&pattern_of(&together)?, Engine::Tiles)?;
    for generation in 1..=period {
        runner.advance(&mut universe, 1_u8)?;
        let mut alone: Vec<_> =
            group.iter().flat_map(|object| object.cells_at(generation)).collect();
        alone.sort_unstable();
        if alone != runner.cells(&universe)? {
            return Ok(false);
        }
    }
    Ok(true)
}

/// Finds out whether groups of cells are objects. It remembers each answer, so that a pattern with
/// a thousand blocks runs only one.
pub struct ShapeCache {
    known: FxHashMap<CellList, Option<Arc<Shape>>>,
    max_period: u64,
}

impl ShapeCache {
    pub fn new(max_period: u64) -> Self {
        Self { known: FxHashMap::default(), max_period }
    }

    /// The object that `cells` are, if they recur alone within the longest period allowed.
    pub fn object(
        &mut self,
        runner: &mut PatternRunner<'_>,
        cells: CellList,
    ) -> Result<Option<Object>, Halt> {
        let mut key = CellList::new();
        let corner = move_to_origin(&cells, &mut key);
        if !self.known.contains_key(&key) {
            let pattern = pattern_of(&key)?;
            let shape = recurrence(runner, &pattern, self.max_period)?
                .map(|(period, shift)| Shape::of(runner, &pattern, period, shift));
            self.known.insert(key.clone(), shape.transpose()?.map(Arc::new));
        }
        Ok(self.known[&key].clone().map(|shape| Object { cells, corner, shape }))
    }

    /// The objects that `whole` is made of, which may be just itself.
    pub fn parts(
        &mut self,
        runner: &mut PatternRunner<'_>,
        whole: Object,
    ) -> Result<Vec<Object>, Halt> {
        const LAPS: u64 = 3;
        let Shape { period, shift, .. } = *whole.shape;
        // The run starts some periods back, so that it ends with the cells where they are now.
        let distance = shift * LAPS as i64;
        let earlier = pattern_of(&whole.cells)?.shifted(-distance.x, -distance.y);
        let parts = separate(runner, &earlier, LAPS * period, Some(period))?
            .into_iter()
            .map(|cells| self.object(runner, cells));
        Ok(match parts.collect::<Result<Option<Vec<_>>, _>>()? {
            Some(parts) if keep_their_cells(runner, &parts, period)? => parts,
            _ => vec![whole],
        })
    }
}

/// Fills `moved` with `cells`, moved so that their bounding box starts at (0, 0). Returns where the
/// box started before.
pub fn move_to_origin(cells: &[Point], moved: &mut CellList) -> Point {
    let corner = Point::top_left_of(cells.iter().copied());
    moved.clear();
    moved.extend(cells.iter().map(|&cell| cell - corner));
    corner
}

/// The period and the shift with which `pattern` comes back, if it does so within `max_period`.
pub fn recurrence(
    runner: &mut PatternRunner<'_>,
    pattern: &Pattern,
    max_period: u64,
) -> Result<Option<(u64, Point)>, Halt> {
    let mut universe = runner.universe(pattern, Engine::Tiles)?;
    if population(&universe)? > MOST_LISTED {
        return recurrence_of_large(runner, pattern, universe, max_period);
    }
    let start = runner.cells(&universe)?;
    for period in 1..=max_period {
        runner.advance(&mut universe, 1_u8)?;
        match population(&universe)? {
            0 => break,
            count if count != start.len() as u64 => {}
            _ => {
                let now = runner.cells(&universe)?;
                let shift = now[0] - start[0];
                if start.iter().map(|&cell| cell + shift).eq(now) {
                    return Ok(Some((period, shift)));
                }
            }
        }
    }
    Ok(None)
}

/// As [`recurrence`], but it compares whole patterns, which take far less memory than lists of
/// their cells.
fn recurrence_of_large(
    runner: &mut PatternRunner<'_>,
    start: &Pattern,
    mut universe: Universe,
    max_period: u64,
) -> Result<Option<(u64, Point)>, Halt> {
    let first_population = population(&universe)?;
    for period in 1..=max_period {
        runner.advance(&mut universe, 1_u8)?;
        if population(&universe)? == first_population
            && let Some(shift) = shift_between(start, &universe.pattern()?)?
        {
            return Ok(Some((period, shift)));
        }
    }
    Ok(None)
}

/// If `later` is a shifted copy of `earlier`, the shift.
pub fn shift_between(earlier: &Pattern, later: &Pattern) -> Result<Option<Point>, Halt> {
    let shift = corner(later)? - corner(earlier)?;
    Ok((earlier.shifted(shift.x, shift.y) == *later).then_some(shift))
}

impl Shape {
    pub fn apgcode(&self) -> String {
        self.apgcode.get_or_init(|| apgcode::of(&self.phases, self.shift != Point::ZERO)).clone()
    }

    /// Records one period of `pattern`, which must recur with this period and shift.
    pub fn of(
        runner: &mut PatternRunner<'_>,
        pattern: &Pattern,
        period: u64,
        shift: Point,
    ) -> Result<Self, Halt> {
        let mut universe = runner.universe(pattern, Engine::Tiles)?;
        let mut cells = runner.cells(&universe)?;
        let mut envelope = [(i128::MAX, i128::MIN); 2];
        let mut changes = 0;
        let mut phases = Vec::new();
        let mut kept = 0;
        for generation in 0..period {
            for cell in &cells {
                let axes = [(cell.x, shift.x), (cell.y, shift.y)];
                for ((low, high), (coordinate, speed)) in envelope.iter_mut().zip(axes) {
                    let moving = i128::from(coordinate) * i128::from(period)
                        - i128::from(generation) * i128::from(speed);
                    *low = moving.min(*low);
                    *high = moving.max(*high);
                }
            }
            runner.advance(&mut universe, 1_u8)?;
            let next = runner.cells(&universe)?;
            let survivors = next.iter().filter(|cell| cells.binary_search(cell).is_ok()).count();
            changes += (cells.len() + next.len() - 2 * survivors) as u64;
            kept += size_of_val(&cells[..]);
            if kept > runner.max_memory / 8 {
                return Err(Error::OutOfMemory.into());
            }
            phases.push(std::mem::replace(&mut cells, next));
        }
        Ok(Self { period, shift, apgcode: OnceLock::new(), phases, changes, envelope })
    }
}
