//! RLE and Golly's extended RLE. The core reads and writes the cells; this adds the comments.

use std::fmt;
use std::io::{self, Write};

use lifelet_core::rle::{self, Header, Reader, Writer};
use lifelet_plane::{BigInt, BigUint, BoundingBox, RowBuilder};
use num_traits::ToPrimitive;

use super::{numbers, tags};
use crate::notes::tagged;
use crate::text::{self, Line};
use crate::{Cause, Document, ReadError, WriteError, limits};

fn is_header(line: Line<'_>) -> bool {
    line.text.split_once('=').is_some_and(|(key, _)| key.trim().eq_ignore_ascii_case("x"))
}

pub fn read(text: &str, max_memory: usize) -> Result<Document, ReadError> {
    let located =
        |error: rle::Error| ReadError::at(error.line as usize, error.column as usize, error.kind);
    let mut reader = Reader::new(text.bytes()).map_err(located)?;
    let (header, first_line) = (reader.header(), reader.place().0 as usize);
    if header.size.is_none()
        && let Some(line) = text::lines(text).find(|&line| is_header(line))
    {
        let cause = "the header comes after a line that is not a comment: start that line with #C";
        return Err(line.error(line.trimmed(), Cause::Syntax(cause)));
    }

    let mut builder = RowBuilder::new(max_memory);
    while let Some(run) = reader.next().transpose().map_err(located)? {
        if run.length > limits::RUN {
            let (line, after) = reader.place();
            let cause = Cause::Syntax("a run of live cells passes the limit of 16,777,216");
            return Err(ReadError::at(line as usize, after as usize - 1, cause));
        }
        builder.add(run.x.into(), run.y.into(), run.length.into())?;
    }
    let mut document = Document {
        frame: Some(header.size.unwrap_or_default()),
        ..Document::new(builder.finish()?)
    };
    document.take_rule(header);

    let (last_line, last_column) = reader.place();
    let mut position = None;
    for line in text::filled_lines(text) {
        let is_after = line.number > last_line as usize;
        let taken = match line.trimmed().strip_prefix('#') {
            Some(comment) if line.number < first_line => {
                read_comment(&mut document, &mut position, header, comment)
            }
            Some(comment) => document.notes.read_tagged(comment),
            None if is_after => {
                if is_header(line) && document.warnings.is_empty() {
                    document.warnings.push(format!(
                        "line {}: a second pattern starts here, and is kept only as comments",
                        line.number
                    ));
                }
                document.notes.comment(line.text)
            }
            None if line.number == last_line as usize => {
                let rest: String = line.text.chars().skip(last_column as usize).collect();
                if rest.trim().is_empty() { Ok(()) } else { document.notes.comment(rest.trim()) }
            }
            None => Ok(()),
        };
        taken.map_err(|cause| line.error(line.trimmed(), cause))?;
    }
    if let Some((x, y)) = position {
        (document.pattern, document.frame) = (document.pattern.shifted(x, y), None);
    }
    Ok(document)
}

fn read_comment(
    document: &mut Document,
    position: &mut Option<(BigInt, BigInt)>,
    header: Header,
    comment: &str,
) -> Result<(), Cause> {
    match tagged(comment) {
        ("CXRLE", fields) if fields.len() > limits::COMMENT_BYTES => {
            return Err(Cause::Syntax("#CXRLE passes the limit of 9,000 bytes"));
        }
        ("CXRLE", fields) => {
            let fields = fields.split_whitespace().collect::<Vec<_>>().join(" ");
            for field in fields
                .replace(" =", "=")
                .replace("= ", "=")
                .replace(" ,", ",")
                .replace(", ", ",")
                .split_whitespace()
            {
                match field
                    .split_once('=')
                    .ok_or(Cause::Syntax("#CXRLE takes Pos=X,Y and Gen=N"))?
                {
                    ("Pos", text) => *position = Some(numbers::position(text)?),
                    ("Gen", text) => document.generation = numbers::generation(text)?,
                    _ => {}
                }
            }
        }
        // Golly passes over these old positions too.
        ("P" | "R", text) if super::life_1::is_a_cell(text) => {}
        _ => match tags::rule_of(comment) {
            Some(rule) if header.rule.is_none() => document.take_rule(Header::of_rule(rule)?),
            // The core has read it, or the header's wins.
            Some(rule) if tags::recognise_rule(rule).is_some() => {}
            _ => document.notes.read_tagged(comment)?,
        },
    }
    Ok(())
}

pub fn write(
    document: &Document,
    out: &mut impl Write,
    max_memory: usize,
) -> Result<(), WriteError> {
    let BoundingBox { x, y, width, height } = document.pattern.bounding_box().unwrap_or_default();
    // Other programs count in 32 bits with a sign.
    let side = |length: BigUint| length.to_i32().map(i32::unsigned_abs);
    let (width, height) =
        side(width).zip(side(height)).ok_or(WriteError::TooLarge("2,147,483,647 cells a side"))?;
    if document.pattern.population() > limits::RLE_CELLS.into() {
        return Err(WriteError::TooLarge("100,000,000 live cells"));
    }
    writeln!(out, "#CXRLE Pos={x},{y} Gen={}", document.generation)?;
    document.notes.write_tagged(out)?;

    let mut text = Text { out, failure: None };
    let mut write_cells = || {
        let unwritten = |_| WriteError::from(io::Error::from(io::ErrorKind::Other));
        let mut writer =
            Writer::new(&mut text, Header::new(width, height, document.rule, document.grid))
                .map_err(unwritten)?;
        document.pattern.for_each_run(max_memory, |run| match run.length {
            ..=limits::RUN => writer.run(run).map_err(unwritten),
            _ => Err(WriteError::TooLarge("16,777,216 live cells in a run")),
        })?;
        writer.finish().map_err(unwritten)
    };
    write_cells().map_err(|error| text.failure.map_or(error, WriteError::Io))
}

/// The core writes text, whose errors say nothing, so the cause is kept here.
struct Text<'a, W> {
    out: &'a mut W,
    failure: Option<io::Error>,
}

impl<W: Write> fmt::Write for Text<'_, W> {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        self.out.write_all(text.as_bytes()).map_err(|error| {
            self.failure = Some(error);
            fmt::Error
        })
    }
}
