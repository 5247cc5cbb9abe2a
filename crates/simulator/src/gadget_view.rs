//! A gadget as a window shows it: the panel, and its keys below.

use std::time::Duration;

use embedded_graphics::pixelcolor::Rgb888;
use embedded_graphics::prelude::*;
use embedded_graphics::primitives::Rectangle;
use embedded_graphics_simulator::OutputImage;

use crate::keypad::{Action, Keypad, LEGEND};
use crate::render::{SURROUND, lettering, render};
use crate::{Error, Frame, Gadget, Glass, Input, Key, Next, Theme, View};

pub struct GadgetView<'a, G, S> {
    gadget: &'a mut G,
    say: S,
    theme: Theme,
    keypad: Keypad,
    glass: Glass,
    next: Next,
}

impl<'a, G: Gadget, S> GadgetView<'a, G, S> {
    pub fn new(gadget: &'a mut G, theme: Theme, say: S) -> Self {
        Self {
            glass: gadget.glass(),
            gadget,
            say,
            theme,
            keypad: Keypad::default(),
            next: Next::default(),
        }
    }

    fn key(&mut self, key: Key, is_down: bool) {
        let key = match key {
            Key::Character(character) => character,
            Key::Enter => '\n',
            Key::Escape => '\x1B',
            _ => return,
        };
        match (Action::of(key), is_down) {
            (Some(Action::Button(button)), _) => self.keypad.set(button, is_down),
            (Some(Action::Hold(button)), true) => self.keypad.press(button, true),
            (Some(Action::Theme), true) => {
                (self.theme, self.next.redraw) = (self.theme.next(), true)
            }
            (Some(Action::Quit), true) => self.next.close = true,
            _ => {}
        }
    }
}

impl<G: Gadget, S: FnMut(&str)> View for GadgetView<'_, G, S> {
    fn sizes(&self) -> [Size; 2] {
        let least = Size::new(132, self.glass.height + 4);
        [least * 7 + Size::new(32, 100), least]
    }

    fn needs_whole_pixels(&self) -> bool {
        true
    }

    fn title(&self) -> String {
        "Lifelet".into()
    }

    fn input(&mut self, input: Input) {
        match input {
            Input::KeyDown(key, _) => self.key(key, true),
            Input::KeyUp(key) => self.key(key, false),
            Input::Unfocused => (0..2).for_each(|button| self.keypad.set(button, false)),
            Input::CloseAsked => self.next.close = true,
            _ => {}
        }
    }

    fn advance(&mut self, now: Duration) -> Result<Next, Error> {
        let wait = self.gadget.advance(now, self.keypad.take(now))?;
        self.gadget.take_log().iter().for_each(|line| (self.say)(line));
        self.next.wait = Some(self.keypad.limit(wait));
        self.next.redraw |= std::mem::replace(&mut self.glass, self.gadget.glass()) != self.glass;
        Ok(std::mem::take(&mut self.next))
    }

    fn draw(&mut self, frame: &mut Frame) {
        let size = frame.size();
        let text_scale = (size.width / 440).min(size.height / 240).max(1);
        let legend = lettering(&LEGEND, text_scale);
        let below = legend.size().height + 8 * text_scale;
        let pitch =
            (size.width / 132).min(size.height.saturating_sub(below) / (self.glass.height + 4));
        let panel = render(&self.glass, self.theme, pitch);
        let top = size.height.saturating_sub(panel.size().height + below) / 2;

        let Ok(()) = frame.clear(SURROUND);
        copy_centred(&panel, frame, top);
        copy_centred(&legend, frame, top + panel.size().height + 8 * text_scale);
    }
}

/// Copies as much of `image` as fits.
fn copy_centred(image: &OutputImage<Rgb888>, frame: &mut Frame, top: u32) {
    let left = frame.size().width.saturating_sub(image.size().width) / 2;
    let area = Rectangle::new(Point::zero() + Size::new(left, top), image.size());
    let rows =
        image.as_image_buffer().into_raw().as_chunks::<3>().0.chunks(image.size().width as usize);
    for (to, from) in frame.rows_mut(&area).zip(rows) {
        for (to, &[red, green, blue]) in to.iter_mut().zip(from) {
            *to = u32::from_be_bytes([0, red, green, blue]);
        }
    }
}
