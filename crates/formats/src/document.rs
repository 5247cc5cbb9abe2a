//! Cells, and everything else that a pattern file says.

use lifelet_core::rle::Header;
use lifelet_core::{Edges, GridSize, Rule, Space};
use lifelet_plane::{BigUint, Pattern};

use crate::Notes;

/// The contents of a pattern file: the cells, their rule and grid, and any names and comments.
///
/// ```
/// use lifelet_core::Rule;
/// use lifelet_formats::Document;
///
/// let text = "#N Blinker\nx = 3, y = 1, rule = B36/S23\n3o!";
/// let document = Document::read(text.as_bytes(), usize::MAX)?;
/// assert_eq!(document.notes.name.as_deref(), Some("Blinker"));
/// assert_eq!(document.space().rule, Rule::HIGHLIFE);
/// assert_eq!(document.pattern.population(), 3_u8.into());
/// # Ok::<(), lifelet_formats::ReadError>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Document {
    /// The cells, where the file puts them. If the file gives no position, its top left corner is
    /// the origin.
    pub pattern: Pattern,
    /// The name and comments.
    pub notes: Notes,
    /// The rule: Life, unless another was given.
    pub rule: Rule,
    /// The fixed grid that the file asks for, or `None` for the unbounded plane.
    pub grid: Option<(GridSize, Edges)>,
    /// The generation that the cells are at.
    pub generation: BigUint,
    /// Messages for the user about how the file was read, such as that part of it was ignored.
    pub warnings: Vec<String>,
    /// If the file gave no position, the box that it said the cells are in. That may be wrong, or 0x0.
    pub(crate) frame: Option<(u32, u32)>,
}

impl Document {
    /// A document of `pattern`, under Life on the unbounded plane, with no name or comments.
    pub fn new(pattern: Pattern) -> Self {
        Self { pattern, ..Self::default() }
    }

    /// The rule and the grid together.
    pub fn space(&self) -> Space {
        Space::new(self.rule, self.grid)
    }

    /// Replaces its rule and its grid. The cells stay where they are: see [`Self::place`].
    pub fn set_space(&mut self, space: Space) {
        self.rule = space.rule;
        self.grid = space.grid;
    }

    pub(crate) fn take_rule(&mut self, header: Header) {
        self.rule = header.rule.unwrap_or_default();
        self.grid = header.grid;
    }

    /// Adds a warning, unless it has just been given.
    pub(crate) fn warn(&mut self, warning: &str) {
        if self.warnings.last().is_none_or(|last| last != warning) {
            self.warnings.push(warning.into());
        }
    }

    pub(crate) fn warn_of_second_pattern(&mut self, line: usize) {
        self.warn(&format!(
            "line {line}: a second pattern starts here, and is kept only as comments"
        ));
    }

    /// The rule and the grid as Golly writes them, such as `B3/S23:T128,64`.
    pub(crate) fn rule_text(&self) -> String {
        Header::new(0, 0, self.rule, self.grid).rule_and_grid().to_string()
    }

    /// Whether a file that names no rule would be understood.
    pub(crate) fn is_plain_life(&self) -> bool {
        self.rule == Rule::LIFE && self.grid.is_none()
    }
}
