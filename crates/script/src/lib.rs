//! Scripts of presses on the gadget's two buttons, for tests and pictures.
//!
//! | Character | Meaning |
//! |---|---|
//! | `a`, `b` | A short press of that button |
//! | `A`, `B` | A long press of that button |
//! | `.` | Wait for as long as a long press takes |
//! | A space | Nothing. It only makes a script easier to read |
//!
//! ```
//! use lifelet_app::Buttons;
//! use lifelet_script::Timing;
//!
//! let timing = Timing { short_ms: 50, long_ms: 900, gap_ms: 100 };
//! let none = Buttons::default();
//! let a = Buttons { a: true, b: false };
//! let b = Buttons { a: false, b: true };
//! let expected = [(a, 900), (none, 100), (b, 50), (none, 100), (none, 900), (none, 100)];
//! assert!(timing.holds("A b.").eq(expected));
//! ```

use lifelet_app::Buttons;

/// How long the presses of a script take, in milliseconds.
#[derive(Clone, Copy, Debug)]
pub struct Timing {
    /// How long a button is down for a short press.
    pub short_ms: u32,
    /// How long a button is down for a long press.
    pub long_ms: u32,
    /// How long both buttons are up after each press or wait.
    pub gap_ms: u32,
}

impl Timing {
    /// The states that the buttons go through, each with the milliseconds for which to hold it.
    ///
    /// # Panics
    ///
    /// The iterator panics at a character that has no meaning in a script.
    pub fn holds(self, script: &str) -> impl Iterator<Item = (Buttons, u32)> {
        script.chars().filter(|&key| key != ' ').flat_map(move |key| {
            let buttons = Buttons { a: matches!(key, 'a' | 'A'), b: matches!(key, 'b' | 'B') };
            let milliseconds = match key {
                'a' | 'b' => self.short_ms,
                'A' | 'B' | '.' => self.long_ms,
                _ => panic!("{key:?} has no meaning in a script of presses"),
            };
            [(buttons, milliseconds), (Buttons::default(), self.gap_ms)]
        })
    }
}
