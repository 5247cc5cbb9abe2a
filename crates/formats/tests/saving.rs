//! Saving replaces a file whole, and leaves links, owners and other files as they were.

use std::fs;
use std::io::{self, Write};
use std::path::Path;

use lifelet_formats::Destination;

fn save(path: &Path, text: &str) -> io::Result<()> {
    Destination::open(path)?.save(|file| file.write_all(text.as_bytes()))
}

fn count_files(folder: &Path) -> usize {
    folder.read_dir().unwrap().count()
}

#[test]
fn a_save_that_fails_half_way_leaves_the_old_file_and_nothing_else() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("a.rle");
    fs::write(&path, "old").unwrap();
    let failure = Destination::open(&path).unwrap().save(|file| {
        file.write_all(b"new")?;
        Err(io::Error::other("the disk is full"))
    });
    assert!(failure.is_err());
    assert_eq!(fs::read(&path).unwrap(), b"old");
    assert_eq!(count_files(folder.path()), 1);
}

#[test]
fn a_place_that_cannot_be_written_is_refused_on_opening_and_opening_makes_no_file() {
    let folder = tempfile::tempdir().unwrap();
    let refusal =
        |name: &str| Destination::open(&folder.path().join(name)).unwrap_err().to_string();
    Destination::open(&folder.path().join("a.rle")).unwrap();
    assert_eq!(count_files(folder.path()), 0);

    assert!(refusal(".").starts_with("this is a folder"));
    assert!(refusal("new/").starts_with("this is a folder"));
    assert!(refusal("nowhere/a.rle").starts_with("the folder does not exist"));

    let locked = folder.path().join("locked.rle");
    fs::write(&locked, "old").unwrap();
    let mut permissions = fs::metadata(&locked).unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(&locked, permissions).unwrap();
    assert!(refusal("locked.rle").starts_with("the file is read-only"));
}

#[test]
fn a_file_is_replaced_and_no_other_is_left() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("a.rle");
    save(&path, "a longer text").unwrap();
    save(&path, "new").unwrap();
    assert_eq!(fs::read(&path).unwrap(), b"new");
    assert_eq!(count_files(folder.path()), 1);
}

#[cfg(unix)]
mod unix {
    use std::fs::{File, Permissions};
    use std::os::fd::AsRawFd;
    use std::os::unix::fs::{MetadataExt, PermissionsExt, chown, symlink};

    use super::*;

    #[test]
    fn links_are_followed_to_their_end_even_if_nothing_is_there_yet() {
        let folder = tempfile::tempdir().unwrap();
        let path = |name: &str| folder.path().join(name);
        fs::create_dir(path("inner")).unwrap();
        symlink("inner/second", path("first")).unwrap();
        symlink("../real.rle", path("inner/second")).unwrap();
        for text in ["made", "replaced"] {
            save(&path("first"), text).unwrap();
            assert_eq!(fs::read_to_string(path("real.rle")).unwrap(), text);
            assert!(path("first").is_symlink() && path("inner/second").is_symlink());
        }

        symlink("loop", path("loop")).unwrap();
        assert!(save(&path("loop"), "").unwrap_err().to_string().contains("loop"));
        symlink("nowhere/a.rle", path("astray")).unwrap();
        assert!(save(&path("astray"), "").unwrap_err().to_string().contains("does not exist"));
        assert!(Destination::open(&path(&"long".repeat(100))).is_err());
    }

    #[test]
    fn a_replaced_file_keeps_its_permissions_and_its_owner() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("a.rle");
        fs::write(&path, "old").unwrap();
        fs::set_permissions(&path, Permissions::from_mode(0o640)).unwrap();
        // Only root can do this. For anyone else the owner stays the same.
        chown(&path, Some(1234), Some(5678)).ok();
        let describe = || fs::metadata(&path).map(|file| (file.mode(), file.uid(), file.gid()));
        let before = describe().unwrap();
        save(&path, "new").unwrap();
        assert_eq!(describe().unwrap(), before);
    }

    #[test]
    fn an_open_descriptor_is_written_where_it_stands() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("log");
        let mut log = File::create(&path).unwrap();
        let link = folder.path().join("link");
        symlink(format!("/dev/fd/{}", log.as_raw_fd()), &link).unwrap();
        log.write_all(b"one ").unwrap();
        save(&link, "two ").unwrap();
        log.write_all(b"three").unwrap();
        assert_eq!(fs::read_to_string(&path).unwrap(), "one two three");
        assert!(link.is_symlink());

        let read_only = File::open(&path).unwrap();
        let refusal = save(Path::new(&format!("/dev/fd/{}", read_only.as_raw_fd())), "");
        assert!(refusal.unwrap_err().to_string().ends_with("is not open for writing"));
    }
}
