//! The public items of `lifelet-link` 0.1.0.

use std::fmt::{Debug, Display};
use std::ops::Deref;

use lifelet_core::{Edges, Grid, GridSize, Rule, Storage, StorageMut};
use lifelet_link::{
    BAUD, Cells, Decoder, Find, Finds, MOST_CELL_BYTES, MOST_FRAME_BYTES, MOST_NAME_BYTES, Message,
    Packet, Pattern, Playing, Probe, Refusal, Reply, Request, Setting, Settings, Status, USB_IDS,
    USB_PRODUCT, Unreadable, encode, rule_of, value_of_rule,
};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::pins::AutoTraits;

const _: usize = MOST_FRAME_BYTES;
const _: usize = MOST_CELL_BYTES;
const _: usize = MOST_NAME_BYTES;
const _: u32 = BAUD;
const _: (u16, u16) = USB_IDS;
const _: &str = USB_PRODUCT;

functions! {
    fn encode['a, 'b, M: Message<'a>](
        id: u16, message: &M, buffer: &'b mut [u8; 1200],
    ) -> Option<&'b [u8]>;
    fn rule_of(value: u32) -> Option<Rule>;
    fn value_of_rule(rule: Rule) -> u32;
}

implements!(Decoder: Default, AutoTraits);
functions! {
    const fn Decoder::new() -> Decoder;
    fn Decoder::push(this: &mut Decoder, byte: u8) -> Option<Packet<'_>>;
    fn Decoder::packet(this: &Decoder) -> Option<Packet<'_>>;
}

implements!(Packet<'a>: Clone, Copy, Debug, AutoTraits where ['a]);
functions! {
    fn Packet::id['a](this: &Packet<'a>) -> u16;
    fn Packet::checksum['a](this: &Packet<'a>) -> u32;
    fn Packet::open['a, M: Message<'a>](this: &Packet<'a>) -> Result<M, Unreadable>;
}

variants!(Unreadable { Echo, Version(u8), Unknown, .. });
implements!(Unreadable: Clone, Copy, Debug, PartialEq, Eq, AutoTraits);

fields!(Find { seed: u32, lifespan: u32 });
implements!(Find: Clone, Copy, Debug, PartialEq, Eq, Serialize, DeserializeOwned, AutoTraits);

const _: usize = Finds::MOST;
implements! {
    Finds: Clone, Debug, Default, PartialEq, Eq, Serialize, DeserializeOwned,
        FromIterator<Find>, Deref<Target = [Find]>, AutoTraits;
}

fields!(Playing<'a> { name: &'a str, generation: u64, population: u32 });
implements! {
    Playing<'a>: Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize<'a>, AutoTraits
        where ['a];
}

variants!(Probe { Found(u8), Unacknowledged, NoAnswer, LineHeldLow, Transfer, Timeout, .. });
implements!(Probe: Clone, Copy, Debug, PartialEq, Eq, Serialize, DeserializeOwned, AutoTraits);

variants! {
    Refusal {
        Unknown, Invalid, TooLarge, Full, NameTaken, NoSuchPattern, NotPlaying, Flash, LaterStore,
        ..
    }
}
implements! {
    Refusal: Clone, Copy, Debug, PartialEq, Eq, Serialize, DeserializeOwned, std::error::Error,
        Display, AutoTraits;
}

variants! {
    Reply<'a> {
        Done, Refused(Refusal), Status(Status<'a>), Saved(Option<(u8, Pattern<'a>)>),
        Cells(u64, Pattern<'a>), Screen { pixels: Cells<'a>, contrast: u8 }, Settings(Settings),
        Finds(Finds), ..
    }
}
implements! {
    Reply<'a>: Message<'a>, Clone, Debug, PartialEq, Eq, Serialize, Deserialize<'a>, AutoTraits
        where ['a];
}

variants! {
    Request<'a> {
        Status, Play { pattern: Pattern<'a>, paused: bool },
        Save { pattern: Pattern<'a>, replace: bool }, Saved(u8), Remove(&'a str), Cells, Screen,
        Settings, Set(Setting, u32), Finds, Wipe, Bootloader, Next, ..
    }
}
implements! {
    Request<'a>: Message<'a>, Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize<'a>,
        AutoTraits where ['a];
}

fields! {
    Status<'a> {
        board: &'a str,
        firmware: &'a str,
        wiring: &'a str,
        probe: Probe,
        chip: u32,
        rows: u8,
        seed: u32,
        playing: Option<Playing<'a>>,
        saved: u8,
        slots: u8,
        store_fault: Option<Refusal>,
        is_hunting: bool,
        soups: u64,
        generations: u64,
    }
}
implements! {
    Status<'a>: Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize<'a>, AutoTraits
        where ['a];
}

implements! {
    Cells<'a>: Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize<'a>, AutoTraits where ['a];
}
functions! {
    fn Cells::pack['a](grid: &Grid<impl Storage>, buffer: &'a mut [u8; 1024]) -> Option<Cells<'a>>;
    fn Cells::size['a](this: &Cells<'a>) -> Option<GridSize>;
    fn Cells::unpack['a](this: &Cells<'a>, grid: &mut Grid<impl StorageMut>) -> Option<()>;
}

implements! {
    Pattern<'a>: Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize<'a>, AutoTraits
        where ['a];
}
functions! {
    fn Pattern::new['a](name: &'a str, rule: Rule, edges: Edges, cells: Cells<'a>) -> Pattern<'a>;
    fn Pattern::parts['a](this: &Pattern<'a>) -> Option<(&'a str, Rule, Edges, Cells<'a>)>;
}

variants!(Setting { Chip, Panel, Rule, Speed, Zoom, Edges, Contrast, Flip, Sleep, Hunt, .. });
const _: &[Setting] = Setting::ALL;
implements!(Setting: Clone, Copy, Debug, PartialEq, Eq, Serialize, DeserializeOwned, AutoTraits);
functions! {
    fn Setting::name(this: Setting) -> &'static str;
    fn Setting::choices(this: Setting) -> &'static [(&'static str, u32)];
    fn Setting::takes(this: Setting, value: u32) -> bool;
}

implements! {
    Settings: Clone, Debug, Default, PartialEq, Eq, Serialize, DeserializeOwned, AutoTraits;
}
functions! {
    fn Settings::from_fn(value: impl FnMut(Setting) -> u32) -> Settings;
    fn Settings::get(this: &Settings, setting: Setting) -> Option<u32>;
}

/// A program's own message, which has only the items that the trait asked for in the release.
struct Ping;

impl Message<'_> for Ping {
    const DIRECTION: u8 = b'.';
}

impl Serialize for Ping {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_unit()
    }
}

impl<'a> Deserialize<'a> for Ping {
    fn deserialize<D: Deserializer<'a>>(deserializer: D) -> Result<Self, D::Error> {
        <()>::deserialize(deserializer).map(|()| Self)
    }
}

implements!(M: Serialize, Deserialize<'a> where ['a, M: Message<'a>]);
