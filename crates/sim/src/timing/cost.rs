//! What one instruction costs with its pipe to itself. See docs/timing-model.md for the sources.

use std::iter;

use super::banks::{BankAccess, transpose_ways};
use crate::isa::{Segment, Vector, VectorTiming};
use crate::{Chip, REPEAT};

// Scalar cycles. They are fitted so that the vendor's Add example takes 26 for a tile, and its
// element-by-element form 34 for an element.
pub const ISSUE_FLAG: u32 = 1;
pub const ISSUE_VECTOR: u32 = 2;
pub const ISSUE_COPY: u32 = 3;
/// Entering counter mode, setting the count, and restoring the mode and the mask.
pub const COUNTER_MODE: u32 = 4;
pub const LOOP_TURN: u32 = 2;
pub const SCALAR_READ: u32 = 12;
pub const SCALAR_WRITE: u32 = 4;
/// Fitted to the board report's 512-byte tiles, which pass through one queue or two.
pub const QUEUE_CALL: u32 = 36;
/// A copy of a struct from GM is assumed to move so many bytes a cycle.
pub const SCALAR_WORD_BYTES: u64 = 8;

#[derive(Clone, Copy)]
pub struct VectorCost {
    pub cycles: u32,
    /// The cycles that its elements need, with full masks, no conflict and no fixed cost.
    pub ideal: f64,
    /// Of `cycles`, those that go to bank conflicts, and those that any call pays.
    pub conflicts: u32,
    pub fixed: u32,
}

/// The instruction has been checked to be one that the chip runs.
pub fn vector(instruction: Vector, chip: &Chip) -> VectorCost {
    let (info, dtype) = (chip.arch.info(instruction.name()), instruction.dtype());
    let VectorTiming { rate, fixed } = info.timing(dtype).expect("the table has its cost");
    let width = REPEAT / dtype.size();
    let cycles_for = move |elements: u32| rate.cycles(elements, dtype);
    let rate = cycles_for(width);
    // It has no mask and no bank conflicts, so all its cycles are needed.
    let serial = |elements| {
        let work = cycles_for(elements);
        VectorCost {
            cycles: work + fixed,
            ideal: work.into(),
            conflicts: 0,
            fixed,
        }
    };
    // The repeats are counted where bank conflicts are modelled.
    let (work, repeats, ideal) = match instruction {
        Vector::Map(map) => {
            let cycles = |segment: Segment| {
                let access = BankAccess::new(map.sources(), Some(&map.dst), &segment);
                access.cycles(chip, |ways| rate * ways)
            };
            sum_up(map.segments(), map.width(), cycles)
        }
        Vector::Reduce(reduce) => {
            let cycles = |segment: Segment| {
                let access = BankAccess::new(iter::once(&reduce.src), None, &segment);
                access.cycles(chip, |ways| rate.max(ways))
            };
            sum_up(reduce.segments(), reduce.width(), cycles)
        }
        Vector::Compare(compare) => {
            let cycles = |segment| {
                BankAccess::new(compare.sources(), None, &segment).cycles(chip, |ways| rate * ways)
            };
            sum_up(compare.segments(), compare.width(), cycles)
        }
        Vector::Broadcast(broadcast) => {
            let (segment, dst) = (broadcast.segment(), Some(&broadcast.dst));
            let cycles =
                BankAccess::new(iter::empty(), dst, &segment).cycles(chip, |ways| rate * ways);
            (cycles, Some(broadcast.repeats), broadcast.repeats.into())
        }
        Vector::Gather(gather) | Vector::Scatter(gather) => return serial(gather.count),
        Vector::Compress(compress, _) => {
            let passes = compress.passes() as u32;
            (passes * rate, None, passes.into())
        }
        Vector::Move(copy) => {
            let blocks = f64::from(copy.bursts) * f64::from(copy.length);
            (
                copy.bursts * copy.length.div_ceil(8) * rate,
                None,
                blocks / 8.0,
            )
        }
        Vector::Sort(sort) => return serial(sort.elements()),
        Vector::Transpose(transpose) | Vector::Tile(transpose) => {
            let ways = transpose_ways(transpose, chip);
            let repeats = transpose.repeats;
            (repeats * rate.max(ways), Some(repeats), repeats.into())
        }
    };

    VectorCost {
        cycles: work + fixed,
        ideal: ideal * f64::from(rate),
        conflicts: repeats.map_or(0, |repeats| work - repeats * rate),
        fixed,
    }
}

/// Their cycles, their repeats, and the repeats that their lanes would fill.
fn sum_up(
    segments: impl Iterator<Item = Segment>,
    width: u32,
    cycles: impl Fn(Segment) -> u32,
) -> (u32, Option<u32>, f64) {
    let (mut work, mut repeats, mut lanes) = (0, 0, 0);
    for segment in segments {
        repeats += segment.repeat_count();
        lanes += u64::from(segment.repeat_count()) * u64::from(segment.mask.0.count_ones());
        work += cycles(segment);
    }
    (work, Some(repeats), lanes as f64 / f64::from(width))
}
