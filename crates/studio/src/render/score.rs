//! Births as notes. Each generation is a beat, and the higher up a cell is born, the higher its note.

use std::cmp::Reverse;

use lifelet_plane::{BigInt, BoundingBox, Pattern};

use super::RenderError;
use super::run::Run;
use crate::area::Area;

/// The notes that music may use, from C.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Scale {
    /// Five notes, of which no two clash.
    #[default]
    Pentatonic,
    /// The white keys.
    Major,
    /// The natural minor.
    Minor,
    /// The minor pentatonic, with a flat fifth.
    Blues,
    /// Six notes a tone apart.
    WholeTone,
    /// All twelve.
    Chromatic,
}

impl Scale {
    /// Every scale.
    pub const ALL: &[Self] = &[
        Self::Pentatonic,
        Self::Major,
        Self::Minor,
        Self::Blues,
        Self::WholeTone,
        Self::Chromatic,
    ];

    /// In lower case.
    pub fn name(self) -> &'static str {
        self.details().0
    }

    fn details(self) -> (&'static str, &'static [u8]) {
        match self {
            Self::Pentatonic => ("pentatonic", &[0, 2, 4, 7, 9]),
            Self::Major => ("major", &[0, 2, 4, 5, 7, 9, 11]),
            Self::Minor => ("minor", &[0, 2, 3, 5, 7, 8, 10]),
            Self::Blues => ("blues", &[0, 3, 5, 6, 7, 10]),
            Self::WholeTone => ("whole-tone", &[0, 2, 4, 6, 8, 10]),
            Self::Chromatic => ("chromatic", &[0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11]),
        }
    }

    /// MIDI's numbers for three octaves from the C below middle C, highest first.
    fn keys(self) -> Vec<u8> {
        let octaves = [48, 60, 72].into_iter();
        octaves.flat_map(|c| self.details().1.iter().map(move |step| c + step)).rev().collect()
    }
}

pub const MOST_AT_ONCE: usize = 4;

#[derive(Clone, Copy)]
pub struct Note {
    pub key: u8,
    pub velocity: u8,
}

/// A chord for each step after the first: the strips with the most births sound, and louder for more.
pub fn compose(
    run: &mut Run<'_>,
    steps: u64,
    area: &Area,
    scale: Scale,
) -> Result<Vec<Vec<Note>>, RenderError> {
    let (keys, bounds) = (scale.keys(), area.bounds());
    // A short pattern has a row to a note, in the middle of the range.
    let count = u32::try_from(&bounds.height).unwrap_or(u32::MAX).min(keys.len() as u32);
    let keys = &keys[(keys.len() - count as usize) / 2..];
    let strips = (0..count).map(|index| {
        let [top, bottom] = [index, index + 1].map(|index| &bounds.height * index / count);
        let (height, y) = (bottom - &top, &bounds.y + BigInt::from(top));
        Pattern::filled(&BoundingBox { y, height, ..bounds.clone() })
    });
    let (strips, mut chords) = (strips.collect::<Result<Vec<_>, _>>()?, Vec::new());
    run.visit(steps, (0.25, 0.9), |_, cells, before| {
        let Some(before) = before else { return Ok(true) };
        let (born, mut counts) = (cells.difference(before)?, Vec::new());
        for (strip, &key) in strips.iter().zip(keys) {
            counts.push((Reverse(born.intersection(strip)?.population()), key));
        }
        counts.sort_unstable();
        let sounded =
            counts.iter().take(MOST_AT_ONCE).filter(|(Reverse(count), _)| count.bits() > 0);
        let notes = sounded.map(|(Reverse(count), key)| Note {
            key: *key,
            velocity: 52 + 12 * count.bits().min(6) as u8,
        });
        chords.push(notes.collect());
        Ok(true)
    })?;
    Ok(chords)
}
