//! What becomes of a Life pattern, what random soups leave, and what kind of rule a rule is.
//!
//! ```
//! use lifelet_core::{Rule, catalogue};
//! use lifelet_lab::{Fate, Limits, identify};
//! use lifelet_plane::Pattern;
//!
//! let pentomino = Pattern::from_grid(&catalogue::R_PENTOMINO.cells())?;
//! let findings = identify(&pentomino, Rule::LIFE, None, Limits::default(), |_| true)?;
//! assert_eq!((findings.fate, findings.settles_at), (Fate::Scatters, Some(1103)));
//! assert_eq!(findings.objects.unwrap()["xs4_33"], 8);
//! # Ok::<(), lifelet_plane::Error>(())
//! ```

mod classify;
mod findings;
mod identify;
mod lab;
mod object;
mod search;
mod words;

pub use classify::{Classification, Measures, classify};
pub use findings::{Census, Fate, Findings, Growth, Unsettled};
pub use identify::{Limits, identify};
pub use object::name_of;
pub use search::{Count, MergeError, Search, Shard};
