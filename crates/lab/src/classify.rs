//! Estimating a rule's Wolfram class from how soups behave under it.

use lifelet_core::{Edges, Grid, Rule, SplitMix64, World};

use crate::runner::differing;

/// The sides are odd, since a rule such as Replicator wipes out a torus whose sides are powers of two.
type Torus = Grid![255, 253];
const CELLS: f64 = 255.0 * 253.0;

const SOUPS: u64 = 6;
/// How many copies of each soup have one cell flipped.
const TWINS: usize = 4;
/// The generations at which measurements start.
const TIMES: [u64; 4] = [0, 120, 480, 1440];
/// Cells are compared with their state this many generations before, so that oscillators with a
/// short period count as being at rest.
const LAG: u64 = 24;
/// A measurement is the mean of this many samples, taken `LAG` generations apart.
const SAMPLES: u64 = 4;

/// How the soups looked at one stage of their run. Each figure is a fraction of all the cells,
/// averaged over every soup and about a hundred generations.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Measures {
    /// The generation at which this stage starts.
    pub generation: u64,
    /// The cells that are alive.
    pub density: f64,
    /// The cells that differ from 24 generations before.
    pub activity: f64,
    /// The cells that differ in a twin that started with one cell flipped.
    pub damage: f64,
    /// The cells that are in the minority, dead or alive.
    minority: f64,
}

/// An estimate of a rule's class, and what it rests on.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Classification {
    /// 1 uniform, 2 periodic, 3 chaotic or 4 complex.
    pub class: u8,
    /// The measurements at each stage, earliest first.
    pub measures: Vec<Measures>,
}

/// Estimates the Wolfram class of `rule`, by running soups of density 1/2 on a 255x253 torus. The
/// result depends only on the rule and the seed.
///
/// ```
/// use lifelet_core::Rule;
///
/// let life = lifelet_lab::classify(Rule::LIFE, 1);
/// assert_eq!(life.class, 4);
/// assert!(life.measures[3].density < life.measures[0].density);
/// ```
pub fn classify(rule: Rule, seed: u64) -> Classification {
    let mut measures = TIMES.map(|generation| Measures { generation, ..Measures::default() });
    let mut random = SplitMix64::new(seed);
    for _ in 0..SOUPS {
        let mut soup = Torus::new();
        soup.fill_with_soup(random.next_u32().into());
        let mut world = World::new(soup, rule, Edges::Wrap);
        let mut twins = [(); TWINS].map(|()| {
            let mut twin = soup;
            let x = random.next_u32() % 255;
            let y = random.next_u32() % 253;
            twin.set(x, y, !soup.get(x, y));
            World::new(twin, rule, Edges::Wrap)
        });
        for measure in &mut measures {
            world.advance(measure.generation - world.generation());
            for _ in 0..SAMPLES {
                let before = *world.grid();
                let weight = 1.0 / (SOUPS * SAMPLES) as f64;
                world.advance(LAG);
                let density = world.grid().population() as f64 / CELLS;
                measure.density += weight * density;
                measure.minority += weight * density.min(1.0 - density);
                measure.activity += weight * difference(&before, world.grid());
                for twin in &mut twins {
                    twin.advance(world.generation() - twin.generation());
                    measure.damage += weight * difference(twin.grid(), world.grid()) / TWINS as f64;
                }
            }
        }
    }
    Classification { class: judge(&measures), measures: measures.into() }
}

fn difference(a: &Torus, b: &Torus) -> f64 {
    differing(a, b) as f64 / CELLS
}

fn judge([_, _, middle, late]: &[Measures; 4]) -> u8 {
    // Two unrelated grids of this density differ in this share of their cells.
    let unrelated = 2.0 * late.minority * (1.0 - late.minority);
    let is_dying_down = late.activity < 0.8 * middle.activity;
    if late.minority < 0.001 && middle.activity < 0.002 {
        1
    } else if late.activity > unrelated / 2.0 && late.damage > 0.01 && !is_dying_down {
        3
    } else if middle.activity < 0.005 || late.damage < 0.001 {
        2
    } else {
        4
    }
}
