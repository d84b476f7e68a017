//! Functions that apply to each element.

use super::{Arguments, ArrayResult, CallError, Function, Table};
use crate::array::Array;
use crate::math::{self, truth};
use crate::syntax::ExprKind;

pub const UNARY: Table<fn(f64) -> f64> = &[
    ("positive array asarray tensor copy clone contiguous", |x| x),
    ("negative neg", |x| -x),
    ("abs absolute fabs", f64::abs),
    ("sign", math::sign),
    ("square", |x| x * x),
    ("reciprocal", |x| 1.0 / x),
    ("sqrt", libm::sqrt),
    ("rsqrt", |x| 1.0 / libm::sqrt(x)),
    ("cbrt", libm::cbrt),
    ("floor", libm::floor),
    ("ceil", libm::ceil),
    ("trunc fix", libm::trunc),
    ("round rint around", libm::rint),
    ("frac", |x| x - libm::trunc(x)),
    ("exp", libm::exp),
    ("exp2", libm::exp2),
    ("expm1", libm::expm1),
    ("log ln", libm::log),
    ("log2", libm::log2),
    ("log10", libm::log10),
    ("log1p", libm::log1p),
    ("sin", libm::sin),
    ("cos", libm::cos),
    ("tan", libm::tan),
    ("arcsin asin", libm::asin),
    ("arccos acos", libm::acos),
    ("arctan atan", libm::atan),
    ("sinh", libm::sinh),
    ("cosh", libm::cosh),
    ("tanh", libm::tanh),
    ("arcsinh asinh", libm::asinh),
    ("arccosh acosh", libm::acosh),
    ("arctanh atanh", libm::atanh),
    ("erf", libm::erf),
    ("erfc", libm::erfc),
    ("gamma", libm::tgamma),
    ("gammaln lgamma", libm::lgamma),
    ("spence", crate::spence),
    ("sigmoid expit", math::sigmoid),
    ("logsigmoid log_expit", |x| -math::softplus(-x)),
    ("logit", |x| libm::log(x / (1.0 - x))),
    ("relu", |x| math::maximum(x, 0.0)),
    ("relu6", |x| x.clamp(0.0, 6.0)),
    ("selu", math::selu),
    ("silu swish", |x| x * math::sigmoid(x)),
    ("softplus", math::softplus),
    ("softsign", |x| x / (1.0 + x.abs())),
    ("mish", |x| x * libm::tanh(math::softplus(x))),
    ("hardsigmoid", math::hardsigmoid),
    ("hardswish", |x| x * math::hardsigmoid(x)),
    ("isnan", |x| truth(x.is_nan())),
    ("isinf", |x| truth(x.is_infinite())),
    ("isfinite", |x| truth(x.is_finite())),
    ("logical_not", |x| truth(x == 0.0)),
    ("bitwise_not invert", |x| !(x as i64) as f64),
    ("zeros_like", |_| 0.0),
    ("ones_like", |_| 1.0),
];

pub const BINARY: Table<fn(f64, f64) -> f64> = &[
    ("add", |a, b| a + b),
    ("subtract sub", |a, b| a - b),
    ("multiply mul", |a, b| a * b),
    ("divide div true_divide", |a, b| a / b),
    ("floor_divide", math::floor_divide),
    ("remainder mod", math::remainder),
    ("fmod", libm::fmod),
    ("power pow", libm::pow),
    ("maximum", math::maximum),
    ("minimum", math::minimum),
    ("fmax", libm::fmax),
    ("fmin", libm::fmin),
    ("arctan2 atan2", libm::atan2),
    ("hypot", libm::hypot),
    ("copysign", libm::copysign),
    ("heaviside", math::heaviside),
    ("logaddexp", math::logaddexp),
    ("xlogy", math::xlogy),
    ("gcd", math::gcd),
    ("lcm", math::lcm),
    ("less lt", |a, b| truth(a < b)),
    ("less_equal le", |a, b| truth(a <= b)),
    ("greater gt", |a, b| truth(a > b)),
    ("greater_equal ge", |a, b| truth(a >= b)),
    ("equal eq", |a, b| truth(a == b)),
    ("not_equal ne", |a, b| truth(a != b)),
    ("logical_and", |a, b| truth(a != 0.0 && b != 0.0)),
    ("logical_or", |a, b| truth(a != 0.0 || b != 0.0)),
    ("logical_xor", |a, b| truth((a != 0.0) != (b != 0.0))),
    ("bitwise_and", |a, b| (a as i64 & b as i64) as f64),
    ("bitwise_or", |a, b| (a as i64 | b as i64) as f64),
    ("bitwise_xor", |a, b| (a as i64 ^ b as i64) as f64),
    ("full_like", |_, fill| fill),
];

pub const WITH_OPTIONS: Table<Function> = &[
    ("where", select),
    ("clip clamp", clip),
    ("isclose", is_close),
    ("leaky_relu", leaky_relu),
    ("elu", elu),
    ("gelu", gelu),
    ("tril", |call| triangle(call, |above, k| above <= k)),
    ("triu", |call| triangle(call, |above, k| above >= k)),
];

fn select<'a>(call: &mut Arguments<'a, '_>) -> ArrayResult<'a> {
    let condition = call.array("condition")?;
    let (if_true, if_false) = (call.input()?, call.array("y other")?);
    Array::zip([&condition, &if_true, &if_false], |[condition, x, y]| {
        if condition != 0.0 { x } else { y }
    })
}

fn clip<'a>(call: &mut Arguments<'a, '_>) -> ArrayResult<'a> {
    let x = call.input()?;
    let low = call.array_or("min a_min", f64::NEG_INFINITY)?;
    let high = call.array_or("max a_max", f64::INFINITY)?;
    Array::zip([&x, &low, &high], |[x, low, high]| {
        math::minimum(math::maximum(x, low), high)
    })
}

fn is_close<'a>(call: &mut Arguments<'a, '_>) -> ArrayResult<'a> {
    let (a, b) = (call.input()?, call.array("b other")?);
    let (rtol, atol) = (call.array_or("rtol", 1e-5)?, call.array_or("atol", 1e-8)?);
    let equal_nan = call.integer_or("equal_nan", 0)? != 0;
    Array::zip([&a, &b, &rtol, &atol], move |[a, b, rtol, atol]| {
        let near = b.is_finite() && (a - b).abs() <= atol + rtol * b.abs();
        truth(near || a == b || (equal_nan && a.is_nan() && b.is_nan()))
    })
}

fn leaky_relu<'a>(call: &mut Arguments<'a, '_>) -> ArrayResult<'a> {
    let (x, slope) = (call.input()?, call.array_or("negative_slope alpha", 0.01)?);
    Array::zip(
        [&x, &slope],
        |[x, slope]| if x > 0.0 { x } else { slope * x },
    )
}

fn elu<'a>(call: &mut Arguments<'a, '_>) -> ArrayResult<'a> {
    let (x, alpha) = (call.input()?, call.array_or("alpha", 1.0)?);
    Array::zip([&x, &alpha], |[x, alpha]| math::elu(x, alpha))
}

fn gelu<'a>(call: &mut Arguments<'a, '_>) -> ArrayResult<'a> {
    let x = call.input()?;
    let Some(approximation) = call.optional("approximate") else {
        return Ok(x.map(math::gelu));
    };
    match &approximation.kind {
        ExprKind::String(word) if word == "none" => Ok(x.map(math::gelu)),
        ExprKind::String(word) if word == "tanh" => Ok(x.map(math::gelu_by_tanh)),
        _ => {
            let error = CallError::UnknownChoice {
                choices: "'none', 'tanh'",
            };
            Err(call.planner.locate(error, approximation))
        }
    }
}

/// `keeps` takes how far an element is above the main diagonal, and the diagonal that was named.
fn triangle<'a>(call: &mut Arguments<'a, '_>, keeps: fn(i64, i64) -> bool) -> ArrayResult<'a> {
    let x = call.input()?;
    let diagonal = call.integer_or("k diagonal", 0)?;
    let [.., rows, columns] = x.shape.0[..] else {
        return Err(CallError::NotAMatrix {
            shape: x.shape.clone(),
        }
        .into());
    };
    Ok(x.map_indexed(move |position, value| {
        let above = (position % columns) as i64 - (position / columns % rows) as i64;
        if keeps(above, diagonal) { value } else { 0.0 }
    }))
}
