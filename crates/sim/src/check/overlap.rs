//! The rules for a destination that overlaps a source.
//!
//! Within a repeat the two coincide or are apart. Repeats run overlapped in the pipe, so none may
//! read what an earlier one wrote, except to accumulate through the second source.

use std::ops::Range;

use ascope_base::{Finding, findings};
use rustc_hash::FxHashSet;

use super::bounds::LocalAccess;
use crate::footprint::intersect;
use crate::isa::{Binary, Gather, Map, Name, Operand, Source, Vector};
use crate::numeric::read_bits;
use crate::{Access, BLOCK};

findings! {
    enum Overlap {
        Partial { call: Name } = "overlap.partial", Error(OperandOverlap);
        AcrossRepeats { call: Name } = "overlap.across-repeats", Error(OperandOverlap);
        Forbidden { call: Name } = "overlap.forbidden", Error(OperandOverlap);
        /// No element reads what an earlier one wrote, so it works, though the manual forbids it.
        GatherAhead = "overlap.gather-ahead", Warning(OperandOverlap);
    }
}

/// `ub` is None where its values are not computed.
pub fn check(instruction: Vector, accesses: &[LocalAccess], ub: Option<&[u8]>) -> Option<Finding> {
    let call = instruction.name();
    let overlap = match instruction {
        Vector::Map(map) => (map.sources().enumerate())
            .find_map(|(index, src)| broken_rule(map, src, index == 1 && accumulates(map, src)))?,
        Vector::Gather(_) | Vector::Scatter(_) | Vector::Broadcast(_) => {
            let with = |access| accesses.iter().filter(move |local| local.access == access);
            let dst = &with(Access::Write).next()?.footprint;
            with(Access::Read).find_map(|read| read.footprint.overlap(dst))?;
            if let (Vector::Gather(gather), Some(ub)) = (instruction, ub)
                && !rereads(gather, ub)
            {
                return Some(Overlap::GatherAhead.into());
            }
            Overlap::Forbidden { call }
        }
        _ => return None,
    };
    Some(overlap.into())
}

/// Whether an element of a Gather reads what one before it has written.
fn rereads(gather: &Gather, ub: &[u8]) -> bool {
    let (dst, size) = (
        u64::from(gather.dst.address),
        u64::from(gather.dtype.size()),
    );
    (0..u64::from(gather.count)).any(|index| {
        let entry = u64::from(gather.offsets.address) + 4 * index;
        let source = u64::from(gather.src.address) + read_bits(&ub[entry as usize..][..4]);
        [entry, source]
            .iter()
            .any(|read| (dst..dst + index * size).contains(read))
    })
}

fn accumulates(map: &Map, src: &Operand) -> bool {
    let excepted = [Binary::Div, Binary::And, Binary::Or];
    matches!(map.source, Source::Binary(op, ..) if !excepted.contains(&op))
        && map.dst.dtype != ascope_base::DType::I16
        && (src.repeat_stride == 0 || map.dst.repeat_stride == 0)
}

fn broken_rule(map: &Map, src: &Operand, may_reread: bool) -> Option<Overlap> {
    let repeats = map.segments().last()?.repeats.end;
    intersect(&reach(&map.dst, repeats), &reach(src, repeats))?;
    let blocks_used = map
        .segments()
        .map(|segment| src.blocks(0, segment.mask).last())
        .max()??;
    let repeats_are_apart = repeats == 1 || src.block_address(1, 0) > blocks_used;
    if *src == map.dst && (repeats_are_apart || may_reread && src.repeat_stride == 0) {
        return None;
    }
    block_by_block(map, src, may_reread)
}

fn reach(operand: &Operand, repeats: u32) -> Range<u64> {
    operand.block_address(0, 0)..operand.block_address(repeats - 1, 7) + u64::from(BLOCK)
}

fn block_by_block(map: &Map, src: &Operand, may_reread: bool) -> Option<Overlap> {
    let call = Vector::Map(map).name();
    let mut written = FxHashSet::default();
    for segment in map.segments() {
        for repeat in segment.repeats {
            let reads = || src.blocks(repeat, segment.mask);
            let writes = || map.dst.blocks(repeat, segment.mask);
            let coincide = reads().zip(writes()).all(|(read, write)| read == write);
            if !coincide && reads().any(|read| writes().any(|write| write == read)) {
                return Some(Overlap::Partial { call });
            }
            if !may_reread && reads().any(|read| written.contains(&read)) {
                return Some(Overlap::AcrossRepeats { call });
            }
            written.extend(writes());
        }
    }
    None
}
