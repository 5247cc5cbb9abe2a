//! Drives the app as a user would, by pressing its buttons and letting time pass.

use lifelet_app::{App, Buttons, Event, Memory, Panel, Tick};
use lifelet_script::Timing;

pub struct User {
    pub app: App<'static>,
    pub time: u32,
    pub events: Vec<Event>,
}

impl User {
    pub fn new(panel: Panel, seed: u32) -> Self {
        let mut app = App::new(Box::leak(Box::new(Memory::new())), panel, seed);
        app.lend(Box::leak(Box::default()), false);
        Self { app, time: 0, events: Vec::new() }
    }

    /// One tick, and the wait that the app asks for.
    pub fn tick(&mut self, buttons: Buttons) -> u32 {
        self.events.extend(self.app.tick(Tick { time: self.time, buttons }));
        let wait = self.app.wait();
        assert!((1..=100).contains(&wait));
        self.time = self.time.wrapping_add(wait);
        wait
    }

    pub fn hold(&mut self, buttons: Buttons, milliseconds: u32) {
        let start = self.time;
        while self.time.wrapping_sub(start) < milliseconds {
            self.tick(buttons);
        }
    }

    /// Plays a script of presses, in which a long press or a `.` takes a second.
    pub fn press(&mut self, script: &str) -> &mut Self {
        let timing = Timing { short_ms: 30, long_ms: 970, gap_ms: 30 };
        for (buttons, milliseconds) in timing.holds(script) {
            self.hold(buttons, milliseconds);
        }
        self
    }
}
