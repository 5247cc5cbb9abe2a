//! A run as a file: a picture, an animation, a table, a plot or music.

mod census;
mod easel;
mod length;
mod music;
mod pictures;
mod plot;
mod run;
mod score;
mod sheet;

use std::io::{self, BufWriter, Seek, Write};
use std::path::Path;

use lifelet_core::GridSize;
use lifelet_formats::Document;
use lifelet_plane::{BigUint, Options};

use self::run::Run;
pub use self::score::Scale;
use crate::Theme;

/// What a run can be rendered as.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Medium {
    /// A picture of the last generation.
    Png,
    /// A PNG of each generation, side by side.
    Sheet,
    /// A looping animation.
    Gif,
    /// A table of population, births and deaths.
    Csv,
    /// A plot of those.
    Svg,
    /// Births as notes.
    Midi,
    /// The same notes, played.
    Wav,
}

impl Medium {
    /// What a file's name asks for.
    pub fn of(path: &Path) -> Option<Self> {
        Some(match &*path.extension()?.to_str()?.to_ascii_lowercase() {
            "png" => Self::Png,
            "gif" => Self::Gif,
            "csv" => Self::Csv,
            "svg" => Self::Svg,
            "mid" | "midi" => Self::Midi,
            "wav" => Self::Wav,
            _ => return None,
        })
    }
}

/// Which cells a picture shows. The run is the same whichever it is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum View {
    /// The fixed grid, or else every cell that is ever alive.
    #[default]
    Whole,
    /// Where things stay or go on happening, so that lone ships fly out of the picture.
    Core,
    /// So many cells, round the middle of the pattern as it was given.
    Cells(GridSize),
}

/// What to render. Each medium takes what applies to it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Rendering {
    /// The kind of file.
    pub medium: Medium,
    /// Generations to run before anything is rendered.
    pub skip: BigUint,
    /// Generations to render. With none, the length suits the pattern's fate.
    pub generations: Option<BigUint>,
    /// Generations from one frame of an animation or a sheet to the next.
    pub step: u64,
    /// Frames or beats a second, from 0.2 to 50.
    pub speed: Option<f64>,
    /// A picture's or a plot's width and height.
    pub size: Option<(u32, u32)>,
    /// How cells look.
    pub theme: Theme,
    /// Which cells are shown.
    pub view: View,
    /// Whether to write the generation under the cells, as a sheet always does.
    pub caption: bool,
    /// The notes that music may use.
    pub scale: Scale,
    /// What the engine may use.
    pub options: Options,
}

impl Rendering {
    /// With the defaults.
    pub fn new(medium: Medium) -> Self {
        Self {
            medium,
            skip: BigUint::ZERO,
            generations: None,
            step: 1,
            speed: None,
            size: None,
            theme: Theme::default(),
            view: View::default(),
            caption: false,
            scale: Scale::default(),
            options: Options::default(),
        }
    }

    fn speed(&self) -> f64 {
        self.speed.unwrap_or(if self.medium == Medium::Gif { 10.0 } else { 4.0 })
    }
}

/// What was rendered.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Rendered {
    /// The first generation, counting the document's own.
    pub first: BigUint,
    /// The last one.
    pub last: BigUint,
    /// A picture's or a plot's width and height.
    pub size: Option<(u32, u32)>,
    /// The pixels to a cell's side in a picture, or 0 if cells share pixels.
    pub pitch: Option<u32>,
    /// An animation's or a sheet's frames.
    pub frames: Option<u64>,
    /// The notes in music.
    pub notes: Option<u64>,
    /// Whether an animation or music runs on from its end to its start with no seam.
    pub loops: bool,
}

/// Why nothing could be rendered.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum RenderError {
    /// The request is past this limit. No work has been done.
    #[error("{0}")]
    Limit(&'static str),
    /// The pattern cannot be run.
    #[error(transparent)]
    Pattern(#[from] lifelet_plane::Error),
    /// The file cannot be written.
    #[error("cannot write: {0}")]
    Io(#[from] io::Error),
    /// It was told not to go on.
    #[error("it was interrupted")]
    Stopped,
}

/// Writes a run of `document` to `out`. `go_on` is often told the share of the work that is done, and
/// `false` stops it.
pub fn render(
    document: &Document,
    rendering: &Rendering,
    out: impl Write + Seek,
    mut go_on: impl FnMut(f64) -> bool,
) -> Result<Rendered, RenderError> {
    length::check(rendering)?;
    // A size that was asked for can be refused before any work is done.
    if matches!(rendering.medium, Medium::Png | Medium::Sheet | Medium::Gif)
        && let Some(size) = rendering.size
        && easel::memory_for(size.into()) > rendering.options.max_memory
    {
        return Err(lifelet_plane::Error::OutOfMemory.into());
    }
    let mut run = Run::new(document, rendering, &mut go_on)?;
    let mut out = BufWriter::new(out);
    let rendered = match rendering.medium {
        Medium::Png => pictures::png(&mut run, rendering, &mut out),
        Medium::Sheet => sheet::png(&mut run, rendering, &mut out),
        Medium::Gif => pictures::gif(&mut run, rendering, &mut out),
        Medium::Csv => census::csv(&mut run, rendering, &mut out),
        Medium::Svg => plot::svg(&mut run, rendering, document.notes.name.as_deref(), &mut out),
        Medium::Midi | Medium::Wav => music::write(&mut run, rendering, &mut out),
    }?;
    out.flush()?;
    Ok(rendered)
}
