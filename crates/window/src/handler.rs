//! Answers winit's events by calling a view.

use std::num::NonZeroU32;
use std::rc::Rc;
use std::time::Instant;

use embedded_graphics::prelude::{OriginDimensions, Size};
use lifelet_view::{Frame, Input, Modifiers, View};
use softbuffer::{Context, SoftBufferError, Surface};
use winit::application::ApplicationHandler;
use winit::dpi::{PhysicalPosition, PhysicalSize};
use winit::event::WindowEvent;
use winit::event_loop::{ActiveEventLoop, ControlFlow};
use winit::monitor::MonitorHandle;
use winit::window::{self, WindowAttributes, WindowId};

use crate::connect::no_window;
use crate::error::Error;
use crate::events;
use crate::magnify::{Magnification, room_on};

/// What another thread can ask of the window.
pub enum Nudge {
    Wake,
    Close,
}

pub struct EventHandler<'a, V> {
    view: &'a mut V,
    title: String,
    start: Instant,
    /// When the view next needs to be advanced.
    due: Option<Instant>,
    modifiers: Modifiers,
    frame: Frame,
    /// The window's size in the screen's own pixels.
    physical: PhysicalSize<u32>,
    magnification: Magnification,
    surface: Option<Surface<Rc<window::Window>, Rc<window::Window>>>,
    /// What ended the window, if that was a failure.
    pub result: Result<(), Error>,
}

impl<'a, V: View> EventHandler<'a, V> {
    pub fn new(view: &'a mut V) -> Self {
        Self {
            title: view.title(),
            view,
            start: Instant::now(),
            due: Some(Instant::now()),
            modifiers: Modifiers::default(),
            frame: Frame::default(),
            physical: PhysicalSize::default(),
            magnification: Magnification::NONE,
            surface: None,
            result: Ok(()),
        }
    }

    fn open(&mut self, event_loop: &ActiveEventLoop) -> Result<(), Error> {
        // Wayland has no primary monitor.
        let monitor = event_loop.primary_monitor().or(event_loop.available_monitors().next());
        let attributes = self.placed_on(monitor).with_title(&self.title);
        let window = Rc::new(event_loop.create_window(attributes).map_err(no_window)?);
        let context = Context::new(Rc::clone(&window)).map_err(no_window)?;
        self.surface = Some(Surface::new(&context, window).map_err(no_window)?);
        self.measure();
        Ok(())
    }

    /// A window of the view's usual size, or as near to that as the screen has room for.
    fn placed_on(&self, monitor: Option<MonitorHandle>) -> WindowAttributes {
        let [usual, least] = self.view.sizes();
        let factor = monitor.as_ref().map_or(1.0, MonitorHandle::scale_factor);
        let screen = monitor.as_ref().map(|monitor| Size::from(<[u32; 2]>::from(monitor.size())));
        let room = screen.map_or(usual, |screen| room_on(screen, factor));
        let magnification = Magnification::fitting(factor, least, room);
        let size = usual.component_min(magnification.view_size(room)).component_max(least);
        let [size, least] = [size, least].map(|size| {
            let [width, height] =
                [size.width, size.height].map(|side| f64::from(side) * magnification.factor());
            PhysicalSize::new(width, height)
        });
        let attributes = WindowAttributes::default()
            .with_inner_size(size.to_logical::<f64>(factor))
            .with_min_inner_size(least.to_logical::<f64>(factor));
        match monitor {
            // Windows puts each new window lower than the last, even if it then runs under the taskbar.
            Some(monitor) if cfg!(windows) => {
                let corner = monitor.position().cast::<f64>();
                let spare_width = (f64::from(monitor.size().width) - size.width).max(0.0);
                let spare_height = (f64::from(room.height) - size.height).max(0.0);
                let position = PhysicalPosition::new(
                    corner.x + spare_width / 2.0,
                    corner.y + spare_height / 2.0,
                );
                attributes.with_position(position)
            }
            _ => attributes,
        }
    }

    fn measure(&mut self) {
        let Some(window) = self.surface.as_ref().map(Surface::window) else { return };
        window.request_redraw();
        self.physical = window.inner_size();
        let physical = Size::new(self.physical.width, self.physical.height);
        let [_, least] = self.view.sizes();
        self.magnification = Magnification::fitting(window.scale_factor(), least, physical);
        if self.view.needs_whole_pixels() {
            self.magnification = self.magnification.rounded_down();
        }
        let size = self.magnification.view_size(physical);
        if size != self.frame.size() && size.width > 0 && size.height > 0 {
            self.frame = Frame::new(size);
            self.give(Input::Resized(size));
        }
    }

    fn give(&mut self, input: Input) {
        self.view.input(input);
        self.due = Some(Instant::now());
    }

    fn redraw(&mut self) -> Result<(), SoftBufferError> {
        let Some(surface) = &mut self.surface else { return Ok(()) };
        let sides = [self.physical.width, self.physical.height].map(NonZeroU32::new);
        let [Some(width), Some(height)] = sides else { return Ok(()) };
        surface.resize(width, height)?;
        self.view.draw(&mut self.frame);

        let mut buffer = surface.buffer_mut()?;
        self.magnification.copy(&self.frame, &mut buffer, width.get() as usize);
        buffer.present()
    }

    fn advance(&mut self, event_loop: &ActiveEventLoop) {
        let Some(window) = self.surface.as_ref().map(Surface::window) else { return };
        let now = Instant::now();
        let next = self.view.advance(now - self.start);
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
    }

    fn end_if_failed(&mut self, event_loop: &ActiveEventLoop, result: Result<(), Error>) {
        if result.is_err() {
            self.result = result;
            event_loop.exit();
        }
    }
}

impl<V: View> ApplicationHandler<Nudge> for EventHandler<'_, V> {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        let result = self.open(event_loop);
        self.end_if_failed(event_loop, result);
    }

    fn user_event(&mut self, event_loop: &ActiveEventLoop, nudge: Nudge) {
        match nudge {
            Nudge::Wake => self.due = Some(Instant::now()),
            Nudge::Close => event_loop.exit(),
        }
    }

    fn window_event(&mut self, event_loop: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        match event {
            WindowEvent::Destroyed => {
                self.surface = None;
                event_loop.exit();
            }
            WindowEvent::Resized(_) | WindowEvent::ScaleFactorChanged { .. } => self.measure(),
            WindowEvent::RedrawRequested => {
                let result = self.redraw().map_err(|error| Error::Failed(error.to_string()));
                self.end_if_failed(event_loop, result);
            }
            event => {
                let input =
                    events::translate(event, &mut self.modifiers, self.magnification.factor());
                input.into_iter().for_each(|input| self.give(input));
            }
        }
    }

    fn exiting(&mut self, _: &ActiveEventLoop) {
        self.view.closing();
    }

    fn about_to_wait(&mut self, event_loop: &ActiveEventLoop) {
        if self.due.is_some_and(|due| Instant::now() >= due) {
            self.advance(event_loop);
        }
        event_loop.set_control_flow(self.due.map_or(ControlFlow::Wait, ControlFlow::WaitUntil));
    }
}
