//! Remembers presses between ticks.

use core::sync::atomic::{AtomicBool, Ordering::Relaxed};

use embassy_sync::blocking_mutex::raw::CriticalSectionRawMutex;
use embassy_sync::signal::Signal;
use embedded_hal_async::digital::Wait;
use lifelet_app::Buttons;

/// One of the two buttons.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Button {
    /// The button that pauses, or chooses in the menu.
    A,
    /// The button that moves to the next pattern, generation or row.
    B,
}

/// Remembers a press, however brief, until the app has seen it. The app does the debouncing.
///
/// Feed it with [`Self::follow`] if the pins have interrupts, or else call [`Self::set`] from a
/// timer.
///
/// ```
/// use lifelet_device::{Button, ButtonLatch};
///
/// static BUTTONS: ButtonLatch = ButtonLatch::new();
///
/// fn on_timer_interrupt(a_is_low: bool, b_is_low: bool) {
///     BUTTONS.set(Button::A, a_is_low);
///     BUTTONS.set(Button::B, b_is_low);
/// }
/// # on_timer_interrupt(true, false);
/// ```
#[derive(Default)]
pub struct ButtonLatch {
    down: [AtomicBool; 2],
    pressed: [Signal<CriticalSectionRawMutex, ()>; 2],
    any_pressed: Signal<CriticalSectionRawMutex, ()>,
}

impl ButtonLatch {
    /// A latch with both buttons up.
    pub const fn new() -> Self {
        Self {
            down: [const { AtomicBool::new(false) }; 2],
            pressed: [const { Signal::new() }; 2],
            any_pressed: Signal::new(),
        }
    }

    /// Reports a button's state. It may be called from an interrupt.
    pub fn set(&self, button: Button, down: bool) {
        let was_down = self.down[button as usize].load(Relaxed);
        self.down[button as usize].store(down, Relaxed);
        if down && !was_down {
            self.pressed[button as usize].signal(());
            self.any_pressed.signal(());
        }
    }

    /// Follows a button that pulls `pin` low. It returns only if the pin fails.
    pub async fn follow(&self, button: Button, mut pin: impl Wait) {
        while pin.wait_for_low().await.is_ok() {
            self.set(button, true);
            pin.wait_for_high().await.ok();
            self.set(button, false);
        }
    }

    /// The buttons that have been down at any moment since the last call.
    pub(crate) fn take(&self) -> Buttons {
        self.any_pressed.reset();
        let [a, b] =
            [0, 1].map(|i| self.pressed[i].try_take().is_some() || self.down[i].load(Relaxed));
        Buttons { a, b }
    }

    /// Returns once a button has gone down since the last [`Self::take`].
    pub(crate) async fn press(&self) {
        self.any_pressed.wait().await;
    }
}
