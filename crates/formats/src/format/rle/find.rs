//! Finding RLE among other text, as in a forum post.

use std::ops::Range;

use crate::text::{self, NumberedLine};

/// Where in a line the words `x = 3, y = 3` start.
pub fn header_in(line: &str) -> Option<usize> {
    line.match_indices('=').find_map(|(equals, _)| {
        let before = line[..equals].trim_end().strip_suffix(['x', 'X'])?;
        let is_separator = |c: char| c == ',' || c.is_whitespace();
        let after = after_number(&line[equals + 1..])?.trim_start_matches(is_separator);
        after_number(after.strip_prefix(['y', 'Y'])?.trim_start().strip_prefix('=')?)?;
        (!before.ends_with(char::is_alphanumeric)).then_some(before.len())
    })
}

fn after_number(text: &str) -> Option<&str> {
    let is_digit = |c: char| c.is_ascii_digit();
    Some(text.trim_start().strip_prefix(is_digit)?.trim_start_matches(is_digit))
}

/// Whether a line is cells with no header, and could not be a word such as "boo!".
fn is_bare_cells(line: &str) -> bool {
    let cells = line.trim().trim_end_matches('!');
    cells.bytes().all(|byte| matches!(byte, b'0'..=b'9' | b'b' | b'o' | b'$'))
        && cells.contains('o')
        && !cells.bytes().all(|byte| byte.is_ascii_alphabetic())
}

/// Where a pattern starts in a line, or in the rest of one, that is outside any pattern.
pub fn start_in(line: &str) -> Option<usize> {
    if line.trim_start().starts_with(['#', '!']) {
        return None;
    }
    // Words such as "at x = 5, y = 7." are prose: a true header goes on with its rule or its cells.
    let is_whole = |&start: &usize| {
        let header = line[start..].trim_end();
        line[..start].trim().is_empty()
            || header.contains(['$', '/'])
            || header.to_ascii_lowercase().contains("rule")
            || line[..start].trim_end().ends_with([']', '!'])
    };
    header_in(line).filter(is_whole).or(is_bare_cells(line).then_some(0))
}

/// The bytes of each pattern in `text`, from its header to its `!`. One with no `!` runs up to the next.
pub fn patterns(text: &str) -> impl Iterator<Item = Range<usize>> {
    let mut from = 0;
    std::iter::from_fn(move || {
        let offset = |line: NumberedLine<'_>| text::offset_in(text, line.text);
        let start = text::lines(&text[from..])
            .find_map(|line| Some(offset(line) + start_in(line.text)?))?;
        let end = text::lines(&text[start..]).find_map(|line| {
            let cells = line.text.split('#').next().unwrap_or_default();
            let is_next_pattern = line.number > 1 && header_in(cells).is_some_and(|at| at == 0);
            let length = if is_next_pattern { Some(0) } else { cells.find('!').map(|at| at + 1) };
            Some(offset(line) + length?)
        });
        from = end.unwrap_or(text.len());
        Some(start..from)
    })
}
