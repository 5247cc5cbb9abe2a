//! Positions and generations, which may be far past 64 bits.

use lifelet_plane::{BigInt, BigUint, MAX_GENERATIONS_LOG2, MAX_LEVEL};

use crate::Cause;

fn integer(text: &str, max_log2: u32) -> Option<BigInt> {
    // Reading digits takes quadratic time, so their number is checked first.
    let number: BigInt = (text.len() <= max_log2 as usize).then(|| text.parse().ok())??;
    (*number.magnitude() <= BigUint::from(1_u8) << max_log2).then_some(number)
}

pub fn generation(text: &str) -> Result<BigUint, Cause> {
    let number = integer(&text.trim().replace(',', ""), MAX_GENERATIONS_LOG2);
    number
        .and_then(|number| number.to_biguint())
        .ok_or(Cause::Syntax("a generation is a whole number from 0 to 2^1000"))
}

pub fn position(text: &str) -> Result<(BigInt, BigInt), Cause> {
    let coordinate = |text: &str| integer(text.trim(), MAX_LEVEL + 2);
    let position = text.split_once(',').and_then(|(x, y)| coordinate(x).zip(coordinate(y)));
    position.ok_or(Cause::Syntax("a position is written Pos=X,Y, within 2^1026 of the origin"))
}
