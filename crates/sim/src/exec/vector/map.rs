//! Element-wise instructions, one repeat at a time.

use ascope_case::DType;
use bytemuck::Pod;
use half::slice::HalfFloatSliceExt;
use half::{bf16, f16};

use super::compare;
use super::register::Register;
use crate::isa::{Binary, Map, Mask, Rounding, Second, Segment, Source, Unary};
use crate::numeric::{self, Float, Lane, read_bits, write_bits};

/// Computes a repeat's results from up to two sources.
type Compute = fn(&mut Register, &[Register; 2]);

pub fn execute(map: &Map, saturates: bool, ub: &mut [u8]) {
    let dtype = map.dst.dtype;
    let finish = |result: &mut Register| match dtype {
        DType::F16 if saturates => saturate(result, numeric::saturate_half),
        DType::Bf16 if saturates => saturate(result, numeric::saturate_bf16),
        _ => {}
    };
    let compute = match map.source {
        Source::Unary(op, _) => unary(op, dtype),
        Source::Binary(op, ..) | Source::WithScalar(op, ..) => binary(op, dtype),
        Source::Scalar(_) => {
            return repeat(map, ub, |result, at| result.clone_from(&at.sources[1]));
        }
        Source::Cast(rounding, src) => {
            return repeat(map, ub, |result, at| {
                cast(
                    result,
                    dtype,
                    &at.sources[0],
                    src.dtype,
                    rounding,
                    at.segment.mask,
                );
                finish(result);
            });
        }
        Source::Select(picks, ..) => {
            return repeat(map, ub, |result, at| {
                let bits = compare::picked(picks, at.segment, at.repeat, map.width(), at.ub);
                match dtype {
                    DType::F16 => compare::select::<u16>(result, at.sources, bits),
                    _ => compare::select::<u32>(result, at.sources, bits),
                }
            });
        }
    };
    repeat(map, ub, |result, at| {
        compute(result, at.sources);
        finish(result);
    });
}

/// The repeat in hand.
struct Turn<'a> {
    sources: &'a [Register; 2],
    segment: &'a Segment,
    repeat: u32,
    ub: &'a [u8],
}

fn repeat(map: &Map, ub: &mut [u8], compute: impl Fn(&mut Register, Turn)) {
    let mut result = Register::ZERO;
    let mut sources = [Register::ZERO; 2];
    if let Source::WithScalar(.., bits)
    | Source::Scalar(bits)
    | Source::Select(.., Second::Scalar(bits)) = map.source
    {
        sources[1] = Register::splat(bits, map.dst.dtype.size());
    }
    let mut operands = map.sources();
    let operands = [operands.next(), operands.next()];
    for segment in map.segments() {
        for repeat in segment.repeats.clone() {
            for (register, operand) in sources.iter_mut().zip(operands) {
                if let Some(operand) = operand {
                    register.load(ub, operand, repeat, segment.mask);
                }
            }
            let turn = Turn {
                sources: &sources,
                segment: &segment,
                repeat,
                ub,
            };
            compute(&mut result, turn);
            result.store(ub, &map.dst, repeat, segment.mask);
        }
    }
}

fn saturate<T: Pod>(result: &mut Register, clamp: fn(T) -> T) {
    for lane in result.lanes_mut() {
        *lane = clamp(*lane);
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
        Unary::Reciprocal => {
            |result, from| through_f32::<T>(result, from, |a, _| numeric::reciprocal(a))
        }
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
