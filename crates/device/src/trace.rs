//! A place for an emulator or a debugger to learn what input the app was given.

use lifelet_app::Tick;

/// Called once for each tick, when its frame is on the panel.
pub(crate) fn shown(seed: u32, tick: Tick) {
    frame_shown(seed, tick.time, u32::from(tick.buttons.a) | u32::from(tick.buttons.b) << 1);
}

/// A breakpoint here finds the arguments in r0 to r2. With them a host can replay the run and
/// compare pixels, on the very image that ships and at the cost of one call.
#[inline(never)]
extern "C" fn frame_shown(seed: u32, time: u32, buttons: u32) {
    core::hint::black_box([seed, time, buttons]);
}
