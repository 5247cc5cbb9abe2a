//! Decoding text in the encodings that people's editors save.

use std::borrow::Cow;

use encoding_rs::{UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

use crate::Cause;

/// Decodes UTF-8, UTF-16 in either byte order, or else Windows-1252, which covers Latin-1. A byte order
/// mark is dropped.
pub(crate) fn decode(bytes: &[u8], max_memory: usize) -> Result<Cow<'_, str>, Cause> {
    let encoding = match bytes {
        [1..=255, 0, 1..=255, 0, ..] => UTF_16LE,
        [0, 1..=255, 0, 1..=255, ..] => UTF_16BE,
        _ if str::from_utf8(bytes).is_ok() => UTF_8,
        _ => WINDOWS_1252,
    };
    // A byte may become three, and those may be copied once more.
    if bytes.len().saturating_mul(if encoding == UTF_8 { 2 } else { 7 }) > max_memory {
        return Err(lifelet_plane::Error::OutOfMemory.into());
    }
    let text = encoding.decode(bytes).0;
    // These are one line end each, and do not double-space a picture: CRLF converted again, and LFCR.
    let first_end = text.find(['\r', '\n']).map_or("", |at| &text[at..]);
    Ok(match ["\r\r\n", "\n\r"].into_iter().find(|end| first_end.starts_with(end)) {
        Some(end) if text.matches(end).count() == text.matches('\n').count() => {
            text.replace(end, "\n").into()
        }
        _ => text,
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_usual_encoding_gives_the_same_text() {
        for bytes in [
            &b"Zo\xC3\xAB"[..],
            b"\xEF\xBB\xBFZo\xC3\xAB",
            b"Zo\xEB",
            b"\xFF\xFEZ\0o\0\xEB\0",
            b"Z\0o\0\xEB\0",
            b"\xFE\xFF\0Z\0o\0\xEB",
            b"\0Z\0o\0\xEB",
        ] {
            assert_eq!(decode(bytes, 99).unwrap(), "Zoë", "{}", bytes.escape_ascii());
        }
        assert_eq!(decode(b"Conway\x92s", 99).unwrap(), "Conway’s");
    }
}
