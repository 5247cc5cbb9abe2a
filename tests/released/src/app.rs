//! The public items of `lifelet-app` 0.1.0.

use std::fmt::Debug;
use std::panic::RefUnwindSafe;

use lifelet_app::{
    App, Buttons, Ending, Event, Lighting, Memory, Panel, Settings, Speed, Subject, Tick,
};
use lifelet_core::{Cycle, Edges, Grid, GridSize, GridView, Rule, Storage, World, catalogue};

use crate::pins::AutoTraits;

implements!(App<'m>: Send, Sync, Unpin, RefUnwindSafe where ['m]);
functions! {
    fn App::play_next['m](this: &mut App<'m>);
    fn App::settings['m](this: &App<'m>) -> Settings;
    fn App::set_settings['m](this: &mut App<'m>, settings: Settings);
    fn App::panel['m](this: &App<'m>) -> Panel;
    fn App::set_panel['m](this: &mut App<'m>, panel: Panel);
    fn App::playing['s, 'm](
        this: &'s App<'m>,
    ) -> Option<(Subject, Option<&'s str>, &'s World<impl Storage>)>;
    fn App::new['m](memory: &'m mut Memory, panel: Panel, seed: u32) -> App<'m>;
    fn App::tick['m](this: &mut App<'m>, tick: Tick) -> Option<Event>;
    fn App::frame['s, 'm](this: &'s App<'m>) -> GridView<'s>;
    fn App::shows_cells['m](this: &App<'m>) -> bool;
    fn App::lighting['m](this: &App<'m>) -> Lighting;
    fn App::glass['m](this: &App<'m>) -> Option<Grid![128, 64]>;
    fn App::wait['m](this: &App<'m>) -> u32;
}

variants!(Event { Started(Subject, GridSize), Ended(Ending), .. });
implements!(Event: Clone, Copy, Debug, PartialEq, Eq, AutoTraits);

fields!(Lighting { on: bool, contrast: u8, flipped: bool, .. });
implements!(Lighting: Clone, Copy, Debug, PartialEq, Eq, AutoTraits);

fields!(Tick { time: u32, buttons: Buttons });
implements!(Tick: Clone, Copy, Debug, Default, PartialEq, Eq, AutoTraits);

fields!(Buttons { a: bool, b: bool });
implements!(Buttons: Clone, Copy, Debug, Default, PartialEq, Eq, AutoTraits);

implements!(Memory: Default, AutoTraits);
functions! {
    const fn Memory::new() -> Memory;
}

variants!(Panel { Tall, Short, .. });
implements!(Panel: Clone, Copy, Debug, Default, PartialEq, Eq, AutoTraits);
functions! {
    const fn Panel::size(this: Panel) -> GridSize;
}

variants!(Subject { Soup(u32), Entry(&'static catalogue::Entry), .. });
implements!(Subject: Clone, Copy, Debug, PartialEq, Eq, AutoTraits);

variants!(Ending { Settled(Cycle), GaveUp(u64), .. });
implements!(Ending: Clone, Copy, Debug, PartialEq, Eq, AutoTraits);

fields! {
    Settings {
        rule: Rule,
        speed: Option<Speed>,
        zoom: Option<u32>,
        edges: Option<Edges>,
        contrast: u8,
        flipped: bool,
        sleep: Option<u32>,
        hunt: bool,
        ..
    }
}
implements!(Settings: Clone, Copy, Debug, PartialEq, Eq, Default, AutoTraits);

variants!(Speed { PerSecond(u32), PerFrame(u32), .. });
implements!(Speed: Clone, Copy, Debug, PartialEq, Eq, AutoTraits);
