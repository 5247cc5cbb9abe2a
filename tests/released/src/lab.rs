//! The public items of `lifelet-lab` 0.1.0.

use std::collections::BTreeMap;
use std::fmt::{Debug, Display};
use std::num::NonZeroUsize;
use std::ops::RangeInclusive;

use lifelet_core::{Edges, GridSize, Rule};
use lifelet_lab::{
    Census, Classification, Count, Fate, Findings, Growth, Limits, Measures, MergeError,
    Methuselah, Search, Shard, Unsettled, classify, identify, name_of,
};
use lifelet_plane::{BigUint, Pattern};
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::pins::AutoTraits;

functions! {
    fn classify(rule: Rule, seed: u64) -> Classification;
    fn identify(
        pattern: &Pattern, rule: Rule, grid: Option<(GridSize, Edges)>, limits: Limits,
        go_on: impl FnMut(u64) -> bool,
    ) -> Result<Findings, lifelet_plane::Error>;
    fn name_of(apgcode: &str) -> Option<&'static str>;
}

fields!(Classification { class: u8, measures: Vec<Measures>, .. });
implements!(Classification: Clone, Debug, PartialEq, AutoTraits);

fields!(Measures { generation: u64, density: f64, activity: f64, damage: f64, .. });
implements!(Measures: Clone, Copy, Debug, Default, PartialEq, AutoTraits);

variants! {
    Fate {
        Dies, StillLife, Oscillator, Spaceship, Scatters, Grows(Growth), Unknown(Unsettled), ..
    }
}
implements!(Fate: Clone, Debug, PartialEq, AutoTraits);

fields! {
    Findings {
        fate: Fate,
        settles_at: Option<u64>,
        period: Option<u64>,
        displacement: Option<(i64, i64)>,
        population: u64,
        population_range: Option<RangeInclusive<u64>>,
        heat: Option<f64>,
        apgcode: Option<String>,
        objects: Option<Census>,
        ..
    }
}
implements!(Findings: Clone, Debug, PartialEq, AutoTraits);
functions! {
    fn Findings::describe(
        this: &Findings, rule: Rule, grid: Option<(GridSize, Edges)>, first: &BigUint,
    ) -> String;
}

fields! {
    Growth {
        degree: u32,
        gain: u64,
        least_gain: u64,
        counted_to: u64,
        tried_to: u128,
        emits: Option<Census>,
        ..
    }
}
implements!(Growth: Clone, Debug, PartialEq, AutoTraits);

fields! {
    Unsettled {
        generation: u64,
        meeting_at: Option<u64>,
        law_fails_at: Option<u128>,
        is_out_of_memory: bool,
        ..
    }
}
implements!(Unsettled: Clone, Debug, Default, PartialEq, AutoTraits);

fields!(Limits { generations: u64, max_memory: usize, .. });
implements!(Limits: Clone, Copy, Debug, Default, AutoTraits);

fields!(Count { count: u64, first_soup: u64, .. });
implements!(Count: Clone, Copy, Debug, PartialEq, Eq, Serialize, DeserializeOwned, AutoTraits);

variants! {
    MergeError {
        Mismatch(usize), Overlap(usize, Shard), Unfinished(usize, Shard), Missing(String), ..
    }
}
implements!(MergeError: Clone, Debug, PartialEq, Eq, std::error::Error, Display, AutoTraits);

fields!(Methuselah { soup: u64, settles_at: u64, .. });
implements!(Methuselah: Clone, Copy, Debug, PartialEq, Eq, AutoTraits);

implements!(Search: Clone, Debug, PartialEq, Serialize, DeserializeOwned, AutoTraits);
functions! {
    fn Search::new(seed: &str, soups: u64, shard: Shard) -> Search;
    fn Search::plan(this: &Search) -> (&str, u64, Shard);
    fn Search::resize(this: &mut Search, soups: u64) -> bool;
    fn Search::length(this: &Search) -> u64;
    fn Search::done(this: &Search) -> u64;
    fn Search::objects(this: &Search) -> &BTreeMap<String, Count>;
    fn Search::longest_lived(this: &Search) -> impl Iterator<Item = Methuselah>;
    fn Search::unsettled(this: &Search) -> &[u64];
    fn Search::run(this: &mut Search, threads: NonZeroUsize, go_on: impl FnMut(&Search) -> bool);
    fn Search::merge(shards: Vec<Search>) -> Result<Search, MergeError>;
}

const _: Shard = Shard::WHOLE;
implements! {
    Shard: Clone, Copy, Debug, PartialEq, Eq, Serialize, DeserializeOwned, Display, AutoTraits;
}
functions! {
    fn Shard::new(index: u32, count: u32) -> Option<Shard>;
}

const _: fn(Census) -> BTreeMap<String, u64> = |same| same;

/// Only a constant whose type derives `PartialEq` can be a pattern.
fn a_shard_can_be_matched(shard: Shard) -> bool {
    matches!(shard, Shard::WHOLE)
}
