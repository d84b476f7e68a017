//! The pairs of types that Cast takes, and the rounding modes of each.

use ascope_base::DType::{self, Bf16, F16, F32, I8, I16, I32, I64, U8};

use crate::isa::Rounding::{self, Ceil, Floor, None, Odd, Rint, Round, Trunc};

/// From one type, to any of these, in any of these modes.
pub type CastRule = (DType, &'static [DType], &'static [Rounding]);

const EXACT: &[Rounding] = &[None];
const EXPLICIT: &[Rounding] = &[Rint, Floor, Ceil, Round, Trunc];
const ALL_BUT_ODD: &[Rounding] = &[None, Rint, Floor, Ceil, Round, Trunc];
const ALL: &[Rounding] = &[None, Rint, Floor, Ceil, Round, Trunc, Odd];

/// Those of 2201. 3002 is assumed to have the same.
pub const CASTS: &[CastRule] = &[
    (F32, &[F16], ALL),
    (F32, &[I16, I32, I64, Bf16, F32], EXPLICIT),
    (F16, &[F32], EXACT),
    (F16, &[I8, U8], ALL_BUT_ODD),
    (F16, &[I16, I32], EXPLICIT),
    (Bf16, &[F32], EXACT),
    (Bf16, &[I32], EXPLICIT),
    (I8, &[F16], EXACT),
    (U8, &[F16], EXACT),
    (I16, &[F16], ALL_BUT_ODD),
    (I16, &[F32], EXACT),
    (I32, &[F16], ALL),
    (I32, &[F32], ALL_BUT_ODD),
    (I32, &[I16, I64], EXACT),
    (I64, &[F32], EXPLICIT),
    (I64, &[I32], EXACT),
];
