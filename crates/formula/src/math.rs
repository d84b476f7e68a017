//! Functions of numbers that `libm` lacks, with NumPy's results at NaN and the infinities.

use std::f64::consts::{FRAC_1_SQRT_2, LN_2, PI};

pub fn truth(condition: bool) -> f64 {
    f64::from(u8::from(condition))
}

pub fn maximum(a: f64, b: f64) -> f64 {
    if a >= b || a.is_nan() { a } else { b }
}

pub fn minimum(a: f64, b: f64) -> f64 {
    if a <= b || a.is_nan() { a } else { b }
}

pub fn sign(x: f64) -> f64 {
    if x == 0.0 { 0.0 } else { x.signum() }
}

/// Takes the sign of the divisor, as Python's `%` does.
pub fn remainder(a: f64, b: f64) -> f64 {
    let rest = libm::fmod(a, b);
    match rest != 0.0 && (rest < 0.0) != (b < 0.0) {
        true => rest + b,
        false => rest,
    }
}

/// Agrees with [`remainder`] where `floor(a / b)` would not, as in `1 // 0.1`.
pub fn floor_divide(a: f64, b: f64) -> f64 {
    if b == 0.0 {
        return a / b;
    }
    let rest = libm::fmod(a, b);
    let truncated = libm::rint((a - rest) / b);
    truncated - truth(rest != 0.0 && (rest < 0.0) != (b < 0.0))
}

pub fn gcd(a: f64, b: f64) -> f64 {
    let (mut a, mut b) = ((a as i64).unsigned_abs(), (b as i64).unsigned_abs());
    while b != 0 {
        (a, b) = (b, a % b);
    }
    a as f64
}

pub fn lcm(a: f64, b: f64) -> f64 {
    (a / gcd(a, b).max(1.0) * b).abs()
}

pub fn heaviside(x: f64, at_zero: f64) -> f64 {
    if x == 0.0 {
        at_zero
    } else {
        maximum(sign(x), 0.0)
    }
}

pub fn xlogy(x: f64, y: f64) -> f64 {
    if x == 0.0 && !y.is_nan() {
        0.0
    } else {
        x * libm::log(y)
    }
}

pub fn logaddexp(a: f64, b: f64) -> f64 {
    // Equal infinities have no difference.
    if a == b {
        return a + LN_2;
    }
    maximum(a, b) + libm::log1p(libm::exp(-(a - b).abs()))
}

pub fn sigmoid(x: f64) -> f64 {
    1.0 / (1.0 + libm::exp(-x))
}

pub fn softplus(x: f64) -> f64 {
    logaddexp(x, 0.0)
}

pub fn hardsigmoid(x: f64) -> f64 {
    (x / 6.0 + 0.5).clamp(0.0, 1.0)
}

pub fn elu(x: f64, alpha: f64) -> f64 {
    if x > 0.0 { x } else { alpha * libm::expm1(x) }
}

pub fn selu(x: f64) -> f64 {
    1.050_700_987_355_480_5 * elu(x, 1.673_263_242_354_377_2)
}

pub fn gelu(x: f64) -> f64 {
    x / 2.0 * libm::erfc(-x * FRAC_1_SQRT_2)
}

pub fn gelu_by_tanh(x: f64) -> f64 {
    let inner = libm::sqrt(2.0 / PI) * (x + 0.044715 * x * x * x);
    x / 2.0 * (1.0 + libm::tanh(inner))
}

/// The nearest value of a float format with `digits` significant bits, whose finite values are
/// under `2^max_exponent`.
pub fn round_to_format(x: f64, digits: i32, max_exponent: i32) -> f64 {
    let (_, exponent) = libm::frexp(x);
    let last_place = exponent.max(3 - max_exponent) - digits;
    let rounded = libm::ldexp(libm::rint(libm::ldexp(x, -last_place)), last_place);
    match rounded.abs() >= libm::ldexp(1.0, max_exponent) {
        true => f64::INFINITY.copysign(x),
        false => rounded,
    }
}
