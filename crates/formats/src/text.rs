//! Text as people's editors save it, and text that is safe to write back out.

use std::borrow::Cow;

/// Decodes UTF-8, UTF-16 in either byte order, or else Latin-1, and drops a byte order mark.
pub(crate) fn decode(bytes: &[u8]) -> Cow<'_, str> {
    let utf16 = |bytes: &[u8], unit: fn([u8; 2]) -> u16| {
        let units = bytes.as_chunks().0.iter().copied().map(unit);
        char::decode_utf16(units).map(|c| c.unwrap_or(char::REPLACEMENT_CHARACTER)).collect()
    };
    match bytes {
        [0xFF, 0xFE, rest @ ..] | rest @ [1..=255, 0, 1..=255, 0, ..] => {
            utf16(rest, u16::from_le_bytes)
        }
        [0xFE, 0xFF, rest @ ..] | rest @ [0, 1..=255, 0, 1..=255, ..] => {
            utf16(rest, u16::from_be_bytes)
        }
        [0xEF, 0xBB, 0xBF, rest @ ..] | rest => str::from_utf8(rest)
            .map_or_else(|_| rest.iter().copied().map(char::from).collect(), Cow::from),
    }
}

/// Lines that end in LF, CRLF or CR.
pub(crate) fn lines(text: &str) -> impl Iterator<Item = &str> {
    text.lines().flat_map(|line| line.split('\r'))
}

/// `text` with a space for anything that could end a line or steer a terminal.
pub fn printable(text: &str) -> String {
    text.replace(|c: char| c.is_control() || matches!(c, '\u{2028}' | '\u{2029}'), " ")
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
            assert_eq!(decode(bytes), "Zoë", "{}", bytes.escape_ascii());
        }
    }
}
