//! Choosing which stretches of a page to send, and the fewest commands that lead to each.

use core::ops::Range;

use ssd1306::command::Command;

use crate::commands::Commands;

pub(crate) const COLUMNS: usize = 128;

/// A bit for each column of a page that must be sent.
#[derive(Default)]
pub(crate) struct Changes([u32; COLUMNS / 32]);

impl Changes {
    pub const ALL: Self = Self([u32::MAX; _]);

    /// Brings `shown` up to `wanted`, and marks the columns that differed.
    pub fn apply(shown: &mut [u8; COLUMNS], wanted: impl Iterator<Item = u8>) -> Self {
        let mut changes = Self::default();
        for (column, (shown, wanted)) in shown.iter_mut().zip(wanted).enumerate() {
            if *shown != wanted {
                *shown = wanted;
                changes.0[column / 32] |= 1 << (column % 32);
            }
        }
        changes
    }

    /// The next stretch to send, starting at or after `from`. It runs on over unchanged columns
    /// wherever that is no dearer than `jump(start, next)`, the cost of starting again at `next`,
    /// which is at least 1.
    pub fn span_from(
        &self,
        from: usize,
        jump: impl Fn(usize, usize) -> usize,
    ) -> Option<Range<usize>> {
        let is_changed = |column: &usize| self.0[column / 32] >> (column % 32) & 1 == 1;
        let start = (from..COLUMNS).find(is_changed)?;
        let mut end = start + 1;
        for next in (end..COLUMNS).filter(is_changed) {
            if next > end + 1 && next - end > jump(start, next) {
                break;
            }
            end = next + 1;
        }
        Some(start..end)
    }
}

/// The page and column that the panel was last sent to.
#[derive(Clone, Copy)]
pub(crate) struct Cursor {
    pub page: u8,
    pub column: u8,
}

impl Cursor {
    /// Whether the column's high nibble must be sent to get from here to `column`.
    ///
    /// The datasheets do not say whether a low nibble alone joins the high nibble that was last
    /// sent or that of the column reached since. It is left out only when both would be right,
    /// which, going rightwards along a page, is when the nibble last sent is the one wanted.
    pub fn needs_high_nibble(self, page: u8, column: u8) -> bool {
        page != self.page || column < self.column || column >> 4 != self.column >> 4
    }

    /// The commands that lead here.
    pub fn commands_from(self, last: Option<Self>) -> Commands {
        let mut commands = Commands::default();
        if last.is_none_or(|last| last.page != self.page) {
            commands.push(Command::PageStart((self.page * 8).into()));
        }
        let needs_both = last.is_none_or(|last| last.needs_high_nibble(self.page, self.column));
        commands.push(if needs_both {
            Command::ColStart(self.column)
        } else {
            Command::LowerColStart(self.column)
        });
        commands
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn spans(changed: &[usize], jump: usize) -> Vec<Range<usize>> {
        let changes = Changes::apply(
            &mut [0; COLUMNS],
            (0..COLUMNS).map(|column| changed.contains(&column).into()),
        );
        std::iter::successors(changes.span_from(0, |_, _| jump), |last| {
            changes.span_from(last.end, |_, _| jump)
        })
        .collect()
    }

    #[test]
    fn a_gap_is_sent_only_if_that_is_no_dearer_than_a_jump() {
        assert_eq!(spans(&[], 4), []);
        assert_eq!(spans(&[0, 5, 11, 31, 32, 127], 4), [0..6, 11..12, 31..33, 127..128]);
    }

    #[test]
    fn only_the_parts_of_an_address_that_change_are_sent() {
        let at = |page, column| Cursor { page, column };
        assert_eq!(*at(2, 0x35).commands_from(None), [0xB2, 0x05, 0x13]);
        assert_eq!(*at(3, 0x35).commands_from(Some(at(2, 0x31))), [0xB3, 0x05, 0x13]);
        assert_eq!(*at(2, 0x45).commands_from(Some(at(2, 0x31))), [0x05, 0x14]);
        assert_eq!(*at(2, 0x3C).commands_from(Some(at(2, 0x31))), [0x0C]);
    }
}
