//! The exponential, with no branch or table.

use std::f32::consts::LOG2_E;

use bytemuck::cast;
use wide::i32x8;

use super::Floats;

/// ln 2 in two parts. The first has so few bits that its multiples are exact.
pub const LN_2_HIGH: f32 = 355.0 / 512.0;
pub const LN_2_LOW: f32 = -2.121_944_4e-4;
/// Adding this leaves the nearest integer in the low bits.
const ROUNDER: f32 = 12_582_912.0;
/// Taylor coefficients of `(exp(r) - 1 - r) / r^2`, in pairs that can be worked out side by side.
const SERIES: [[f32; 2]; 3] = [
    [1.0 / 2.0, 1.0 / 6.0],
    [1.0 / 24.0, 1.0 / 120.0],
    [1.0 / 720.0, 1.0 / 5040.0],
];

/// Within one ulp, subnormal results included.
#[inline(always)]
pub fn exp(x: Floats) -> Floats {
    // Arithmetic that underflows is slow on most hosts, and this range is common after a max.
    let matters = !x.simd_lt(Floats::splat(-104.0));
    let highest = Floats::splat(89.0);
    let x = x.simd_gt(highest).select(highest, x) & matters;

    let shifted = x * LOG2_E + ROUNDER;
    let power = cast::<_, i32x8>(shifted) - i32x8::splat(ROUNDER.to_bits() as i32);
    let whole = shifted - ROUNDER;
    let rest = x - whole * LN_2_HIGH - whole * LN_2_LOW;
    let (square, pair) = (rest * rest, |[even, odd]: [f32; 2]| rest * odd + even);
    let series = pair(SERIES[0]) + square * (pair(SERIES[1]) + square * pair(SERIES[2]));
    let fraction = rest + square * series + 1.0;

    // Two steps, because 2^power alone may be out of range.
    (fraction * two_to(power >> 1u32) * two_to(power - (power >> 1u32))) & matters
}

#[inline(always)]
fn two_to(power: i32x8) -> Floats {
    cast((power + i32x8::splat(127)) << 23u32)
}

#[cfg(test)]
mod tests {
    fn exp(x: f32) -> f32 {
        super::exp(x.into()).to_array()[0]
    }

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
