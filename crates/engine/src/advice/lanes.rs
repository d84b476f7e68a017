//! Which lanes of a reduce instruction's source feed which of its outputs.

use ascope_api::{Fold, Host, Lanes, Mask, ReduceOrder, TPipe};
use ascope_case::Message;
use ascope_case::advice::{LaneMap, LaneOutput, LaneQuery, ReduceCall};
use ascope_kernels::advisor::fold_of;
use ascope_sim::isa::{Operand, Reduce, Scope, UbPointer};
use ascope_sim::{BLOCK, Chip, Options};

use super::{check_range, check_target};

/// Holds the source or the destination at the largest repeats and strides.
const BUFFER_BYTES: u32 = 8192;

pub fn lanes(query: &LaneQuery) -> Result<LaneMap, Message> {
    let device = check_target(&query.device, query.dtype)?;
    check_range(query.repeats, 1, LaneQuery::MAX_REPEATS)?;
    for stride in [
        query.dst_repeat_stride,
        query.src_block_stride,
        query.src_repeat_stride,
    ] {
        check_range(stride, 0, LaneQuery::MAX_STRIDE)?;
    }
    let reduce = instruction(query);
    let mut host = Host::new(Options::new(device));
    host.launch(1, Vec::new(), async |core| {
        let pipe = TPipe::new(core);
        let [dst, src] = [(); 2].map(|()| pipe.init_buf(BUFFER_BYTES).get(query.dtype));
        let src = src.strided(query.src_block_stride, query.src_repeat_stride);
        let Reduce {
            fold,
            order,
            dst_stride,
            lanes,
            ..
        } = reduce;
        match query.call {
            ReduceCall::ReducePairElem => core.reduce_pair_elem(dst, dst_stride, src, lanes),
            ReduceCall::ReduceDataBlock => {
                core.reduce_data_block(fold, dst, dst_stride, src, lanes)
            }
            ReduceCall::ReduceRepeat => {
                core.reduce_repeat_ordered(fold, order, dst, dst_stride, src, lanes)
            }
        }
    });
    let mut outcome = host.finish(0);
    for diagnostic in &mut outcome.diagnostics {
        diagnostic.location = None;
    }
    Ok(LaneMap {
        outputs: outcome
            .trace
            .map_or_else(Vec::new, |_| outputs(&reduce, device)),
        diagnostics: outcome.diagnostics,
    })
}

/// With both its source and its destination at address 0.
fn instruction(query: &LaneQuery) -> Reduce {
    let (scope, fold) = match query.call {
        ReduceCall::ReducePairElem => (Scope::Pair, Fold::Sum),
        ReduceCall::ReduceDataBlock => (Scope::Block, fold_of(query.op)),
        ReduceCall::ReduceRepeat => (Scope::Repeat, fold_of(query.op)),
    };
    let has_order = scope == Scope::Repeat && fold != Fold::Sum;
    let pointer = UbPointer {
        address: 0,
        buffer_start: 0,
        buffer_end: BUFFER_BYTES,
    };
    let [low, high] = query.mask.map(u128::from);
    Reduce {
        fold,
        scope,
        order: if has_order {
            query.order
        } else {
            ReduceOrder::OnlyValue
        },
        dst: pointer,
        dst_stride: query.dst_repeat_stride,
        src: Operand {
            pointer,
            dtype: query.dtype,
            block_stride: query.src_block_stride,
            repeat_stride: query.src_repeat_stride,
        },
        lanes: Lanes::Repeats {
            mask: Mask(high << 64 | low),
            repeats: query.repeats,
        },
    }
}

fn outputs(reduce: &Reduce, device: &Chip) -> Vec<LaneOutput> {
    let size = reduce.src.dtype.size();
    let per_block = BLOCK / size;
    let mut outputs = Vec::new();
    for segment in reduce.segments() {
        let written = reduce.written(segment.mask, device.arch.masked_results);
        for repeat in segment.repeats {
            let element = |lane: u32| {
                reduce.src.block_address(repeat, lane / per_block) as u32 / size + lane % per_block
            };
            for result in written.runs().flatten() {
                let lanes = reduce.feeding(result, segment.mask);
                outputs.extend(reduce.slots().map(|slot| LaneOutput {
                    repeat,
                    position: (reduce.result_address(repeat, result) as u32 + slot.offset) / size,
                    width: slot.bytes / size,
                    is_index: slot.is_index,
                    sources: lanes.runs().flatten().map(element).collect(),
                }));
            }
        }
    }
    outputs
}
