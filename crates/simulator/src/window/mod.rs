//! A view in a resizable window, through `winit` and `softbuffer`, which need no system package to
//! build.

mod connect;
mod events;

use std::io;
use std::num::NonZeroU32;
use std::rc::Rc;
use std::time::Instant;

use embedded_graphics::prelude::{OriginDimensions, Size};
use softbuffer::{Context, SoftBufferError, Surface};
use winit::application::ApplicationHandler;
use winit::dpi::{LogicalSize, PhysicalSize};
use winit::event::WindowEvent;
use winit::event_loop::{ActiveEventLoop, ControlFlow, EventLoop, EventLoopProxy};
use winit::window::{self, WindowId};

use self::connect::no_window;
use crate::{Error, Frame, Input, Modifiers, View};

/// A connection to the window system. A program gets one, on its main thread.
pub struct Window(EventLoop<()>);

/// Closes the window from another thread, without asking its view.
pub struct Closer(EventLoopProxy<()>);

impl Closer {
    /// Does nothing if it has closed already.
    pub fn close(&self) {
        self.0.send_event(()).ok();
    }
}

impl Window {
    /// It is [`Error::NoWindow`] if there is no display.
    pub fn connect() -> Result<Self, Error> {
        connect::event_loop().map(Self)
    }

    /// A way to end [`Self::show`].
    pub fn closer(&self) -> Closer {
        Closer(self.0.create_proxy())
    }

    /// Shows a view until it asks to close, or the window is taken away.
    pub fn show(self, view: &mut impl View) -> Result<(), Error> {
        let mut shell = Shell {
            title: view.title(),
            view,
            start: Instant::now(),
            due: Some(Instant::now()),
            modifiers: Modifiers::default(),
            frame: Frame::default(),
            physical: PhysicalSize::default(),
            scale: 1,
            surface: None,
            result: Ok(()),
        };
        self.0.run_app(&mut shell).map_err(|error| io::Error::other(error.to_string()))?;
        shell.result
    }
}

struct Shell<'a, V> {
    view: &'a mut V,
    title: String,
    start: Instant,
    /// When the view next needs to be advanced.
    due: Option<Instant>,
    modifiers: Modifiers,
    frame: Frame,
    physical: PhysicalSize<u32>,
    /// The screen's pixels to one of the frame's.
    scale: u32,
    surface: Option<Surface<Rc<window::Window>, Rc<window::Window>>>,
    result: Result<(), Error>,
}

impl<V: View> Shell<'_, V> {
    fn open(&mut self, event_loop: &ActiveEventLoop) -> Result<(), Error> {
        let [mut size, least] =
            self.view.sizes().map(|size| LogicalSize::new(size.width, size.height));
        if let Some(monitor) = event_loop.primary_monitor() {
            let screen = monitor.size().to_logical::<u32>(monitor.scale_factor());
            size.width = size.width.min(screen.width).max(least.width);
            size.height = size.height.min(screen.height).max(least.height);
        }
        let attributes = window::Window::default_attributes()
            .with_title(&self.title)
            .with_inner_size(size)
            .with_min_inner_size(least);
        let window = Rc::new(event_loop.create_window(attributes).map_err(no_window)?);
        let context = Context::new(Rc::clone(&window)).map_err(no_window)?;
        self.surface = Some(Surface::new(&context, window).map_err(no_window)?);
        self.measure();
        Ok(())
    }

    fn measure(&mut self) {
        let Some(window) = self.surface.as_ref().map(Surface::window) else { return };
        (self.physical, self.scale) = (window.inner_size(), (window.scale_factor() as u32).max(1));
        window.request_redraw();
        let [width, height] =
            [self.physical.width, self.physical.height].map(|side| side.div_ceil(self.scale));
        if Size::new(width, height) != self.frame.size() && width > 0 && height > 0 {
            self.frame = Frame::new(Size::new(width, height));
            self.give(Input::Resized(self.frame.size()));
        }
    }

    fn give(&mut self, input: Input) {
        self.view.input(input);
        self.due = Some(Instant::now());
    }

    fn redraw(&mut self) -> Result<(), SoftBufferError> {
        let (Some(surface), Some(width), Some(height)) = (
            &mut self.surface,
            NonZeroU32::new(self.physical.width),
            NonZeroU32::new(self.physical.height),
        ) else {
            return Ok(());
        };
        surface.resize(width, height)?;
        self.view.draw(&mut self.frame);

        let (mut buffer, scale) = (surface.buffer_mut()?, self.scale as usize);
        let rows = self.frame.pixels().chunks(self.frame.size().width as usize);
        for (band, row) in buffer.chunks_mut(width.get() as usize * scale).zip(rows) {
            let (first, rest) = band.split_at_mut(width.get() as usize);
            if scale == 1 {
                first.copy_from_slice(row);
            } else {
                first.chunks_mut(scale).zip(row).for_each(|(to, &pixel)| to.fill(pixel));
            }
            rest.chunks_mut(first.len()).for_each(|to| to.copy_from_slice(first));
        }
        buffer.present()
    }

    fn advance(&mut self, event_loop: &ActiveEventLoop) -> Result<(), Error> {
        let Some(window) = self.surface.as_ref().map(Surface::window) else { return Ok(()) };
        let now = Instant::now();
        let next = self.view.advance(now - self.start)?;
        self.due = next.wait.map(|wait| now + wait);
        if next.redraw {
            window.request_redraw();
        }
        if std::mem::replace(&mut self.title, self.view.title()) != self.title {
            window.set_title(&self.title);
        }
        if next.close {
            event_loop.exit();
        }
        Ok(())
    }

    fn end_if_failed(&mut self, event_loop: &ActiveEventLoop, result: Result<(), Error>) {
        if result.is_err() {
            self.result = result;
            event_loop.exit();
        }
    }
}

impl<V: View> ApplicationHandler for Shell<'_, V> {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        let result = self.open(event_loop);
        self.end_if_failed(event_loop, result);
    }

    fn user_event(&mut self, event_loop: &ActiveEventLoop, (): ()) {
        event_loop.exit();
    }

    fn window_event(&mut self, event_loop: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        match event {
            WindowEvent::Destroyed => {
                self.surface = None;
                event_loop.exit();
            }
            WindowEvent::Resized(_) | WindowEvent::ScaleFactorChanged { .. } => self.measure(),
            WindowEvent::RedrawRequested => {
                let result =
                    self.redraw().map_err(|error| io::Error::other(error.to_string()).into());
                self.end_if_failed(event_loop, result);
            }
            event => {
                let input = events::translate(event, &mut self.modifiers, self.scale);
                input.into_iter().for_each(|input| self.give(input));
            }
        }
    }

    fn about_to_wait(&mut self, event_loop: &ActiveEventLoop) {
        if self.due.is_some_and(|due| Instant::now() >= due) {
            let result = self.advance(event_loop);
            self.end_if_failed(event_loop, result);
        }
        event_loop.set_control_flow(self.due.map_or(ControlFlow::Wait, ControlFlow::WaitUntil));
    }
}
