//! The exponential, with no branch or table so that loops over it vectorise.

use std::f32::consts::LOG2_E;

/// ln 2 in two parts. The first has so few bits that its multiples are exact.
const LN_2_HIGH: f32 = 355.0 / 512.0;
const LN_2_LOW: f32 = -2.121_944_4e-4;
/// Adding this leaves the nearest integer in the low bits.
const ROUNDER: f32 = 12_582_912.0;
/// Taylor coefficients of `(exp(r) - 1 - r) / r^2`, highest first.
const SERIES: [f32; 6] = [
    1.0 / 5040.0,
    1.0 / 720.0,
    1.0 / 120.0,
    1.0 / 24.0,
    1.0 / 6.0,
    0.5,
];

/// Within one ulp, subnormal results included.
#[inline(always)]
pub fn exp(x: f32) -> f32 {
    // Arithmetic that underflows is slow on most hosts, and this range is common after a max.
    let vanishes = x < -104.0;
    let x = if vanishes { 0.0 } else { x };
    let x = if x > 89.0 { 89.0 } else { x };

    let shifted = x * LOG2_E + ROUNDER;
    let power = shifted.to_bits().wrapping_sub(ROUNDER.to_bits()) as i32;
    let whole = shifted - ROUNDER;
    let rest = x - whole * LN_2_HIGH - whole * LN_2_LOW;
    let series = SERIES[1..]
        .iter()
        .fold(SERIES[0], |sum, term| sum * rest + term);
    let fraction = 1.0 + (rest + rest * rest * series);

    // Two steps, because 2^power alone may be out of range.
    let result = fraction * two_to(power >> 1) * two_to(power - (power >> 1));
    if vanishes { 0.0 } else { result }
}

#[inline(always)]
fn two_to(power: i32) -> f32 {
    f32::from_bits((power.wrapping_add(127) as u32) << 23)
}

#[cfg(test)]
mod tests {
    use super::exp;

    #[test]
    fn is_within_one_ulp_of_the_double_precision_result() {
        for bits in (0..=u32::MAX).step_by(1021) {
            let x = f32::from_bits(bits);
            let exact = f64::from(x).exp();
            let rounded = exact as f32;
            if rounded.is_finite() {
                let ulp = f64::from(rounded.next_up()) - f64::from(rounded);
                assert!((f64::from(exp(x)) - exact).abs() <= ulp, "exp({x})");
            } else {
                assert_eq!(exp(x).is_nan(), x.is_nan());
                assert!(!exp(x).is_finite(), "exp({x})");
            }
        }
    }

    #[test]
    fn is_exact_at_zero_and_the_infinities() {
        assert_eq!(exp(0.0), 1.0);
        assert_eq!(exp(f32::NEG_INFINITY), 0.0);
        assert_eq!(exp(f32::INFINITY), f32::INFINITY);
    }
}
