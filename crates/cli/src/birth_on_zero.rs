//! Rules with B0, which bring empty space to life, and how Golly runs them without filling the plane.

use clap::ValueEnum;
use lifelet_core::Rule;

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum Reading {
    /// Run the rule just as it is written
    Literal,
    /// Show the cells that differ from the background, as Golly does
    Golly,
}

/// The rules that Golly runs in place of `rule`, from even and from odd generations.
///
/// With S8 the background comes alive and stays so. Golly takes the pattern to be holes in it, and runs the
/// rule for the holes. Without S8 the background flashes, and Golly inverts the odd generations.
pub fn gollys_rules(rule: Rule) -> [Rule; 2] {
    if !rule.is_born(0) {
        [rule; 2]
    } else if rule.survives(8) {
        [with_output_inverted(with_input_inverted(rule)); 2]
    } else {
        [with_output_inverted(rule), with_input_inverted(rule)]
    }
}

fn with_output_inverted(rule: Rule) -> Rule {
    rule_where(|count| !rule.is_born(count), |count| !rule.survives(count))
}

fn with_input_inverted(rule: Rule) -> Rule {
    rule_where(|count| rule.survives(8 - count), |count| rule.is_born(8 - count))
}

fn rule_where(is_born: impl Fn(u8) -> bool, survives: impl Fn(u8) -> bool) -> Rule {
    let mask =
        |holds: &dyn Fn(u8) -> bool| (0..=8).map(|count| u16::from(holds(count)) << count).sum();
    Rule::from_masks(mask(&is_born), mask(&survives))
}
