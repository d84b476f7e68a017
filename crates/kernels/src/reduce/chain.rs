//! Takes each row of a matrix in UB down to one value, step by step.
//!
//! A reduce instruction writes a narrower matrix into the other of two buffers. A fold works in place.

use std::cell::RefCell;
use std::mem;

use ascope_api::{Core, Lanes, LocalTensor, MAX_REPEATS, Mask, Strided, TPipe, repeats};

use super::strategy::{Step, Strategy, reducing_calls};
use super::task::ReduceSpec;
use crate::matrix::{Extent, View};

pub struct Chain<'a> {
    core: &'a Core,
    task: ReduceSpec,
    scratch: LocalTensor,
    /// The host's steps for each size of tile so far.
    known: RefCell<Vec<(Extent, Vec<Step>)>>,
}

impl<'a> Chain<'a> {
    /// For matrices up to `largest`.
    pub fn new(core: &'a Core, pipe: &TPipe, task: ReduceSpec, largest: Extent) -> Self {
        let scratch = pipe.init_buf(Self::scratch_bytes(task, largest));
        Self {
            core,
            task,
            scratch: scratch.get(largest.dtype),
            known: RefCell::default(),
        }
    }

    pub fn scratch_bytes(task: ReduceSpec, largest: Extent) -> u32 {
        let results = match task.strategy {
            Strategy::PairFold => largest.lanes() / 2,
            _ => 8,
        };
        let pitch = (largest.strips() * results).next_multiple_of(largest.per_block());
        largest.rows * pitch * largest.dtype.size()
    }

    /// Writes the results side by side. It overwrites `x`.
    pub fn reduce(&self, dst: LocalTensor, x: LocalTensor, mut extent: Extent) {
        let Self {
            core,
            task,
            scratch,
            ..
        } = *self;
        if task.strategy == Strategy::OneCall {
            for row in core.looping(0..extent.rows) {
                let src = x.at(row * extent.pitch);
                core.reduce_all(task.fold, dst.at(row), src, scratch, extent.columns, false);
            }
            return;
        }

        let (mut src, mut other) = (x, scratch);
        for step in self.steps(extent) {
            let Some(after) = step.after(extent) else {
                return match step {
                    Step::Block => self.last_blocks(dst, src, extent),
                    _ => self.sweep(step, dst, 1, src, extent),
                };
            };
            match step {
                Step::Halve | Step::Accumulate => self.fold(step, src, extent, after),
                _ => {
                    self.sweep(step, other, after.pitch, src, extent);
                    mem::swap(&mut src, &mut other);
                }
            }
            extent = after;
        }
    }

    /// Folds the columns that `after` lacks into those that it has.
    fn fold(&self, step: Step, x: LocalTensor, extent: Extent, after: Extent) {
        let rest = View::matrix(x.at(after.columns), extent.pitch);
        let kept = match step {
            Step::Halve => View::matrix(x, extent.pitch),
            _ => View::same_strip(x, extent.pitch),
        };
        let folded = Extent {
            columns: extent.columns - after.columns,
            ..extent
        };
        folded.sweep(self.core, self.task.binary(), [kept, rest, kept]);
    }

    /// Runs a reduce instruction over the whole matrix. Rows of `dst` are `pitch` elements apart.
    fn sweep(&self, step: Step, dst: LocalTensor, pitch: u32, src: LocalTensor, extent: Extent) {
        if reducing_calls(extent) == extent.rows {
            for row in self.core.looping(0..extent.rows) {
                let (to, from) = (dst.at(row * pitch), src.at(row * extent.pitch));
                self.call(step, to, 1, from.into(), Lanes::Count(extent.columns));
            }
            return;
        }
        let (results, width) = (step.results(extent).unwrap_or(1), extent.lanes());
        for row in (0..extent.rows).step_by(MAX_REPEATS as usize) {
            for strip in self.core.looping(0..extent.strips()) {
                let to = dst.at(row * pitch + strip * results);
                let from = src.at(row * extent.pitch + strip * width);
                let from = from.strided(1, extent.pitch / extent.per_block());
                let lanes = repeats(
                    width.min(extent.columns - strip * width),
                    MAX_REPEATS.min(extent.rows - row),
                );
                self.call(step, to, pitch / results, from, lanes);
            }
        }
    }

    fn call(&self, step: Step, dst: LocalTensor, stride: u32, src: Strided, lanes: Lanes) {
        let (core, fold) = (self.core, self.task.fold);
        match step {
            Step::Pair => core.reduce_pair_elem(dst, stride, src, lanes),
            Step::Block => core.reduce_data_block(fold, dst, stride, src, lanes),
            _ => core.reduce_repeat(fold, dst, stride, src, lanes),
        }
    }

    /// Rows of one block: with the pitch as the block stride, a repeat takes eight of them.
    fn last_blocks(&self, dst: LocalTensor, src: LocalTensor, extent: Extent) {
        let stride = extent.pitch / extent.per_block();
        let mut row = 0;
        while row < extent.rows {
            let (blocks, repeats) = match extent.rows - row {
                left @ ..8 => (left, 1),
                left => (8, MAX_REPEATS.min(left / 8)),
            };
            let in_block = |block| Mask::first(extent.columns).0 << (block * extent.per_block());
            let lanes = Lanes::Repeats {
                mask: Mask((0..blocks).map(in_block).sum()),
                repeats,
            };
            let from = src.at(row * extent.pitch).strided(stride, 8 * stride);
            self.core
                .reduce_data_block(self.task.fold, dst.at(row), 1, from, lanes);
            row += blocks * repeats;
        }
    }

    fn steps(&self, extent: Extent) -> Vec<Step> {
        let mut known = self.known.borrow_mut();
        if let Some((_, steps)) = known.iter().find(|(other, _)| *other == extent) {
            return steps.clone();
        }
        let steps = self
            .task
            .strategy
            .steps(self.task.fold, extent, self.core.chip());
        known.push((extent, steps.clone()));
        steps
    }
}
