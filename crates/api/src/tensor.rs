//! Typed addresses in GM and in a core's own memories.

use ascope_base::DType;
use ascope_sim::Chip;
use ascope_sim::isa::{LocalPointer, Memory};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct GlobalTensor {
    pub address: u64,
    pub dtype: DType,
    bypasses_l2: bool,
}

impl GlobalTensor {
    pub fn new(address: u64, dtype: DType) -> Self {
        Self {
            address,
            dtype,
            bypasses_l2: false,
        }
    }

    /// SetL2CacheHint with CACHE_MODE_DISABLE, for the copies that are made through the result.
    #[must_use]
    pub fn bypassing_l2(self) -> Self {
        Self {
            bypasses_l2: true,
            ..self
        }
    }

    pub(crate) fn bypasses_l2_on(self, chip: &Chip) -> bool {
        self.bypasses_l2 && chip.arch.can_bypass_l2
    }

    /// The tensor from element `index` on, as `tensor[index]` is in Ascend C.
    #[must_use]
    pub fn at(self, index: u64) -> Self {
        let offset = index.saturating_mul(self.dtype.size().into());
        Self {
            address: self.address.saturating_add(offset).min(u64::MAX / 2),
            ..self
        }
    }

    /// The same bytes as another type.
    #[must_use]
    pub fn reinterpret(self, dtype: DType) -> Self {
        Self { dtype, ..self }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct LocalTensor {
    pub(crate) pointer: LocalPointer,
    pub dtype: DType,
}

impl LocalTensor {
    pub(crate) fn new(start: u32, bytes: u32, dtype: DType) -> Self {
        let pointer = LocalPointer {
            address: start,
            buffer_start: start,
            buffer_end: start + bytes,
        };
        Self { pointer, dtype }
    }

    pub(crate) fn whole(memory: Memory, chip: &Chip, dtype: DType) -> Self {
        Self::new(memory.base(), chip.arch.bytes_of(memory), dtype)
    }

    pub fn memory(self) -> Memory {
        self.pointer.memory()
    }

    /// The tensor from element `index` on, as `tensor[index]` is in Ascend C.
    #[must_use]
    pub fn at(mut self, index: u32) -> Self {
        let offset = index.saturating_mul(self.dtype.size());
        self.pointer.address = self.pointer.address.saturating_add(offset);
        self
    }

    /// The same bytes as another type.
    #[must_use]
    pub fn reinterpret(self, dtype: DType) -> Self {
        Self { dtype, ..self }
    }

    /// The tensor as a vector operand whose blocks and repeats lie so many blocks apart.
    pub fn strided(self, block: u32, repeat: u32) -> Strided {
        Strided {
            tensor: self,
            strides: Some((block, repeat)),
        }
    }
}

/// An operand of a vector call. A plain [`LocalTensor`] is a dense one.
#[derive(Clone, Copy, Debug)]
pub struct Strided {
    pub(crate) tensor: LocalTensor,
    pub(crate) strides: Option<(u32, u32)>,
}

impl From<LocalTensor> for Strided {
    fn from(tensor: LocalTensor) -> Self {
        Self {
            tensor,
            strides: None,
        }
    }
}
