//! Functions that combine elements along axes.

use ascope_base::{Count, Shape};

use super::arguments::{AXIS, KEEPDIMS, resolve_axis};
use super::{Arguments, ArrayResult, CallError, Function, Table};
use crate::array::{Array, Fold};
use crate::math::{self, truth};
use crate::planner::ValueError;

const SUM: Fold = Fold::Combine(|a, b| a + b);
const PRODUCT: Fold = Fold::Combine(|a, b| a * b);
const MAX: Fold = Fold::Combine(math::maximum);
const MIN: Fold = Fold::Combine(math::minimum);

pub const FUNCTIONS: Table<Function> = &[
    ("sum reduce_sum", |call| fold(call, SUM)),
    ("prod reduce_prod", |call| fold(call, PRODUCT)),
    ("max amax reduce_max", |call| fold(call, MAX)),
    ("min amin reduce_min", |call| fold(call, MIN)),
    ("any", |call| fold_bools(call, MAX)),
    ("all", |call| fold_bools(call, MIN)),
    ("count_nonzero", |call| fold_bools(call, SUM)),
    ("argmax", |call| arg_extremum(call, |a, b| a > b)),
    ("argmin", |call| arg_extremum(call, |a, b| a < b)),
    ("mean reduce_mean", |call| reduce(call, mean)),
    ("logsumexp", |call| reduce(call, logsumexp)),
    ("var", variance),
    ("std", |call| Ok(variance(call)?.map(libm::sqrt))),
    ("softmax", |call| Ok(log_softmax(call)?.map(libm::exp))),
    ("log_softmax", log_softmax),
    ("cumsum", |call| scan(call, |a, b| a + b)),
    ("cumprod", |call| scan(call, |a, b| a * b)),
    ("matmul mm bmm", matmul),
    ("dot", dot),
];

/// Takes `x`, `axis` and `keepdims`. `reduction` leaves a size of 1 in each reduced dimension.
fn reduce<'a>(
    call: &mut Arguments<'a, '_>,
    reduction: impl FnOnce(&Array<'a>, &[bool]) -> ArrayResult<'a>,
) -> ArrayResult<'a> {
    let x = call.input()?;
    let reduced = call.axes(&x.shape)?;
    let result = reduction(&x, &reduced)?;
    if call.integer_or(KEEPDIMS, 0)? != 0 {
        return Ok(result);
    }
    let kept = x.shape.0.iter().zip(reduced).filter(|(_, gone)| !gone);
    Ok(result.reshaped(Shape(kept.map(|(&size, _)| size).collect())))
}

fn fold<'a>(call: &mut Arguments<'a, '_>, fold: Fold) -> ArrayResult<'a> {
    reduce(call, |x, reduced| Ok(x.fold(reduced, fold)))
}

fn fold_bools<'a>(call: &mut Arguments<'a, '_>, fold: Fold) -> ArrayResult<'a> {
    reduce(call, |x, reduced| {
        Ok(x.map(|x| truth(x != 0.0)).fold(reduced, fold))
    })
}

fn arg_extremum<'a>(call: &mut Arguments<'a, '_>, beats: fn(f64, f64) -> bool) -> ArrayResult<'a> {
    reduce(call, |x, reduced| {
        match reduced.iter().filter(|&&reduced| reduced).count() {
            0 => Ok(x.map(|_| 0.0)),
            count if count == 1 || count == reduced.len() => {
                Ok(x.fold(reduced, Fold::Position(beats)))
            }
            count => Err(ValueError::NotAScalar {
                count: Count(count as u64),
            }
            .into()),
        }
    })
}

fn mean<'a>(x: &Array<'a>, reduced: &[bool]) -> ArrayResult<'a> {
    let sum = x.fold(reduced, SUM);
    let count = (x.elements() / sum.elements()) as f64;
    Ok(sum.map(move |sum| sum / count))
}

fn variance<'a>(call: &mut Arguments<'a, '_>) -> ArrayResult<'a> {
    let correction = match call.keyword("ddof correction unbiased") {
        Some(given) => call.planner.integer(given)?,
        None => i64::from(call.call.torch),
    };
    reduce(call, |x, reduced| {
        let squares = Array::zip([x, &mean(x, reduced)?], |[x, mean]| (x - mean) * (x - mean))?;
        let sum = squares.fold(reduced, SUM);
        let count = (x.elements() / sum.elements()) as i64;
        let degrees_of_freedom = (count - correction).max(0) as f64;
        Ok(sum.map(move |sum| sum / degrees_of_freedom))
    })
}

fn logsumexp<'a>(x: &Array<'a>, reduced: &[bool]) -> ArrayResult<'a> {
    Ok(x.fold(reduced, Fold::Combine(math::logaddexp)))
}

fn log_softmax<'a>(call: &mut Arguments<'a, '_>) -> ArrayResult<'a> {
    let x = call.input()?;
    let reduced = call.axes(&x.shape)?;
    // Without the shift, a large maximum would swallow the logarithm of the sum.
    let shifted = Array::zip([&x, &x.fold(&reduced, MAX)], |[x, max]| x - max)?;
    let total = shifted.map(libm::exp).fold(&reduced, SUM).map(libm::log);
    Array::zip([&shifted, &total], |[x, total]| x - total)
}

fn scan<'a>(call: &mut Arguments<'a, '_>, combine: fn(f64, f64) -> f64) -> ArrayResult<'a> {
    let x = call.input()?;
    let Some(axis) = call.optional(AXIS) else {
        return Ok(x.reshaped(Shape(vec![x.elements()])).scan(0, combine));
    };
    let axis = resolve_axis(call.planner.integer(axis)?, &x.shape)?;
    Ok(x.scan(axis, combine))
}

fn matmul<'a>(call: &mut Arguments<'a, '_>) -> ArrayResult<'a> {
    call.input()?.matmul(&call.array("b other")?)
}

/// NumPy's `dot` is `@` until its second operand has a batch.
fn dot<'a>(call: &mut Arguments<'a, '_>) -> ArrayResult<'a> {
    let (left, right) = (call.input()?, call.array("b other")?);
    match right.shape.rank() {
        ..=2 => left.matmul(&right),
        _ => Err(CallError::BatchedDot.into()),
    }
}
