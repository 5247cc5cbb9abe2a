//! Someone in front of the app, with two buttons and time on their hands.

use lifelet_app::{App, Buttons, Event, Memory, Panel, Tick};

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

    /// A key at a time: `a` and `b` are short presses, `A` and `B` long ones, and `.` waits a second.
    pub fn press(&mut self, keys: &str) -> &mut Self {
        for key in keys.chars().filter(|key| *key != ' ') {
            let buttons = Buttons { a: matches!(key, 'a' | 'A'), b: matches!(key, 'b' | 'B') };
            self.hold(buttons, if matches!(key, 'a' | 'b') { 30 } else { 970 });
            self.hold(Buttons::default(), 30);
        }
        self
    }
}
