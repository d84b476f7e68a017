//! Finds each row's extreme and its position. Only ReduceRepeat gives an index.
//!
//! A round leaves a value and a lane for each repeat, and the next reduces those values, with the
//! indices masked off. The scalar unit then follows the lanes back from the last round to the first.

use std::iter;

use ascope_api::{Core, Lanes, LocalTensor, MAX_REPEATS, Mask, ReduceOrder, TPipe};
use ascope_case::DType;

use super::strategy::{Strategy, reducing_calls};
use super::task::ReduceSpec;
use crate::matrix::Extent;

const EVEN_LANES: u128 = u128::MAX / 3;

pub struct Locator<'a> {
    core: &'a Core,
    task: ReduceSpec,
    scratch: LocalTensor,
}

/// The matrix of pairs that each round leaves.
pub fn rounds(extent: Extent) -> impl Iterator<Item = Extent> {
    let next = |before: Extent| {
        let columns = 2 * before.strips();
        Extent {
            columns,
            pitch: columns.next_multiple_of(before.per_block()),
            ..before
        }
    };
    iter::successors(Some(next(extent)), move |&last| {
        (last.columns > 2).then(|| next(last))
    })
}

impl<'a> Locator<'a> {
    /// For matrices up to `largest`.
    pub fn new(core: &'a Core, pipe: &TPipe, task: ReduceSpec, largest: Extent) -> Self {
        let scratch = pipe
            .init_buf(Self::scratch_bytes(largest))
            .get(largest.dtype);
        Self {
            core,
            task,
            scratch,
        }
    }

    pub fn scratch_bytes(largest: Extent) -> u32 {
        rounds(largest)
            .map(|pairs| pairs.rows * pairs.pitch * pairs.dtype.size())
            .sum()
    }

    /// Gives `found` each row's number, its extreme and the column of that.
    pub fn locate(&self, x: LocalTensor, extent: Extent, mut found: impl FnMut(u32, f64, u32)) {
        let Self {
            core,
            task,
            scratch,
        } = *self;
        let lane = |pairs: LocalTensor, pair: u32| {
            let unsigned = if extent.dtype == DType::F16 {
                DType::U16
            } else {
                DType::U32
            };
            core.get_value(pairs.reinterpret(unsigned), 2 * pair + 1) as u32
        };
        if task.strategy == Strategy::OneCall {
            for row in core.looping(0..extent.rows) {
                let src = x.at(row * extent.pitch);
                core.reduce_all(task.fold, scratch, src, scratch, extent.columns, true);
                found(row, core.get_value(scratch, 0), lane(scratch, 0));
            }
            return;
        }

        let mut done: Vec<(LocalTensor, Extent)> = Vec::new();
        for pairs in rounds(extent) {
            let (src, from, dst, lanes) = match done.last() {
                None => (x, extent, scratch, u128::MAX),
                Some(&(last, from)) => (last, from, last.at(from.rows * from.pitch), EVEN_LANES),
            };
            self.round(dst, pairs.pitch, src, from, lanes);
            done.push((dst, pairs));
        }
        for row in core.looping(0..extent.rows) {
            let mut last_first = done
                .iter()
                .rev()
                .map(|(all, pairs)| all.at(row * pairs.pitch))
                .peekable();
            let value = last_first
                .peek()
                .map_or(0.0, |&last| core.get_value(last, 0));
            let column = last_first.fold(0, |place, pairs| {
                core.scalar_work(3);
                place / 2 * extent.lanes() + lane(pairs, place / 2)
            });
            found(row, value, column);
        }
    }

    fn round(&self, dst: LocalTensor, pitch: u32, src: LocalTensor, extent: Extent, enabled: u128) {
        let (core, fold, order) = (self.core, self.task.fold, ReduceOrder::ValueIndex);
        if enabled == u128::MAX && reducing_calls(extent) == extent.rows {
            for row in core.looping(0..extent.rows) {
                let (to, from) = (dst.at(row * pitch), src.at(row * extent.pitch));
                core.reduce_repeat_ordered(fold, order, to, 1, from, Lanes::Count(extent.columns));
            }
            return;
        }
        for row in (0..extent.rows).step_by(MAX_REPEATS as usize) {
            for strip in core.looping(0..extent.strips()) {
                let first = strip * extent.lanes();
                let lanes = Lanes::Repeats {
                    mask: Mask(Mask::first(extent.columns - first).0 & enabled),
                    repeats: MAX_REPEATS.min(extent.rows - row),
                };
                let from = src
                    .at(row * extent.pitch + first)
                    .strided(1, extent.pitch / extent.per_block());
                let to = dst.at(row * pitch + 2 * strip);
                core.reduce_repeat_ordered(fold, order, to, pitch / 2, from, lanes);
            }
        }
    }
}
