//! The notes that music may use.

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

    /// The name, and the semitones above C of each note.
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
    pub(crate) fn keys(self) -> Vec<u8> {
        let octaves = [48, 60, 72].into_iter();
        octaves.flat_map(|c| self.details().1.iter().map(move |step| c + step)).rev().collect()
    }
}
