//! Casts. Values stay f64, and take the nearest or the wrapped value of the type named.

use super::{Arguments, ArrayResult, CallError, Function, Table, find};
use crate::error::Error;
use crate::math::{round_to_format, truth};
use crate::syntax::ExprKind;

pub const FUNCTIONS: Table<Function> = &[
    ("astype to cast", cast),
    ("float double half bool int long", call_type),
    ("float16 bfloat16 float32 float64 int8 int16", call_type),
    ("int32 int64 uint8 uint16 uint32 uint64", call_type),
];

const TYPES: Table<fn(f64) -> f64> = &[
    ("float64 double float", |x| x),
    ("float32 f32", |x| f64::from(x as f32)),
    ("float16 half f16", |x| round_to_format(x, 11, 16)),
    ("bfloat16 bf16", |x| round_to_format(x, 8, 128)),
    ("bool bool_", |x| truth(x != 0.0)),
    ("int8 i8", |x| defined(x, f64::from(x as i64 as i8))),
    ("int16 i16", |x| defined(x, f64::from(x as i64 as i16))),
    ("int32 i32", |x| defined(x, f64::from(x as i64 as i32))),
    ("int64 i64 int long", |x| defined(x, x as i64 as f64)),
    ("uint8 u8", |x| defined(x, f64::from(x as i64 as u8))),
    ("uint16 u16", |x| defined(x, f64::from(x as i64 as u16))),
    ("uint32 u32", |x| defined(x, f64::from(x as i64 as u32))),
    ("uint64 u64", |x| defined(x, x as i128 as u64 as f64)),
];

/// An infinity or a NaN has no integer, and stays as it is.
fn defined(x: f64, integer: f64) -> f64 {
    if x.is_finite() { integer } else { x }
}

fn cast<'a>(call: &mut Arguments<'a, '_>) -> ArrayResult<'a> {
    let x = call.input()?;
    let dtype = call.required("dtype")?;
    let name = match &dtype.kind {
        ExprKind::String(name) => name,
        _ => "",
    };
    let convert = conversion(name).map_err(|error| call.planner.locate(error, dtype))?;
    Ok(x.map(convert))
}

/// A type used as a function, as in `np.float16(x)`, `x.half()` and `float('inf')`.
fn call_type<'a>(call: &mut Arguments<'a, '_>) -> ArrayResult<'a> {
    let argument = call.required("x")?;
    let x = match &argument.kind {
        ExprKind::String(word) => word.parse().ok().map(|number| call.planner.number(number)),
        _ => None,
    };
    let x = x.map_or_else(|| call.planner.array(argument), Ok)?;
    Ok(x.map(conversion(&call.call.function)?))
}

fn conversion(name: &str) -> Result<fn(f64) -> f64, Error> {
    find(TYPES, name).ok_or_else(|| CallError::UnknownDType.into())
}
