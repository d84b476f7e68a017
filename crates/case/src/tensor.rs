//! Element types, shapes and tensors.

use std::fmt;

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum DType {
    Bool,
    I8,
    U8,
    I16,
    U16,
    I32,
    U32,
    I64,
    U64,
    F16,
    Bf16,
    F32,
}

impl DType {
    pub const ALL: [Self; 12] = [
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

    pub const fn name(self) -> &'static str {
        match self {
            Self::Bool => "bool",
            Self::I8 => "i8",
            Self::U8 => "u8",
            Self::I16 => "i16",
            Self::U16 => "u16",
            Self::I32 => "i32",
            Self::U32 => "u32",
            Self::I64 => "i64",
            Self::U64 => "u64",
            Self::F16 => "f16",
            Self::Bf16 => "bf16",
            Self::F32 => "f32",
        }
    }

    /// Bytes in one element.
    pub const fn size(self) -> u32 {
        match self {
            Self::Bool | Self::I8 | Self::U8 => 1,
            Self::I16 | Self::U16 | Self::F16 | Self::Bf16 => 2,
            Self::I32 | Self::U32 | Self::F32 => 4,
            Self::I64 | Self::U64 => 8,
        }
    }

    pub const fn is_float(self) -> bool {
        matches!(self, Self::F16 | Self::Bf16 | Self::F32)
    }

    pub const fn is_signed_integer(self) -> bool {
        matches!(self, Self::I8 | Self::I16 | Self::I32 | Self::I64)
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

/// Row-major dimensions. No dimensions is a single value.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Shape(pub Vec<u64>);

impl Shape {
    pub fn rank(&self) -> usize {
        self.0.len()
    }

    /// The element count. It saturates, so that an absurd shape still meets the limits.
    pub fn elements(&self) -> u64 {
        self.0.iter().fold(1, |all, &n| all.saturating_mul(n))
    }

    /// For each dimension, whether `axes` names it. No axes means all of them.
    pub fn reduced_dims(&self, axes: &[i64]) -> Vec<bool> {
        let rank = self.rank() as i64;
        (0..rank)
            .map(|dim| axes.is_empty() || axes.contains(&dim) || axes.contains(&(dim - rank)))
            .collect()
    }

    /// The shape that is left after reducing over `axes`.
    pub fn reduce(&self, axes: &[i64], keepdim: bool) -> Self {
        let dims = self.0.iter().zip(self.reduced_dims(axes));
        let kept = dims.filter_map(|(&size, reduced)| match reduced {
            true => keepdim.then_some(1),
            false => Some(size),
        });
        Self(kept.collect())
    }

    /// The index in each dimension of the element at row-major position `flat`.
    pub fn unravel(&self, mut flat: u64) -> Vec<u64> {
        let mut index = vec![0; self.rank()];
        for (slot, &size) in index.iter_mut().zip(&self.0).rev() {
            *slot = flat % size;
            flat /= size;
        }
        index
    }
}

impl fmt::Display for Shape {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:?}", self.0)
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct TensorSpec {
    pub dtype: DType,
    pub shape: Shape,
}

impl TensorSpec {
    pub fn bytes(&self) -> u64 {
        let size = u64::from(self.dtype.size());
        self.shape.elements().saturating_mul(size)
    }
}

impl fmt::Display for TensorSpec {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.dtype, self.shape)
    }
}

/// Values in row-major order, little-endian.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Tensor {
    pub spec: TensorSpec,
    pub bytes: Vec<u8>,
}
