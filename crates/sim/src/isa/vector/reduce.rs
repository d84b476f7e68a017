//! Reductions.

pub use ascope_base::ReduceOrder;

use super::Operand;
use crate::REPEAT;
use crate::isa::{Lanes, Mask, Name, Segment, UbPointer};

/// How values are combined by a reduction or an atomic copy.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fold {
    Sum,
    Max,
    Min,
}

/// The lanes that feed one result of a reduction.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scope {
    Pair,
    Block,
    Repeat,
    /// The sums of the repeats are added in turn, into a special register and not into UB.
    All,
}

#[derive(Clone, Copy, Debug)]
pub struct Reduce {
    pub fold: Fold,
    pub scope: Scope,
    /// Only a maximum or minimum over a repeat can have an index.
    pub order: ReduceOrder,
    pub dst: UbPointer,
    /// In units of one repeat's results.
    pub dst_stride: u32,
    pub src: Operand,
    pub lanes: Lanes,
}

/// What becomes of a result whose block or pair is masked off altogether.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MaskedResult {
    /// Its place keeps what it held.
    Skipped,
    /// It is zero for a sum, and otherwise the far end of the type's range.
    Filled,
}

/// Where one part of a result lies in it.
#[derive(Clone, Copy, Debug)]
pub struct Slot {
    pub offset: u32,
    pub bytes: u32,
    pub is_index: bool,
}

impl Reduce {
    pub fn width(&self) -> u32 {
        REPEAT / self.src.dtype.size()
    }

    pub fn segments(&self) -> impl Iterator<Item = Segment> {
        self.lanes.segments(self.width())
    }

    pub fn lanes_per_result(&self) -> u32 {
        match self.scope {
            Scope::Pair => 2,
            Scope::Block => self.width() / 8,
            Scope::Repeat | Scope::All => self.width(),
        }
    }

    /// The parts of a result, in the order of their addresses.
    pub fn slots(&self) -> impl Iterator<Item = Slot> + use<> {
        let size = self.src.dtype.size();
        let (kinds, bytes): (&[bool], _) = match self.order {
            ReduceOrder::OnlyValue => (&[false], size),
            ReduceOrder::ValueIndex => (&[false, true], size),
            ReduceOrder::IndexValue => (&[true, false], size),
            ReduceOrder::OnlyIndex => (&[true], 4),
        };
        (0..).zip(kinds).map(move |(place, &is_index)| Slot {
            offset: place * bytes,
            bytes,
            is_index,
        })
    }

    /// The bytes of one result.
    pub fn result_size(&self) -> u32 {
        self.slots().map(|slot| slot.bytes).sum()
    }

    /// The bytes of one repeat's results.
    pub fn result_bytes(&self) -> u32 {
        self.width() / self.lanes_per_result() * self.result_size()
    }

    pub fn result_step(&self) -> u64 {
        u64::from(self.dst_stride) * u64::from(self.result_bytes())
    }

    pub fn result_address(&self, repeat: u32, result: u32) -> u64 {
        let first = u64::from(self.dst.address) + u64::from(repeat) * self.result_step();
        first + u64::from(result * self.result_size())
    }

    /// The enabled lanes that feed one of a repeat's results.
    pub fn feeding(&self, result: u32, mask: Mask) -> Mask {
        let lanes = self.lanes_per_result();
        Mask(mask.0 & Mask::range(result * lanes..(result + 1) * lanes).0)
    }

    /// Which of a repeat's results are written to UB under `mask`.
    pub fn written(&self, mask: Mask, masked: MaskedResult) -> Mask {
        let fills_masked = masked == MaskedResult::Filled;
        let count = match self.scope {
            Scope::All => 0,
            _ => self.width() / self.lanes_per_result(),
        };
        let results =
            (0..count).filter(|&result| fills_masked || self.feeding(result, mask).0 != 0);
        Mask(results.map(|result| 1 << result).sum())
    }

    pub(super) fn name(&self) -> Name {
        match (self.scope, self.fold) {
            (Scope::Pair, _) => Name::ReducePairElem,
            (Scope::Block, Fold::Sum) => Name::SumDataBlock,
            (Scope::Block, _) => Name::ReduceDataBlock,
            (Scope::Repeat, Fold::Sum) => Name::SumRepeat,
            (Scope::Repeat, _) => Name::ReduceRepeat,
            (Scope::All, _) => Name::ReduceSum,
        }
    }
}
