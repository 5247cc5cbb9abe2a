//! A generation as a PNG, and a run as a GIF.

use std::io::{self, Write};

use embedded_graphics::prelude::*;
use embedded_graphics::primitives::Rectangle;
use lifelet_plane::{BigUint, Pattern};
use lifelet_simulator::Frame;
use num_traits::ToPrimitive;
use rustc_hash::FxHashMap;

use super::run::Run;
use super::{RenderError, Rendered, Rendering, length};
use crate::Theme;
use crate::area::{Area, both};
use crate::picture::{Camera, Look, Picture, Scene, Shade, Zoom};

/// Unless a size is given, a picture is as large as its cells need, up to this.
pub const USUAL_SIZE: (u32, u32) = (960, 720);

/// The steps that it takes for ages and trails to be as they would be after any longer time.
fn warming(theme: Theme) -> u64 {
    if theme == Theme::Trails { u64::from(Shade::SPAN) + 1 } else { 1 }
}

struct Easel {
    camera: Camera,
    look: Look,
    picture: Picture,
    frame: Frame,
}

impl Easel {
    fn framing(area: &Area, run: &Run<'_>, rendering: &Rendering) -> Self {
        let area = run.space.area().unwrap_or_else(|| area.with_margin());
        let room = Size::from(rendering.size.unwrap_or(USUAL_SIZE));
        let closest = Zoom::COMFORTABLE.closer(if rendering.size.is_some() { 3 } else { 0 });
        let zoom = closest.fitting(&area, room);
        let extent = zoom.extent(&area);
        let needed = both(|i| extent[i].to_u32().unwrap_or(room[i]).clamp(8, room[i]));
        let frame = Frame::new(rendering.size.map_or(needed.into(), Size::from));
        let mut camera = Camera::new(frame.bounding_box(), zoom);
        camera.centre(&area);
        Self {
            camera,
            look: Look { theme: rendering.theme, has_lines: true },
            picture: Picture::default(),
            frame,
        }
    }

    fn draw(&mut self, cells: &Pattern, before: Option<&Pattern>) {
        let scene = Scene { cells, before, has_aged: true, held: None };
        self.picture.draw(&scene, &self.camera, self.look, &mut self.frame);
    }
}

pub fn png(
    run: &mut Run<'_>,
    rendering: &Rendering,
    out: impl Write,
) -> Result<Rendered, RenderError> {
    let generations = rendering.generations.clone().unwrap_or_default();
    let steps = generations.to_u64().unwrap_or(u64::MAX).min(warming(rendering.theme));
    run.skip(&(generations - BigUint::from(steps)))?;
    let area = run.survey(steps)?.area;
    let mut easel = Easel::framing(&area, run, rendering);
    run.visit(steps, (0.25, 1.0), |_, cells, before| {
        easel.draw(cells, before);
        Ok(true)
    })?;

    let Size { width, height } = easel.frame.size();
    let bytes: Vec<u8> = easel.frame.pixels().iter().flat_map(|&pixel| channels(pixel)).collect();
    let mut encoder = png::Encoder::new(out, width, height);
    encoder.set_color(png::ColorType::Rgb);
    let mut writer = encoder.write_header().map_err(io::Error::from)?;
    writer.write_image_data(&bytes).and_then(|()| writer.finish()).map_err(io::Error::from)?;
    let rendered = run.rendered(steps);
    Ok(Rendered { first: rendered.last.clone(), size: Some((width, height)), ..rendered })
}

fn channels(pixel: u32) -> [u8; 3] {
    let [_, channels @ ..] = pixel.to_be_bytes();
    channels
}

pub fn gif(
    run: &mut Run<'_>,
    rendering: &Rendering,
    out: impl Write,
) -> Result<Rendered, RenderError> {
    let steps = length::steps(run, rendering)?;
    let survey = run.survey(steps)?;
    // A loop has whole periods, and starts on a later lap so that its first frame has a past.
    let (unseen, frames) = survey.period.map_or((0, steps + 1), |period| {
        (warming(rendering.theme).next_multiple_of(period), steps / period * period)
    });
    let mut easel = Easel::framing(&survey.area, run, rendering);
    let Size { width, height } = easel.frame.size();

    let mut encoder =
        gif::Encoder::new(out, width as u16, height as u16, &[]).map_err(io::Error::other)?;
    encoder.set_repeat(gif::Repeat::Infinite).map_err(io::Error::other)?;
    let (mut shown, speed) = (None, u64::from(rendering.speed()));
    run.visit(unseen + frames - 1, (0.25, 1.0), |step, cells, before| {
        easel.draw(cells, before);
        if let Some(index) = step.checked_sub(unseen) {
            let mut frame = changes(&easel.frame, shown.as_ref());
            // In hundredths of a second, rounded so that the errors do not add up.
            frame.delay = (100 * (index + 1) / speed - 100 * index / speed) as u16;
            encoder.write_frame(&frame).map_err(io::Error::other)?;
            shown = Some(easel.frame.clone());
        }
        Ok(true)
    })?;
    encoder.into_inner().map_err(io::Error::other)?;
    Ok(Rendered {
        size: Some((width, height)),
        frames: Some(frames),
        loops: survey.period.is_some(),
        ..run.rendered(frames - 1)
    })
}

/// The least rectangle that differs from what is shown, clear wherever it does not. No theme has
/// as many as 255 colours, so they are exact.
fn changes(frame: &Frame, shown: Option<&Frame>) -> gif::Frame<'static> {
    const CLEAR: u8 = 0;
    let (width, pixels) = (frame.size().width as usize, frame.pixels());
    let is_new = |i: usize| shown.is_none_or(|shown| shown.pixels()[i] != pixels[i]);
    let corners = (0..pixels.len() / width).filter_map(|y| {
        let mut new =
            (0..width).filter(|x| is_new(y * width + x)).map(|x| Point::new(x as i32, y as i32));
        new.next().map(|first| (first, new.next_back().unwrap_or(first)))
    });
    let (first, last) =
        corners.reduce(|a, b| (a.0.component_min(b.0), a.1.component_max(b.1))).unwrap_or_default();
    let area = Rectangle::with_corners(first, last);

    let (mut palette, mut indices) = (vec![0; 3], FxHashMap::default());
    let places = area.points().map(|Point { x, y }| y as usize * width + x as usize);
    let buffer = places.map(|i| match is_new(i) {
        false => CLEAR,
        true => *indices.entry(pixels[i]).or_insert_with(|| {
            palette.extend(channels(pixels[i]));
            (palette.len() / 3 - 1) as u8
        }),
    });
    let buffer: Vec<u8> = buffer.collect();
    let (width, height) = (area.size.width as u16, area.size.height as u16);
    let mut frame =
        gif::Frame::from_palette_pixels(width, height, buffer, palette, shown.map(|_| CLEAR));
    (frame.left, frame.top, frame.dispose) =
        (first.x as u16, first.y as u16, gif::DisposalMethod::Keep);
    frame
}
