//! Keys standing in for the two buttons.

use std::time::Duration;

use lifelet_app::Buttons;

/// What a key does, in a window and in a terminal alike.
#[derive(Clone, Copy)]
pub(crate) enum Action {
    /// Button A is 0, and B is 1.
    Button(usize),
    /// A long press of that button, for terminals, which cannot tell when a key is let go.
    Hold(usize),
    Theme,
    Quit,
}

impl Action {
    pub fn of(key: char) -> Option<Self> {
        Some(match key.to_ascii_lowercase() {
            'a' | ' ' => Self::Button(0),
            'b' | '\n' => Self::Button(1),
            'm' => Self::Hold(0),
            's' => Self::Hold(1),
            't' => Self::Theme,
            'q' | '\x1B' => Self::Quit,
            _ => return None,
        })
    }
}

pub(crate) const LEGEND: [&str; 2] = [
    "Button A: A or Space   Button B: B or Enter",
    "M holds A (menu)  S holds B (statistics)  T theme  Q quit",
];

#[derive(Default)]
pub(crate) struct Keypad {
    down: [bool; 2],
    /// Presses that the gadget has yet to get, as a button and how long to hold it.
    queued: std::collections::VecDeque<(usize, Duration)>,
    /// The queued press in progress: its button, when it is let go, and when the next may start.
    playing: Option<(usize, Duration, Duration)>,
    touched: [bool; 2],
}

impl Keypad {
    const LONG: Duration = Duration::from_millis(600);
    /// Longer than the app's debouncing, so that keys typed quickly all count.
    const GAP: Duration = Duration::from_millis(40);
    /// A key that repeats must not pile up presses that play on after it is let go.
    const MOST_QUEUED: usize = 32;

    /// A key that stays down until it is said to be up.
    pub fn set(&mut self, button: usize, down: bool) {
        self.down[button] = down;
        self.touched[button] |= down;
    }

    /// A whole press, short or long.
    pub fn press(&mut self, button: usize, is_long: bool) {
        let press = (button, if is_long { Self::LONG } else { Duration::ZERO });
        if self.queued.len() < Self::MOST_QUEUED && !(is_long && self.queued.back() == Some(&press))
        {
            self.queued.push_back(press);
        }
    }

    /// What has been down since the last call.
    pub fn take(&mut self, now: Duration) -> Buttons {
        self.playing.take_if(|(_, _, next)| now >= *next);
        if self.playing.is_none()
            && let Some((button, hold)) = self.queued.pop_front()
        {
            self.playing = Some((button, now + hold, now + hold + Self::GAP));
            self.touched[button] = true;
        }
        let touched = std::mem::take(&mut self.touched);
        let is_down = |i| {
            self.down[i]
                || touched[i]
                || self.playing.is_some_and(|(button, up, _)| button == i && now < up)
        };
        Buttons { a: is_down(0), b: is_down(1) }
    }

    /// Shortens the gadget's wait while presses are being played.
    pub fn limit(&self, wait: Duration) -> Duration {
        if self.playing.is_some() { wait.min(Duration::from_millis(10)) } else { wait }
    }
}
