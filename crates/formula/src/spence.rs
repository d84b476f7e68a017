//! Spence's function in f64, by a series that has nothing in common with the kernel's polynomials.

use std::f64::consts::PI;

/// `B(2k) / (2k + 1)!` for the Bernoulli numbers `B`, from `k = 1`.
const SERIES: [f64; 8] = [
    1.0 / 6.0 / 6.0,
    -1.0 / 30.0 / 120.0,
    1.0 / 42.0 / 5040.0,
    -1.0 / 30.0 / 362_880.0,
    5.0 / 66.0 / 39_916_800.0,
    -691.0 / 2730.0 / 6_227_020_800.0,
    7.0 / 6.0 / 1_307_674_368_000.0,
    -3617.0 / 510.0 / 355_687_428_096_000.0,
];

/// NaN for +inf, as in SciPy, though the limit is -inf.
pub fn spence(x: f64) -> f64 {
    match x {
        0.0 => PI * PI / 6.0,
        0.0..0.5 => {
            let ln_rest = libm::log1p(-x);
            PI * PI / 6.0 - libm::log(x) * ln_rest - series(-ln_rest)
        }
        0.5..=2.0 => series(-libm::log(x)),
        2.0..f64::INFINITY => -libm::log(x) * libm::log(x) / 2.0 - spence(1.0 / x),
        _ => f64::NAN,
    }
}

/// The dilogarithm of `1 - exp(-u)`, for `|u|` up to ln 2.
fn series(u: f64) -> f64 {
    let odd_terms = SERIES.iter().rfold(0.0, |sum, term| (sum + term) * u * u);
    u * (1.0 - u / 4.0 + odd_terms)
}
