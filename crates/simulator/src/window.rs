//! A gadget in a resizable window, through `winit` and `softbuffer`, which need no system package
//! to build.

use std::num::NonZeroU32;
use std::rc::Rc;
use std::time::Instant;
use std::{io, panic};

use embedded_graphics::pixelcolor::Rgb888;
use embedded_graphics::prelude::{IntoStorage, OriginDimensions};
use embedded_graphics_simulator::OutputImage;
use softbuffer::{Context, SoftBufferError, Surface};
use winit::application::ApplicationHandler;
use winit::dpi::LogicalSize;
use winit::event::{KeyEvent, WindowEvent};
use winit::event_loop::{ActiveEventLoop, ControlFlow, EventLoop};
use winit::keyboard::{Key, NamedKey};
use winit::window::{Window, WindowId};

use crate::keypad::{Action, Keypad, LEGEND};
use crate::render::{SURROUND, lettering, render};
use crate::{Error, Gadget, Glass, Theme};

pub(crate) fn run(
    gadget: &mut impl Gadget,
    theme: Theme,
    say: &mut impl FnMut(&str),
) -> Result<(), Error> {
    let (start, glass) = (Instant::now(), gadget.glass());
    let mut shell = Shell {
        gadget,
        say,
        theme,
        keypad: Keypad::default(),
        start,
        due: start,
        glass,
        surface: None,
        result: Ok(()),
    };
    event_loop()?.run_app(&mut shell).map_err(|error| io::Error::other(error.to_string()))?;
    shell.result
}

fn event_loop() -> Result<EventLoop<()>, Error> {
    let is_set = |name| std::env::var_os(name).is_some_and(|value| !value.is_empty());
    if cfg!(all(unix, not(target_os = "macos")))
        && !["DISPLAY", "WAYLAND_DISPLAY", "WAYLAND_SOCKET"].into_iter().any(is_set)
    {
        return Err(Error::NoWindow("there is no display".into()));
    }
    // winit panics when a library that it loads at run time, such as libxkbcommon-x11, is missing.
    let hook = panic::take_hook();
    panic::set_hook(Box::new(|_| {}));
    let event_loop = panic::catch_unwind(EventLoop::new);
    panic::set_hook(hook);
    match event_loop {
        Ok(event_loop) => event_loop.map_err(no_window),
        Err(message) => Err(no_window(
            message.downcast_ref::<String>().map_or("a system library is missing", String::as_str),
        )),
    }
}

fn no_window(cause: impl ToString) -> Error {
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

struct Shell<'a, G, S> {
    gadget: &'a mut G,
    say: &'a mut S,
    theme: Theme,
    keypad: Keypad,
    start: Instant,
    /// When the gadget next needs to run.
    due: Instant,
    glass: Glass,
    surface: Option<Surface<Rc<Window>, Rc<Window>>>,
    result: Result<(), Error>,
}

impl<G: Gadget, S: FnMut(&str)> Shell<'_, G, S> {
    fn open(&mut self, event_loop: &ActiveEventLoop) -> Result<(), Error> {
        let attributes = Window::default_attributes()
            .with_title("Lifelet")
            .with_inner_size(LogicalSize::new(132 * 7 + 32, (self.glass.height + 4) * 7 + 100))
            .with_min_inner_size(LogicalSize::new(132, self.glass.height + 4));
        let window = Rc::new(event_loop.create_window(attributes).map_err(no_window)?);
        let context = Context::new(Rc::clone(&window)).map_err(no_window)?;
        self.surface = Some(Surface::new(&context, window).map_err(no_window)?);
        Ok(())
    }

    fn key(&mut self, event_loop: &ActiveEventLoop, event: &KeyEvent) {
        let key = match &event.logical_key {
            Key::Character(text) => text.chars().next(),
            Key::Named(NamedKey::Space) => Some(' '),
            Key::Named(NamedKey::Enter) => Some('\n'),
            Key::Named(NamedKey::Escape) => Some('\x1B'),
            _ => None,
        };
        match (key.and_then(Action::of), event.state.is_pressed()) {
            (Some(Action::Button(button)), is_down) => self.keypad.set(button, is_down),
            (Some(Action::Hold(button)), true) => self.keypad.press(button, true),
            (Some(Action::Theme), true) => self.theme = self.theme.next(),
            (Some(Action::Quit), true) => event_loop.exit(),
            _ => return,
        }
        self.due = Instant::now();
        self.request_redraw();
    }

    fn request_redraw(&self) {
        self.surface.iter().for_each(|surface| surface.window().request_redraw());
    }

    fn redraw(&mut self) -> Result<(), SoftBufferError> {
        let Some(surface) = &mut self.surface else { return Ok(()) };
        let size = surface.window().inner_size();
        let (Some(width), Some(height)) =
            (NonZeroU32::new(size.width), NonZeroU32::new(size.height))
        else {
            return Ok(());
        };
        surface.resize(width, height)?;

        let text_scale = (size.width / 440).min(size.height / 240).max(1);
        let legend = lettering(&LEGEND, text_scale);
        let below = legend.size().height + 8 * text_scale;
        let pitch =
            (size.width / 132).min(size.height.saturating_sub(below) / (self.glass.height + 4));
        let panel = render(&self.glass, self.theme, pitch);
        let top = size.height.saturating_sub(panel.size().height + below) / 2;

        let mut buffer = surface.buffer_mut()?;
        buffer.fill(SURROUND.into_storage());
        copy_centred(&panel, &mut buffer, size.width, top);
        copy_centred(&legend, &mut buffer, size.width, top + panel.size().height + 8 * text_scale);
        buffer.present()
    }

    fn end_if_failed(&mut self, event_loop: &ActiveEventLoop, result: Result<(), Error>) {
        if result.is_err() {
            self.result = result;
            event_loop.exit();
        }
    }

    fn advance(&mut self) -> Result<(), Error> {
        let now = self.start.elapsed();
        let wait = self.gadget.advance(now, self.keypad.take(now))?;
        self.due = self.start + now + self.keypad.limit(wait);
        self.gadget.take_log().iter().for_each(|line| (self.say)(line));
        if std::mem::replace(&mut self.glass, self.gadget.glass()) != self.glass {
            self.request_redraw();
        }
        Ok(())
    }
}

/// Copies as much of `image` as fits.
fn copy_centred(image: &OutputImage<Rgb888>, buffer: &mut [u32], width: u32, top: u32) {
    let (left, image_width) =
        (width.saturating_sub(image.size().width) as usize / 2, image.size().width as usize);
    let rows = image.as_image_buffer().into_raw().as_chunks::<3>().0.chunks(image_width);
    for (to, from) in buffer.chunks_mut(width as usize).skip(top as usize).zip(rows) {
        for (to, &[red, green, blue]) in to[left..].iter_mut().zip(from) {
            *to = u32::from_be_bytes([0, red, green, blue]);
        }
    }
}

impl<G: Gadget, S: FnMut(&str)> ApplicationHandler for Shell<'_, G, S> {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        let result = self.open(event_loop);
        self.end_if_failed(event_loop, result);
    }

    fn window_event(&mut self, event_loop: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        match event {
            WindowEvent::CloseRequested | WindowEvent::Destroyed => event_loop.exit(),
            WindowEvent::Focused(false) => (0..2).for_each(|button| self.keypad.set(button, false)),
            WindowEvent::KeyboardInput { event, is_synthetic: false, .. } if !event.repeat => {
                self.key(event_loop, &event)
            }
            WindowEvent::Resized(_) => self.request_redraw(),
            WindowEvent::RedrawRequested => {
                let result =
                    self.redraw().map_err(|error| io::Error::other(error.to_string()).into());
                self.end_if_failed(event_loop, result);
            }
            _ => {}
        }
    }

    fn about_to_wait(&mut self, event_loop: &ActiveEventLoop) {
        if Instant::now() >= self.due {
            let result = self.advance();
            self.end_if_failed(event_loop, result);
        }
        event_loop.set_control_flow(ControlFlow::WaitUntil(self.due));
    }
}
