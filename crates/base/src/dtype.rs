//! The types of elements.

use std::fmt;

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NumberClass {
    Bool,
    Signed,
    Unsigned,
    Float,
    /// Two floats, the real part first.
    Complex,
}

macro_rules! dtypes {
    ($($(#[$about:meta])* $variant:ident: $name:literal, $class:ident, $bits:literal;)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
        pub enum DType {$(
            $(#[$about])* #[serde(rename = $name)] $variant,
        )*}

        impl DType {
            /// Every type that a chip has, whether or not it is [simulated](Self::SIMULATED).
            pub const KNOWN: &[Self] = &[$(Self::$variant),*];

            pub const fn name(self) -> &'static str {
                match self { $(Self::$variant => $name,)* }
            }

            pub const fn class(self) -> NumberClass {
                match self { $(Self::$variant => NumberClass::$class,)* }
            }

            pub const fn bits(self) -> u32 {
                match self { $(Self::$variant => $bits,)* }
            }

            /// Bytes in the least that can be addressed: one element, or two of 4 bits.
            pub const fn size(self) -> u32 {
                match self { $(Self::$variant => const { u32::div_ceil($bits, 8) },)* }
            }
        }
    };
}

dtypes! {
    Bool: "bool", Bool, 8;
    I8: "i8", Signed, 8;
    U8: "u8", Unsigned, 8;
    I16: "i16", Signed, 16;
    U16: "u16", Unsigned, 16;
    I32: "i32", Signed, 32;
    U32: "u32", Unsigned, 32;
    I64: "i64", Signed, 64;
    U64: "u64", Unsigned, 64;
    F16: "f16", Float, 16;
    Bf16: "bf16", Float, 16;
    F32: "f32", Float, 32;
    I4: "i4", Signed, 4;
    F4E2M1: "f4e2m1", Float, 4;
    F4E1M2: "f4e1m2", Float, 4;
    F8E4M3: "f8e4m3fn", Float, 8;
    F8E5M2: "f8e5m2", Float, 8;
    /// A power of two, as the scale of an MX block.
    F8E8M0: "f8e8m0", Float, 8;
    /// The vendor's own, whose exponent and fraction vary in width.
    HiF8: "hif8", Float, 8;
    Complex32: "complex32", Complex, 32;
    Complex64: "complex64", Complex, 64;
}

impl DType {
    /// Those whose values ascope computes, and which a case's tensors can have.
    pub const SIMULATED: [Self; 12] = [
        Self::Bool,
        Self::I8,
        Self::U8,
        Self::I16,
        Self::U16,
        Self::I32,
        Self::U32,
        Self::I64,
        Self::U64,
        Self::F16,
        Self::Bf16,
        Self::F32,
    ];

    /// What so many elements take when packed. It saturates.
    pub const fn bytes(self, elements: u64) -> u64 {
        match self.bits() {
            bits @ ..8 => elements.div_ceil(8 / bits as u64),
            _ => elements.saturating_mul(self.size() as u64),
        }
    }

    pub const fn is_float(self) -> bool {
        matches!(self.class(), NumberClass::Float)
    }

    pub const fn is_signed_integer(self) -> bool {
        matches!(self.class(), NumberClass::Signed)
    }

    /// The default of both `rtol` and `atol`.
    pub const fn default_tolerance(self) -> f64 {
        match self {
            Self::F16 => 1e-3,
            Self::Bf16 => 8e-3,
            Self::F32 => 1e-4,
            _ => 0.0,
        }
    }
}

impl fmt::Display for DType {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

#[cfg(test)]
mod tests {
    use super::DType;

    #[test]
    fn narrow_elements_are_packed_and_complex_ones_are_pairs() {
        assert_eq!([0, 1, 2, 5].map(|n| DType::I4.bytes(n)), [0, 1, 1, 3]);
        assert_eq!(DType::F4E2M1.bytes(64), DType::F8E4M3.bytes(32));
        assert_eq!(DType::Complex64.bytes(3), DType::F32.bytes(6));
        assert_eq!(DType::Complex32.bytes(u64::MAX), u64::MAX);
    }
}
