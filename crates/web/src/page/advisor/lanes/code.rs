//! The call as a kernel's author would write it.

use ascope_case::DType;
use ascope_case::advice::LaneQuery;

use super::mask::Mask;
use super::wiring::{bits, takes_order};
use crate::advisor::controls::Notation;

pub fn call(query: &LaneQuery, mask: Mask) -> String {
    let [low, high] = query.mask.map(|word| Notation::Bits.write(word));
    // It has two lines either way, so that a click on a lane does not move the diagram below it.
    let declaration = match mask {
        Mask::Count(_) => format!("int32_t mask = {};", bits(query).count_ones()),
        Mask::Bits(_) => format!("uint64_t mask[2] = {{{low}, {high}}};"),
    };
    let element = match query.dtype {
        DType::F16 => "half",
        _ => "float",
    };
    let numbers = [
        query.repeats,
        query.dst_repeat_stride,
        query.src_block_stride,
        query.src_repeat_stride,
    ];
    let mut arguments = Vec::from(numbers.map(|number| number.to_string()));
    if takes_order(query.call, query.op) {
        arguments.push(format!("AscendC::ReduceOrder::{}", query.order.name()));
    }
    format!(
        "{declaration}\nAscendC::{}<AscendC::ReduceType::{}, {element}>(dst, src, mask, {});",
        query.call.name(),
        query.op.name().to_uppercase(),
        arguments.join(", "),
    )
}
