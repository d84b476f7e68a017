//! The coarse reciprocal.

/// An estimate from the top 8 bits of the fraction, rounded to 8 bits. The vendor does not
/// describe its own; this one gives the values that it publishes.
pub fn reciprocal(x: f32) -> f32 {
    if x == 0.0 || !x.is_finite() {
        return 1.0 / x;
    }
    let (fraction, exponent) = libm::frexpf(x.abs());
    // The middle of the stretch that the top bits stand for, in 1024ths.
    let middle = 2 * (fraction * 512.0) as u32 + 1;
    let estimate = ((1u32 << 19) / middle).div_ceil(2);
    libm::scalbnf(estimate as f32 / 256.0, -exponent).copysign(x)
}
