//! Text as people's editors save it, and text that is safe to write back out.

use std::borrow::Cow;

use encoding_rs::{UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

use crate::{Cause, ReadError};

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

#[derive(Clone, Copy)]
pub(crate) struct Line<'a> {
    /// From 1.
    pub number: usize,
    pub text: &'a str,
}

impl<'a> Line<'a> {
    pub fn trimmed(self) -> &'a str {
        self.text.trim()
    }

    /// An error at `part`, which must be a slice of this line.
    pub fn error(self, part: &str, cause: impl Into<Cause>) -> ReadError {
        let offset = offset_in(self.text, part);
        ReadError::at(
            self.number,
            self.text.get(..offset).map_or(0, |before| before.chars().count()) + 1,
            cause,
        )
    }
}

/// Where `part`, which must be a slice of `whole`, starts in it.
pub(crate) fn offset_in(whole: &str, part: &str) -> usize {
    (part.as_ptr() as usize).wrapping_sub(whole.as_ptr() as usize)
}

pub(crate) fn count_line_ends(text: &str) -> usize {
    lines(text).count() - usize::from(text.ends_with(|last| !matches!(last, '\r' | '\n')))
}

/// Lines that end in LF, CRLF or CR.
pub(crate) fn lines(mut text: &str) -> impl Iterator<Item = Line<'_>> + Clone {
    (1..).map_while(move |number| {
        let end = memchr::memchr2(b'\n', b'\r', text.as_bytes());
        let (line, rest) = text.split_at(end.or((!text.is_empty()).then_some(text.len()))?);
        text = rest.strip_prefix("\r\n").or(rest.get(1..)).unwrap_or_default();
        Some(Line { number, text: line })
    })
}

/// Those lines that are not blank.
pub(crate) fn filled_lines(text: &str) -> impl Iterator<Item = Line<'_>> + Clone {
    lines(text).filter(|line| !line.trimmed().is_empty())
}

/// `text` with a space for anything that could end a line, steer a terminal or reorder what follows.
pub fn printable(text: &str) -> String {
    text.replace(
        |c: char| c.is_control() || matches!(c, '\u{2028}'..='\u{202E}' | '\u{2066}'..='\u{2069}'),
        " ",
    )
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
