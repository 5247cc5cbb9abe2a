//! A copy of the unsaved drawing among the temporary files, written as the drawing changes.
//!
//! It cannot wait for the end: when an X server goes away, Xlib ends the process on the spot.
//!
//! Beside the copy is a `.lock` file, which the board holds while it runs and removes once it has said where
//! the copy is. So a `.lock` that nobody holds marks a drawing that the user has not been told about.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, anyhow};
use lifelet_formats::Document;

use crate::output::{lossless_files, save};
use crate::say;

const PREFIX: &str = "lifelet-drawing-";

/// The least time from one write to the next, so that a stroke is not written cell by cell.
const LEAST_REST: Duration = Duration::from_millis(250);

pub struct Backup {
    drawings: Sender<Option<Document>>,
    writer: JoinHandle<Result<Option<PathBuf>>>,
}

impl Backup {
    pub fn start(max_memory: usize) -> io::Result<Self> {
        let stem = std::env::temp_dir().join(format!("{PREFIX}{:016x}", fastrand::u64(..)));
        let files = Files { stem, lock: None, max_memory };
        let (drawings, waiting) = mpsc::channel();
        let writer = thread::Builder::new().spawn(move || files.follow(&waiting))?;
        Ok(Self { drawings, writer })
    }

    /// Has the copy replaced soon, or with `None` removed.
    pub fn keep(&self, drawing: Option<Document>) {
        self.drawings.send(drawing).ok();
    }

    /// Waits until the copy is of `drawing`, and says where it is.
    pub fn finish(self, drawing: Option<Document>) -> Result<()> {
        self.keep(drawing);
        drop(self.drawings);
        let kept = self.writer.join().unwrap_or_else(|_| Err(anyhow!("its writer failed")));
        if let Some(path) = kept.context("the drawing could not be kept")? {
            say(&format!("your unsaved drawing is kept in {}", path.display()));
        }
        Ok(())
    }
}

struct Files {
    /// The path of the copy and of the lock, without an extension.
    stem: PathBuf,
    lock: Option<File>,
    max_memory: usize,
}

impl Files {
    /// Writes the latest drawing, until no more can come. It gives the path of the last, if there is one.
    fn follow(mut self, drawings: &Receiver<Option<Document>>) -> Result<Option<PathBuf>> {
        let mut outcome = Ok(None);
        let mut next_write = Instant::now();
        while let Ok(mut drawing) = drawings.recv() {
            let rest = || next_write.saturating_duration_since(Instant::now());
            while let Ok(later) = drawings.recv_timeout(rest()) {
                drawing = later;
            }
            let start = Instant::now();
            outcome = self.replace(drawing);
            // A large drawing is written less often.
            next_write = Instant::now() + LEAST_REST.max(4 * start.elapsed());
        }
        if self.lock.take().is_some() {
            fs::remove_file(self.stem.with_added_extension("lock")).ok();
        }
        outcome
    }

    fn replace(&mut self, drawing: Option<Document>) -> Result<Option<PathBuf>> {
        let files = lossless_files(self.stem.clone());
        let kept = drawing.map(|drawing| {
            self.take_lock().ok();
            let [first, second] = &files;
            let write = |(path, format): &(PathBuf, _)| {
                save(&drawing, path, *format, self.max_memory).map(|()| path.clone())
            };
            write(first).or_else(|_| write(second))
        });
        let kept = kept.transpose()?;
        for (path, _) in files.iter().filter(|(path, _)| Some(path) != kept.as_ref()) {
            fs::remove_file(path).ok();
        }
        Ok(kept)
    }

    fn take_lock(&mut self) -> io::Result<()> {
        if self.lock.is_none() {
            self.lock.insert(File::create_new(self.stem.with_added_extension("lock"))?).lock()?;
        }
        Ok(())
    }
}

/// The drawings of boards that ended with no chance to say so. Each is given only once.
pub fn left_behind() -> Vec<PathBuf> {
    let is_lock = |path: &Path| {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        name.starts_with(PREFIX) && name.ends_with(".lock") && path.is_file()
    };
    let is_free = |path: &Path| File::open(path).is_ok_and(|file| file.try_lock().is_ok());
    let entries = fs::read_dir(std::env::temp_dir()).into_iter().flatten().flatten();
    entries
        .map(|entry| entry.path())
        .filter(|path| is_lock(path) && is_free(path) && fs::remove_file(path).is_ok())
        .flat_map(|lock| lossless_files(lock.with_extension("")))
        .filter_map(|(path, _)| path.is_file().then_some(path))
        .collect()
}
