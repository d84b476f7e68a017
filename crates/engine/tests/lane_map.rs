//! The advisor's diagram shows what the instruction does.

mod common;

use std::collections::BTreeMap;

use ascope_api::{Chip, Fold, Host, Lanes, Mask, TPipe};
use ascope_case::Code;
use ascope_case::DType::{self, F16, F32};
use ascope_case::advice::{LaneOutput, LaneQuery, ReduceCall, ReduceOp, ReduceOrder};
use ascope_engine::advice::lanes;
use ascope_sim::Options;
use proptest::prelude::*;
use proptest::sample::select;

use self::common::random::seeded;

fn call(call: ReduceCall, dtype: DType, mask: [u64; 2]) -> LaneQuery {
    LaneQuery {
        device: "a2".to_owned(),
        dtype,
        call,
        op: ReduceOp::Sum,
        order: ReduceOrder::ValueIndex,
        mask,
        repeats: 2,
        dst_repeat_stride: 1,
        src_block_stride: 1,
        src_repeat_stride: 8,
    }
}

#[test]
fn it_has_each_orders_slots_and_the_devices_limits() {
    let only_index = LaneQuery {
        op: ReduceOp::Max,
        order: ReduceOrder::OnlyIndex,
        ..call(ReduceCall::ReduceRepeat, F16, [8, 2])
    };
    let outputs = lanes(&only_index).unwrap().outputs;
    let slots: Vec<_> = outputs
        .iter()
        .map(|slot| (slot.position, slot.width, slot.is_index))
        .collect();
    assert_eq!(slots, [(0, 2, true), (2, 2, true)]);
    assert_eq!(outputs[1].sources, [131, 193]);

    let on_the_board = lanes(&LaneQuery {
        device: "200i".to_owned(),
        ..only_index
    })
    .unwrap();
    assert_eq!(
        (on_the_board.outputs.len(), on_the_board.diagnostics[0].code),
        (0, Code::NotOnDevice)
    );
}

/// Each source element holds its own position, so a sum tells which of them went into it.
fn assert_sums_positions(query: &LaneQuery, predicted: &BTreeMap<u32, f64>) {
    let mut host = Host::new(Options::new(Chip::named(&query.device).unwrap()));
    host.launch(1, Vec::new(), async |core| {
        let pipe = TPipe::new(core);
        let [dst, src] = [(); 2].map(|()| pipe.init_buf(8192).get(F32));
        core.duplicate(dst, -1, 2048);
        (0..2048).for_each(|position| core.set_value(src, position, position));
        let src = src.strided(query.src_block_stride, query.src_repeat_stride);
        let lanes = Lanes::Repeats {
            mask: Mask(query.mask[0].into()),
            repeats: query.repeats,
        };
        let stride = query.dst_repeat_stride;
        match query.call {
            ReduceCall::ReducePairElem => core.reduce_pair_elem(dst, stride, src, lanes),
            ReduceCall::ReduceDataBlock => {
                core.reduce_data_block(Fold::Sum, dst, stride, src, lanes)
            }
            ReduceCall::ReduceRepeat => core.reduce_repeat(Fold::Sum, dst, stride, src, lanes),
        }
        let values = (0..2048).map(|position| (position, core.get_value(dst, position)));
        let written: BTreeMap<_, _> = values.filter(|&(_, value)| value >= 0.0).collect();
        assert_eq!(&written, predicted);
    });
    assert_eq!(host.finish(0).diagnostics, []);
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn it_predicts_what_the_instruction_writes(
        chosen in select(&ReduceCall::ALL[..]),
        device in select(&["a2", "200i"][..]),
        mask in prop_oneof![any::<u64>(), 0..300u64],
        repeats in 1..=LaneQuery::MAX_REPEATS,
        strides in prop::array::uniform3(0..=LaneQuery::MAX_STRIDE),
    ) {
        let query = LaneQuery {
            device: device.to_owned(),
            repeats,
            dst_repeat_stride: strides[0],
            src_block_stride: strides[1],
            src_repeat_stride: strides[2],
            ..call(chosen, F32, [mask, 0])
        };
        let sum = |output: &LaneOutput| (output.position, output.sources.iter().sum::<u32>().into());
        assert_sums_positions(&query, &lanes(&query).unwrap().outputs.iter().map(sum).collect());
    }
}
