//! The two passes of logsumexp's reference, in f64. Their exponential shares nothing with the
//! device's. `values` are a run of the only total's, or one for each total.

use std::f64::consts::{LN_2, LOG2_E};

use wide::{f64x4, u64x4};

/// Below this, a result is nothing beside the 1 that each sum has.
const LOWEST: f64 = -700.0;
/// Adding this leaves the nearest integer, with the bias of an exponent, in the low bits.
const ROUNDER: f64 = (3u64 << 51) as f64 + 1023.0;

/// Taylor coefficients, in fours that can be worked out side by side.
const SERIES: [[f64; 4]; 3] = [
    [1.0, 1.0, 1.0 / 2.0, 1.0 / 6.0],
    [1.0 / 24.0, 1.0 / 120.0, 1.0 / 720.0, 1.0 / 5040.0],
    [
        1.0 / 40320.0,
        1.0 / 362_880.0,
        1.0 / 3_628_800.0,
        1.0 / 39_916_800.0,
    ],
];

pub fn raise_maxima(maxima: &mut [f64], values: &[f64]) {
    // An infinite maximum would give inf - inf. A NaN shows in the sum.
    let larger = |max: f64, x: f64| {
        if (x > max) & (x < f64::INFINITY) {
            x
        } else {
            max
        }
    };
    accumulate(maxima, values, f64::MIN, larger);
}

/// Adds `exp(value - maximum)`. It overwrites `values`.
pub fn add_exponentials(sums: &mut [f64], maxima: &[f64], values: &mut [f64]) {
    match *maxima {
        [max] => values.iter_mut().for_each(|x| *x -= max),
        _ => values.iter_mut().zip(maxima).for_each(|(x, max)| *x -= max),
    }
    exponentiate(values);
    accumulate(sums, values, 0.0, |sum, term| sum + term);
}

/// A run of one total's values is taken as several, so that no step waits for the one before.
#[inline(always)]
fn accumulate(
    totals: &mut [f64],
    values: &[f64],
    identity: f64,
    combine: impl Fn(f64, f64) -> f64,
) {
    let lanewise = |totals: &mut [f64], values: &[f64]| {
        for (total, &value) in totals.iter_mut().zip(values) {
            *total = combine(*total, value);
        }
    };
    let [total] = totals else {
        return lanewise(totals, values);
    };
    let (mut parts, (eights, rest)) = ([identity; 8], values.as_chunks::<8>());
    eights.iter().for_each(|eight| lanewise(&mut parts, eight));
    *total = parts
        .iter()
        .chain(rest)
        .fold(*total, |total, &value| combine(total, value));
}

/// Of values that are at most zero, infinite or NaN. The relative error is below 1e-13.
fn exponentiate(values: &mut [f64]) {
    let (fours, rest) = values.as_chunks_mut();
    for four in fours {
        *four = exp(f64x4::from_array(*four)).to_array();
    }
    for value in rest {
        *value = exp(f64x4::splat(*value)).to_array()[0];
    }
}

#[inline(always)]
fn exp(x: f64x4) -> f64x4 {
    let shifted = x * LOG2_E + ROUNDER;
    let rest = x - (shifted - ROUNDER) * LN_2;
    let square = rest * rest;
    let fourth = square * square;
    let cubic = |[a, b, c, d]: [f64; 4]| rest * b + a + square * (rest * d + c);
    let series = cubic(SERIES[0]) + fourth * (cubic(SERIES[1]) + fourth * cubic(SERIES[2]));
    let power: u64x4 = shifted.to_bits() << 52u32;
    let result = series * f64x4::from_bits(power);
    let result = x.simd_gt(f64x4::ZERO).select(x, result);
    result & !x.simd_lt(f64x4::splat(LOWEST))
}

#[cfg(test)]
mod tests {
    use super::exponentiate;

    #[test]
    fn agrees_with_the_standard_library() {
        let arguments: Vec<_> = (0..100_001)
            .map(|step| f64::from(step) * -0.006_997)
            .collect();
        let mut results = arguments.clone();
        exponentiate(&mut results);
        for (x, result) in arguments.into_iter().zip(results) {
            assert!((result / x.exp() - 1.0).abs() < 1e-13, "exp({x})");
        }
    }

    #[test]
    fn has_the_special_values() {
        let mut values = [0.0, -1e300, f64::NEG_INFINITY, f64::INFINITY, f64::NAN];
        exponentiate(&mut values);
        assert_eq!(values[..4], [1.0, 0.0, 0.0, f64::INFINITY]);
        assert!(values[4].is_nan());
    }
}
