//! The `#` lines that all formats share.

use lifelet_core::RuleError;
use lifelet_core::rle::{ErrorKind, Header};

use crate::text::NumberedLine;
use crate::{Document, ReadError};

/// The rule that `text` gives, or why it is refused. It is `None` if it is like no rule at all.
pub fn recognise_rule(text: &str) -> Option<Result<Header, ErrorKind>> {
    Some(Header::of_rule(text)).filter(|header| *header != Err(ErrorKind::Rule(RuleError::Unknown)))
}

/// The rule's text, if `comment` is what follows the `#` of a line such as `#R 23/3`. With no space it
/// has to look like a rule, since it might be a word.
pub fn rule_of(comment: &str) -> Option<&str> {
    let rest = comment.strip_prefix(['R', 'r'])?;
    let is_glued_rule =
        || rest.contains(|c: char| c.is_ascii_digit()) && recognise_rule(rest).is_some();
    (rest.starts_with(char::is_whitespace) || is_glued_rule()).then(|| rest.trim())
}

/// Reads `comment`, which is what follows the `#` of `line`, into `document` as a rule or a note.
/// Returns the rule, if it was one.
pub fn read(
    document: &mut Document,
    line: NumberedLine<'_>,
    comment: &str,
) -> Result<Option<Header>, ReadError> {
    let Some(rule) = rule_of(comment) else {
        document.notes.read_tagged(comment).map_err(|cause| line.error(comment, cause))?;
        return Ok(None);
    };
    let header = Header::of_rule(rule).map_err(|cause| line.error(rule, cause))?;
    document.take_rule(header);
    Ok(Some(header))
}
