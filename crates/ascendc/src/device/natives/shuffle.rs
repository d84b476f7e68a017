//! Calls that move elements without changing them.

use ascope_api::{
    BLOCK, Extent, GatherMaskParams, GatherMaskPattern, LocalTensor, REPEAT, TransposeParams,
};
use ascope_case::DType;
use ascope_lang::Trap;

use super::{Answer, Binding, Done, Side, value, vector};
use crate::device::arguments::fields;
use crate::device::kernel::Kernel;
use crate::device::unsupported;

pub const BINDINGS: &[Binding] = &[
    vector("gather", |k| through_offsets(k, false)),
    vector("scatter", |k| through_offsets(k, true)),
    value("gather_mask", gather_mask).on(Side::Vector),
    vector("brcb", brcb),
    vector("library_brcb", |k| {
        k.core.library_brcb(k.local()?, k.local()?, k.number());
        Ok(())
    }),
    vector("transpose", |k| {
        k.core.transpose(k.local()?, k.local()?);
        Ok(())
    }),
    vector("trans_data_to_5hd", trans_data_to_5hd),
    vector("sort32", |k| {
        k.core
            .sort32(k.local()?, k.local()?, k.local()?, k.number());
        Ok(())
    }),
];

/// Gather and Scatter. A mask form becomes a count form for each repeat, or one for all.
fn through_offsets(k: &mut Kernel, scatters: bool) -> Done {
    let (extent, dense, indexed, offsets) = (k.extent()?, k.local()?, k.local()?, k.local()?);
    let indexed = indexed
        .reinterpret(DType::U8)
        .at(k.number())
        .reinterpret(dense.dtype);
    let (width, stride) = (REPEAT / dense.dtype.size(), k.number() & 0xFFFF);
    let (count, repeats) = match extent {
        Extent::Count(count) => (count, 1),
        Extent::First { lanes, repeats } => (lanes.min(width.into()) as u32, repeats & 0xFF),
        Extent::Bits { mask, repeats } if mask.0.count_ones() == mask.0.trailing_ones() => {
            (mask.0.count_ones().min(width), repeats & 0xFF)
        }
        _ => return Err(unsupported("Gather / Scatter (mask[] with gaps)")),
    };
    let (count, repeats) = match count == width && stride == 8 {
        true => (count * repeats, 1),
        false => (count, repeats),
    };
    for repeat in 0..repeats {
        let dense = dense.at(repeat * stride * BLOCK / dense.dtype.size());
        match scatters {
            true => k
                .core
                .scatter(indexed, dense, offsets.at(repeat * width), count),
            false => k
                .core
                .gather(dense, indexed, offsets.at(repeat * width), count),
        }
    }
    Ok(())
}

fn gather_mask(k: &mut Kernel) -> Answer {
    let (dst, src) = (k.local()?, k.local()?);
    let [block_stride, repeats, repeat_stride, pattern_stride] = k.params([1, 2, 2, 1])?;
    let (is_counted, count, is_fixed) = (k.flag(), k.number(), k.flag());
    let pattern = match is_fixed {
        true => GatherMaskPattern::Fixed(k.params([1])?[0]),
        false => GatherMaskPattern::Bits(k.local()?, pattern_stride),
    };
    let params = GatherMaskParams {
        pattern,
        count: is_counted.then_some(count),
        repeats,
    };
    k.core.lanes(Extent::Count(0));
    Ok(k.core
        .gather_mask(dst, src.strided(block_stride, repeat_stride), params))
}

fn brcb(k: &mut Kernel) -> Done {
    let (dst, src, repeats) = (k.local()?, k.local()?, k.number());
    let [block_stride, repeat_stride] = k.params([2, 2])?;
    k.core
        .brcb(dst.strided(block_stride, repeat_stride), src, repeats);
    Ok(())
}

/// An array of 16 addresses.
fn blocks(k: &mut Kernel, dtype: DType) -> Result<[LocalTensor; 16], Trap> {
    let list = k.bits();
    let addresses = fields(&k.machine.memory, list, [8; 16])?;
    let mut tensors = [LocalTensor::placed(k.pointer(addresses[0])?, dtype); 16];
    for (tensor, address) in tensors.iter_mut().zip(addresses) {
        *tensor = LocalTensor::placed(k.pointer(address)?, dtype);
    }
    Ok(tensors)
}

fn trans_data_to_5hd(k: &mut Kernel) -> Done {
    let dtype = k.dtype()?;
    let (dst, src) = (blocks(k, dtype)?, blocks(k, dtype)?);
    let [_, _, repeats, dst_stride, src_stride] = k.params([1, 1, 1, 2, 2])?;
    let params = TransposeParams {
        repeats,
        dst_stride,
        src_stride,
    };
    k.core.trans_data_to_5hd(dst, src, params);
    Ok(())
}
