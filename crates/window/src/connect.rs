//! Reaching the window system, or saying why it cannot be reached.

use std::panic;

use winit::error::EventLoopError;
use winit::event_loop::EventLoop;

use crate::error::Error;

pub fn event_loop<T>() -> Result<EventLoop<T>, Error> {
    let is_set = |name| std::env::var_os(name).is_some_and(|value| !value.is_empty());
    if cfg!(all(unix, not(target_os = "macos")))
        && !["DISPLAY", "WAYLAND_DISPLAY", "WAYLAND_SOCKET"].into_iter().any(is_set)
    {
        return Err(Error::NoWindow("there is no display".into()));
    }
    // winit panics when a library that it loads at run time, such as libxkbcommon-x11, is missing.
    let hook = panic::take_hook();
    panic::set_hook(Box::new(|_| {}));
    let event_loop = panic::catch_unwind(build);
    panic::set_hook(hook);
    match event_loop {
        Ok(event_loop) => event_loop.map_err(no_window),
        Err(message) => Err(no_window(
            message.downcast_ref::<String>().map_or("a system library is missing", String::as_str),
        )),
    }
}

fn build<T>() -> Result<EventLoop<T>, EventLoopError> {
    let mut builder = EventLoop::with_user_event();
    // The default menu takes Cmd+Q and ends the process. Without it, the view gets that key and can ask.
    #[cfg(target_os = "macos")]
    winit::platform::macos::EventLoopBuilderExtMacOS::with_default_menu(&mut builder, false);
    builder.build()
}

pub fn no_window(cause: impl ToString) -> Error {
    // winit puts the place in its own source before the cause.
    let cause = cause.to_string();
    Error::NoWindow(
        cause
            .split_once(".rs:")
            .and_then(|(_, rest)| rest.split_once(": "))
            .map_or(&*cause, |(_, cause)| cause)
            .into(),
    )
}
