//! NumPy's basic indexing: integers, slices, `None` and `...`.

use ascope_base::Shape;

use super::Planner;
use crate::array::{Array, Dimension, ShapeError};
use crate::error::{Error, located_messages};
use crate::syntax::{Expr, ExprKind};

located_messages! {
    /// An index does not fit the shape.
    pub enum IndexError {
        TooManyIndices { shape: Shape } = "formula.indices";
        OutOfRange { index: i64, size: u64 } = "formula.index-range";
    }
}

pub fn plan<'a>(
    planner: &Planner<'a>,
    array: &Array<'a>,
    indices: &[Expr],
) -> Result<Array<'a>, Error> {
    let too_many = || IndexError::TooManyIndices {
        shape: array.shape.clone(),
    };
    let takes_dimension =
        |index: &&Expr| !matches!(index.kind, ExprKind::None | ExprKind::Ellipsis);
    let taken = indices.iter().filter(takes_dimension).count();
    let mut skipped = array.shape.rank().saturating_sub(taken);

    let mut remaining = array.dimensions().into_iter();
    let mut kept = Vec::new();
    let mut offset = 0;
    for index in indices {
        match &index.kind {
            ExprKind::None => kept.push(Dimension::repeated(1)),
            ExprKind::Ellipsis => {
                kept.extend(remaining.by_ref().take(std::mem::take(&mut skipped)))
            }
            ExprKind::Slice(parts) => {
                let dimension = remaining.next().ok_or_else(too_many)?;
                let (first, sliced) = slice(planner, dimension, parts)?;
                offset += first * dimension.stride;
                kept.push(sliced);
            }
            _ => {
                let dimension = remaining.next().ok_or_else(too_many)?;
                offset += position(planner.integer(index)?, dimension.size)? * dimension.stride;
            }
        }
    }
    kept.extend(remaining);
    array.view(offset, kept)
}

/// An index that may count from the end, as one that counts from the start.
pub fn position(index: i64, size: u64) -> Result<i64, Error> {
    let length = size as i64;
    match (-length..length).contains(&index) {
        true => Ok(index.rem_euclid(length)),
        false => Err(IndexError::OutOfRange { index, size }.into()),
    }
}

/// The first index that a slice takes, and the dimension that it leaves.
fn slice(
    planner: &Planner,
    dimension: Dimension,
    [start, stop, step]: &[Expr; 3],
) -> Result<(i64, Dimension), Error> {
    let given = |part: &Expr| match part.kind {
        ExprKind::None => Ok(None),
        _ => planner.integer(part).map(Some),
    };
    let size = dimension.size as i64;
    let step = given(step)?.unwrap_or(1).clamp(-size, size);
    let (from, to) = if step > 0 { (0, size) } else { (size - 1, -1) };
    let clamped = |index: i64| {
        let index = if index < 0 { index + size } else { index };
        index.clamp(from.min(to), from.max(to))
    };
    let start = given(start)?.map_or(from, clamped);
    let stop = given(stop)?.map_or(to, clamped);
    let distance = (stop - start) * step.signum();
    if distance <= 0 {
        return Err(ShapeError::NoElements.into());
    }
    let sliced = Dimension {
        size: (distance as u64).div_ceil(step.unsigned_abs()),
        stride: dimension.stride * step,
    };
    Ok((start, sliced))
}
