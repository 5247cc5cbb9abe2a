//! What was found out about a pattern.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

/// How many there are of each object, by apgcode.
pub type Census = BTreeMap<String, u64>;

/// What becomes of a pattern. All are proved, except `Grows` and `Unknown`.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Fate {
    /// No cell is left, for good.
    Dies,
    /// It stops changing.
    StillLife,
    /// It recurs in place.
    Oscillator,
    /// It recurs, shifted.
    Spaceship,
    /// It becomes objects that never meet again, some of them leaving.
    Scatters,
    /// Its population was seen to follow a law of growth.
    Grows(Growth),
    /// A limit came first.
    Unknown(Unsettled),
}

/// A law that the population was seen to follow exactly.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Growth {
    /// 1 if it is linear, and 2 if quadratic.
    pub degree: u32,
    /// If linear, the cells gained in a period. If quadratic, how much that gain rises in a period.
    /// Where it varies with the phase, this is the most.
    pub gain: u64,
    /// And this is the least.
    pub least_gain: u64,
    /// Up to here, every generation was counted.
    pub counted_to: u64,
    /// Up to here, the law was tried at each doubling of the time.
    pub tried_to: u128,
    /// The objects that are added in a period of linear growth, if they are all that is added, none has a
    /// period over 30, and there was time to tell.
    pub emits: Option<Census>,
}

/// What was seen of a pattern whose fate was not found.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Unsettled {
    /// The generation that was reached.
    pub generation: u64,
    /// It had become periodic objects, of which two come close at about this generation.
    pub meeting_at: Option<u64>,
    /// It had been growing by a law, which will not hold at this generation.
    pub law_fails_at: Option<u128>,
    /// It was memory that ran out, and not time or generations.
    pub is_out_of_memory: bool,
}

/// A fate and its figures. What does not apply, or could not be worked out in time, is `None`.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Findings {
    /// What becomes of it.
    pub fate: Fate,
    /// The first generation with no cells, or of the cycle; for `Scatters` and `Grows`, the first from
    /// which the population is periodic or follows its law.
    pub settles_at: Option<u64>,
    /// The period of the cells, or for `Scatters` and `Grows` that of the population.
    pub period: Option<u64>,
    /// How far it moves in a period.
    pub displacement: Option<(i64, i64)>,
    /// The population at `settles_at`, or else at the last generation reached.
    pub population: u64,
    /// The least and most over a period; for `Unknown`, over all that was seen.
    pub population_range: Option<RangeInclusive<u64>>,
    /// The mean number of cells that change in a generation of the cycle.
    pub heat: Option<f64>,
    /// The whole pattern's.
    pub apgcode: Option<String>,
    /// What it is made of in the end.
    pub objects: Option<Census>,
}

impl Findings {
    pub(crate) fn new(fate: Fate, settles_at: Option<u64>, population: u64) -> Self {
        Self {
            fate,
            settles_at,
            period: None,
            displacement: None,
            population,
            population_range: None,
            heat: None,
            apgcode: None,
            objects: None,
        }
    }

    pub(crate) fn dies(at: u64) -> Self {
        Self { objects: Some(Census::new()), ..Self::new(Fate::Dies, Some(at), 0) }
    }
}

pub(crate) fn range(populations: &[u64]) -> Option<RangeInclusive<u64>> {
    Some(*populations.iter().min()?..=*populations.iter().max()?)
}
