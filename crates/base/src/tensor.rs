//! Shapes and tensors.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::DType;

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
        self.dtype.bytes(self.shape.elements())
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
