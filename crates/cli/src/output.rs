//! Where `-o` sends a pattern.

use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, ensure};
use lifelet_formats::{Document, FileType, Format, WriteError, save};
use lifelet_plane::Error;
use lifelet_studio::Medium;

use crate::interrupt::Abandonable;
use crate::resources::shortage;
use crate::say;

pub enum Output {
    Standard,
    File(PathBuf, FileType),
}

/// Whether a file could go there.
pub fn check_place(path: &Path) -> Result<()> {
    let is_missing = |folder: &Path| !folder.as_os_str().is_empty() && !folder.is_dir();
    ensure!(!path.is_dir(), "this is a folder: give a file's name");
    ensure!(!path.parent().is_some_and(is_missing), "the folder does not exist: make it first");
    Ok(())
}

impl Output {
    /// Finds what it can before a long run, and not after.
    pub fn new(path: &Path) -> Result<Self> {
        if path == "-" {
            return Ok(Self::Standard);
        }
        let check = || {
            check_place(path)?;
            ensure!(
                Medium::of(path).is_none(),
                "this writes pattern files: for that kind, use `lifelet render`"
            );
            FileType::of(path).context("the name picks the format: end it in .rle, .cells, .lif or .mc, with or without .gz")
        };
        Ok(Self::File(path.into(), check().with_context(|| path.display().to_string())?))
    }

    pub fn write(&self, document: &Document, max_memory: usize) -> Result<()> {
        let (name, format, written) = match self {
            Self::Standard => {
                match document.write(Format::Rle, Abandonable(io::stdout().lock()), max_memory) {
                    // Whoever was reading has seen enough.
                    Err(WriteError::Io(error)) if error.kind() == ErrorKind::BrokenPipe => {
                        return Ok(());
                    }
                    written => ("standard output".into(), Format::Rle, written),
                }
            }
            Self::File(path, file_type) => {
                let written =
                    save(path, |file| document.write(*file_type, Abandonable(file), max_memory));
                (path.display().to_string(), file_type.format, written)
            }
        };
        written.map_err(|error| match error {
            WriteError::TooLarge(_) if format != Format::Macrocell => {
                anyhow!("{name}: {error}: write a .mc file")
            }
            WriteError::Pattern(Error::OutOfMemory) => anyhow!("{name}: {}", shortage(max_memory)),
            _ => anyhow!("{name}: cannot write: {error}"),
        })?;
        for part in document.left_out_of(format) {
            say(&format!("{name}: written, but this format has no place for {part}"));
        }
        Ok(())
    }

    /// After a failure to write, keeps the result of a long run in any format that loses nothing: beside
    /// the file that was asked for, or else in the folder for temporary files. It gives the path.
    pub fn rescue(&self, document: &Document, max_memory: usize) -> Option<PathBuf> {
        let beside = match self {
            Self::File(path, _) => Some(path.clone()),
            Self::Standard => None,
        };
        let elsewhere = std::env::temp_dir().join(format!("lifelet-{:016x}", fastrand::u64(..)));
        let choices = beside.into_iter().chain([elsewhere]).flat_map(|stem| {
            [("mc", Format::Macrocell), ("rle", Format::Rle)]
                .map(|(end, format)| (stem.with_added_extension(end), format))
        });
        choices.filter(|(path, _)| !path.exists()).find_map(|(path, format)| {
            save(&path, |file| document.write(format, Abandonable(file), max_memory))
                .ok()
                .map(|()| path)
        })
    }
}
