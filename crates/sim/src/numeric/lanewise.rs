//! Drivers that apply an operation to every enabled lane of a [`Sweep`].

use std::array;

use ascope_base::DType;
use bytemuck::{Pod, cast};
use half::{bf16, f16};

use super::floats::{Floats, canonical, narrow_to_halves, widen_halves};
use super::sweep::{LANES, LeftShift, Sweep};

/// The Rust type of a lane.
pub trait Element {
    const DTYPE: DType;
}

macro_rules! elements {
    ($($element:ty: $dtype:ident),*) => {$(
        impl Element for $element {
            const DTYPE: DType = DType::$dtype;
        }
    )*};
}

elements!(i16: I16, u16: U16, i32: I32, u32: U32, f16: F16, bf16: Bf16, f32: F32);

/// Computes a segment's results from up to two sources.
pub type Compute = fn(&Sweep, &mut [u8]);

/// A float type whose lanes are computed in f32.
pub trait Widened: Pod {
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
pub fn lanewise<T: Pod>(sweep: &Sweep, ub: &mut [u8], op: impl Fn(T, T) -> T) {
    sweep.run(ub, |a, b| array::from_fn(|lane| op(a[lane], b[lane])));
}

#[inline(always)]
pub fn floats<T: Widened>(sweep: &Sweep, ub: &mut [u8], op: impl Fn(Floats, Floats) -> Floats) {
    sweep.run(ub, |a, b| T::narrow(op(T::widen(a), T::widen(b))));
}

/// For what has no form for many floats.
#[inline(always)]
pub fn each_float<T: Widened>(sweep: &Sweep, ub: &mut [u8], op: fn(f32) -> f32) {
    floats::<T>(sweep, ub, |a, _| Floats::from_array(a.to_array().map(op)));
}

/// Shifts in 64 bits, where a count as wide as the element is no special case.
#[inline(always)]
pub fn shifts<T: Pod + Into<i64>>(sweep: &Sweep, ub: &mut [u8], op: impl Fn(i64, u32) -> i64) {
    lanewise(sweep, ub, |a: T, count: T| {
        let shifted = op(a.into(), count.into().clamp(0, 32) as u32);
        bytemuck::pod_read_unaligned(&shifted.to_le_bytes()[..size_of::<T>()])
    });
}

/// For a signed type.
pub fn shift_left<T: Pod + Into<i64>>(sweep: &Sweep, ub: &mut [u8]) {
    let kept = match sweep.left_shift {
        LeftShift::KeepsSign => 1 << (8 * size_of::<T>() - 1),
        LeftShift::Logical => 0,
    };
    shifts::<T>(sweep, ub, |a, count| a & kept | a << count & !kept);
}
