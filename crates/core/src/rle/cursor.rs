//! Decodes characters from a stream of bytes, and keeps track of their line and column.

use core::iter::Peekable;

use super::{Error, ErrorKind};

pub(super) struct CharCursor<I: Iterator<Item = u8>> {
    bytes: Peekable<I>,
    /// The current character. Every kind of line end is read as `\n`, and bytes that are not UTF-8
    /// as the replacement character.
    current: Option<char>,
    line: u32,
    column: u32,
}

impl<I: Iterator<Item = u8>> CharCursor<I> {
    pub fn new(bytes: I) -> Self {
        let mut cursor = Self { bytes: bytes.peekable(), current: None, line: 1, column: 1 };
        cursor.current = cursor.decode();
        if cursor.current == Some('\u{FEFF}') {
            cursor.current = cursor.decode();
        }
        cursor
    }

    pub fn peek(&self) -> Option<char> {
        self.current
    }

    #[inline]
    pub fn advance(&mut self) {
        match self.current {
            None => return,
            Some('\n') => {
                self.line = self.line.saturating_add(1);
                self.column = 1;
            }
            Some(_) => self.column = self.column.saturating_add(1),
        }
        self.current = self.decode();
    }

    pub fn skip_while(&mut self, test: impl Fn(char) -> bool) {
        while self.current.is_some_and(&test) {
            self.advance();
        }
    }

    pub fn place(&self) -> (u32, u32) {
        (self.line, self.column)
    }

    /// An error at the current character.
    pub fn error(&self, kind: ErrorKind) -> Error {
        Error { line: self.line, column: self.column, kind }
    }

    #[inline]
    fn decode(&mut self) -> Option<char> {
        let first = self.bytes.next()?;
        Some(if first.is_ascii() && first != b'\r' {
            char::from(first)
        } else {
            self.decode_more(first)
        })
    }

    #[cold]
    fn decode_more(&mut self, first: u8) -> char {
        if first == b'\r' {
            self.bytes.next_if_eq(&b'\n');
            return '\n';
        }
        let mut encoded = [first, 0, 0, 0];
        for byte in &mut encoded[1..first.leading_ones().min(4) as usize] {
            *byte = self.bytes.next_if(|byte| byte.leading_ones() == 1).unwrap_or(0);
        }
        let valid = encoded.utf8_chunks().next().and_then(|chunk| chunk.valid().chars().next());
        valid.unwrap_or(char::REPLACEMENT_CHARACTER)
    }
}
