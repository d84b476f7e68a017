//! Calls that multiply and add in one instruction, and CreateVecIndex.

use ascope_sim::isa::{Compound, Lanes, SecondSource, Source};
use ascope_sim::numeric::encode;

use super::{operand, operand_beside};
use crate::{Core, Strided};

impl Core {
    /// MulAddDst, FusedMulAdd and MulAddRelu. The first can add products of halves to floats.
    #[track_caller]
    pub fn compound(
        &self,
        op: Compound,
        dst: impl Into<Strided>,
        src0: impl Into<Strided>,
        src1: impl Into<Strided>,
        lanes: impl Into<Lanes>,
    ) {
        let dst = operand(dst);
        let beside = |src: Strided| operand_beside(src, dst.dtype.size());
        let second = SecondSource::Tensor(beside(src1.into()));
        let source = Source::Compound(op, beside(src0.into()), second);
        self.map(dst, source, lanes.into());
    }

    /// `dst += scalar * src`. It too can add halves to floats.
    #[track_caller]
    pub fn axpy(
        &self,
        dst: impl Into<Strided>,
        src: impl Into<Strided>,
        scalar: impl Into<f64>,
        lanes: impl Into<Lanes>,
    ) {
        let dst = operand(dst);
        let src = operand_beside(src.into(), dst.dtype.size());
        let second = SecondSource::Scalar(encode(src.dtype, scalar.into()));
        let source = Source::Compound(Compound::AddToDst, src, second);
        self.map(dst, source, lanes.into());
    }

    /// Counts up from `first`. A lane that is masked off still takes its number.
    #[track_caller]
    pub fn create_vec_index(
        &self,
        dst: impl Into<Strided>,
        first: impl Into<f64>,
        lanes: impl Into<Lanes>,
    ) {
        let dst = operand(dst);
        let source = Source::Index(encode(dst.dtype, first.into()));
        self.map(dst, source, lanes.into());
    }
}
