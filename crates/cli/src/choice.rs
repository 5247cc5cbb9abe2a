//! A flag that takes one of a library's named values.

use clap::builder::{PossibleValuesParser, TypedValueParser};

pub fn one_of<T: Copy + Send + Sync + 'static>(
    all: &'static [T],
    name: fn(T) -> &'static str,
) -> impl TypedValueParser<Value = T> {
    let named =
        move |text: String| all.iter().copied().find(|&value| name(value) == text).ok_or("unknown");
    PossibleValuesParser::new(all.iter().map(|&value| name(value))).try_map(named)
}
