//! Element-wise instructions, one repeat at a time.

use ascope_case::DType;
use bytemuck::Pod;
use half::slice::HalfFloatSliceExt;
use half::{bf16, f16};

use super::register::Register;
use crate::isa::{Binary, Map, Mask, Rounding, Source, Unary};
use crate::numeric::{self, Float, Lane, read_bits, write_bits};

/// Computes a repeat's results from up to two sources.
type Compute = fn(&mut Register, &[Register; 2]);

pub fn execute(map: &Map, ub: &mut [u8]) {
    let dtype = map.dst.dtype;
    let compute = match map.source {
        Source::Unary(op, _) => unary(op, dtype),
        Source::Binary(op, ..) | Source::WithScalar(op, ..) => binary(op, dtype),
        Source::Scalar(_) => {
            |result: &mut Register, from: &[Register; 2]| result.clone_from(&from[1])
        }
        Source::Cast(rounding, src) => {
            return repeat(map, ub, |result, from, mask| {
                cast(result, dtype, &from[0], src.dtype, rounding, mask);
            });
        }
    };
    repeat(map, ub, |result, from, _| compute(result, from));
}

fn repeat(map: &Map, ub: &mut [u8], compute: impl Fn(&mut Register, &[Register; 2], Mask)) {
    let mut result = Register::ZERO;
    let mut sources = [Register::ZERO; 2];
    if let Source::WithScalar(.., bits) | Source::Scalar(bits) = map.source {
        sources[1] = Register::splat(bits, map.dst.dtype.size());
    }
    let mut operands = map.sources();
    let operands = [operands.next(), operands.next()];
    for segment in map.segments() {
        for repeat in segment.repeats {
            for (register, operand) in sources.iter_mut().zip(operands) {
                if let Some(operand) = operand {
                    register.load(ub, operand, repeat, segment.mask);
                }
            }
            compute(&mut result, &sources, segment.mask);
            result.store(ub, &map.dst, repeat, segment.mask);
        }
    }
}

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

fn unary(op: Unary, dtype: DType) -> Compute {
    match dtype {
        DType::F16 => float_unary::<f16>(op),
        DType::F32 => float_unary::<f32>(op),
        _ => |result, from| lanewise(result, from, |a: i16, _| Lane::abs(a)),
    }
}

fn float_unary<T: Float + Lane>(op: Unary) -> Compute {
    match op {
        Unary::Abs => |result, from| lanewise(result, from, |a: T, _| a.abs()),
        Unary::Exp => |result, from| through_f32::<T>(result, from, |a, _| numeric::exp(a)),
        Unary::Ln => |result, from| through_f32::<T>(result, from, |a, _| libm::logf(a)),
        Unary::Sqrt => |result, from| through_f32::<T>(result, from, |a, _| a.sqrt()),
    }
}

fn binary(op: Binary, dtype: DType) -> Compute {
    match dtype {
        DType::F16 => typed_binary::<f16>(op),
        DType::F32 => typed_binary::<f32>(op),
        DType::I16 => typed_binary::<i16>(op),
        _ => typed_binary::<i32>(op),
    }
}

fn typed_binary<T: Lane>(op: Binary) -> Compute {
    match op {
        Binary::Add => |result, from| lanewise(result, from, T::add),
        Binary::Sub => |result, from| lanewise(result, from, T::sub),
        Binary::Mul => |result, from| lanewise(result, from, T::mul),
        Binary::Max => |result, from| lanewise(result, from, T::max),
        Binary::Min => |result, from| lanewise(result, from, T::min),
        // Only floats divide.
        Binary::Div if size_of::<T>() == 2 => {
            |result, from| through_f32::<f16>(result, from, |a, b| a / b)
        }
        Binary::Div => |result, from| through_f32::<f32>(result, from, |a, b| a / b),
    }
}

fn cast(
    result: &mut Register,
    to: DType,
    src: &Register,
    from: DType,
    rounding: Rounding,
    mask: Mask,
) {
    const FLOATS: usize = 64;
    match (from, to) {
        (DType::F16, DType::F32) => {
            src.lanes::<f16>()[..FLOATS].convert_to_f32_slice(result.lanes_mut())
        }
        (DType::Bf16, DType::F32) => {
            src.lanes::<bf16>()[..FLOATS].convert_to_f32_slice(result.lanes_mut())
        }
        _ => {
            let (from_size, to_size) = (from.size() as usize, to.size() as usize);
            for lane in mask.runs().flatten().map(|lane| lane as usize) {
                let bits = read_bits(&src.lanes()[lane * from_size..][..from_size]);
                let converted = numeric::convert(from, to, rounding, bits);
                write_bits(
                    &mut result.lanes_mut()[lane * to_size..][..to_size],
                    converted,
                );
            }
        }
    }
}
