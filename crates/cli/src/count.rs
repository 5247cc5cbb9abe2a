//! Counts as people type them and read them.

/// Reads `1000`, `1_000`, `1,000`, `1e6` or `2^40`.
pub fn parse(text: &str) -> Result<u64, &'static str> {
    const TOO_LARGE: &str = "the most is 2^64 - 1";
    let number = |digits: &str| {
        let is_grouped = |groups: &str| groups.split([',', '_']).all(|group| group.len() == 3);
        let is_sound = digits
            .split_once([',', '_'])
            .is_none_or(|(first, groups)| !first.is_empty() && is_grouped(groups));
        let digits = digits.replace([',', '_'], "");
        if !is_sound || digits.is_empty() || !digits.bytes().all(|digit| digit.is_ascii_digit()) {
            return Err("write a whole number, such as 1000, 1_000, 1e6 or 2^40");
        }
        digits.parse::<u64>().map_err(|_| TOO_LARGE)
    };
    let (factor, base, exponent) = match (text.split_once('^'), text.split_once(['e', 'E'])) {
        (Some((base, exponent)), _) => (1, number(base)?, number(exponent)?),
        (_, Some((factor, exponent))) => (number(factor)?, 10, number(exponent)?),
        _ => return number(text),
    };
    u32::try_from(exponent)
        .ok()
        .and_then(|exponent| base.checked_pow(exponent)?.checked_mul(factor))
        .ok_or(TOO_LARGE)
}

/// With commas between the thousands.
pub fn grouped(count: u64) -> String {
    match count / 1000 {
        0 => count.to_string(),
        thousands => format!("{},{:03}", grouped(thousands), count % 1000),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_way_to_write_a_count_is_read() {
        let counts =
            ["0", "1000", "1_000", "1,000,000", "3e6", "2^40", "18446744073709551615"].map(parse);
        assert_eq!(counts, [0, 1000, 1000, 1_000_000, 3_000_000, 1 << 40, u64::MAX].map(Ok));
    }

    #[test]
    fn what_is_unclear_or_too_large_is_refused() {
        for text in [
            "",
            "-1",
            "+1",
            "1.5",
            "1,5",
            "1.000",
            "e6",
            "2^",
            "2^64",
            "1e20",
            "2^99999999999",
            "2^2^2",
            "ten",
        ] {
            assert!(parse(text).is_err(), "{text}");
        }
    }
}
