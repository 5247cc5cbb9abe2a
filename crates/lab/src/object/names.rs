//! What objects are called.

use std::sync::LazyLock;

use lifelet_core::{Rule, catalogue};
use lifelet_plane::Pattern;

use super::{Shape, recurrence};
use crate::runner::PatternRunner;

/// Objects that a search soon finds but that are not in the core's catalogue. The names are
/// LifeWiki's.
const IN_ASH: &[(&str, &str)] = &[
    ("xs6_39c", "aircraft carrier"),
    ("xs6_bd", "snake"),
    ("xs8_178k8", "tub with tail"),
    ("xs8_25ak8", "long barge"),
    ("xs8_312ko", "canoe"),
    ("xs8_35ac", "long ship"),
    ("xs8_3pm", "shillelagh"),
    ("xs8_69ic", "mango"),
    ("xs9_178ko", "trans-boat with tail"),
    ("xs9_25ako", "very long boat"),
    ("xs9_31ego", "integral sign"),
    ("xs9_4aar", "hat"),
    ("xs10_69ar", "loop"),
    ("xs10_g8o652z01", "boat-tie"),
    ("xs11_g0s453z11", "elevener"),
    ("xs11_g8o652z11", "boat-ship-tie"),
    ("xs14_69bqic", "paperclip"),
    ("xs14_g88b96z123", "big S"),
    ("xs14_g88m952z121", "half-bakery"),
    ("xs16_g88m996z1221", "bi-pond"),
    ("xp2_2a54", "clock"),
    ("xp8_gk2gb3z11", "figure eight"),
];

/// The usual name of an object of Conway's Life, if it is in the catalogue or common in ash.
///
/// ```
/// assert_eq!(lifelet_lab::name_of("xq4_153"), Some("glider"));
/// assert_eq!(lifelet_lab::name_of("no such code"), None);
/// ```
pub fn name_of(apgcode: &str) -> Option<&'static str> {
    static NAMES: LazyLock<Vec<(String, &str)>> = LazyLock::new(|| {
        let mut go_on = |_| true;
        let mut runner = PatternRunner::new(Rule::LIFE, usize::MAX, &mut go_on);
        let mut code = |entry: &catalogue::Entry| {
            let pattern = Pattern::from_grid(&entry.cells()).ok()?;
            let (period, shift) =
                recurrence(&mut runner, &pattern, entry.period()?.into()).ok()??;
            Some(Shape::of(&mut runner, &pattern, period, shift).ok()?.apgcode())
        };
        catalogue::ALL.iter().filter_map(|entry| Some((code(entry)?, entry.name()))).collect()
    });
    NAMES
        .iter()
        .find(|(code, _)| code == apgcode)
        .map(|(_, name)| *name)
        .or_else(|| IN_ASH.iter().find(|(code, _)| *code == apgcode).map(|(_, name)| *name))
}
