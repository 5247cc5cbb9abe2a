//! A new file that takes an old one's place once it is whole.

use std::fs::{File, Metadata};
use std::io;
use std::path::Path;

use tempfile::{Builder, NamedTempFile};

use super::folder_of;

pub enum Draft {
    /// A file with no name, which leaves nothing behind however the process ends. Only some of Linux's
    /// file systems have these.
    #[cfg(target_os = "linux")]
    Unnamed(File),
    /// A hidden file, which is removed when this is dropped.
    Hidden(NamedTempFile),
}

impl Draft {
    /// An empty file in the folder of `path`, with the owner and permissions of the `old` one.
    pub fn start(path: &Path, old: Option<&Metadata>) -> io::Result<Self> {
        let mut draft = Self::create_in(folder_of(path))?;
        if let Some(old) = old {
            #[cfg(unix)]
            copy_owner(old, draft.file());
            draft.file().set_permissions(old.permissions())?;
        }
        Ok(draft)
    }

    fn create_in(folder: &Path) -> io::Result<Self> {
        #[cfg(target_os = "linux")]
        if let Some(file) = unnamed::create_in(folder) {
            return Ok(Self::Unnamed(file));
        }
        Builder::new().make_in(folder, |name| File::create_new(name)).map(Self::Hidden)
    }

    pub fn file(&mut self) -> &mut File {
        match self {
            #[cfg(target_os = "linux")]
            Self::Unnamed(file) => file,
            Self::Hidden(file) => file.as_file_mut(),
        }
    }

    /// Puts the draft on the disk, and then at `path` in one step.
    pub fn replace(mut self, path: &Path) -> io::Result<()> {
        sync(self.file())?;
        let name = match self {
            #[cfg(target_os = "linux")]
            Self::Unnamed(file) => Builder::new()
                .make_in(folder_of(path), |name| unnamed::link(&file, name))?
                .into_temp_path(),
            Self::Hidden(file) => file.into_temp_path(),
        };
        Ok(name.persist(path)?)
    }
}

/// Only root may give a file away, but anyone may give it to a group of their own.
#[cfg(unix)]
fn copy_owner(old: &Metadata, new: &File) {
    use std::os::unix::fs::{MetadataExt, fchown};
    fchown(new, None, Some(old.gid())).ok();
    fchown(new, Some(old.uid()), None).ok();
}

/// On macOS `File::sync_all` is `F_FULLFSYNC`, which network shares and some USB drives refuse.
#[cfg(unix)]
fn sync(file: &File) -> io::Result<()> {
    Ok(rustix::fs::fsync(file)?)
}

#[cfg(not(unix))]
fn sync(file: &File) -> io::Result<()> {
    file.sync_all()
}

#[cfg(target_os = "linux")]
mod unnamed {
    use std::fs::File;
    use std::io;
    use std::os::fd::AsRawFd;
    use std::path::{Path, PathBuf};

    use rustix::fs::{AtFlags, CWD, Mode, OFlags, linkat, open};

    /// Gives nothing if such a file cannot be made here, or could not be named later.
    pub fn create_in(folder: &Path) -> Option<File> {
        let flags = OFlags::TMPFILE | OFlags::RDWR | OFlags::CLOEXEC;
        let file = File::from(open(folder, flags, Mode::from(0o666)).ok()?);
        path_of(&file).exists().then_some(file)
    }

    pub fn link(file: &File, name: &Path) -> io::Result<()> {
        Ok(linkat(CWD, path_of(file), CWD, name, AtFlags::SYMLINK_FOLLOW)?)
    }

    fn path_of(file: &File) -> PathBuf {
        format!("/proc/self/fd/{}", file.as_raw_fd()).into()
    }
}
