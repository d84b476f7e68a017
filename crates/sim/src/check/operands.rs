//! What a vector instruction touches.

use ascope_base::DType;

use super::bounds::LocalAccess;
use crate::isa::{
    BitMask, Compress, Move, Operand, Pattern, Reduce, Segment, Sort, Source, Transpose, UbPointer,
    Vector,
};
use crate::{Access, BLOCK, Chip, Footprint};

/// Lists the reads and the writes. What a Gather or a Scatter reaches through its offsets is left
/// out: it depends on values.
pub fn accesses(instruction: Vector, chip: &Chip, list: &mut Vec<LocalAccess>) {
    match instruction {
        Vector::Map(map) => {
            let reads = map.sources().map(|operand| (operand, Access::Read));
            for (operand, access) in reads.chain([(&map.dst, Access::Write)]) {
                for segment in map.segments() {
                    operand_accesses(operand, access, &segment, list);
                }
            }
            if let Source::Select(picks, ..) = map.source {
                let local = |segment| bit_access(picks, Access::Read, &segment, map.width());
                list.extend(map.segments().map(local));
            }
        }
        Vector::Reduce(reduce) => reduce_accesses(reduce, chip, list),
        Vector::Gather(gather) if gather.count > 0 => {
            let bytes = |size: u32| u64::from(gather.count) * u64::from(size);
            list.push(dense(gather.offsets, Access::Read, bytes(4)));
            list.push(dense(gather.dst, Access::Write, bytes(gather.dtype.size())));
        }
        Vector::Scatter(scatter) if scatter.count > 0 => {
            let bytes = |size: u32| u64::from(scatter.count) * u64::from(size);
            list.push(dense(scatter.offsets, Access::Read, bytes(4)));
            list.push(dense(
                scatter.src,
                Access::Read,
                bytes(scatter.dtype.size()),
            ));
        }
        Vector::Transpose(tiles) | Vector::Tile(tiles) if tiles.repeats > 0 => {
            transpose_accesses(tiles, list)
        }
        Vector::Compress(compress, kept) if !compress.is_empty() => {
            compress_accesses(compress, kept, list)
        }
        Vector::Move(copy) if copy.bursts > 0 && copy.length > 0 => move_accesses(copy, list),
        Vector::Sort(sort) if sort.repeats > 0 => sort_accesses(sort, list),
        Vector::Broadcast(broadcast) if broadcast.repeats > 0 => {
            let bytes = 8 * broadcast.repeats * broadcast.dst.dtype.size();
            list.push(dense(broadcast.src, Access::Read, bytes.into()));
            operand_accesses(&broadcast.dst, Access::Write, &broadcast.segment(), list);
        }
        Vector::Compare(compare) => {
            for segment in compare.segments() {
                for operand in compare.sources() {
                    operand_accesses(operand, Access::Read, &segment, list);
                }
                list.push(bit_access(
                    compare.bits(),
                    Access::Write,
                    &segment,
                    compare.width(),
                ));
            }
        }
        // It has no work to do.
        _ => {}
    }
}

/// None for an operand whose elements are bits, or of another type than the instruction's.
pub fn element_size(instruction: Vector, read: &LocalAccess) -> Option<u32> {
    let dtype = match instruction {
        Vector::Map(map) => map.sources().find(|it| it.pointer == read.pointer)?.dtype,
        Vector::Gather(gather) | Vector::Scatter(gather) if read.pointer == gather.offsets => {
            DType::U32
        }
        Vector::Compress(..) | Vector::Sort(_) => return None,
        _ => instruction.dtype(),
    };
    Some(dtype.size())
}

pub fn dense(pointer: UbPointer, access: Access, bytes: u64) -> LocalAccess {
    LocalAccess {
        pointer,
        alignment: BLOCK,
        access,
        footprint: Footprint::new(pointer.address.into(), bytes),
    }
}

fn operand_accesses(
    operand: &Operand,
    access: Access,
    segment: &Segment,
    list: &mut Vec<LocalAccess>,
) {
    let local = dense(operand.pointer, access, 1);
    operand.footprints(segment, |footprint| {
        list.push(LocalAccess { footprint, ..local })
    });
}

fn bit_access(bits: BitMask, access: Access, segment: &Segment, width: u32) -> LocalAccess {
    LocalAccess {
        footprint: bits.footprint(segment, width),
        ..dense(bits.pointer, access, 1)
    }
}

fn reduce_accesses(reduce: &Reduce, chip: &Chip, list: &mut Vec<LocalAccess>) {
    for segment in reduce.segments() {
        operand_accesses(&reduce.src, Access::Read, &segment, list);
        let written = reduce.written(segment.mask, chip.arch.masked_results);
        for results in written.runs() {
            let run = Footprint::new(
                reduce.result_address(segment.repeats.start, results.start),
                results.len() as u64 * u64::from(reduce.result_size()),
            );
            list.push(LocalAccess {
                pointer: reduce.dst,
                alignment: reduce.result_bytes().min(BLOCK),
                access: Access::Write,
                footprint: run.repeated(segment.repeat_count().into(), reduce.result_step()),
            });
        }
    }
}

fn transpose_accesses(transpose: &Transpose, list: &mut Vec<LocalAccess>) {
    let sides = [
        (&transpose.src, transpose.src_stride, Access::Read),
        (&transpose.dst, transpose.dst_stride, Access::Write),
    ];
    for (pointers, stride, access) in sides {
        let (repeats, step) = (
            transpose.repeats.into(),
            u64::from(stride) * u64::from(BLOCK),
        );
        if let Some((length, count, pitch)) = evenly_spaced(pointers) {
            // Whichever lies closer together goes first, so that the two strides can merge.
            let mut strides = [(count, pitch), (repeats, step)];
            if step < pitch {
                strides.reverse();
            }
            let [inner, outer] = strides;
            let mut local = dense(pointers[0], access, length);
            local.footprint = local
                .footprint
                .repeated(inner.0, inner.1)
                .repeated(outer.0, outer.1);
            list.push(local);
            continue;
        }
        list.extend(pointers.iter().map(|&pointer| {
            let mut local = dense(pointer, access, BLOCK.into());
            local.footprint = local.footprint.repeated(repeats, step);
            local
        }));
    }
}

/// The length, count and pitch of the rows that these blocks make, if they lie so in one buffer.
fn evenly_spaced(blocks: &[UbPointer; 16]) -> Option<(u64, u64, u64)> {
    let first = blocks[0];
    [1, 2].into_iter().find_map(|in_a_row: u32| {
        let pitch = blocks[in_a_row as usize]
            .address
            .checked_sub(first.address)?;
        let expected = |index: u32| UbPointer {
            address: (first.address)
                .wrapping_add(pitch.wrapping_mul(index / in_a_row))
                .wrapping_add(index % in_a_row * BLOCK),
            ..first
        };
        let is_even = (0..)
            .zip(blocks)
            .all(|(index, &block)| block == expected(index));
        let rows = (
            (in_a_row * BLOCK).into(),
            (16 / in_a_row).into(),
            pitch.into(),
        );
        (is_even && pitch.is_multiple_of(BLOCK)).then_some(rows)
    })
}

fn compress_accesses(compress: &Compress, kept: u64, list: &mut Vec<LocalAccess>) {
    list.push(LocalAccess {
        footprint: compress.footprint(),
        ..dense(compress.src.pointer, Access::Read, 1)
    });
    if let Pattern::Bits {
        pointer,
        repeat_stride,
    } = compress.pattern
    {
        let mut local = dense(pointer, Access::Read, compress.length.div_ceil(8).into());
        let step = u64::from(repeat_stride) * u64::from(BLOCK);
        local.footprint = local.footprint.repeated(compress.repeats.into(), step);
        list.push(local);
    }
    if kept > 0 {
        let bytes = kept * u64::from(compress.src.dtype.size());
        list.push(dense(compress.dst, Access::Write, bytes));
    }
}

fn move_accesses(copy: &Move, list: &mut Vec<LocalAccess>) {
    let sides = [
        (copy.src, copy.src_gap, Access::Read),
        (copy.dst, copy.dst_gap, Access::Write),
    ];
    list.extend(sides.map(|(pointer, gap, access)| {
        let mut local = dense(pointer, access, copy.burst_bytes());
        local.footprint = local.footprint.repeated(copy.bursts.into(), copy.step(gap));
        local
    }));
}

fn sort_accesses(sort: &Sort, list: &mut Vec<LocalAccess>) {
    let bytes = |size: u32| u64::from(sort.elements() * size);
    list.push(dense(sort.scores, Access::Read, bytes(sort.dtype.size())));
    list.push(dense(sort.indices, Access::Read, bytes(4)));
    list.push(dense(sort.dst, Access::Write, bytes(Sort::RECORD_BYTES)));
}
