//! Saving to a path, whole or not at all.

#[cfg(unix)]
mod descriptor;
mod draft;

use std::fs::{self, File, Metadata};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use self::draft::Draft;

/// Linux gives up on a chain of this many links, which is most likely a loop.
const MOST_LINKS: usize = 40;

/// A path that has been found fit to save to.
///
/// Open it before a long job, so that a path that cannot be written is noticed at once. This type
/// does not exist on WebAssembly, which has no file system.
///
/// ```
/// use lifelet_formats::{Destination, Document, Format};
///
/// # let folder = tempfile::tempdir()?;
/// # let path = folder.path().join("blinker.rle");
/// let destination = Destination::open(&path)?;
/// let blinker = Document::read(b"3o!", usize::MAX)?;
/// destination.save(|file| blinker.write(Format::Rle, file, usize::MAX))?;
/// assert!(std::fs::read_to_string(path)?.ends_with("3o!\n"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct Destination(Target);

#[derive(Debug)]
enum Target {
    /// An ordinary file, which need not exist yet. The path is not a link.
    File(PathBuf),
    /// A pipe, a device, or a file that another process has open.
    Stream(PathBuf),
    /// One of this process's own file descriptors, as `/dev/stdout` names the first.
    #[cfg(unix)]
    Descriptor { number: i32, file: File },
}

impl Destination {
    /// Follows any links, and checks that the place at their end can be written. It changes nothing.
    ///
    /// # Errors
    ///
    /// If the path names a folder or a read-only file, or no file can be made in its folder.
    pub fn open(path: &Path) -> io::Result<Self> {
        let kind = follow_links(path)?;
        match &kind {
            Target::File(path) => drop(Draft::start(path, old_file(path)?.as_ref())?),
            Target::Stream(path) => check_access(path)?,
            #[cfg(unix)]
            Target::Descriptor { .. } => {}
        }
        Ok(Self(kind))
    }

    /// Whether it is a pipe, a device or an open file, where the writer must not seek.
    pub fn is_stream(&self) -> bool {
        !matches!(self.0, Target::File(_))
    }

    /// Whether it is this process's standard output.
    pub fn is_standard_output(&self) -> bool {
        match self.0 {
            #[cfg(unix)]
            Target::Descriptor { number, .. } => number == 1,
            _ => false,
        }
    }

    /// Saves what `write` writes.
    ///
    /// A file is replaced in one step, so a failure leaves the old one as it was. It keeps its
    /// permissions, and its owner if this process may set that. A stream is written to where it stands.
    ///
    /// # Errors
    ///
    /// The error of `write`, or that of the file system.
    pub fn save<E: From<io::Error>>(
        &self,
        write: impl FnOnce(&mut File) -> Result<(), E>,
    ) -> Result<(), E> {
        match &self.0 {
            Target::File(path) => {
                let mut draft = Draft::start(path, old_file(path)?.as_ref())?;
                write(draft.file())?;
                Ok(draft.replace(path)?)
            }
            Target::Stream(path) => write(&mut File::options().append(true).open(path)?),
            #[cfg(unix)]
            Target::Descriptor { file, .. } => write(&mut file.try_clone()?),
        }
    }
}

/// `fs::canonicalize` will not do: it fails on a dangling link, and it goes straight through a link to a
/// file descriptor, to a file that must not be replaced.
fn follow_links(path: &Path) -> io::Result<Target> {
    let mut path = path.to_owned();
    for _ in 0..MOST_LINKS {
        #[cfg(unix)]
        if let Some(kind) = descriptor::named_by(&path) {
            return kind;
        }
        if path.is_dir() || path.to_string_lossy().ends_with(std::path::is_separator) {
            return Err(io::Error::new(
                ErrorKind::IsADirectory,
                "this is a folder: give a file's name",
            ));
        } else if path.is_symlink() {
            path = folder_of(&path).join(fs::read_link(&path)?);
        } else if path.exists() && !path.is_file() {
            return Ok(Target::Stream(path));
        } else if !folder_of(&path).is_dir() {
            return Err(io::Error::new(
                ErrorKind::NotFound,
                "the folder does not exist: make it first",
            ));
        } else {
            return Ok(Target::File(path));
        }
    }
    Err(io::Error::other("this link leads round in a loop"))
}

fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// The file that is to be replaced, if there is one. It is an error if that file may not be written.
fn old_file(path: &Path) -> io::Result<Option<Metadata>> {
    match fs::metadata(path) {
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
        Ok(old) if old.permissions().readonly() || check_access(path).is_err() => Err(
            io::Error::new(ErrorKind::PermissionDenied, "the file is read-only: give another name"),
        ),
        old => old.map(Some),
    }
}

/// This asks without opening, since opening and closing a pipe would tell its reader that it has ended.
#[cfg(unix)]
fn check_access(path: &Path) -> io::Result<()> {
    Ok(rustix::fs::access(path, rustix::fs::Access::WRITE_OK)?)
}

#[cfg(not(unix))]
fn check_access(path: &Path) -> io::Result<()> {
    File::options().append(true).open(path).map(drop)
}
