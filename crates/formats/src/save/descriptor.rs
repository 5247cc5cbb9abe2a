//! Paths that name an open file descriptor, such as `/dev/fd/3` and `/proc/self/fd/1`.

use std::fs;
use std::io::{self, ErrorKind};
use std::path::Path;

use filedescriptor::FileDescriptor;
use rustix::fs::{OFlags, fcntl_getfl};

use super::{Target, folder_of};

/// Where `path` leads, if it is an entry in a folder of file descriptors.
pub fn named_by(path: &Path) -> Option<io::Result<Target>> {
    let number = path.file_name()?.to_str()?.parse().ok().filter(|number| *number >= 0)?;
    let folder = fs::canonicalize(folder_of(path)).ok()?;
    let is_in_proc = folder.starts_with("/proc") && folder.ends_with("fd");
    let is_ours = || fs::canonicalize("/proc/self").is_ok_and(|own| folder.starts_with(own));
    if folder == Path::new("/dev/fd") || (is_in_proc && is_ours()) {
        Some(duplicate(number))
    } else {
        is_in_proc.then(|| Ok(Target::Stream(path.into())))
    }
}

/// A duplicate shares its position with the shell's descriptor. Opening the path again would not, and
/// whatever the shell ran next would write over our text.
fn duplicate(number: i32) -> io::Result<Target> {
    let file = FileDescriptor::dup(&number).and_then(|copy| copy.as_file()).ok();
    let is_writable = |file: &fs::File| {
        fcntl_getfl(file).is_ok_and(|flags| flags.intersects(OFlags::WRONLY | OFlags::RDWR))
    };
    let file = file.filter(is_writable).ok_or_else(|| {
        let cause = format!("file descriptor {number} is not open for writing");
        io::Error::new(ErrorKind::PermissionDenied, cause)
    })?;
    Ok(Target::Descriptor { number, file })
}
