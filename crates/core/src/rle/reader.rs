//! The RLE parser.

use super::cursor::CharCursor;
use super::header::HeaderFault;
use super::{Error, ErrorKind, Header, Run};

const LONGEST_HEADER: usize = 160;

/// Reads RLE from any source of bytes, in constant memory, and yields the runs of live cells from
/// the top left. Reading stops at the `!`, or after the first error.
///
/// It accepts RLE as people really write it: with a byte order mark, any line ends, indentation, no
/// header, `x`, `y` or `z` for live cells, or LifeHistory's states. Comments are skipped, except
/// for `#r`, the old way to give the rule. A rule in the header overrides that. [The module](super)
/// has an example.
pub struct Reader<I: Iterator<Item = u8>> {
    cursor: CharCursor<I>,
    header: Header,
    x: u32,
    y: u32,
    finished: bool,
}

impl<I: Iterator<Item = u8>> Reader<I> {
    /// Reads the comments and the header, up to the first cell.
    ///
    /// # Errors
    ///
    /// If there is no pattern, or if the header is malformed or names a rule or a grid that is not
    /// supported. Errors among the cells come later, from the iterator.
    pub fn new(bytes: impl IntoIterator<IntoIter = I>) -> Result<Self, Error> {
        let cursor = CharCursor::new(bytes.into_iter());
        let mut reader = Self { cursor, header: Header::default(), x: 0, y: 0, finished: false };
        loop {
            reader.cursor.skip_while(char::is_whitespace);
            match reader.cursor.peek() {
                Some('#') => {
                    reader.cursor.advance();
                    reader.read_comment()?;
                }
                Some('x' | 'X') if reader.header.size.is_none() => {
                    reader.read_line(Header::read_line)?
                }
                None if reader.header.size.is_none() => {
                    return Err(reader.cursor.error(ErrorKind::NoPattern));
                }
                _ => return Ok(reader),
            }
        }
    }

    /// What the lines before the cells said.
    pub fn header(&self) -> Header {
        self.header
    }

    /// The line and column of the next character, counted from 1. After the last run, that is the
    /// `!`.
    pub fn place(&self) -> (u32, u32) {
        self.cursor.place()
    }

    fn read_comment(&mut self) -> Result<(), Error> {
        if self.cursor.peek() == Some('r') && self.header.rule.is_none() {
            self.cursor.advance();
            if self.cursor.peek().is_some_and(|c| c == ' ' || c == '\t') {
                return self.read_line(Header::read_rule);
            }
        }
        self.cursor.skip_while(|c| c != '\n');
        Ok(())
    }

    fn read_line(
        &mut self,
        parse: for<'a> fn(&mut Header, &'a str) -> Result<(), HeaderFault<'a>>,
    ) -> Result<(), Error> {
        let start = self.cursor.error(ErrorKind::LongHeader);
        let mut line = heapless::String::<LONGEST_HEADER>::new();
        while let Some(c) = self.cursor.peek().filter(|&c| c != '\n') {
            if line.push(c).is_err() && !c.is_whitespace() {
                return Err(start);
            }
            self.cursor.advance();
        }
        let line = line.trim_end();
        parse(&mut self.header, line).map_err(|(kind, rest)| {
            let before = line.chars().count() - rest.chars().count();
            Error { column: start.column.saturating_add(before as u32), kind, ..start }
        })
    }

    #[inline]
    fn next_run(&mut self) -> Result<Option<Run>, ErrorKind> {
        let mut count: Option<u32> = None;
        loop {
            let symbol = self.cursor.peek().ok_or(ErrorKind::Unfinished)?;
            let mut run = None;
            // Nearly everything is a digit, `b` or `o`, so those are tested first. A `match` would
            // jump through a table, which the CPU predicts badly.
            if let Some(digit) = symbol.to_digit(10) {
                let tens = count.unwrap_or(0).checked_mul(10);
                count =
                    Some(tens.and_then(|tens| tens.checked_add(digit)).ok_or(ErrorKind::TooLarge)?);
                self.cursor.advance();
                continue;
            } else if (symbol == 'b' || symbol == 'o') && count != Some(0) {
                let run = self.cells(count.take())?;
                self.cursor.advance();
                if symbol == 'o' {
                    return Ok(Some(run));
                }
                continue;
            }
            match symbol {
                _ if symbol.is_whitespace() => {}
                '#' => {
                    self.cursor.skip_while(|c| c != '\n');
                    continue;
                }
                _ if count == Some(0) => return Err(ErrorKind::ZeroCount),
                // A count before the end mark repeats nothing.
                '!' => return Ok(None),
                '$' => {
                    let y = self.y.checked_add(count.take().unwrap_or(1)).filter(|&y| y < u32::MAX);
                    self.x = 0;
                    self.y = y.ok_or(ErrorKind::TooLarge)?;
                }
                _ => {
                    run = self.is_alive(symbol)?.then_some(self.cells(count.take())?);
                }
            }
            self.cursor.advance();
            if let ('x' | 'y', Some(state @ 'A'..='X')) = (symbol, self.cursor.peek()) {
                // Together these two are one cell, in one of the states from 217 up.
                return Err(ErrorKind::ExtraState(state));
            } else if run.is_some() {
                return Ok(run);
            }
        }
    }

    /// Moves past the next cells of the row.
    #[inline]
    fn cells(&mut self, count: Option<u32>) -> Result<Run, ErrorKind> {
        let run = Run { x: self.x, y: self.y, length: count.unwrap_or(1) };
        self.x = run.x.checked_add(run.length).ok_or(ErrorKind::TooLarge)?;
        Ok(run)
    }

    fn is_alive(&self, symbol: char) -> Result<bool, ErrorKind> {
        match (symbol, self.header.history) {
            ('b' | '.', _) | ('B' | 'D', true) => Ok(false),
            ('o' | 'A' | 'x' | 'y' | 'z', _) | ('C' | 'E', true) => Ok(true),
            ('F', true) => Err(ErrorKind::HistoryBoundary),
            ('B'..='X', false) if self.header.size.is_some() => Err(ErrorKind::ExtraState(symbol)),
            _ => Err(ErrorKind::Unexpected(symbol)),
        }
    }
}

impl<I: Iterator<Item = u8>> Iterator for Reader<I> {
    type Item = Result<Run, Error>;

    #[inline]
    fn next(&mut self) -> Option<Self::Item> {
        if self.finished {
            return None;
        }
        let next = self.next_run().map_err(|kind| self.cursor.error(kind)).transpose();
        self.finished = !matches!(next, Some(Ok(_)));
        next
    }
}
