//! Reductions, and the special registers that they set.

use ascope_api::{Elements, Extent, Fold, Lanes, LocalTensor, Mask, ReduceOrder, Strided};
use ascope_lang::Trap;
use ascope_sim::numeric::encode;

use super::system::FOLDS;
use super::{Binding, Done, vector};
use crate::device::kernel::Kernel;

pub const BINDINGS: &[Binding] = &[
    vector("reduce_repeat", reduce_repeat),
    vector("reduce_data_block", reduce_data_block),
    vector("reduce_pair_elem", reduce_pair_elem),
    vector("reduce_all", reduce_all),
    vector("sum_register", sum_register),
    vector("extreme_register", extreme_register),
];

const ORDERS: [ReduceOrder; 4] = [
    ReduceOrder::ValueIndex,
    ReduceOrder::IndexValue,
    ReduceOrder::OnlyValue,
    ReduceOrder::OnlyIndex,
];

/// What the reductions that are one instruction have in common.
struct Call {
    lanes: Lanes,
    fold: Fold,
    dst: LocalTensor,
    src: Strided,
    dst_stride: u32,
}

fn call(k: &mut Kernel) -> Result<Call, Trap> {
    let (lanes, fold) = (k.lanes()?, k.choice("ReduceType", &FOLDS)?);
    let (dst, src, dst_stride) = (k.local()?, k.local()?, k.number());
    Ok(Call {
        lanes,
        fold,
        dst,
        src: src.strided(k.number(), k.number()),
        dst_stride,
    })
}

fn reduce_repeat(k: &mut Kernel) -> Done {
    let (call, order) = (call(k)?, k.choice("ReduceOrder", &ORDERS)?);
    k.core.reduce_repeat_ordered(
        call.fold,
        order,
        call.dst,
        call.dst_stride,
        call.src,
        call.lanes,
    );
    Ok(())
}

fn reduce_data_block(k: &mut Kernel) -> Done {
    let call = call(k)?;
    k.core
        .reduce_data_block(call.fold, call.dst, call.dst_stride, call.src, call.lanes);
    Ok(())
}

fn reduce_pair_elem(k: &mut Kernel) -> Done {
    let call = call(k)?;
    k.core
        .reduce_pair_elem(call.dst, call.dst_stride, call.src, call.lanes);
    Ok(())
}

/// ReduceSum, ReduceMax and ReduceMin. They leave normal mode and a full mask.
fn reduce_all(k: &mut Kernel) -> Done {
    let (extent, fold) = (k.extent()?, k.choice("ReduceType", &FOLDS)?);
    let (dst, src, tmp) = (k.local()?, k.local()?, k.local()?);
    let (stride, with_index) = (k.number(), k.flag());
    let masked = |mask, repeats| Elements::Repeats {
        mask,
        repeats,
        stride,
    };
    let elements = match extent {
        Extent::Count(count) => Elements::Count(count),
        Extent::First { lanes, repeats } => masked(Mask::first(lanes.min(128) as u32), repeats),
        Extent::Bits { mask, repeats } => masked(mask, repeats),
        Extent::Held { .. } => match k.core.lanes(extent) {
            Lanes::Count(count) => Elements::Count(count),
            Lanes::Repeats { mask, repeats } => masked(mask, repeats),
        },
    };
    if !matches!(extent, Extent::Held { .. }) {
        k.core.lanes(Extent::Count(0));
    }
    k.core.reduce_all(fold, dst, src, tmp, elements, with_index);
    Ok(())
}

fn sum_register(k: &mut Kernel) -> Done {
    let (dtype, sum) = (k.dtype()?, k.bits());
    let bits = encode(dtype, k.core.get_reduce_repeat_sum_spr(dtype));
    (k.machine.memory).write(sum, &bits.to_le_bytes()[..dtype.size() as usize])
}

/// The index comes as its bits, in a variable of the element's type.
fn extreme_register(k: &mut Kernel) -> Done {
    let dtype = k.dtype()?;
    let (extreme, index) = k.core.get_reduce_repeat_max_min_spr(dtype);
    for bits in [encode(dtype, extreme), index.into()] {
        let address = k.bits();
        (k.machine.memory).write(address, &bits.to_le_bytes()[..dtype.size() as usize])?;
    }
    Ok(())
}
