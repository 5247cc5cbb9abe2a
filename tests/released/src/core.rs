//! The public items of `lifelet-core` 0.1.0.

use std::convert::Infallible;
use std::fmt;
use std::fmt::{Debug, Display};
use std::hash::Hash;
use std::str::FromStr;

use embedded_graphics_core::Drawable;
use embedded_graphics_core::draw_target::DrawTarget;
use embedded_graphics_core::geometry::{OriginDimensions, Point};
use embedded_graphics_core::pixelcolor::{BinaryColor, PixelColor};
use lifelet_core::catalogue::Kind;
use lifelet_core::rle::ErrorKind;
use lifelet_core::{
    Bounds, Buffer, CellStyle, Census, Cycle, CycleWatch, Edges, Fixed, Grid, GridError, GridSize,
    GridView, GridViewMut, Orientation, Picture, Rule, RuleError, SplitMix64, Storage, StorageMut,
    World, catalogue, rle,
};

use crate::pins::AutoTraits;

static CATALOGUE: [&catalogue::Entry; 28] = [
    &catalogue::BLOCK,
    &catalogue::BEEHIVE,
    &catalogue::LOAF,
    &catalogue::BOAT,
    &catalogue::SHIP,
    &catalogue::TUB,
    &catalogue::POND,
    &catalogue::LONG_BOAT,
    &catalogue::BARGE,
    &catalogue::SHIP_TIE,
    &catalogue::EATER,
    &catalogue::BLINKER,
    &catalogue::TOAD,
    &catalogue::BEACON,
    &catalogue::PULSAR,
    &catalogue::PENTADECATHLON,
    &catalogue::GLIDER,
    &catalogue::LWSS,
    &catalogue::MWSS,
    &catalogue::HWSS,
    &catalogue::COPPERHEAD,
    &catalogue::GOSPER_GUN,
    &catalogue::SIMKIN_GUN,
    &catalogue::PUFFER_TRAIN,
    &catalogue::R_PENTOMINO,
    &catalogue::DIEHARD,
    &catalogue::ACORN,
    &catalogue::RABBITS,
];
static ALL: &&[&catalogue::Entry] = &catalogue::ALL;

functions! {
    fn catalogue::find(name: &str) -> Option<&'static catalogue::Entry>;
    fn rle::write(
        out: impl fmt::Write, grid: &Grid<impl Storage>, rule: Rule, edges: Edges,
    ) -> fmt::Result;
}

implements!(catalogue::Entry: PartialEq, Eq, Debug, AutoTraits);
functions! {
    const fn catalogue::Entry::name(this: &catalogue::Entry) -> &'static str;
    const fn catalogue::Entry::kind(this: &catalogue::Entry) -> catalogue::Kind;
    const fn catalogue::Entry::period(this: &catalogue::Entry) -> Option<u32>;
    const fn catalogue::Entry::discoverer(this: &catalogue::Entry) -> Option<&'static str>;
    const fn catalogue::Entry::year(this: &catalogue::Entry) -> Option<u16>;
    const fn catalogue::Entry::cells(this: &catalogue::Entry) -> GridView<'static>;
}

variants!(Kind { StillLife, Oscillator, Spaceship, Gun, Puffer, Methuselah, .. });
implements!(catalogue::Kind: Clone, Copy, Debug, PartialEq, Eq, AutoTraits);
functions! {
    const fn catalogue::Kind::name(this: catalogue::Kind) -> &'static str;
}

fields!(rle::Error { line: u32, column: u32, kind: rle::ErrorKind, .. });
implements!(rle::Error: Clone, Copy, Debug, PartialEq, Eq, std::error::Error, Display, AutoTraits);

variants! {
    ErrorKind {
        NoPattern, BadHeader, LongHeader, Rule(RuleError), Topology(&'static str), Grid(GridError),
        Unexpected(char), ExtraState(char), HistoryBoundary, ZeroCount, TooLarge, Unfinished, ..
    }
}
implements! {
    rle::ErrorKind: Clone, Copy, Debug, PartialEq, Eq, std::error::Error, Display, AutoTraits;
}

fields! {
    rle::Header {
        size: Option<(u32, u32)>,
        rule: Option<Rule>,
        grid: Option<(GridSize, Edges)>,
        history: bool,
        ..
    }
}
implements!(rle::Header: Clone, Copy, Debug, Default, PartialEq, Eq, Display, AutoTraits);
functions! {
    const fn rle::Header::new(
        width: u32, height: u32, rule: Rule, grid: Option<(GridSize, Edges)>,
    ) -> rle::Header;
}

implements! {
    rle::Reader<I>: Iterator<Item = Result<rle::Run, rle::Error>> where [I: Iterator<Item = u8>];
    rle::Reader<I>: AutoTraits where [I: Iterator<Item = u8> + AutoTraits];
}
functions! {
    fn rle::Reader::new[I: Iterator<Item = u8>](
        bytes: impl IntoIterator<IntoIter = I>,
    ) -> Result<rle::Reader<I>, rle::Error>;
    fn rle::Reader::header[I: Iterator<Item = u8>](this: &rle::Reader<I>) -> rle::Header;
    fn rle::Reader::place[I: Iterator<Item = u8>](this: &rle::Reader<I>) -> (u32, u32);
}

implements!(rle::Writer<W>: AutoTraits where [W: AutoTraits]);
functions! {
    fn rle::Writer::new[W: fmt::Write](
        out: W, header: rle::Header,
    ) -> Result<rle::Writer<W>, fmt::Error>;
    fn rle::Writer::run[W: fmt::Write](this: &mut rle::Writer<W>, run: rle::Run) -> fmt::Result;
    fn rle::Writer::finish[W: fmt::Write](this: rle::Writer<W>) -> fmt::Result;
}

fields!(rle::Run { x: u32, y: u32, length: u32 });
implements!(rle::Run: Clone, Copy, Debug, PartialEq, Eq, AutoTraits);

fields!(Cycle { start: u64, period: u64, died: bool, .. });
implements!(Cycle: Clone, Copy, Debug, PartialEq, Eq, AutoTraits);

implements!(CycleWatch<S>: AutoTraits where [S: AutoTraits]);
functions! {
    fn CycleWatch::new[S: StorageMut + Clone](world: World<S>) -> CycleWatch<S>;
    fn CycleWatch::with_spares[S: StorageMut](
        world: World<S>, spares: [Grid<S>; 3],
    ) -> Result<CycleWatch<S>, GridError>;
    fn CycleWatch::restart[S: StorageMut](
        this: &mut CycleWatch<S>, size: GridSize, rule: Rule, edges: Edges,
        fill: impl FnOnce(GridViewMut<'_>),
    ) -> Result<(), GridError>;
    fn CycleWatch::world[S: StorageMut](this: &CycleWatch<S>) -> &World<S>;
    fn CycleWatch::cycle[S: StorageMut](this: &CycleWatch<S>) -> Option<Cycle>;
    fn CycleWatch::work[S: StorageMut](this: &CycleWatch<S>) -> u64;
    fn CycleWatch::step[S: StorageMut](this: &mut CycleWatch<S>) -> Option<Cycle>;
}

variants!(Edges { Wrap, Dead, Absorb, .. });
const _: &[Edges] = Edges::ALL;
implements!(Edges: Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Display, AutoTraits);
functions! {
    const fn Edges::name(this: Edges) -> &'static str;
}

implements! {
    CellStyle<C>: Clone where [C: Clone];
    CellStyle<C>: Copy where [C: Copy];
    CellStyle<C>: Debug where [C: Debug];
    CellStyle<C>: PartialEq where [C: PartialEq];
    CellStyle<C>: Eq where [C: Eq];
    CellStyle<BinaryColor>: Default;
    CellStyle<C>: AutoTraits where [C: AutoTraits];
}
functions! {
    const fn CellStyle::new[C: PixelColor](alive: C, dead: C) -> CellStyle<C>;
    const fn CellStyle::newborn[C: PixelColor](this: CellStyle<C>, newborn: C) -> CellStyle<C>;
    const fn CellStyle::scale[C: PixelColor](this: CellStyle<C>, scale: u8) -> CellStyle<C>;
    const fn CellStyle::gap[C: PixelColor](this: CellStyle<C>, gap: u8) -> CellStyle<C>;
}

implements! {
    Picture<'a, C>: Clone where ['a, C: Clone];
    Picture<'a, C>: Copy where ['a, C: Copy];
    Picture<'a, C>: Debug where ['a, C: Debug];
    Picture<'a, C>: Drawable<Color = C, Output = ()> where ['a, C: PixelColor];
    Picture<'a, C>: AutoTraits where ['a, C: AutoTraits];
}
functions! {
    fn Picture::at['a, C: PixelColor](this: Picture<'a, C>, top_left: Point) -> Picture<'a, C>;
    fn Picture::changes_only['a, C: PixelColor](this: Picture<'a, C>) -> Picture<'a, C>;
}

fields!(Bounds { x: u32, y: u32, width: u32, height: u32 });
implements!(Bounds: Clone, Copy, Debug, PartialEq, Eq, AutoTraits);

implements! {
    Buffer<B>: Clone where [B: Clone];
    Buffer<B>: Copy where [B: Copy];
    Buffer<B>: AutoTraits where [B: AutoTraits];
}

implements! {
    Fixed<WIDTH, HEIGHT, WORDS>: Clone, Copy, AutoTraits
        where [const WIDTH: u32, const HEIGHT: u32, const WORDS: usize];
}

implements! {
    Grid<S>: OriginDimensions, Eq, Display, Debug where [S: Storage];
    Grid<S>: DrawTarget<Color = BinaryColor, Error = Infallible> where [S: StorageMut];
    Grid<Fixed<W, H, N>>: Default where [const W: u32, const H: u32, const N: usize];
    Grid<S>: Clone where [S: Clone];
    Grid<S>: Copy where [S: Copy];
    Grid<A>: PartialEq<Grid<B>> where [A: Storage, B: Storage];
    Grid<S>: AutoTraits where [S: AutoTraits];
}
functions! {
    fn Grid::picture[S: Storage, C: PixelColor](
        this: &Grid<S>, style: CellStyle<C>,
    ) -> Picture<'_, C>;
    fn Grid::live_cells[S: Storage](this: &Grid<S>) -> impl Iterator<Item = (u32, u32)>;
    fn Grid::bounds[S: Storage](this: &Grid<S>) -> Option<Bounds>;
    fn Grid::paste[S: StorageMut](
        this: &mut Grid<S>, pattern: &Grid<impl Storage>, x: i32, y: i32, orientation: Orientation,
    );
    fn Grid::paste_centred[S: StorageMut](this: &mut Grid<S>, pattern: &Grid<impl Storage>);
    const fn Grid::new[const W: u32, const H: u32, const N: usize]() -> Grid<Fixed<W, H, N>>;
    fn Grid::in_buffer[B: AsRef<[u32]> + AsMut<[u32]>](
        size: GridSize, words: B,
    ) -> Result<Grid<Buffer<B>>, GridError>;
    fn Grid::size[S: Storage](this: &Grid<S>) -> GridSize;
    fn Grid::view[S: Storage](this: &Grid<S>) -> GridView<'_>;
    fn Grid::get[S: Storage](this: &Grid<S>, x: u32, y: u32) -> bool;
    fn Grid::population[S: Storage](this: &Grid<S>) -> u64;
    fn Grid::is_empty[S: Storage](this: &Grid<S>) -> bool;
    fn Grid::page[S: Storage](this: &Grid<S>, page: u32) -> impl Iterator<Item = u8> + Clone;
    fn Grid::band[S: Storage](this: &Grid<S>, band: u32) -> &[u32];
    fn Grid::view_mut[S: StorageMut](this: &mut Grid<S>) -> GridViewMut<'_>;
    fn Grid::set[S: StorageMut](this: &mut Grid<S>, x: u32, y: u32, alive: bool);
    fn Grid::set_band[S: StorageMut](
        this: &mut Grid<S>, band: u32, x: u32, words: impl IntoIterator<Item = u32>,
    );
    fn Grid::clear[S: StorageMut](this: &mut Grid<S>);
    fn Grid::reset[S: StorageMut](this: &mut Grid<S>, size: GridSize) -> Result<(), GridError>;
    fn Grid::copy_from[S: StorageMut](
        this: &mut Grid<S>, other: &Grid<impl Storage>,
    ) -> Result<(), GridError>;
    fn Grid::fill_with_soup[S: StorageMut](this: &mut Grid<S>, seed: u64);
}

variants!(GridError { NotASize, OutOfRange, NoRoom(GridSize), .. });
implements!(GridError: Clone, Copy, Debug, PartialEq, Eq, std::error::Error, Display, AutoTraits);

const _: u32 = GridSize::MAX_SIDE;
const _: u32 = GridSize::MAX_WORDS;
implements! {
    GridSize: Clone, Copy, Debug, PartialEq, Eq, Hash, Display, FromStr<Err = GridError>,
        AutoTraits;
}
functions! {
    const fn GridSize::new(width: u32, height: u32) -> Result<GridSize, GridError>;
    const fn GridSize::width(this: GridSize) -> u32;
    const fn GridSize::height(this: GridSize) -> u32;
    const fn GridSize::words(this: GridSize) -> usize;
}

fields!(Orientation { transpose: bool, flip_x: bool, flip_y: bool });
implements!(Orientation: Clone, Copy, Debug, Default, PartialEq, Eq, AutoTraits);
functions! {
    fn Orientation::all() -> impl Iterator<Item = Orientation>;
    const fn Orientation::size(this: Orientation, width: u32, height: u32) -> (u32, u32);
}

implements!(Census: Clone, Debug, Default, PartialEq, Eq, AutoTraits);
functions! {
    fn Census::take(
        world: &World<impl Storage>, scratch: &mut Grid<impl StorageMut>,
    ) -> Result<Census, GridError>;
    fn Census::objects(
        this: &Census,
    ) -> impl Iterator<Item = (&'static catalogue::Entry, u32)> + use<>;
    fn Census::unnamed_cells(this: &Census) -> u64;
}

const _: Rule = Rule::LIFE;
const _: Rule = Rule::HIGHLIFE;
const _: Rule = Rule::DAY_AND_NIGHT;
const _: Rule = Rule::SEEDS;
const _: Rule = Rule::MAZE;
implements! {
    Rule: FromStr<Err = RuleError>, Clone, Copy, PartialEq, Eq, Hash, Default, Display, Debug,
        AutoTraits;
}
functions! {
    const fn Rule::from_masks(birth: u16, survival: u16) -> Rule;
    const fn Rule::is_born(this: Rule, neighbours: u8) -> bool;
    const fn Rule::survives(this: Rule, neighbours: u8) -> bool;
    fn Rule::name(this: Rule) -> Option<&'static str>;
}

variants!(RuleError { NineNeighbours, Family(&'static str), Unknown, .. });
implements!(RuleError: Clone, Copy, Debug, PartialEq, Eq, std::error::Error, Display, AutoTraits);

implements!(SplitMix64: Clone, Debug, AutoTraits);
functions! {
    const fn SplitMix64::new(seed: u64) -> SplitMix64;
    const fn SplitMix64::next_u32(this: &mut SplitMix64) -> u32;
}

implements! {
    World<S>: Clone where [S: Clone];
    World<S>: AutoTraits where [S: AutoTraits];
}
functions! {
    fn World::picture[S: Storage, C: PixelColor](
        this: &World<S>, style: CellStyle<C>,
    ) -> Picture<'_, C>;
    fn World::new[S: StorageMut + Clone](grid: Grid<S>, rule: Rule, edges: Edges) -> World<S>;
    fn World::with_spare[S: StorageMut](
        grid: Grid<S>, spare: Grid<S>, rule: Rule, edges: Edges,
    ) -> Result<World<S>, GridError>;
    fn World::restart[S: StorageMut](
        this: &mut World<S>, size: GridSize, rule: Rule, edges: Edges,
        fill: impl FnOnce(GridViewMut<'_>),
    ) -> Result<(), GridError>;
    fn World::step[S: StorageMut](this: &mut World<S>);
    fn World::advance[S: StorageMut](this: &mut World<S>, generations: u64);
    fn World::grid_mut[S: StorageMut](this: &mut World<S>) -> GridViewMut<'_>;
    fn World::grid[S: Storage](this: &World<S>) -> &Grid<S>;
    fn World::previous[S: Storage](this: &World<S>) -> &Grid<S>;
    fn World::generation[S: Storage](this: &World<S>) -> u64;
    fn World::rule[S: Storage](this: &World<S>) -> Rule;
    fn World::edges[S: Storage](this: &World<S>) -> Edges;
    fn World::births[S: Storage](this: &World<S>) -> impl Iterator<Item = (u32, u32)>;
    fn World::survivors[S: Storage](this: &World<S>) -> impl Iterator<Item = (u32, u32)>;
    fn World::deaths[S: Storage](this: &World<S>) -> impl Iterator<Item = (u32, u32)>;
}

const fn a_size_can_be_checked_at_compile_time<const W: u32, const H: u32>() -> GridSize {
    GridSize::of::<W, H>()
}

const _: Grid<Fixed<128, 64, 256>> = <Grid![128, 64]>::new();

fn a_view_is_a_grid_in_a_slice(view: GridView<'_>) -> Grid<Buffer<&[u32]>> {
    view
}

fn a_writable_view_is_a_grid_in_a_slice(view: GridViewMut<'_>) -> Grid<Buffer<&mut [u32]>> {
    view
}

// `Storage` and `StorageMut` are sealed, so a program can only use them as bounds.
implements! {
    Fixed<W, H, N>: Storage, StorageMut where [const W: u32, const H: u32, const N: usize];
    Buffer<B>: Storage where [B: AsRef<[u32]>];
    Buffer<B>: StorageMut where [B: AsRef<[u32]> + AsMut<[u32]>];
    S: Storage where [S: StorageMut];
}

/// Only a constant whose type derives `PartialEq` can be a pattern.
fn a_rule_can_be_matched(rule: Rule) -> bool {
    matches!(rule, Rule::LIFE | Rule::HIGHLIFE | Rule::DAY_AND_NIGHT | Rule::SEEDS | Rule::MAZE)
}
