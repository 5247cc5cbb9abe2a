//! The public items of `lifelet-plane` 0.1.0.

use std::fmt::{Debug, Display};
use std::num::NonZeroUsize;

use lifelet_core::{Buffer, Edges, Grid, GridSize, Rule, Storage, rle};
use lifelet_plane::{
    BigInt, BigUint, BoundingBox, Engine, Error, HeapGrid, MAX_GENERATIONS_LOG2, MAX_LEVEL,
    Options, Pattern, RowBuilder, Status, Universe, top_left,
};

use crate::pins::AutoTraits;

const _: u32 = MAX_LEVEL;
const _: u32 = MAX_GENERATIONS_LOG2;

functions! {
    fn top_left(size: GridSize) -> (i64, i64);
}

variants! {
    Error {
        BirthOnZero(Rule), OutOfMemory, TooLong, TooLarge, TooLargeForTiles, MisplacedRun, ..
    }
}
implements!(Error: Clone, Copy, Debug, PartialEq, Eq, std::error::Error, Display, AutoTraits);

fields!(BoundingBox { x: BigInt, y: BigInt, width: BigUint, height: BigUint });
implements!(BoundingBox: Clone, Debug, Default, PartialEq, Eq, Display, AutoTraits);

implements!(Pattern: Clone, Default, PartialEq, Eq, Debug, AutoTraits);
functions! {
    fn Pattern::for_each_run[E: From<Error>](
        this: &Pattern, max_memory: usize, visit: impl FnMut(rle::Run) -> Result<(), E>,
    ) -> Result<(), E>;
    fn Pattern::from_grid(grid: &Grid<impl Storage>) -> Result<Pattern, Error>;
    fn Pattern::to_grid(this: &Pattern, size: GridSize) -> Result<HeapGrid, Error>;
    fn Pattern::population(this: &Pattern) -> BigUint;
    fn Pattern::bounding_box(this: &Pattern) -> Option<BoundingBox>;
    fn Pattern::filled(area: &BoundingBox) -> Result<Pattern, Error>;
    fn Pattern::union(this: &Pattern, other: &Pattern) -> Result<Pattern, Error>;
    fn Pattern::intersection(this: &Pattern, other: &Pattern) -> Result<Pattern, Error>;
    fn Pattern::difference(this: &Pattern, other: &Pattern) -> Result<Pattern, Error>;
    fn Pattern::soup(text: &str) -> Pattern;
    fn Pattern::from_cells(cells: impl IntoIterator<Item = (i64, i64)>) -> Result<Pattern, Error>;
    fn Pattern::is_empty(this: &Pattern) -> bool;
    fn Pattern::shifted(this: &Pattern, x: impl Into<BigInt>, y: impl Into<BigInt>) -> Pattern;
    fn Pattern::flipped_left_to_right(this: &Pattern) -> Pattern;
    fn Pattern::flipped_top_to_bottom(this: &Pattern) -> Pattern;
    fn Pattern::rotated_clockwise(this: &Pattern) -> Pattern;
    fn Pattern::memory(this: &Pattern) -> usize;
}

const _: i64 = RowBuilder::REACH;
implements!(RowBuilder: AutoTraits);
functions! {
    fn RowBuilder::new(max_memory: usize) -> RowBuilder;
    fn RowBuilder::add(this: &mut RowBuilder, x: i64, y: i64, length: u64) -> Result<(), Error>;
    fn RowBuilder::finish(this: RowBuilder) -> Result<Pattern, Error>;
}

variants!(Engine { Auto, Tiles, HashLife, .. });
implements!(Engine: Clone, Copy, Debug, Default, PartialEq, Eq, AutoTraits);

fields!(Options { engine: Engine, max_memory: usize, threads: NonZeroUsize, .. });
implements!(Options: Clone, Copy, Debug, Default, AutoTraits);

fields!(Status { done: BigUint, collections: u64, .. });
implements!(Status: Clone, Debug, Default, AutoTraits);

implements!(Universe: AutoTraits);
functions! {
    fn Universe::on_plane(
        pattern: Pattern, rule: Rule, options: Options,
    ) -> Result<Universe, Error>;
    fn Universe::on_grid(
        pattern: &Pattern, rule: Rule, size: GridSize, edges: Edges, options: Options,
    ) -> Result<Universe, Error>;
    fn Universe::generation(this: &Universe) -> &BigUint;
    fn Universe::pattern(this: &Universe) -> Result<Pattern, Error>;
    fn Universe::population(this: &Universe) -> Result<BigUint, Error>;
    fn Universe::for_each_cell(this: &Universe, visit: impl FnMut(i64, i64)) -> Result<(), Error>;
    fn Universe::advance(this: &mut Universe, generations: impl Into<BigUint>) -> Result<(), Error>;
    fn Universe::advance_while(
        this: &mut Universe, generations: impl Into<BigUint>, go_on: impl FnMut(&Status) -> bool,
    ) -> Result<(), Error>;
}

const _: fn(BigInt) -> num_bigint::BigInt = |same| same;
const _: fn(BigUint) -> num_bigint::BigUint = |same| same;
const _: fn(HeapGrid) -> Grid<Buffer<Vec<u32>>> = |same| same;
