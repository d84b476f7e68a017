//! DataCopy and DataCopyPad.

use ascope_api::{DataCopyExtParams, DataCopyPadParams, DataCopyParams, LocalTensor, Memory};
use ascope_case::{Code, Message};
use ascope_lang::Trap;
use ascope_sim::numeric::decode;

use super::{Binding, Done, Side, effect, vector};
use crate::device::kernel::Kernel;

pub const BINDINGS: &[Binding] = &[
    effect("load", load),
    effect("store", store),
    effect("move", within_core),
    vector("load_padded", load_padded),
    vector("store_padded", |k| {
        k.core
            .data_copy_pad(k.global()?, k.local()?, ext_params(k)?);
        Ok(())
    }),
    effect("set_pad_value", set_pad_value),
];

enum Amount {
    Count(u32),
    Bursts(DataCopyParams),
}

/// Two arguments: a count, and a DataCopyParams that takes its place unless it is null.
fn amount(k: &mut Kernel) -> Result<Amount, Trap> {
    let count = k.number();
    let Some([block_count, block_len, src_gap, dst_gap]) = k.optional_params([2; 4])? else {
        return Ok(Amount::Count(count));
    };
    Ok(Amount::Bursts(DataCopyParams {
        block_count,
        block_len,
        src_gap,
        dst_gap,
    }))
}

fn ext_params(k: &mut Kernel) -> Result<DataCopyExtParams, Trap> {
    let [block_count, block_len, src_gap, dst_gap] = k.params([2, 4, 4, 4])?;
    Ok(DataCopyExtParams {
        block_count,
        block_len,
        src_gap,
        dst_gap,
    })
}

fn is_for_other_core(k: &Kernel, tensor: LocalTensor) -> bool {
    k.skips(match tensor.memory() {
        Memory::Ub => Side::Vector,
        _ => Side::Cube,
    })
}

fn load(k: &mut Kernel) -> Done {
    let (dst, src) = (k.local()?, k.global()?);
    match amount(k)? {
        _ if is_for_other_core(k, dst) => {}
        Amount::Count(count) => k.core.data_copy(dst, src, count),
        Amount::Bursts(params) => k.core.data_copy_strided(dst, src, params),
    }
    Ok(())
}

fn store(k: &mut Kernel) -> Done {
    let (dst, src) = (k.global()?, k.local()?);
    match amount(k)? {
        _ if is_for_other_core(k, src) => {}
        Amount::Count(count) => k.core.data_copy(dst, src, count),
        Amount::Bursts(params) => k.core.data_copy_strided(dst, src, params),
    }
    Ok(())
}

fn within_core(k: &mut Kernel) -> Done {
    let (core, dst, src) = (k.core, k.local()?, k.local()?);
    match (src.memory(), dst.memory(), amount(k)?) {
        _ if is_for_other_core(k, src) => {}
        (Memory::Ub, Memory::Ub, Amount::Count(count)) => core.data_copy_local(dst, src, count),
        (Memory::Ub, Memory::Ub, Amount::Bursts(params)) => {
            core.data_copy_local_strided(dst, src, params)
        }
        (Memory::L1, Memory::BiasTable, Amount::Bursts(params)) => {
            core.data_copy_bias(dst, src, params)
        }
        (from, to, _) => {
            let message = Message::new("local.path-not-simulated").with("call", "DataCopy");
            core.halt(Trap::error(
                Code::Unsupported,
                message.with("ends", format!("{from} → {to}")),
            ));
        }
    }
    Ok(())
}

fn load_padded(k: &mut Kernel) -> Done {
    let (dst, src, params) = (k.local()?, k.global()?, ext_params(k)?);
    let (is_pad, left, right, given) = (k.flag(), k.number(), k.number(), k.scalar(dst.dtype)?);
    let bits = if is_pad {
        Some(given)
    } else {
        k.state.pad_value
    };
    let value = bits.map(|bits| decode(dst.dtype, bits));
    let pad = DataCopyPadParams { left, right, value };
    k.core.data_copy_padded(dst, src, params, pad);
    Ok(())
}

fn set_pad_value(k: &mut Kernel) -> Done {
    let dtype = k.dtype()?;
    k.state.pad_value = Some(k.scalar(dtype)?);
    k.core.scalar_work(1);
    Ok(())
}
