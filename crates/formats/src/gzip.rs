//! Unpacking gzip, without trusting how large it says it is.

use std::io::{self, Read};

use flate2::bufread::MultiGzDecoder;

use crate::{Cause, limits};

pub const MAGIC: &[u8] = &[0x1F, 0x8B];

/// What is unpacked before its size is known. Anything longer is measured first, so that a bomb is
/// refused in this much memory.
const ON_TRUST: usize = 16 << 20;

pub fn unpack(packed: &[u8], max_memory: usize) -> Result<Vec<u8>, Cause> {
    let damaged = |error: io::Error| Cause::Gzip(error.to_string());
    let (mut bytes, mut stream) =
        (Vec::new(), MultiGzDecoder::new(packed).take(limits::FILE_BYTES as u64 + 1));
    stream
        .by_ref()
        .take(ON_TRUST.min(max_memory / 2) as u64)
        .read_to_end(&mut bytes)
        .map_err(damaged)?;
    let length = bytes.len() + io::copy(&mut stream, &mut io::sink()).map_err(damaged)? as usize;
    if length > limits::FILE_BYTES {
        return Err(Cause::UnpacksTooLarge);
    } else if length > bytes.len() {
        bytes.clear();
        if length > max_memory || bytes.try_reserve_exact(length).is_err() {
            return Err(lifelet_plane::Error::OutOfMemory.into());
        }
        MultiGzDecoder::new(packed).read_to_end(&mut bytes).map_err(damaged)?;
    }
    Ok(bytes)
}
