//! The reductions that are one instruction each, and the special registers that they set.

use ascope_base::DType;
use ascope_sim::isa::{Fold, Lanes, Reduce, ReduceOrder, Scope, Vector};
use ascope_sim::numeric::decode;

use super::{MAX_WIDE_STRIDE, operand, strides_fit, wrap_lanes};
use crate::arguments::fits;
use crate::{Core, LocalTensor, Strided};

impl Core {
    /// One result for each repeat, `dst_stride` elements apart.
    #[track_caller]
    pub fn reduce_repeat(
        &self,
        fold: Fold,
        dst: LocalTensor,
        dst_stride: u32,
        src: impl Into<Strided>,
        lanes: Lanes,
    ) {
        self.reduce(instruction(
            Scope::Repeat,
            fold,
            dst,
            dst_stride,
            src,
            lanes,
        ));
    }

    /// One result for each block. `dst_stride` counts eight elements.
    #[track_caller]
    pub fn reduce_data_block(
        &self,
        fold: Fold,
        dst: LocalTensor,
        dst_stride: u32,
        src: impl Into<Strided>,
        lanes: Lanes,
    ) {
        self.reduce(instruction(Scope::Block, fold, dst, dst_stride, src, lanes));
    }

    /// The sum of each pair of neighbours. `dst_stride` counts 128 bytes.
    #[track_caller]
    pub fn reduce_pair_elem(
        &self,
        dst: LocalTensor,
        dst_stride: u32,
        src: impl Into<Strided>,
        lanes: Lanes,
    ) {
        self.reduce(instruction(
            Scope::Pair,
            Fold::Sum,
            dst,
            dst_stride,
            src,
            lanes,
        ));
    }

    /// ReduceRepeat with the index of a maximum or minimum within its repeat. The lowest wins a
    /// tie. `dst_stride` counts results. A sum ignores `order`.
    #[track_caller]
    pub fn reduce_repeat_ordered(
        &self,
        fold: Fold,
        order: ReduceOrder,
        dst: LocalTensor,
        dst_stride: u32,
        src: impl Into<Strided>,
        lanes: Lanes,
    ) {
        let mut reduce = instruction(Scope::Repeat, fold, dst, dst_stride, src, lanes);
        if fold != Fold::Sum {
            reduce.order = order;
        }
        self.reduce(reduce);
    }

    /// The result of the last ReduceSum that was given a count.
    #[track_caller]
    pub fn get_reduce_repeat_sum_spr(&self, dtype: DType) -> f64 {
        decode(dtype, self.block.step(|step| step.read_sum_register(dtype)))
    }

    /// The extreme over all repeats of the last ReduceRepeat, and its index from the source's start.
    #[track_caller]
    pub fn get_reduce_repeat_max_min_spr(&self, dtype: DType) -> (f64, u32) {
        let (bits, index) = self.block.step(|step| step.read_extreme_register(dtype));
        (decode(dtype, bits), index)
    }

    #[track_caller]
    pub(super) fn reduce(&self, mut reduce: Reduce) {
        self.block.step(|step| {
            reduce.lanes = wrap_lanes(step, reduce.lanes);
            if strides_fit(step, &reduce.src, MAX_WIDE_STRIDE, MAX_WIDE_STRIDE)
                && fits(
                    step,
                    &[("dstRepStride", reduce.dst_stride, MAX_WIDE_STRIDE)],
                )
            {
                step.vector(Vector::Reduce(&reduce));
            }
        });
    }
}

/// A reduction that gives values alone.
pub(super) fn instruction(
    scope: Scope,
    fold: Fold,
    dst: LocalTensor,
    dst_stride: u32,
    src: impl Into<Strided>,
    lanes: Lanes,
) -> Reduce {
    Reduce {
        fold,
        scope,
        order: ReduceOrder::OnlyValue,
        dst: dst.pointer,
        dst_stride,
        src: operand(src),
        lanes,
    }
}
