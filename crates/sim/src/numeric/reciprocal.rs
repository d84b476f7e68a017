//! The coarse reciprocal, and the coarse reciprocal of a square root.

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

/// The same kind of estimate, from the top 7 bits of the fraction and the last of the exponent.
pub fn rsqrt(x: f32) -> f32 {
    if x <= 0.0 || !x.is_finite() {
        return 1.0 / x.sqrt();
    }
    let (fraction, exponent) = libm::frexpf(x);
    let halving = exponent & 1;
    let middle = ((fraction * 256.0).floor() + 0.5) / 256.0;
    let estimate = (256.0 / libm::scalbnf(middle, -halving).sqrt()).round();
    libm::scalbnf(estimate / 256.0, -(exponent + halving) / 2)
}
