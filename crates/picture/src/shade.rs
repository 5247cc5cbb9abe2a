//! What a dot shows: how long it has been alive, or how lately it was.

/// 0 is empty, and up to `SPAN` is a trail, which is freshest there. Above that come the ages.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Shade(pub u8);

impl Shade {
    /// How many frames a trail lasts, and a cell takes to cool.
    pub const SPAN: u8 = 12;
    const NEWBORN: Self = Self(Self::SPAN + 1);
    const OLD: Self = Self(Self::NEWBORN.0 + Self::SPAN);
    /// A cell of a pattern that is about to be put down.
    pub const HELD: Self = Self(Self::OLD.0 + 1);
    pub const COUNT: usize = Self::HELD.0 as usize + 1;

    pub fn age(self) -> Option<u8> {
        self.0.checked_sub(Self::NEWBORN.0)
    }

    pub fn trail(self) -> u8 {
        if self.0 <= Self::SPAN { self.0 } else { 0 }
    }

    /// The dot's next shade. `was_alive` is about the frame before. If time has not moved on since this shade
    /// was worked out, `has_aged` is false, and the dot neither cools nor fades.
    pub fn next(self, is_alive: bool, was_alive: bool, has_aged: bool) -> Self {
        match (is_alive, was_alive, self.age()) {
            (true, false, _) => Self::NEWBORN,
            (true, true, None) => Self::OLD,
            (true, true, Some(age)) => {
                Self(Self::NEWBORN.0 + (age + u8::from(has_aged)).clamp(1, Self::SPAN))
            }
            (false, true, _) => Self(Self::SPAN),
            (false, false, _) => Self(self.trail().saturating_sub(has_aged.into())),
        }
    }
}
