//! The public items of `lifelet-studio` 0.1.0.

use std::fmt::{Debug, Display};
use std::io;
use std::path::Path;

use lifelet_core::GridSize;
use lifelet_formats::Document;
use lifelet_plane::{BigUint, Options};
use lifelet_studio::{Medium, RenderError, Rendered, Rendering, Scale, Theme, View, render};

use crate::pins::AutoTraits;

functions! {
    fn render(
        document: &Document, rendering: &Rendering, out: impl io::Write + io::Seek,
        go_on: impl FnMut(f64) -> bool,
    ) -> Result<Rendered, RenderError>;
}

variants!(Theme { Counters, Trails, Plain, Paper, Oled, .. });
const _: &[Theme] = Theme::ALL;
implements!(Theme: Clone, Copy, Debug, Default, PartialEq, Eq, AutoTraits);
functions! {
    fn Theme::name(this: Theme) -> &'static str;
}

variants!(Medium { Png, Sheet, Gif, Csv, Svg, Midi, Wav, .. });
implements!(Medium: Clone, Copy, Debug, PartialEq, Eq, AutoTraits);
functions! {
    fn Medium::of(path: &Path) -> Option<Medium>;
}

variants! {
    RenderError {
        Limit(&'static str), Pattern(lifelet_plane::Error), Io(io::Error), Stopped, ..
    }
}
implements! {
    RenderError: Debug, std::error::Error, Display, From<lifelet_plane::Error>, From<io::Error>,
        Send, Sync, Unpin;
}

fields! {
    Rendered {
        first: BigUint,
        last: BigUint,
        size: Option<(u32, u32)>,
        pitch: Option<u32>,
        frames: Option<u64>,
        notes: Option<u64>,
        loops: bool,
        ..
    }
}
implements!(Rendered: Clone, Debug, Default, PartialEq, Eq, AutoTraits);

fields! {
    Rendering {
        medium: Medium,
        skip: BigUint,
        generations: Option<BigUint>,
        step: u64,
        speed: Option<f64>,
        size: Option<(u32, u32)>,
        theme: Theme,
        view: View,
        caption: bool,
        scale: Scale,
        options: Options,
        ..
    }
}
implements!(Rendering: Clone, Debug, AutoTraits);
functions! {
    fn Rendering::new(medium: Medium) -> Rendering;
}

variants!(Scale { Pentatonic, Major, Minor, Blues, WholeTone, Chromatic, .. });
const _: &[Scale] = Scale::ALL;
implements!(Scale: Clone, Copy, Debug, Default, PartialEq, Eq, AutoTraits);
functions! {
    fn Scale::name(this: Scale) -> &'static str;
}

variants!(View { Whole, Core, Cells(GridSize), .. });
implements!(View: Clone, Copy, Debug, Default, PartialEq, Eq, AutoTraits);
