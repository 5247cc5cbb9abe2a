//! Frames on a bad line.

use lifelet_core::{Edges, Grid, GridSize, Rule};
use lifelet_link::*;

fn frame(id: u16, request: &Request<'_>) -> Vec<u8> {
    encode(id, request, &mut [0; _]).unwrap().into()
}

fn ids(decoder: &mut Decoder, bytes: &[u8]) -> Vec<u16> {
    bytes.iter().filter_map(|&byte| Some(decoder.push(byte)?.id())).collect()
}

/// The checksum is as Python's `zlib.crc32` gives it.
#[test]
fn a_frame_is_laid_out_as_the_manual_says() {
    assert_eq!(frame(0x0201, &Request::Finds), b"\0\0\x0A\x01?\x01\x02\x09\x4B\x86\x22\x19\0");
}

#[test]
fn a_pattern_of_any_size_arrives_as_it_was_sent() {
    let mut rng = fastrand::Rng::with_seed(1);
    let mut decoder = Decoder::new();
    let name = "é".repeat(99);
    for count in 0..300 {
        let size = if count == 0 {
            GridSize::of::<128, 64>()
        } else {
            GridSize::new(rng.u32(1..=128), rng.u32(1..=64)).unwrap()
        };
        let mut grid = Grid::in_buffer(size, [0; 256]).unwrap();
        let mut buffer = [0; _];
        grid.fill_with_soup(count);
        let rule = Rule::from_masks(rng.u16(..), rng.u16(..));
        let edges = Edges::ALL[rng.usize(..3)];
        let pattern = Pattern::new(&name, rule, edges, Cells::pack(&grid, &mut buffer).unwrap());
        let mut bytes = [0; _];
        let (last, bytes) =
            encode(9, &Reply::Cells(u64::MAX, pattern), &mut bytes).unwrap().split_last().unwrap();
        assert_eq!(ids(&mut decoder, bytes), []);

        let packet = decoder.push(*last).unwrap();
        assert_eq!(packet.open::<Request<'_>>(), Err(Unreadable::Echo));
        let Ok(Reply::Cells(u64::MAX, pattern)) = packet.open() else { panic!() };
        let parts = pattern.parts().unwrap();
        let mut copy = Grid::in_buffer(size, [0; 256]).unwrap();
        parts.3.unpack(&mut copy).unwrap();
        assert_eq!((parts.0, parts.1, parts.2, copy), (&name[..40], rule, edges, grid));
    }
}

#[test]
fn a_frame_that_is_cut_or_changed_is_dropped_and_the_next_is_read() {
    let mut grid = <Grid![24, 16]>::new();
    let mut buffer = [0; _];
    grid.fill_with_soup(1);
    let pattern =
        Pattern::new("a", Rule::LIFE, Edges::Wrap, Cells::pack(&grid, &mut buffer).unwrap());
    let first = frame(1, &Request::Play { pattern, paused: false });
    let next = frame(2, &Request::Status);
    let mut decoder = Decoder::new();
    for index in 2..first.len() - 1 {
        let changed = (0..8)
            .map(|bit| [&first[..index], &[first[index] ^ 1 << bit], &first[index + 1..]].concat());
        for damaged in
            changed.chain([first[..index].into(), [&first[..index], &first[index + 1..]].concat()])
        {
            assert_eq!(ids(&mut decoder, &[damaged, next.clone()].concat()), [2], "{index}");
        }
    }
}

#[test]
fn noise_of_any_length_gives_nothing_and_harms_nothing() {
    let mut rng = fastrand::Rng::with_seed(2);
    let mut decoder = Decoder::new();
    for _ in 0..2000 {
        let (least, most) = [(0, 255), (1, 255), (0, 3), (254, 255)][rng.usize(..4)];
        let noise: Vec<u8> = (0..rng.usize(..3000)).map(|_| rng.u8(least..=most)).collect();
        assert_eq!(ids(&mut decoder, &[noise, frame(5, &Request::Status)].concat()), [5]);
    }
}

#[test]
fn a_message_that_is_too_long_has_no_frame() {
    assert_eq!(encode(0, &Request::Remove(&"a".repeat(MOST_FRAME_BYTES)), &mut [0; _]), None);
}

#[test]
fn cells_that_are_wider_or_taller_than_a_panel_are_not_packed() {
    assert_eq!(Cells::pack(&<Grid![129, 8]>::new(), &mut [0; _]), None);
    assert_eq!(Cells::pack(&<Grid![8, 65]>::new(), &mut [0; _]), None);
}

#[test]
fn a_packets_checksum_is_its_frames() {
    let mut decoder = Decoder::new();
    ids(&mut decoder, &frame(0x0201, &Request::Finds));
    assert_eq!(decoder.packet().unwrap().checksum(), 0x1922_864B);
}

#[test]
fn finds_keep_the_first_ten() {
    let finds: Finds = (0..12).map(|seed| Find { seed, lifespan: 1 }).collect();
    assert!(finds.iter().map(|find| find.seed).eq(0..10));
}
