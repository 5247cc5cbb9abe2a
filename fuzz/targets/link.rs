//! The link: any bytes on the line, and any bytes inside a sound frame.

#![no_main]

use lifelet_core::{Grid, GridSize};
use lifelet_link::{Cells, Decoder, Message, Packet, Pattern, Reply, Request, encode};

/// Whatever is read can be sent on, and is then read the same.
fn relay<'a, M: Message<'a> + std::fmt::Debug>(
    packet: Packet<'a>,
    again: &'a mut Decoder,
) -> Option<M> {
    let message: M = packet.open().ok()?;
    let mut buffer = [0; _];
    encode(packet.id(), &message, &mut buffer)?.iter().for_each(|&byte| _ = again.push(byte));
    let copy: M = again.packet().unwrap().open().unwrap();
    assert_eq!(format!("{copy:?}"), format!("{message:?}"));
    Some(message)
}

fn unpack(pattern: Pattern<'_>) {
    if let Some((.., cells)) = pattern.parts() {
        let mut grid = Grid::in_buffer(GridSize::of::<1, 1>(), [0; 256]).unwrap();
        cells.unpack(&mut grid).unwrap();
        assert_eq!(Cells::pack(&grid, &mut [0; _]).unwrap().size(), cells.size());
    }
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let checksum = crc::Crc::<u32>::new(&crc::CRC_32_ISO_HDLC).checksum(bytes).to_le_bytes();
    let sound = cobs::encode_vec(&[bytes, &checksum].concat());
    let mut decoder = Decoder::new();
    for byte in [bytes, &[0], &sound, &[0]].concat() {
        let Some(packet) = decoder.push(byte) else { continue };
        if let Some(Request::Play { pattern, .. } | Request::Save { pattern, .. }) =
            relay(packet, &mut Decoder::new())
        {
            unpack(pattern);
        }
        if let Some(Reply::Cells(_, pattern) | Reply::Saved(Some((_, pattern)))) =
            relay(packet, &mut Decoder::new())
        {
            unpack(pattern);
        }
    }
    encode(7, &Request::Status, &mut [0; _])
        .unwrap()
        .iter()
        .for_each(|&byte| _ = decoder.push(byte));
    assert_eq!(decoder.packet().unwrap().open(), Ok(Request::Status));
});
