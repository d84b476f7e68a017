//! Numbers as the page prints them. They read the same in both languages.

use ascope_case::grouped;

/// A share from 0 to 1. Small ones keep a decimal, and only nothing reads as 0%.
pub fn percent(share: f64) -> String {
    match share * 100.0 {
        0.0 => "0%".to_owned(),
        ..0.1 => "<0.1%".to_owned(),
        small @ ..9.95 => format!("{small:.1}%"),
        large => format!("{large:.0}%"),
    }
}

pub fn duration(microseconds: f64) -> String {
    let (amount, unit) = match microseconds {
        1e6.. => (microseconds / 1e6, "s"),
        1e3.. => (microseconds / 1e3, "ms"),
        1.0.. => (microseconds, "µs"),
        _ => (microseconds * 1e3, "ns"),
    };
    format!("{} {unit}", significant(amount, 3))
}

/// A value to `digits` significant digits, with an exponent only if it is very large or small.
pub fn significant(value: f64, digits: usize) -> String {
    if value.is_infinite() {
        return if value > 0.0 { "∞" } else { "-∞" }.to_owned();
    }
    let scientific = format!("{value:.*e}", digits - 1);
    let rounded: f64 = scientific.parse().unwrap_or(value);
    match rounded == 0.0 || (1e-3..1e7).contains(&rounded.abs()) {
        true => rounded.to_string(),
        false => format!("{rounded:e}"),
    }
}

/// As [`significant`], but with its trailing zeros, so that the digits of a column line up.
pub fn padded(value: f64, digits: usize) -> String {
    let scientific = format!("{value:.*e}", digits - 1);
    let exponent = scientific.split_once('e').map(|(_, power)| power.parse());
    match exponent {
        Some(Ok(exponent @ -3..7_isize)) if value != 0.0 => {
            let decimals = (digits - 1).saturating_add_signed(-exponent);
            format!("{value:.decimals$}")
        }
        Some(_) if value != 0.0 => scientific,
        _ => significant(value, digits),
    }
}

/// A count in at most five characters, for narrow places.
pub fn compact(count: u64) -> String {
    let scaled = |unit: f64, suffix| significant(count as f64 / unit, 3) + suffix;
    match count {
        ..10_000 => grouped(count),
        10_000..999_500 => scaled(1e3, "k"),
        999_500..999_500_000 => scaled(1e6, "M"),
        _ => scaled(1e9, "G"),
    }
}

pub fn bandwidth(bytes_per_second: f64) -> String {
    match bytes_per_second {
        1e12.. => significant(bytes_per_second / 1e12, 3) + " TB/s",
        1e9.. => significant(bytes_per_second / 1e9, 3) + " GB/s",
        _ => significant(bytes_per_second / 1e6, 3) + " MB/s",
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_nothing_is_zero_percent() {
        let printed = [0.0, 1e-6, 0.0234, 0.0999, 0.804].map(percent);
        assert_eq!(printed, ["0%", "<0.1%", "2.3%", "10%", "80%"]);
    }

    #[test]
    fn values_keep_their_magnitude() {
        let values = [0.0, 0.49996, 1234.5, 1.234e-5, f64::NEG_INFINITY, f64::NAN];
        let printed = values.map(|value| significant(value, 3));
        assert_eq!(printed, ["0", "0.5", "1230", "1.23e-5", "-∞", "NaN"]);
    }

    #[test]
    fn padded_values_keep_their_zeros() {
        let values = [0.0, 0.5, -12.0, 9.9999, 1e-5, f64::INFINITY, f64::NAN];
        let printed = values.map(|value| padded(value, 3));
        assert_eq!(
            printed,
            ["0", "0.500", "-12.0", "10.0", "1.00e-5", "∞", "NaN"]
        );
    }

    #[test]
    fn counts_round_into_the_next_unit() {
        let printed = [9_999, 12_345, 999_499, 999_500, 4_294_967_296].map(compact);
        assert_eq!(printed, ["9,999", "12.3k", "999k", "1M", "4.29G"]);
    }

    #[test]
    fn durations_pick_their_unit() {
        let printed = [0.05, 28.14, 1_500.0, 2e6].map(duration);
        assert_eq!(printed, ["50 ns", "28.1 µs", "1.5 ms", "2 s"]);
    }
}
