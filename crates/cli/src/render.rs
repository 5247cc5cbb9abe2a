//! `lifelet render`

use std::path::PathBuf;

use anyhow::{Context, Result, anyhow};
use clap::Args;
use lifelet_formats::save;
use lifelet_plane::BigUint;
use lifelet_plane::count::{self, grouped};
use lifelet_studio::{Medium, RenderError, Rendered, Rendering, Scale, Theme, render};
use serde_json::json;

use crate::advice::explain;
use crate::choice::one_of;
use crate::progress::Progress;
use crate::report::number;
use crate::resources::Resources;
use crate::source::{self, PATTERN_HELP, Setting};
use crate::{interrupt, output, say};

/// Make a picture, an animation, a table, a plot or music of a run
///
/// The file's name picks which: .png, .gif, .csv, .svg, .mid or .wav. It needs no display.
#[derive(Args)]
#[command(after_help = "Examples:
  lifelet render pulsar -o pulsar.gif
  lifelet render acorn -g 500 -o acorn.png --theme paper
  lifelet render gosper-gun --grid 128x64 --edges absorb --skip 300 --theme oled -o gun.gif
  lifelet render r-pentomino -o population.svg
  lifelet render pentadecathlon --scale blues -o loop.wav")]
pub struct Arguments {
    #[arg(help = PATTERN_HELP)]
    pattern: PathBuf,
    /// The file to write
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    /// How many generations; a .png is of the last [default: 0 for .png, else to suit the pattern]
    #[arg(short, long, value_name = "N", value_parser = count::parse)]
    generations: Option<BigUint>,
    /// Run this many generations first, unseen
    #[arg(long, value_name = "N", default_value = "0", value_parser = count::parse)]
    skip: BigUint,
    /// Generations from one frame of a .gif to the next
    #[arg(long, value_name = "N", default_value = "1", value_parser = clap::value_parser!(u64).range(1..))]
    step: u64,
    /// Frames or beats a second [default: 10 for .gif, 4 for music]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=50))]
    speed: Option<u32>,
    /// In pixels [default: what the cells need, up to 960x720; 900x600 for .svg]
    #[arg(long, value_name = "WxH", value_parser = size)]
    size: Option<(u32, u32)>,
    /// How cells look: one of the board's themes, or the OLED's
    #[arg(long, default_value = "counters", value_parser = one_of(Theme::ALL, Theme::name))]
    theme: Theme,
    /// The notes that music may use
    #[arg(long, default_value = "pentatonic", value_parser = one_of(Scale::ALL, Scale::name))]
    scale: Scale,
    #[command(flatten)]
    setting: Setting,
    #[command(flatten)]
    resources: Resources,
}

fn size(text: &str) -> Result<(u32, u32), &'static str> {
    let size = text
        .split_once(['x', 'X'])
        .and_then(|(width, height)| width.parse().ok().zip(height.parse().ok()));
    size.ok_or("write a width and a height, such as 800x600")
}

pub fn main(arguments: &Arguments, json: bool) -> Result<String> {
    let (path, name) = (&arguments.output, arguments.output.display().to_string());
    let medium = output::check_place(path)
        .and_then(|()| {
            Medium::of(path).context(
                "the name picks what to make: end it in .png, .gif, .csv, .svg, .mid or .wav",
            )
        })
        .with_context(|| name.clone())?;
    let mut rendering = Rendering::new(medium);
    (rendering.generations, rendering.skip) =
        (arguments.generations.clone(), arguments.skip.clone());
    (rendering.step, rendering.speed, rendering.size) =
        (arguments.step, arguments.speed, arguments.size);
    (rendering.theme, rendering.scale) = (arguments.theme, arguments.scale);
    rendering.options = arguments.resources.options();
    let max_memory = rendering.options.max_memory;
    let document = arguments.setting.load_named(&arguments.pattern, None, max_memory)?;

    interrupt::catch();
    interrupt::skip_first();
    let (mut progress, mut rendered) = (Progress::new(), Rendered::default());
    let go_on = |share: f64| {
        progress.update(|| format!("{:.0}% of {name}", 100.0 * share));
        !interrupt::is_abandoned()
    };
    let saved =
        save(path, |file| render(&document, &rendering, file, go_on).map(|done| rendered = done));
    drop(progress);
    saved.map_err(|error| match (&error, medium) {
        (RenderError::Pattern(error), _) => {
            explain(*error, max_memory).context(source::name(&arguments.pattern))
        }
        (RenderError::Limit(limit), Medium::Gif) if limit.contains("frames") => {
            anyhow!("{name}: {error}: lower -g, or raise --step")
        }
        _ => anyhow!("{name}: {error}"),
    })?;
    if rendered.notes == Some(0) {
        say(&format!("{name}: no cell is born in these generations, so it is silent"));
    }
    Ok(if json { record(&rendered) } else { describe(&name, &rendered) })
}

fn record(Rendered { first, last, size, frames, notes, loops, .. }: &Rendered) -> String {
    let (width, height) = size.unzip();
    let record = json!({
        "first_generation": number(first),
        "last_generation": number(last),
        "width": width,
        "height": height,
        "frames": frames,
        "notes": notes,
        "seamless": loops,
    });
    format!("{record}\n")
}

fn describe(
    name: &str,
    Rendered { first, last, size, frames, notes, loops, .. }: &Rendered,
) -> String {
    let counted = |count: u64, noun: &str| {
        format!("{} {noun}{}", grouped(count), if count == 1 { "" } else { "s" })
    };
    let span = match first == last {
        true => format!("generation {}", grouped(first)),
        false => format!("generations {} to {}", grouped(first), grouped(last)),
    };
    let parts = [
        Some(span),
        size.map(|(width, height)| format!("{width}x{height}")),
        frames.map(|count| counted(count, "frame")),
        notes.map(|count| counted(count, "note")),
        loops.then(|| "a seamless loop".into()),
    ];
    format!(
        "{}: {}\n",
        lifelet_formats::printable(name),
        parts.into_iter().flatten().collect::<Vec<_>>().join(", ")
    )
}
