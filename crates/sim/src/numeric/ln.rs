//! The logarithm, with no branch or table.

use std::f32::consts::FRAC_1_SQRT_2;

use bytemuck::cast;
use wide::i32x8;

use super::Floats;
use super::exp::{LN_2_HIGH, LN_2_LOW};

/// Taylor coefficients of `(2 atanh(s) - 2 s) / s^3` in `s^2`, highest first.
const SERIES: [f32; 4] = [2.0 / 9.0, 2.0 / 7.0, 2.0 / 5.0, 2.0 / 3.0];
/// A subnormal is first scaled up by this power of two.
const LIFT: u32 = 24;

/// Within one ulp. A NaN may have any pattern.
#[inline(always)]
pub fn ln(x: Floats) -> Floats {
    let is_tiny = x.simd_lt(Floats::splat(f32::MIN_POSITIVE));
    let normal = is_tiny.select(x * (1 << LIFT) as f32, x);

    // x = 2^power × (1 + rest), with 1 + rest between the roots of a half and of two.
    let bits: i32x8 = cast(normal);
    let exponent = (bits - i32x8::splat(FRAC_1_SQRT_2.to_bits() as i32)) >> 23u32;
    let rest = cast::<_, Floats>(bits - (exponent << 23u32)) - 1.0;
    let power = Floats::from_i32x8(exponent) - (is_tiny & Floats::splat(LIFT as f32));

    // ln(1 + rest) = 2 atanh(s), arranged so that the largest terms are exact and come last.
    let s = rest / (rest + 2.0);
    let (square, half_square) = (s * s, rest * rest * 0.5);
    let series =
        (SERIES[1..].iter()).fold(Floats::splat(SERIES[0]), |sum, &term| sum * square + term);
    let small = s * (half_square + square * series) + power * LN_2_LOW - half_square;
    let result = small + rest + power * LN_2_HIGH;

    let infinity = Floats::splat(f32::INFINITY);
    let result = x.simd_lt(infinity).select(result, x) | x.simd_lt(Floats::ZERO);
    x.simd_eq(Floats::ZERO).select(-infinity, result)
}

#[cfg(test)]
mod tests {
    fn ln(x: f32) -> f32 {
        super::ln(x.into()).to_array()[0]
    }

    #[test]
    fn is_within_one_ulp_of_the_double_precision_result() {
        for x in (1..f32::INFINITY.to_bits())
            .step_by(509)
            .map(f32::from_bits)
        {
            let exact = f64::from(x).ln();
            let size = exact.abs() as f32;
            let ulp = f64::from(size.next_up()) - f64::from(size);
            assert!((f64::from(ln(x)) - exact).abs() <= ulp, "ln({x})");
        }
    }

    #[test]
    fn has_the_special_values() {
        let infinity = f32::INFINITY;
        assert_eq!(
            [1.0, 0.0, -0.0, infinity].map(ln),
            [0.0, -infinity, -infinity, infinity]
        );
        assert!(
            [-1e-40, -1.0, -infinity, f32::NAN]
                .map(ln)
                .iter()
                .all(|it| it.is_nan())
        );
    }
}
