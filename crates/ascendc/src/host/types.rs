//! An element type as the graph engine numbers it, and as C++ spells it.

use ascope_base::DType;
use ascope_lang::Scalar;

use crate::native::Register;
#[cfg(test)]
use crate::native::check::{Coverage, Expected};

/// Its number in `ge::Format`. Every tensor has this format.
pub const FORMAT_ND: u32 = 2;

/// With the number and name of each in `ge::DataType`.
pub const TYPES: [(DType, Scalar, u32, &str); 12] = [
    (DType::F32, Scalar::F32, 0, "DT_FLOAT"),
    (DType::F16, Scalar::F16, 1, "DT_FLOAT16"),
    (DType::I8, Scalar::I8, 2, "DT_INT8"),
    (DType::I32, Scalar::I32, 3, "DT_INT32"),
    (DType::U8, Scalar::U8, 4, "DT_UINT8"),
    (DType::I16, Scalar::I16, 6, "DT_INT16"),
    (DType::U16, Scalar::U16, 7, "DT_UINT16"),
    (DType::U32, Scalar::U32, 8, "DT_UINT32"),
    (DType::I64, Scalar::I64, 9, "DT_INT64"),
    (DType::U64, Scalar::U64, 10, "DT_UINT64"),
    (DType::Bool, Scalar::Bool, 12, "DT_BOOL"),
    (DType::Bf16, Scalar::Bf16, 27, "DT_BF16"),
];

/// A `ge::DataType`.
#[derive(Clone, Copy)]
pub struct GraphType(u64);

impl GraphType {
    pub fn dtype(self) -> Option<DType> {
        from_code(self.0)
    }
}

impl Register for GraphType {
    const BYTES: usize = 4;

    fn from_register(code: u64) -> Self {
        Self(code)
    }

    fn to_register(self) -> u64 {
        self.0
    }

    #[cfg(test)]
    fn declared() -> Expected {
        Expected::Enum {
            name: "DataType",
            bytes: Self::BYTES,
            enumerators: TYPES
                .map(|(_, _, code, name)| (name.to_owned(), code.into()))
                .into(),
            coverage: Coverage::Subset,
        }
    }
}

fn row(dtype: DType) -> &'static (DType, Scalar, u32, &'static str) {
    let row = TYPES.iter().find(|row| row.0 == dtype);
    row.expect("every type has a row")
}

pub fn code(dtype: DType) -> u32 {
    row(dtype).2
}

/// None for a type that no tensor here can have, such as double.
pub fn from_code(code: u64) -> Option<DType> {
    let row = TYPES.iter().find(|row| row.2 == code as u32);
    row.map(|row| row.0)
}

pub fn from_scalar(scalar: Scalar) -> Option<DType> {
    TYPES.iter().find(|row| row.1 == scalar).map(|row| row.0)
}

/// Needs no header.
pub fn spelling(scalar: Scalar) -> &'static str {
    match scalar {
        Scalar::F16 => "_Float16",
        Scalar::Bf16 => "__bf16",
        _ => scalar.name(),
    }
}

pub fn dtype_spelling(dtype: DType) -> &'static str {
    row(dtype).1.name()
}

/// The macros by which a kernel knows a tensor's type and format.
pub fn tensor_macros(name: &str, dtype: DType) -> String {
    let name = name.to_ascii_uppercase();
    let (spelling, code) = (dtype_spelling(dtype), code(dtype));
    format!(
        "#define DTYPE_{name} {spelling}\n\
         #define ORIG_DTYPE_{name} {code}\n\
         #define FORMAT_{name} {FORMAT_ND}\n"
    )
}
