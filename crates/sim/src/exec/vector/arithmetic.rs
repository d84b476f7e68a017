//! The arithmetic of those element-wise instructions whose row in the table does not give it.

use ascope_base::DType;
use half::f16;

use super::register::Register;
use crate::isa::{Compound, Rounding};
use crate::numeric::floats::{canonical, narrow_to_halves, widen_bf16, widen_halves};
use crate::numeric::lanewise::{Compute, lanewise};
use crate::numeric::{self, Float, Floats, Lane};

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

fn relu<T: Lane>(value: T) -> T {
    value.max(T::zeroed())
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
