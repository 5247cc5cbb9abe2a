//! Finds the drive that a Pico in BOOTSEL mode appears as.

use std::fs;
use std::path::{Path, PathBuf};

use lifelet_image::BoardModel;

/// Which model of Pico this is the boot drive of. Other boards have UF2 drives too, and give
/// `None`.
pub fn board_at(drive: &Path) -> Option<BoardModel> {
    let info = fs::read_to_string(drive.join("INFO_UF2.TXT")).ok()?;
    match info.lines().find_map(|line| line.strip_prefix("Board-ID:"))?.trim() {
        "RPI-RP2" => Some(BoardModel::Pico),
        "RP2350" => Some(BoardModel::Pico2),
        _ => None,
    }
}

/// Everywhere that a removable drive may be mounted.
pub fn mount_points() -> Vec<PathBuf> {
    if cfg!(windows) {
        ('D'..='Z').map(|letter| format!("{letter}:\\").into()).collect()
    } else if cfg!(target_os = "macos") {
        fs::read_dir("/Volumes").into_iter().flatten().flatten().map(|entry| entry.path()).collect()
    } else {
        fat_mounts(&fs::read_to_string("/proc/mounts").unwrap_or_default())
    }
}

/// The FAT drives in Linux's table of mounts. The table writes a space in a path as `\040`, and WSL
/// lists Windows's drives as `9p`.
fn fat_mounts(table: &str) -> Vec<PathBuf> {
    let mount = |line: &str| match line.split(' ').collect::<Vec<_>>()[..] {
        [_, path, "vfat" | "msdos" | "fuseblk" | "drvfs" | "9p", ..] => {
            Some(path.replace("\\040", " ").into())
        }
        _ => None,
    };
    table.lines().filter_map(mount).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_fat_drives_are_looked_at() {
        let table = "/dev/vda / ext4 rw 0 0\n/dev/sdb1 /media/a\\040b/RPI-RP2 vfat rw,nosuid 0 0\n";
        assert_eq!(fat_mounts(table), [Path::new("/media/a b/RPI-RP2")]);
    }
}
