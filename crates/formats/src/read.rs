//! Reading a file. The cells are parsed by the core; this adds the encodings and the comments.

use lifelet_core::rle::Reader;

use crate::pattern::Cells;
use crate::{Error, Pattern, text};

/// The largest file that is read.
pub const MAX_FILE_BYTES: usize = 256 << 20;

impl Pattern {
    /// Reads RLE or extended RLE. Other formats are told from their content and refused by name.
    pub fn read(bytes: &[u8]) -> Result<Self, Error> {
        if bytes.len() > MAX_FILE_BYTES {
            return Err(Error::TooLarge);
        } else if bytes.starts_with(&[0x1F, 0x8B]) {
            return Err(Error::OtherFormat("a gzip archive"));
        }
        let text = text::decode(bytes);
        if let Some(format) = other_format(&text)? {
            return Err(Error::OtherFormat(format));
        }
        let reader = Reader::new(text.bytes())?;
        let header = reader.header();
        let cells = Cells::Runs(reader.collect::<Result<_, _>>()?);
        let is_header = |line: &str| {
            line.split_once('=').is_some_and(|(key, _)| key.trim().eq_ignore_ascii_case("x"))
        };
        if header.size.is_none()
            && let Some(index) = text::lines(&text).position(is_header)
        {
            return Err(Error::LateHeader(index + 1));
        }
        let mut pattern = Self {
            rule: header.rule.unwrap_or_default(),
            grid: header.grid,
            frame: header.size,
            cells,
            ..Self::default()
        };
        let lines =
            (1..).zip(text::lines(&text).map(str::trim)).filter(|(_, line)| !line.is_empty());
        for (number, line) in lines.take_while(|(_, line)| line.starts_with('#') || is_header(line))
        {
            pattern.read_comment(line).ok_or(Error::Extension(number))?;
        }
        Ok(pattern)
    }

    fn read_comment(&mut self, line: &str) -> Option<()> {
        if let Some(fields) = line.strip_prefix("#CXRLE") {
            return self.read_extension(fields);
        }
        let Some(comment) = line.strip_prefix('#') else { return Some(()) };
        let (tag, rest) = comment.split_once(char::is_whitespace).unwrap_or((comment, ""));
        match tag {
            "N" if self.notes.name.is_none() => self.notes.name = Some(rest.trim().into()),
            "O" if self.notes.author.is_none() => self.notes.author = Some(rest.trim().into()),
            "C" | "c" | "D" | "N" | "O" => self.notes.comments.push(rest.into()),
            // The rule has been read already, and Golly ignores these old positions too.
            "r" | "P" | "R" => {}
            _ => self.notes.comments.push(comment.trim().into()),
        }
        Some(())
    }

    fn read_extension(&mut self, fields: &str) -> Option<()> {
        let coordinate =
            |text: &str| text.parse::<i64>().ok().filter(|value| value.unsigned_abs() <= 1 << 62);
        let fields = fields
            .split_whitespace()
            .collect::<Vec<_>>()
            .join(" ")
            .replace(" =", "=")
            .replace("= ", "=")
            .replace(", ", ",");
        for field in fields.split_whitespace() {
            match field.split_once('=')? {
                ("Pos", position) => {
                    let (x, y) = position.split_once(',')?;
                    self.position = Some((coordinate(x)?, coordinate(y)?));
                }
                ("Gen", generation) => self.generation = generation.parse().ok()?,
                _ => {}
            }
        }
        Some(())
    }
}

/// Some of these would pass for RLE and be misread: plaintext starts with `!`, which ends a pattern.
fn other_format(text: &str) -> Result<Option<&'static str>, Error> {
    let mut lines = text::lines(text).map(str::trim).filter(|line| !line.is_empty()).peekable();
    let first = *lines.peek().ok_or(Error::Empty)?;
    let is_picture = |line: &str| line.starts_with('!') || line.chars().all(|c| ".O*".contains(c));
    Ok(if first.starts_with("#Life 1.05") {
        Some("a Life 1.05 file")
    } else if first.starts_with("#Life 1.06") {
        Some("a Life 1.06 file")
    } else if first.starts_with("[M2]") {
        Some("a macrocell file")
    } else {
        lines
            .find(|line| !line.starts_with('#'))
            .is_some_and(is_picture)
            .then_some("a plaintext picture")
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn comments_position_and_generation_are_kept() {
        let text = "#CXRLE Pos = -3, 4 Gen=100\r#N Dot\r#O Me\r#C  two\r# three\r#P 1 1\rx = 1, y = 1\ro!\r#C no";
        let pattern = Pattern::read(text.as_bytes()).unwrap();
        assert_eq!((pattern.position, pattern.generation), (Some((-3, 4)), 100));
        assert_eq!(
            (pattern.notes.name.unwrap(), pattern.notes.author.unwrap()),
            ("Dot".into(), "Me".into())
        );
        assert_eq!(pattern.notes.comments, [" two", "three"]);
    }

    #[test]
    fn what_is_not_rle_is_refused_by_name() {
        for (bytes, error) in [
            (&b" \n"[..], Error::Empty),
            (b"!Name: Block\nOO\nOO", Error::OtherFormat("a plaintext picture")),
            (b"# typed\n.*.\n", Error::OtherFormat("a plaintext picture")),
            (b"#Life 1.05\n#P 0 0\n*", Error::OtherFormat("a Life 1.05 file")),
            (b"#Life 1.06\n0 0", Error::OtherFormat("a Life 1.06 file")),
            (b"[M2] (golly 2.0)", Error::OtherFormat("a macrocell file")),
            (b"\x1F\x8B\x08", Error::OtherFormat("a gzip archive")),
            (b"#C what a\nboy!\nx = 1, y = 1\no!", Error::LateHeader(3)),
            (b"\n#CXRLE Gen=-1\no!", Error::Extension(2)),
            (b"#CXRLE Pos=9223372036854775807,0\no!", Error::Extension(1)),
        ] {
            assert_eq!(Pattern::read(bytes).unwrap_err(), error);
        }
    }
}
