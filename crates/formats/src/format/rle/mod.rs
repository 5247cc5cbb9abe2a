//! RLE and Golly's extended RLE. The core reads and writes the cells; this adds the comments.

pub mod find;
mod unfold;

use std::fmt;
use std::io::{self, Write};

use lifelet_core::rle::{self, Header, Reader, Writer};
use lifelet_plane::{BigInt, BigUint, BoundingBox, RowBuilder};
use num_traits::ToPrimitive;

use self::unfold::Unfolded;
use super::{numbers, tags};
use crate::notes::tagged;
use crate::text;
use crate::{Cause, Document, ReadError, WriteError, limits};

fn is_header(line: &str) -> bool {
    line.split_once('=').is_some_and(|(key, _)| key.trim().eq_ignore_ascii_case("x"))
}

pub fn read(text: &str, max_memory: usize) -> Result<Document, ReadError> {
    let unfolded = Unfolded::new(text);
    read_unfolded(&unfolded, max_memory).map_err(|mut error| {
        error.place = error.place.map(|place| unfolded.original(place));
        error
    })
}

fn read_unfolded(unfolded: &Unfolded<'_>, max_memory: usize) -> Result<Document, ReadError> {
    let text = &*unfolded.text;
    let located =
        |error: rle::Error| ReadError::at(error.line as usize, error.column as usize, error.kind);
    let mut reader = Reader::new(text.bytes()).map_err(located)?;
    let header = reader.header();
    let first_line = reader.place().0 as usize;
    if header.size.is_none()
        && let Some(line) = text::lines(text).find(|line| is_header(line.text))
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
    let mut second_pattern = None;
    for line in text::filled_lines(text) {
        let mut keep_trailing = |document: &mut Document, words: &str| {
            if second_pattern.is_none() && (is_header(words) || find::start_in(words).is_some()) {
                second_pattern = Some(unfolded.original((line.number, 1)).0);
            }
            document.notes.comment(words)
        };
        let taken = match line.trimmed().strip_prefix('#') {
            Some(comment) if line.number < first_line => {
                read_comment(&mut document, &mut position, header, comment)
            }
            Some(comment) => document.notes.read_tagged(comment),
            None if line.number > last_line as usize => keep_trailing(&mut document, line.text),
            None if line.number == last_line as usize => {
                let rest: String = line.text.chars().skip(last_column as usize).collect();
                if rest.trim().is_empty() {
                    Ok(())
                } else {
                    keep_trailing(&mut document, rest.trim())
                }
            }
            None => Ok(()),
        };
        taken.map_err(|cause| line.error(line.trimmed(), cause))?;
    }
    if let Some(line) = second_pattern {
        document.warn_of_second_pattern(line);
    }
    if let Some((x, y)) = position {
        document.pattern = document.pattern.shifted(x, y);
        document.frame = None;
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
        (tag, fields) if tag.eq_ignore_ascii_case("CXRLE") => {
            read_extended(document, position, fields)?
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

/// Takes the fields of `#CXRLE Pos=X,Y Gen=N`.
fn read_extended(
    document: &mut Document,
    position: &mut Option<(BigInt, BigInt)>,
    fields: &str,
) -> Result<(), Cause> {
    if fields.len() > limits::COMMENT_BYTES {
        return Err(Cause::Syntax("#CXRLE passes the limit of 9,000 bytes"));
    }
    let spaced = fields.split_whitespace().collect::<Vec<_>>().join(" ");
    let tight = spaced.replace(" =", "=").replace("= ", "=").replace(" ,", ",").replace(", ", ",");
    for field in tight.split_whitespace() {
        let (key, value) =
            field.split_once('=').ok_or(Cause::Syntax("#CXRLE takes Pos=X,Y and Gen=N"))?;
        match &*key.to_ascii_lowercase() {
            "pos" => *position = Some(numbers::position(value)?),
            "gen" => document.generation = numbers::generation(value)?,
            _ => {
                document.notes.comment(field)?;
                document.warn(
                    "#CXRLE has a field other than Pos and Gen, which is kept only as a comment",
                );
            }
        }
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

    let mut text = TextWriter { out, failure: None };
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

/// Lets the core's writer, which uses `fmt::Write`, write to an `io::Write`. A `fmt::Error` carries
/// no cause, so the I/O error is kept here.
struct TextWriter<'a, W> {
    out: &'a mut W,
    failure: Option<io::Error>,
}

impl<W: Write> fmt::Write for TextWriter<'_, W> {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        self.out.write_all(text.as_bytes()).map_err(|error| {
            self.failure = Some(error);
            fmt::Error
        })
    }
}
