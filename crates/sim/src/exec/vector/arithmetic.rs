//! What each element-wise operation makes of one repeat.

use ascope_case::DType;
use bytemuck::Pod;
use half::f16;

use super::register::Register;
use crate::Device;
use crate::isa::{Binary, Compound, Unary};
use crate::numeric::{self, Float, Lane};

/// Computes a repeat's results from up to two sources.
pub type Compute = fn(&mut Register, &[Register; 2]);

#[inline(always)]
fn lanewise<T: Pod>(result: &mut Register, from: &[Register; 2], op: impl Fn(T, T) -> T) {
    let pairs = from[0].lanes().iter().zip(from[1].lanes());
    for (lane, (&a, &b)) in result.lanes_mut().iter_mut().zip(pairs) {
        *lane = op(a, b);
    }
}

#[inline(always)]
fn through_f32<T: Float>(
    result: &mut Register,
    from: &[Register; 2],
    op: impl Fn(f32, f32) -> f32,
) {
    lanewise(result, from, |a: T, b: T| {
        T::narrow(op(Float::widen(a), Float::widen(b)))
    });
}

pub fn unary(op: Unary, dtype: DType) -> Compute {
    match (op, dtype) {
        (Unary::Copy, _) => |result, from| result.clone_from(&from[0]),
        (Unary::Not, _) => |result, from| lanewise(result, from, |a: u64, _| !a),
        (_, DType::F16) => float_unary::<f16>(op),
        (_, DType::F32) => float_unary::<f32>(op),
        (Unary::Relu, _) => |result, from| lanewise(result, from, |a: i32, _| relu(a)),
        _ => |result, from| lanewise(result, from, |a: i16, _| Lane::abs(a)),
    }
}

fn float_unary<T: Float + Lane>(op: Unary) -> Compute {
    match op {
        Unary::Abs => |result, from| lanewise(result, from, |a: T, _| a.abs()),
        Unary::Exp => |result, from| through_f32::<T>(result, from, |a, _| numeric::exp(a)),
        Unary::Ln => |result, from| through_f32::<T>(result, from, |a, _| libm::logf(a)),
        Unary::Sqrt => |result, from| through_f32::<T>(result, from, |a, _| a.sqrt()),
        Unary::Rsqrt => |result, from| through_f32::<T>(result, from, |a, _| numeric::rsqrt(a)),
        Unary::Relu => |result, from| lanewise(result, from, |a: T, _| relu(a)),
        _ => |result, from| through_f32::<T>(result, from, |a, _| numeric::reciprocal(a)),
    }
}

fn relu<T: Lane>(value: T) -> T {
    value.max(T::zeroed())
}

pub fn binary(op: Binary, dtype: DType, device: &Device) -> Compute {
    match (op, dtype) {
        (Binary::And, _) => |result, from| lanewise(result, from, |a: u64, b| a & b),
        (Binary::Or, _) => |result, from| lanewise(result, from, |a: u64, b| a | b),
        (Binary::ShiftLeft | Binary::ShiftRight | Binary::ShiftRightRounded, _) => match dtype {
            DType::I16 => shift::<i16>(op, device.has_arithmetic_shifts),
            DType::U16 => shift::<u16>(op, false),
            DType::I32 => shift::<i32>(op, device.has_arithmetic_shifts),
            _ => shift::<u32>(op, false),
        },
        (_, DType::F16) => float_binary::<f16>(op),
        (_, DType::F32) => float_binary::<f32>(op),
        (_, DType::I16) => typed_binary::<i16>(op),
        _ => typed_binary::<i32>(op),
    }
}

fn float_binary<T: Float + Lane>(op: Binary) -> Compute {
    match op {
        Binary::Div => |result, from| through_f32::<T>(result, from, |a, b| a / b),
        Binary::LeakyRelu => |result, from| {
            through_f32::<T>(result, from, |a, slope| if a < 0.0 { a * slope } else { a })
        },
        _ => typed_binary::<T>(op),
    }
}

fn typed_binary<T: Lane>(op: Binary) -> Compute {
    match op {
        Binary::Add => |result, from| lanewise(result, from, T::add),
        Binary::Sub => |result, from| lanewise(result, from, T::sub),
        Binary::Mul => |result, from| lanewise(result, from, T::mul),
        Binary::Max => |result, from| lanewise(result, from, T::max),
        Binary::AddRelu => |result, from| lanewise(result, from, |a: T, b| relu(a.add(b))),
        Binary::SubRelu => |result, from| lanewise(result, from, |a: T, b| relu(a.sub(b))),
        _ => |result, from| lanewise(result, from, T::min),
    }
}

/// Shifts in 64 bits, where a count as wide as the element is no special case.
#[inline(always)]
fn widened<T: Pod + Into<i64>>(
    result: &mut Register,
    from: &[Register; 2],
    op: impl Fn(i64, u32) -> i64,
) {
    lanewise(result, from, |a: T, count: T| {
        let shifted = op(a.into(), count.into().clamp(0, 32) as u32);
        bytemuck::pod_read_unaligned(&shifted.to_le_bytes()[..size_of::<T>()])
    });
}

fn shift<T: Pod + Into<i64>>(op: Binary, is_arithmetic: bool) -> Compute {
    match (op, is_arithmetic) {
        (Binary::ShiftLeft, true) => |result, from| {
            let sign = 1 << (8 * size_of::<T>() - 1);
            widened::<T>(result, from, |a, count| a & sign | a << count & (sign - 1))
        },
        (Binary::ShiftLeft, false) => |result, from| widened::<T>(result, from, |a, n| a << n),
        (Binary::ShiftRightRounded, true) => {
            |result, from| widened::<T>(result, from, |a, count| (a + (1 << count >> 1)) >> count)
        }
        _ => |result, from| widened::<T>(result, from, |a, count| a >> count),
    }
}

/// `result` holds the destination's old values. The product is rounded to f32 before the sum.
pub fn compound(op: Compound, dst: DType, src: DType) -> impl Fn(&mut Register, &[Register; 2]) {
    let typed = match (dst, src) {
        (DType::F16, _) => typed_compound::<f16, f16>,
        (_, DType::F16) => typed_compound::<f32, f16>,
        _ => typed_compound::<f32, f32>,
    };
    move |result, from| typed(op, result, from)
}

fn typed_compound<D: Float, S: Float>(op: Compound, result: &mut Register, from: &[Register; 2]) {
    let pairs = from[0].lanes::<S>().iter().zip(from[1].lanes::<S>());
    for (lane, (first, second)) in result.lanes_mut::<D>().iter_mut().zip(pairs) {
        let [old, first, second] = [
            Float::widen(*lane),
            Float::widen(*first),
            Float::widen(*second),
        ];
        *lane = D::narrow(match op {
            Compound::AddToDst => first * second + old,
            Compound::ScaleDst => first * old + second,
            Compound::ScaleDstRelu => relu(first * old + second),
        });
    }
}
