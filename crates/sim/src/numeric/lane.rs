//! Arithmetic on one lane of a vector.

use bytemuck::Pod;
use half::{bf16, f16};

/// Floats round after every operation, and integers wrap.
pub trait Lane: Pod {
    fn add(self, other: Self) -> Self;
    fn sub(self, other: Self) -> Self;
    fn mul(self, other: Self) -> Self;
    fn max(self, other: Self) -> Self;
    fn min(self, other: Self) -> Self;
    fn abs(self) -> Self;
}

/// A float type that computes through f32. For half, rounding twice equals rounding once,
/// because f32 has more than twice its digits.
pub trait Float: Pod {
    fn widen(self) -> f32;
    fn narrow(value: f32) -> Self;
}

impl Float for f32 {
    #[inline(always)]
    fn widen(self) -> f32 {
        self
    }

    #[inline(always)]
    fn narrow(value: f32) -> Self {
        if value.is_nan() { Self::NAN } else { value }
    }
}

impl Float for f16 {
    #[inline(always)]
    fn widen(self) -> f32 {
        self.to_f32()
    }

    #[inline(always)]
    fn narrow(value: f32) -> Self {
        Self::from_f32(f32::narrow(value))
    }
}

/// NaN wins, and +0 is above -0.
#[inline(always)]
pub fn max(a: f32, b: f32) -> f32 {
    let either_way = [if a > b { a } else { b }, if b > a { b } else { a }];
    let larger = f32::from_bits(either_way[0].to_bits() & either_way[1].to_bits());
    if a.is_nan() | b.is_nan() {
        f32::NAN
    } else {
        larger
    }
}

#[inline(always)]
pub fn min(a: f32, b: f32) -> f32 {
    f32::narrow(-max(-a, -b))
}

/// A result in the saturating mode.
pub fn saturate_half(value: f16) -> f16 {
    match value.is_nan() {
        true => f16::ZERO,
        false => value.clamp(f16::MIN, f16::MAX),
    }
}

pub fn saturate_bf16(value: bf16) -> bf16 {
    match value.is_nan() {
        true => bf16::ZERO,
        false => value.clamp(bf16::MIN, bf16::MAX),
    }
}

macro_rules! float_lanes {
    ($($float:ty),*) => {$(
        impl Lane for $float {
            #[inline(always)]
            fn add(self, other: Self) -> Self {
                Self::narrow(Float::widen(self) + Float::widen(other))
            }

            #[inline(always)]
            fn sub(self, other: Self) -> Self {
                Self::narrow(Float::widen(self) - Float::widen(other))
            }

            #[inline(always)]
            fn mul(self, other: Self) -> Self {
                Self::narrow(Float::widen(self) * Float::widen(other))
            }

            #[inline(always)]
            fn max(self, other: Self) -> Self {
                Self::narrow(max(Float::widen(self), Float::widen(other)))
            }

            #[inline(always)]
            fn min(self, other: Self) -> Self {
                Self::narrow(min(Float::widen(self), Float::widen(other)))
            }

            #[inline(always)]
            fn abs(self) -> Self {
                Self::narrow(Float::widen(self).abs())
            }
        }
    )*};
}

macro_rules! integer_lanes {
    ($($integer:ty),*) => {$(
        impl Lane for $integer {
            fn add(self, other: Self) -> Self {
                self.wrapping_add(other)
            }

            fn sub(self, other: Self) -> Self {
                self.wrapping_sub(other)
            }

            fn mul(self, other: Self) -> Self {
                self.wrapping_mul(other)
            }

            fn max(self, other: Self) -> Self {
                Ord::max(self, other)
            }

            fn min(self, other: Self) -> Self {
                Ord::min(self, other)
            }

            fn abs(self) -> Self {
                self.wrapping_abs()
            }
        }
    )*};
}

float_lanes!(f16, f32);
integer_lanes!(i16, i32);
