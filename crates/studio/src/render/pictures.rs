//! A generation as a PNG, and a run as a GIF.

use std::io::{self, Write};

use embedded_graphics::prelude::*;
use embedded_graphics::primitives::Rectangle;
use lifelet_plane::BigUint;
use lifelet_simulator::Frame;
use num_traits::ToPrimitive;
use rustc_hash::FxHashMap;

use super::easel::{Easel, Subject, channels, write_png};
use super::run::Run;
use super::{RenderError, Rendered, Rendering, length};
use crate::Theme;
use crate::picture::Shade;

/// The steps that it takes for ages and trails to be as they would be after any longer time.
fn warming(theme: Theme) -> u64 {
    if theme == Theme::Trails { u64::from(Shade::SPAN) + 1 } else { 1 }
}

pub fn png(
    run: &mut Run<'_>,
    rendering: &Rendering,
    out: impl Write,
) -> Result<Rendered, RenderError> {
    let generations = rendering.generations.clone().unwrap_or_default();
    let steps = generations.to_u64().unwrap_or(u64::MAX).min(warming(rendering.theme));
    run.skip(&(generations - BigUint::from(steps)))?;
    let (whole, rendered) = (run.survey(steps)?.area, run.rendered(steps));
    let subject = Subject::of(run, whole, steps, rendering.view)?;
    let mut easel = Easel::framing(run, &subject, rendering)?;
    run.visit(steps, (0.25, 1.0), |_, cells, before| {
        easel.draw(&rendered.last, cells, before);
        Ok(true)
    })?;
    write_png(&easel.frame, out)?;
    let (size, pitch) = (Some(easel.frame.size().into()), Some(easel.pitch()));
    Ok(Rendered { first: rendered.last.clone(), size, pitch, ..rendered })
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
    let subject = Subject::of(run, survey.area, steps, rendering.view)?;
    let mut easel = Easel::framing(run, &subject, rendering)?;
    let Size { width, height } = easel.frame.size();

    let mut encoder =
        gif::Encoder::new(out, width as u16, height as u16, &[]).map_err(io::Error::other)?;
    encoder.set_repeat(gif::Repeat::Infinite).map_err(io::Error::other)?;
    let (mut shown, first) = (None, run.first.clone());
    // In hundredths of a second, rounded so that the errors do not add up.
    let time = |index: u64| (100.0 * index as f64 / rendering.speed()) as u64;
    run.visit(unseen + frames - 1, (0.25, 1.0), |step, cells, before| {
        easel.draw(
            &(&first + BigUint::from(step.saturating_sub(unseen)) * rendering.step),
            cells,
            before,
        );
        if let Some(index) = step.checked_sub(unseen) {
            let mut frame = changes(&easel.frame, shown.as_ref());
            frame.delay = (time(index + 1) - time(index)) as u16;
            encoder.write_frame(&frame).map_err(io::Error::other)?;
            // The old copy goes first, so that there are never three.
            drop(shown.take());
            shown = Some(easel.frame.clone());
        }
        Ok(true)
    })?;
    encoder.into_inner().map_err(io::Error::other)?;
    Ok(Rendered {
        size: Some((width, height)),
        pitch: Some(easel.pitch()),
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
