//! What each element-wise operation makes of its lanes.

use std::array;

use ascope_base::DType;
use bytemuck::{Pod, cast};
use half::f16;

use super::register::Register;
use super::sweep::{LANES, Sweep};
use crate::Chip;
use crate::isa::{Binary, Compound, Rounding, Unary};
use crate::numeric::floats::{canonical, max, min, narrow_to_halves, widen_bf16, widen_halves};
use crate::numeric::{self, Float, Floats, Lane};

/// Computes a segment's results from up to two sources.
pub type Compute = fn(&Sweep, &mut [u8]);

/// A float type whose lanes are computed in f32.
trait Widened: Pod {
    fn widen(lanes: [Self; LANES]) -> Floats;
    fn narrow(values: Floats) -> [Self; LANES];
}

impl Widened for f32 {
    #[inline(always)]
    fn widen(lanes: [Self; LANES]) -> Floats {
        Floats::from_array(lanes)
    }

    #[inline(always)]
    fn narrow(values: Floats) -> [Self; LANES] {
        canonical(values).to_array()
    }
}

impl Widened for f16 {
    #[inline(always)]
    fn widen(lanes: [Self; LANES]) -> Floats {
        widen_halves(cast(lanes))
    }

    #[inline(always)]
    fn narrow(values: Floats) -> [Self; LANES] {
        cast(narrow_to_halves(values))
    }
}

#[inline(always)]
fn lanewise<T: Pod>(sweep: &Sweep, ub: &mut [u8], op: impl Fn(T, T) -> T) {
    sweep.run(ub, |a, b| array::from_fn(|lane| op(a[lane], b[lane])));
}

#[inline(always)]
fn floats<T: Widened>(sweep: &Sweep, ub: &mut [u8], op: impl Fn(Floats, Floats) -> Floats) {
    sweep.run(ub, |a, b| T::narrow(op(T::widen(a), T::widen(b))));
}

/// For what has no form for many floats.
#[inline(always)]
fn each_float<T: Widened>(sweep: &Sweep, ub: &mut [u8], op: fn(f32) -> f32) {
    floats::<T>(sweep, ub, |a, _| Floats::from_array(a.to_array().map(op)));
}

pub fn duplicate(dtype: DType) -> Compute {
    match dtype.size() {
        2 => |sweep, ub| lanewise(sweep, ub, |_, b: u16| b),
        _ => |sweep, ub| lanewise(sweep, ub, |_, b: u32| b),
    }
}

pub fn saturate(dtype: DType) -> Option<Compute> {
    match dtype {
        DType::F16 => Some(|sweep, ub| lanewise(sweep, ub, |a, _| numeric::saturate_half(a))),
        DType::Bf16 => Some(|sweep, ub| lanewise(sweep, ub, |a, _| numeric::saturate_bf16(a))),
        _ => None,
    }
}

/// Only the casts that nearly every kernel has.
pub fn cast_floats(from: DType, to: DType, rounding: Rounding) -> Option<Compute> {
    match (from, to, rounding) {
        (DType::F16, DType::F32, _) => {
            Some(|sweep, ub| sweep.run(ub, |a, _| canonical(widen_halves(a)).to_array()))
        }
        (DType::Bf16, DType::F32, _) => {
            Some(|sweep, ub| sweep.run(ub, |a, _| canonical(widen_bf16(a)).to_array()))
        }
        (DType::F32, DType::F16, Rounding::None | Rounding::Rint) => {
            Some(|sweep, ub| sweep.run(ub, |a, _| narrow_to_halves(Floats::from_array(a))))
        }
        _ => None,
    }
}

pub fn unary(op: Unary, dtype: DType) -> Compute {
    match (op, dtype) {
        (Unary::Not, _) => |sweep, ub| lanewise(sweep, ub, |a: u16, _| !a),
        (Unary::Copy, _) if dtype.size() == 2 => |sweep, ub| lanewise(sweep, ub, |a: u16, _| a),
        (Unary::Copy, _) => |sweep, ub| lanewise(sweep, ub, |a: u32, _| a),
        (_, DType::F16) => float_unary::<f16>(op),
        (_, DType::F32) => float_unary::<f32>(op),
        (Unary::Relu, _) => |sweep, ub| lanewise(sweep, ub, |a: i32, _| relu(a)),
        _ => |sweep, ub| lanewise(sweep, ub, |a: i16, _| Lane::abs(a)),
    }
}

fn float_unary<T: Widened>(op: Unary) -> Compute {
    match op {
        Unary::Abs => |sweep, ub| floats::<T>(sweep, ub, |a, _| a.abs()),
        Unary::Exp => |sweep, ub| floats::<T>(sweep, ub, |a, _| numeric::exp(a)),
        Unary::Ln => |sweep, ub| floats::<T>(sweep, ub, |a, _| numeric::ln(a)),
        Unary::Sqrt => |sweep, ub| floats::<T>(sweep, ub, |a, _| a.sqrt()),
        Unary::Relu => |sweep, ub| floats::<T>(sweep, ub, |a, _| max(a, Floats::ZERO)),
        Unary::Rsqrt => |sweep, ub| each_float::<T>(sweep, ub, numeric::rsqrt),
        _ => |sweep, ub| each_float::<T>(sweep, ub, numeric::reciprocal),
    }
}

fn relu<T: Lane>(value: T) -> T {
    value.max(T::zeroed())
}

pub fn binary(op: Binary, dtype: DType, chip: &Chip) -> Compute {
    match (op, dtype) {
        (Binary::And, _) => |sweep, ub| lanewise(sweep, ub, |a: u16, b| a & b),
        (Binary::Or, _) => |sweep, ub| lanewise(sweep, ub, |a: u16, b| a | b),
        (Binary::ShiftLeft | Binary::ShiftRight | Binary::ShiftRightRounded, _) => match dtype {
            DType::I16 => shift::<i16>(op, chip.arch.has_arithmetic_shifts),
            DType::U16 => shift::<u16>(op, false),
            DType::I32 => shift::<i32>(op, chip.arch.has_arithmetic_shifts),
            _ => shift::<u32>(op, false),
        },
        (_, DType::F16) => float_binary::<f16>(op),
        (_, DType::F32) => float_binary::<f32>(op),
        (_, DType::I16) => integer_binary::<i16>(op),
        _ => integer_binary::<i32>(op),
    }
}

fn float_binary<T: Widened>(op: Binary) -> Compute {
    match op {
        Binary::Add => |sweep, ub| floats::<T>(sweep, ub, |a, b| a + b),
        Binary::Sub => |sweep, ub| floats::<T>(sweep, ub, |a, b| a - b),
        Binary::Mul => |sweep, ub| floats::<T>(sweep, ub, |a, b| a * b),
        Binary::Div => |sweep, ub| floats::<T>(sweep, ub, |a, b| a / b),
        Binary::Max => |sweep, ub| floats::<T>(sweep, ub, max),
        Binary::AddRelu => |sweep, ub| floats::<T>(sweep, ub, |a, b| max(a + b, Floats::ZERO)),
        Binary::SubRelu => |sweep, ub| floats::<T>(sweep, ub, |a, b| max(a - b, Floats::ZERO)),
        Binary::LeakyRelu => |sweep, ub| {
            floats::<T>(sweep, ub, |a, slope| {
                a.simd_lt(Floats::ZERO).select(a * slope, a)
            })
        },
        _ => |sweep, ub| floats::<T>(sweep, ub, min),
    }
}

fn integer_binary<T: Lane>(op: Binary) -> Compute {
    match op {
        Binary::Add => |sweep, ub| lanewise(sweep, ub, T::add),
        Binary::Sub => |sweep, ub| lanewise(sweep, ub, T::sub),
        Binary::Mul => |sweep, ub| lanewise(sweep, ub, T::mul),
        Binary::Max => |sweep, ub| lanewise(sweep, ub, T::max),
        Binary::AddRelu => |sweep, ub| lanewise(sweep, ub, |a: T, b| relu(a.add(b))),
        Binary::SubRelu => |sweep, ub| lanewise(sweep, ub, |a: T, b| relu(a.sub(b))),
        _ => |sweep, ub| lanewise(sweep, ub, T::min),
    }
}

/// Shifts in 64 bits, where a count as wide as the element is no special case.
#[inline(always)]
fn widened<T: Pod + Into<i64>>(sweep: &Sweep, ub: &mut [u8], op: impl Fn(i64, u32) -> i64) {
    lanewise(sweep, ub, |a: T, count: T| {
        let shifted = op(a.into(), count.into().clamp(0, 32) as u32);
        bytemuck::pod_read_unaligned(&shifted.to_le_bytes()[..size_of::<T>()])
    });
}

fn shift<T: Pod + Into<i64>>(op: Binary, is_arithmetic: bool) -> Compute {
    match (op, is_arithmetic) {
        (Binary::ShiftLeft, true) => |sweep, ub| {
            let sign = 1 << (8 * size_of::<T>() - 1);
            widened::<T>(sweep, ub, |a, count| a & sign | a << count & (sign - 1))
        },
        (Binary::ShiftLeft, false) => |sweep, ub| widened::<T>(sweep, ub, |a, n| a << n),
        (Binary::ShiftRightRounded, true) => {
            |sweep, ub| widened::<T>(sweep, ub, |a, count| (a + (1 << count >> 1)) >> count)
        }
        _ => |sweep, ub| widened::<T>(sweep, ub, |a, count| a >> count),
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
        *lane = <D as Float>::narrow(match op {
            Compound::AddToDst => first * second + old,
            Compound::ScaleDst => first * old + second,
            Compound::ScaleDstRelu => relu(first * old + second),
        });
    }
}
