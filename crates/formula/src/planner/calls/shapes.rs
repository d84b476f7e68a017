//! Functions that tell a shape or rearrange elements.

use ascope_base::Shape;

use super::arguments::{AXIS, resolve_axes, resolve_axis};
use super::{Arguments, ArrayResult, CallError, Function, Table};
use crate::array::Array;

pub const FUNCTIONS: Table<Function> = &[
    ("shape", shape),
    ("size numel", size),
    ("ndim dim", rank),
    ("arange", arange),
    ("reshape view", reshape),
    ("flatten ravel", flatten),
    ("squeeze", squeeze),
    ("expand_dims unsqueeze", expand_dims),
    ("broadcast_to", broadcast_to),
    ("transpose permute T t", transpose),
    ("swapaxes", swap_axes),
    ("mT", transpose_matrices),
    ("flip", flip),
];

fn shape<'a>(call: &mut Arguments<'a, '_>) -> ArrayResult<'a> {
    let sizes = call.input()?.shape.0.into_iter();
    Array::stack(sizes.map(|size| call.planner.number(size as f64)).collect())
}

fn size<'a>(call: &mut Arguments<'a, '_>) -> ArrayResult<'a> {
    let shape = call.input()?.shape;
    let size = match call.optional(AXIS) {
        Some(axis) => shape.0[resolve_axis(call.planner.integer(axis)?, &shape)?],
        None => shape.elements(),
    };
    Ok(call.planner.number(size as f64))
}

fn rank<'a>(call: &mut Arguments<'a, '_>) -> ArrayResult<'a> {
    let rank = call.input()?.shape.rank();
    Ok(call.planner.number(rank as f64))
}

fn arange<'a>(call: &mut Arguments<'a, '_>) -> ArrayResult<'a> {
    let first = call.planner.integer(call.required("stop")?)?;
    let (start, stop) = match call.optional("stop") {
        Some(stop) => (first, call.planner.integer(stop)?),
        None => (0, first),
    };
    let step = call.integer_or("step", 1)?;
    let distance = ((stop - start) * step.signum()).max(0) as u64;
    let shape = Shape(vec![distance.div_ceil(step.unsigned_abs().max(1))]);
    Ok(Array::source(
        call.planner.budget,
        shape,
        move |at, values| {
            for (position, value) in (at as i64..).zip(values) {
                *value = (start + position * step) as f64;
            }
        },
    ))
}

fn reshape<'a>(call: &mut Arguments<'a, '_>) -> ArrayResult<'a> {
    let x = call.input()?;
    let wanted = call.integers("shape newshape")?;
    let mut shape = Shape(wanted.iter().map(|size| size.unsigned_abs()).collect());
    let mut inferred = (0..wanted.len()).filter(|&axis| wanted[axis] < 0);
    if let Some(axis) = inferred.next() {
        shape.0[axis] = 1;
        shape.0[axis] = x.elements() / shape.elements().max(1);
    }
    match inferred.next().is_none() && shape.elements() == x.elements() {
        true => Ok(x.reshaped(shape)),
        false => Err(CallError::Reshape {
            shape: x.shape.clone(),
            wanted: format!("{wanted:?}"),
        }
        .into()),
    }
}

fn flatten<'a>(call: &mut Arguments<'a, '_>) -> ArrayResult<'a> {
    let x = call.input()?;
    let kept = match call.integer_or("start_dim", 0)? {
        0 => &[][..],
        start => &x.shape.0[..resolve_axis(start, &x.shape)?],
    };
    let rest = x.elements() / kept.iter().product::<u64>();
    Ok(x.reshaped(Shape([kept, &[rest]].concat())))
}

fn squeeze<'a>(call: &mut Arguments<'a, '_>) -> ArrayResult<'a> {
    let x = call.input()?;
    let dimensions = x.shape.0.iter().zip(call.axes(&x.shape)?);
    let kept = dimensions.filter(|&(&size, named)| size > 1 || !named);
    Ok(x.reshaped(Shape(kept.map(|(&size, _)| size).collect())))
}

fn expand_dims<'a>(call: &mut Arguments<'a, '_>) -> ArrayResult<'a> {
    let x = call.input()?;
    let mut shape = Shape([&x.shape.0[..], &[1]].concat());
    let axis = call.axis(AXIS, &shape)?;
    shape.0[axis..].rotate_right(1);
    Ok(x.reshaped(shape))
}

fn broadcast_to<'a>(call: &mut Arguments<'a, '_>) -> ArrayResult<'a> {
    let x = call.input()?;
    let sizes = call.integers("shape size")?.into_iter();
    x.broadcast(&Shape(sizes.map(|size| size.max(0) as u64).collect()))
}

fn transpose<'a>(call: &mut Arguments<'a, '_>) -> ArrayResult<'a> {
    // PyTorch's `transpose(x, 1, 2)` swaps two axes, where NumPy's lists them all.
    if call.call.function == "transpose" && call.positional_left() == 3 {
        return swap_axes(call);
    }
    let x = call.input()?;
    let mut order = resolve_axes(&call.integers(AXIS)?, &x.shape)?;
    if order.is_empty() {
        order.extend((0..x.shape.rank()).rev());
    }
    if order.len() != x.shape.rank() {
        return Err(CallError::NotAPermutation {
            shape: x.shape.clone(),
        }
        .into());
    }
    let dimensions = x.dimensions();
    x.view(0, order.into_iter().map(|axis| dimensions[axis]).collect())
}

fn swap_axes<'a>(call: &mut Arguments<'a, '_>) -> ArrayResult<'a> {
    let x = call.input()?;
    let mut dimensions = x.dimensions();
    dimensions.swap(call.axis("axis1", &x.shape)?, call.axis("axis2", &x.shape)?);
    x.view(0, dimensions)
}

fn transpose_matrices<'a>(call: &mut Arguments<'a, '_>) -> ArrayResult<'a> {
    let x = call.input()?;
    let mut dimensions = x.dimensions();
    let [.., rows, columns] = &mut dimensions[..] else {
        return Err(CallError::NotAMatrix {
            shape: x.shape.clone(),
        }
        .into());
    };
    std::mem::swap(rows, columns);
    x.view(0, dimensions)
}

fn flip<'a>(call: &mut Arguments<'a, '_>) -> ArrayResult<'a> {
    let x = call.input()?;
    let mut dimensions = x.dimensions();
    let mut offset = 0;
    for (dimension, flipped) in dimensions.iter_mut().zip(call.axes(&x.shape)?) {
        if flipped {
            offset += (dimension.size as i64 - 1) * dimension.stride;
            dimension.stride = -dimension.stride;
        }
    }
    x.view(offset, dimensions)
}
