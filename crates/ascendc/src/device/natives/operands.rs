//! The arguments that element-wise calls have in common.
//!
//! Each native takes its extent, its tensors, its repeat parameters (null in the count form), and
//! then any scalar or mode.

use ascope_api::{Lanes, LocalTensor, Strided};
use ascope_case::DType;
use ascope_lang::Trap;

use crate::device::kernel::Kernel;

/// The extent and the operands of a call, the destination first.
pub struct Call<const N: usize> {
    pub lanes: Lanes,
    pub tensors: [LocalTensor; N],
    /// The block strides, and then the repeat strides.
    pub strides: Option<[[u32; N]; 2]>,
}

impl<const N: usize> Call<N> {
    pub fn operands(&self) -> [Strided; N] {
        std::array::from_fn(|index| match self.strides {
            Some([block, repeat]) => self.tensors[index].strided(block[index], repeat[index]),
            None => self.tensors[index].into(),
        })
    }

    pub fn source_type(&self) -> DType {
        self.tensors[N - 1].dtype
    }
}

/// With a UnaryRepeatParams, or another struct of four strides that have these sizes.
pub fn one_source_with(k: &mut Kernel, sizes: [u8; 4]) -> Result<Call<2>, Trap> {
    Ok(Call {
        lanes: k.lanes()?,
        tensors: [k.local()?, k.local()?],
        strides: (k.optional_params(sizes)?).map(|[a, b, c, d]| [[a, b], [c, d]]),
    })
}

pub fn one_source(k: &mut Kernel) -> Result<Call<2>, Trap> {
    one_source_with(k, [2, 2, 1, 1])
}

/// With a BinaryRepeatParams.
pub fn two_sources(k: &mut Kernel) -> Result<Call<3>, Trap> {
    Ok(Call {
        lanes: k.lanes()?,
        tensors: [k.local()?, k.local()?, k.local()?],
        strides: (k.optional_params([1; 6])?).map(|[a, b, c, d, e, f]| [[a, b, c], [d, e, f]]),
    })
}
