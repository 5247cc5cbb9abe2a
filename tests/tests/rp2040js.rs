//! A second opinion: the Pico's image in rp2040js, whose CPU and I2C controller are not ours.

use std::process::Command;

use lifelet_image::{Board, WiringFlags, uf2, workspace};
use lifelet_tests::{Replay, image};

#[test]
fn rp2040js_shows_the_hosts_frames() {
    let (image, folder) =
        (image(Board::Pico, WiringFlags::default()).0, tempfile::tempdir().unwrap());
    let flash = folder.path().join("flash.bin");
    std::fs::write(&flash, uf2::unpack(image.flashable()).unwrap().1).unwrap();
    let mut node = Command::new("node");
    node.arg(workspace().join("tests/rp2040js/record.js"))
        .arg(flash)
        .arg(image.symbol("frame_shown").unwrap().to_string());
    let output = node.output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));

    let (replay, frames) = Replay::check_record(&String::from_utf8(output.stdout).unwrap());
    assert_eq!(frames, 300);
    assert_eq!(replay.events.len(), 2, "a soup, and after button B the next pattern");
}
