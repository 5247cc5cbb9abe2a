//! A generation as a PNG, and a run as a GIF.

use std::io::{self, Write};

use embedded_graphics::prelude::*;
use embedded_graphics::primitives::Rectangle;
use lifelet_plane::BigUint;
use lifelet_view::Frame;
use num_traits::ToPrimitive;
use rustc_hash::FxHashMap;

use crate::Theme;
use crate::framing::{FrameDrawer, ShownCells, channels, write_png};
use crate::replay::Replay;
use crate::{RenderError, Rendered, Rendering, length};
use lifelet_picture::Painter;

/// How many steps must be drawn unseen before a picture, so that its cells have their ages and trails.
fn warming(theme: Theme) -> u64 {
    if theme == Theme::Trails { u64::from(Painter::TRAIL_FRAMES) + 1 } else { 1 }
}

pub fn png(
    run: &mut Replay<'_>,
    rendering: &Rendering,
    out: impl Write,
) -> Result<Rendered, RenderError> {
    let generations = rendering.generations.clone().unwrap_or_default();
    let steps = generations.to_u64().unwrap_or(u64::MAX).min(warming(rendering.theme));
    run.skip(&(generations - BigUint::from(steps)))?;
    let whole = run.survey(steps)?.area;
    let rendered = run.rendered(steps);
    let shown_cells = ShownCells::of(run, whole, steps, rendering.view)?;
    let mut drawer = FrameDrawer::framing(run, &shown_cells, rendering)?;
    run.visit(steps, (0.25, 1.0), |_, cells, before| {
        drawer.draw(&rendered.last, cells, before);
        Ok(true)
    })?;
    write_png(&drawer.frame, out)?;
    let size = Some(drawer.frame.size().into());
    let pitch = Some(drawer.pitch());
    Ok(Rendered { first: rendered.last.clone(), size, pitch, ..rendered })
}

pub fn gif(
    run: &mut Replay<'_>,
    rendering: &Rendering,
    out: impl Write,
) -> Result<Rendered, RenderError> {
    let steps = length::steps(run, rendering)?;
    let survey = run.survey(steps)?;
    // A loop has whole periods, and starts on a later lap so that its first frame has a past.
    let (unseen, frames) = survey.period.map_or((0, steps + 1), |period| {
        (warming(rendering.theme).next_multiple_of(period), steps / period * period)
    });
    let shown_cells = ShownCells::of(run, survey.area, steps, rendering.view)?;
    let mut drawer = FrameDrawer::framing(run, &shown_cells, rendering)?;
    let Size { width, height } = drawer.frame.size();

    let mut encoder =
        gif::Encoder::new(out, width as u16, height as u16, &[]).map_err(io::Error::other)?;
    encoder.set_repeat(gif::Repeat::Infinite).map_err(io::Error::other)?;
    let mut shown = None;
    let first = run.first.clone();
    // In hundredths of a second, rounded so that the errors do not add up.
    let time = |index: u64| (100.0 * index as f64 / rendering.speed()) as u64;
    run.visit(unseen + frames - 1, (0.25, 1.0), |step, cells, before| {
        drawer.draw(
            &(&first + BigUint::from(step.saturating_sub(unseen)) * rendering.step),
            cells,
            before,
        );
        if let Some(index) = step.checked_sub(unseen) {
            let mut frame = changes(&drawer.frame, shown.as_ref());
            frame.delay = (time(index + 1) - time(index)) as u16;
            encoder.write_frame(&frame).map_err(io::Error::other)?;
            // The old copy goes first, so that there are never three.
            drop(shown.take());
            shown = Some(drawer.frame.clone());
        }
        Ok(true)
    })?;
    encoder.into_inner().map_err(io::Error::other)?;
    Ok(Rendered {
        size: Some((width, height)),
        pitch: Some(drawer.pitch()),
        frames: Some(frames),
        loops: survey.period.is_some(),
        ..run.rendered(frames - 1)
    })
}

/// A GIF frame that turns `shown` into `frame`. It is the least rectangle that holds every change, and is
/// transparent where nothing changed. No theme has as many as 255 colours, so they are exact.
fn changes(frame: &Frame, shown: Option<&Frame>) -> gif::Frame<'static> {
    const CLEAR: u8 = 0;
    let width = frame.size().width as usize;
    let pixels = frame.pixels();
    let is_new = |i: usize| shown.is_none_or(|shown| shown.pixels()[i] != pixels[i]);
    let corners = (0..pixels.len() / width).filter_map(|y| {
        let mut new =
            (0..width).filter(|x| is_new(y * width + x)).map(|x| Point::new(x as i32, y as i32));
        new.next().map(|first| (first, new.next_back().unwrap_or(first)))
    });
    let (first, last) =
        corners.reduce(|a, b| (a.0.component_min(b.0), a.1.component_max(b.1))).unwrap_or_default();
    let area = Rectangle::with_corners(first, last);

    let mut palette = vec![0; 3];
    let mut indices = FxHashMap::default();
    let places = area.points().map(|Point { x, y }| y as usize * width + x as usize);
    let buffer = places.map(|i| match is_new(i) {
        false => CLEAR,
        true => *indices.entry(pixels[i]).or_insert_with(|| {
            palette.extend(channels(pixels[i]));
            (palette.len() / 3 - 1) as u8
        }),
    });
    let buffer: Vec<u8> = buffer.collect();
    let width = area.size.width as u16;
    let height = area.size.height as u16;
    let mut frame =
        gif::Frame::from_palette_pixels(width, height, buffer, palette, shown.map(|_| CLEAR));
    frame.left = first.x as u16;
    frame.top = first.y as u16;
    frame.dispose = gif::DisposalMethod::Keep;
    frame
}
