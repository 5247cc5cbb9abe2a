//! Messages as bytes, on a line that may lose, change or add some.
//!
//! ```text
//!   00 00 | COBS( version, direction, id, id | the message, in postcard | CRC-32 of all that ) | 00
//! ```
//!
//! COBS leaves no zero inside a frame, so the next frame is found whatever came before it. There are two
//! at the start because a UART that has overrun loses the next byte too.

use postcard::ser_flavors::crc::CrcModifier;
use postcard::ser_flavors::{Cobs, Slice};
use serde::{Deserialize, Serialize};

use crate::{Reply, Request};

/// It changes only if an old message gets a new meaning. The framing and the header never change.
const VERSION: u8 = 1;

/// The longest frame, with its zeros.
pub const MOST_FRAME_BYTES: usize = 1200;

const HEADER: usize = 4;
static CRC: crc::Crc<u32> = crc::Crc::<u32>::new(&crc::CRC_32_ISO_HDLC);

/// A [`Request`] or a [`Reply`].
pub trait Message<'a>: Serialize + Deserialize<'a> {
    /// Tells the two apart, so that an echo is not taken for an answer.
    const DIRECTION: u8;
}

impl<'a> Message<'a> for Request<'a> {
    const DIRECTION: u8 = b'?';
}

impl<'a> Message<'a> for Reply<'a> {
    const DIRECTION: u8 = b'!';
}

/// The frame for a message, if it fits one.
pub fn encode<'a, 'b, M: Message<'a>>(
    id: u16,
    message: &M,
    buffer: &'b mut [u8; MOST_FRAME_BYTES],
) -> Option<&'b [u8]> {
    let [low, high] = id.to_le_bytes();
    let [first, second, rest @ ..] = &mut *buffer;
    *first = 0;
    *second = 0;
    let framing = CrcModifier::new(Cobs::try_new(Slice::new(rest)).ok()?, CRC.digest());
    let length =
        postcard::serialize_with_flavor(&([VERSION, M::DIRECTION, low, high], message), framing)
            .ok()?
            .len();
    Some(&buffer[..2 + length])
}

/// Finds frames in a stream of bytes, and passes over everything else.
pub struct Decoder {
    bytes: [u8; MOST_FRAME_BYTES],
    /// It is past the end while an overlong frame goes by.
    length: usize,
    /// The length of the packet that the last byte ended, or 0.
    whole: usize,
}

impl Decoder {
    /// Between frames.
    pub const fn new() -> Self {
        Self { bytes: [0; _], length: 0, whole: 0 }
    }

    /// Takes the next byte, and gives the packet that it ends, if that is whole.
    pub fn push(&mut self, byte: u8) -> Option<Packet<'_>> {
        self.whole = 0;
        if byte != 0 {
            self.bytes.get_mut(self.length).into_iter().for_each(|place| *place = byte);
            self.length = self.length.saturating_add(1);
            return None;
        }
        let frame = self.bytes.get_mut(..core::mem::take(&mut self.length))?;
        let length = cobs::decode_in_place(frame).ok()?;
        let (body, checksum) = frame[..length].split_last_chunk()?;
        if CRC.checksum(body) == u32::from_le_bytes(*checksum) {
            self.whole = body.len();
        }
        self.packet()
    }

    /// What the last [`Self::push`] gave.
    pub fn packet(&self) -> Option<Packet<'_>> {
        let (header, message) = self.bytes[..self.whole].split_first_chunk()?;
        Some(Packet { header: *header, message })
    }
}

impl Default for Decoder {
    fn default() -> Self {
        Self::new()
    }
}

/// A frame whose checksum is right.
#[derive(Clone, Copy, Debug)]
pub struct Packet<'a> {
    header: [u8; HEADER],
    message: &'a [u8],
}

/// Why a packet gives no message.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Unreadable {
    /// It is going the other way.
    Echo,
    /// It is of this version.
    Version(u8),
    /// It holds a message that this release does not know.
    Unknown,
}

impl<'a> Packet<'a> {
    /// What pairs a reply with its request.
    pub fn id(&self) -> u16 {
        u16::from_le_bytes([self.header[2], self.header[3]])
    }

    /// Tells a frame that was sent again from a new one.
    pub fn checksum(&self) -> u32 {
        let mut digest = CRC.digest();
        digest.update(&self.header);
        digest.update(self.message);
        digest.finalize()
    }

    /// Its message.
    pub fn open<M: Message<'a>>(&self) -> Result<M, Unreadable> {
        match self.header {
            [_, direction, ..] if direction != M::DIRECTION => Err(Unreadable::Echo),
            [VERSION, ..] => postcard::from_bytes(self.message).map_err(|_| Unreadable::Unknown),
            [version, ..] => Err(Unreadable::Version(version)),
        }
    }
}
