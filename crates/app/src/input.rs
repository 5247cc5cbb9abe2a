//! Turns the raw state of the buttons into debounced short and long presses.

/// A button counts as released once it has been up for this long, which outlasts any bounce.
const SETTLE_MS: u32 = 20;
const LONG_MS: u32 = 500;

/// Which buttons have been down *at any moment since the last tick*. The app does the debouncing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Buttons {
    /// Button A, which pauses, or chooses in the menu.
    pub a: bool,
    /// Button B, which moves to the next pattern, generation or row.
    pub b: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Press {
    ShortA,
    ShortB,
    LongA,
    LongB,
}

#[derive(Default)]
pub(crate) struct Debouncer([Option<PressInProgress>; 2]);

/// How long a button has been down, and how long it has seemed to be up since.
#[derive(Clone, Copy, Default)]
struct PressInProgress {
    held_ms: u32,
    up_ms: u32,
}

impl Debouncer {
    /// Returns any new press of A and of B. A short press counts when it ends, and a long one as
    /// soon as it has lasted long enough.
    pub fn update(&mut self, buttons: Buttons, elapsed: u32) -> [Option<Press>; 2] {
        let [a, b] = &mut self.0;
        [
            update(a, buttons.a, elapsed, Press::ShortA, Press::LongA),
            update(b, buttons.b, elapsed, Press::ShortB, Press::LongB),
        ]
    }

    /// Whether a press needs close timing: it may yet be short or long, or its release is not yet
    /// certain.
    pub fn is_busy(&self) -> bool {
        self.0.iter().flatten().any(|hold| hold.held_ms < LONG_MS || hold.up_ms > 0)
    }

    pub fn is_held(&self) -> bool {
        self.0.iter().any(Option::is_some)
    }
}

fn update(
    state: &mut Option<PressInProgress>,
    down: bool,
    elapsed: u32,
    short: Press,
    long: Press,
) -> Option<Press> {
    let Some(hold) = state else {
        *state = down.then(PressInProgress::default);
        return None;
    };
    let was_short = hold.held_ms < LONG_MS;
    if down {
        *hold =
            PressInProgress { held_ms: LONG_MS.min(hold.held_ms + hold.up_ms + elapsed), up_ms: 0 };
        return (was_short && hold.held_ms == LONG_MS).then_some(long);
    }
    hold.up_ms += elapsed;
    state.take_if(|hold| hold.up_ms >= SETTLE_MS).and(was_short.then_some(short))
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Button A over time, a character for each 10 ms.
    fn presses(trace: &str) -> Vec<Press> {
        let mut debouncer = Debouncer::default();
        trace
            .chars()
            .flat_map(|c| debouncer.update(Buttons { a: c == '#', b: false }, 10))
            .flatten()
            .collect()
    }

    #[test]
    fn a_bouncing_press_is_one_press() {
        assert_eq!(presses("..#.#.######.#.#....."), [Press::ShortA]);
    }

    #[test]
    fn the_briefest_taps_all_count() {
        assert_eq!(presses("#..#..#.."), [Press::ShortA; 3]);
    }

    #[test]
    fn a_long_press_counts_once_while_it_is_held() {
        assert_eq!(presses(&"#".repeat(50)), []);
        assert_eq!(presses(&"#".repeat(51)), [Press::LongA]);
        assert_eq!(presses(&("#".repeat(500) + ".#.....")), [Press::LongA]);
    }
}
