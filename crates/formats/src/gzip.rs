//! Unpacking gzip, without trusting how large it says it is.

use std::io::{self, Read, Write};

use flate2::bufread::GzDecoder;

use crate::{Cause, limits};

pub const MAGIC: &[u8] = &[0x1F, 0x8B];

/// What is unpacked before its size is known. Anything longer is measured first, so that a bomb is
/// refused in this much memory.
const ON_TRUST: usize = 16 << 20;

pub fn unpack(packed: &[u8], max_memory: usize) -> Result<Vec<u8>, Cause> {
    let mut bytes = Vec::new();
    if copy(packed, &mut bytes, ON_TRUST.min(max_memory / 2))?.is_none() {
        bytes = Vec::new();
        let length =
            copy(packed, &mut io::sink(), limits::FILE_BYTES)?.ok_or(Cause::UnpacksTooLarge)?;
        if length > max_memory || bytes.try_reserve_exact(length).is_err() {
            return Err(lifelet_plane::Error::OutOfMemory.into());
        }
        copy(packed, &mut bytes, length)?;
    }
    Ok(bytes)
}

/// Unpacks every member, as gzip does, up to any padding. It gives the length, unless that is past `limit`.
fn copy(mut packed: &[u8], out: &mut impl Write, limit: usize) -> Result<Option<usize>, Cause> {
    let mut length = 0;
    while length <= limit && packed.iter().any(|&byte| byte != 0) {
        let mut member = GzDecoder::new(&mut packed).take((limit - length) as u64 + 1);
        length +=
            io::copy(&mut member, out).map_err(|error| Cause::Gzip(error.to_string()))? as usize;
    }
    Ok((length <= limit).then_some(length))
}
