//! ReduceSum, ReduceMax and ReduceMin: library calls that are made of ReduceRepeat and scalar work.
//!
//! Each round leaves one result for each repeat in `tmp`, and the next round reduces those.

use ascope_sim::isa::{Fold, Lanes, Mask, Name, ReduceOrder, Scope};
use ascope_sim::{BLOCK, REPEAT};

use super::MAX_REPEATS;
use super::reduce::instruction;
use crate::{Core, LocalTensor};

/// The values among pairs of a value and an index.
const EVEN_LANES: u128 = u128::MAX / 3;
/// The flags that order a scalar write before later vector work and stores.
const HAND_OVER_CYCLES: u32 = 4;

/// The elements that one call reduces.
#[derive(Clone, Copy, Debug)]
pub enum Elements {
    Count(u32),
    /// Any number of repeats, `stride` blocks apart.
    Repeats {
        mask: Mask,
        repeats: u32,
        stride: u32,
    },
}

impl From<u32> for Elements {
    fn from(count: u32) -> Self {
        Self::Count(count)
    }
}

impl Core {
    /// Writes the sum to `dst[0]`. `tmp` needs an element for each repeat.
    #[track_caller]
    pub fn reduce_sum(
        &self,
        dst: LocalTensor,
        src: LocalTensor,
        tmp: LocalTensor,
        elements: impl Into<Elements>,
    ) {
        self.reduce_all(Fold::Sum, dst, src, tmp, elements, false);
    }

    /// Writes the maximum to `dst[0]`, and if asked the bits of its index to `dst[1]`. `tmp` needs
    /// two elements for each repeat, and with an index room for the later rounds too.
    #[track_caller]
    pub fn reduce_max(
        &self,
        dst: LocalTensor,
        src: LocalTensor,
        tmp: LocalTensor,
        elements: impl Into<Elements>,
        with_index: bool,
    ) {
        self.reduce_all(Fold::Max, dst, src, tmp, elements, with_index);
    }

    #[track_caller]
    pub fn reduce_min(
        &self,
        dst: LocalTensor,
        src: LocalTensor,
        tmp: LocalTensor,
        elements: impl Into<Elements>,
        with_index: bool,
    ) {
        self.reduce_all(Fold::Min, dst, src, tmp, elements, with_index);
    }

    /// ReduceSum, ReduceMax or ReduceMin. A sum has no index.
    #[track_caller]
    pub fn reduce_all(
        &self,
        fold: Fold,
        dst: LocalTensor,
        src: LocalTensor,
        tmp: LocalTensor,
        elements: impl Into<Elements>,
        with_index: bool,
    ) {
        let call = Reduction {
            core: self,
            fold,
            with_index: with_index && fold != Fold::Sum,
            dst,
            tmp: tmp.reinterpret(src.dtype),
        };
        match elements.into() {
            Elements::Count(0) | Elements::Repeats { repeats: 0, .. } => self.scalar_work(1),
            Elements::Repeats { mask, .. } if !mask.has_any(0..call.width()) => self.scalar_work(1),
            Elements::Count(count)
                if fold == Fold::Sum && self.chip().arch.simulates(Name::ReduceSum) =>
            {
                self.reduce(instruction(
                    Scope::All,
                    fold,
                    dst,
                    1,
                    src,
                    Lanes::Count(count),
                ));
                let bits = self.block.step(|step| step.read_sum_register(src.dtype));
                call.deliver(Reduced { bits, index: 0 });
            }
            Elements::Count(count) => call.deliver(call.counted(src, count)),
            Elements::Repeats {
                mask,
                repeats,
                stride,
            } => {
                call.deliver(call.masked(src, mask, repeats, stride));
            }
        }
    }
}

struct Reduction<'a> {
    core: &'a Core,
    fold: Fold,
    with_index: bool,
    dst: LocalTensor,
    tmp: LocalTensor,
}

/// A result in the scalar unit's registers.
#[derive(Clone, Copy)]
struct Reduced {
    bits: u64,
    index: u32,
}

impl Reduction<'_> {
    fn width(&self) -> u32 {
        REPEAT / self.tmp.dtype.size()
    }

    fn per_block(&self) -> u32 {
        BLOCK / self.tmp.dtype.size()
    }

    /// The elements of `tmp` that one repeat's result takes.
    fn slot(&self) -> u32 {
        if self.fold == Fold::Sum { 1 } else { 2 }
    }

    /// Reduces the whole repeats and the rest apart, and then the two results.
    #[track_caller]
    fn counted(&self, src: LocalTensor, count: u32) -> Reduced {
        let (whole, rest) = (count / self.width(), count % self.width());
        if whole == 0 {
            return self.masked(src, Mask::first(rest), 1, 8);
        }
        let body = self.masked(src, Mask::first(self.width()), whole, 8);
        if rest == 0 {
            return body;
        }
        let mut tail = self.masked(src.at(count - rest), Mask::first(rest), 1, 8);
        tail.index += count - rest;
        self.write(self.tmp, 0, body.bits);
        self.write(self.tmp, 1, tail.bits);
        let both = self.masked(self.tmp, Mask::first(2), 1, 8);
        let index = if both.index == 0 {
            body.index
        } else {
            tail.index
        };
        Reduced { index, ..both }
    }

    #[track_caller]
    fn masked(&self, src: LocalTensor, mask: Mask, count: u32, stride: u32) -> Reduced {
        let step = stride.saturating_mul(self.per_block());
        for first in self.core.looping((0..count).step_by(MAX_REPEATS as usize)) {
            let lanes = Lanes::Repeats {
                mask,
                repeats: MAX_REPEATS.min(count - first),
            };
            let from = src.at(first.saturating_mul(step)).strided(1, stride);
            let to = self.tmp.at(first.saturating_mul(self.slot()));
            (self.core).reduce_repeat_ordered(
                self.fold,
                ReduceOrder::ValueIndex,
                to,
                1,
                from,
                lanes,
            );
        }

        // An index is traced back through every round, so each then needs room of its own.
        let mut rounds = vec![self.tmp];
        let mut results = count;
        while results > 1 && !self.core.block.is_halted() {
            let (from, length) = (rounds[rounds.len() - 1], results * self.slot());
            let to = match self.with_index {
                true => from.at(length.next_multiple_of(self.per_block())),
                false => from,
            };
            self.next_round(to, from, length);
            rounds.push(to);
            results = length.div_ceil(self.width());
        }
        let bits = self.read(rounds[rounds.len() - 1], 0);
        let index = if self.with_index {
            self.trace_back(&rounds, step)
        } else {
            0
        };
        Reduced { bits, index }
    }

    #[track_caller]
    fn next_round(&self, to: LocalTensor, from: LocalTensor, length: u32) {
        let core = self.core;
        if self.fold == Fold::Sum {
            return core.reduce_repeat(self.fold, to, 1, from, Lanes::Count(length));
        }
        let (whole, rest) = (length / self.width(), length % self.width());
        for (first, enabled, repeats) in [(0, self.width(), whole), (whole, rest, 1)] {
            if enabled > 0 && repeats > 0 {
                let mask = Mask(Mask::first(enabled).0 & EVEN_LANES);
                let lanes = Lanes::Repeats { mask, repeats };
                let (to, from) = (to.at(2 * first), from.at(first * self.width()));
                core.reduce_repeat_ordered(self.fold, ReduceOrder::ValueIndex, to, 1, from, lanes);
            }
        }
    }

    /// `step` counts the elements from one repeat of the source to the next.
    #[track_caller]
    fn trace_back(&self, rounds: &[LocalTensor], step: u32) -> u32 {
        let mut repeat = 0;
        for &round in rounds[1..].iter().rev() {
            let lane = self.read(round, 2 * repeat + 1) as u32;
            repeat = (repeat * self.width() + lane) / 2;
            self.core.scalar_work(3);
        }
        let lane = self.read(rounds[0], 2 * repeat + 1) as u32;
        repeat.wrapping_mul(step).wrapping_add(lane)
    }

    #[track_caller]
    fn deliver(&self, found: Reduced) {
        self.write(self.dst, 0, found.bits);
        if self.with_index {
            self.write(self.dst, 1, found.index.into());
        }
        self.core.scalar_work(HAND_OVER_CYCLES);
    }

    #[track_caller]
    fn read(&self, tensor: LocalTensor, index: u32) -> u64 {
        let (pointer, size) = (tensor.at(index).pointer, tensor.dtype.size());
        self.core.block.step(|step| step.read_ub(pointer, size))
    }

    #[track_caller]
    fn write(&self, tensor: LocalTensor, index: u32, bits: u64) {
        let (pointer, size) = (tensor.at(index).pointer, tensor.dtype.size());
        self.core
            .block
            .step(|step| step.write_ub(pointer, size, bits));
    }
}
