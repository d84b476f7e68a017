//! Bit masks: Compare makes them, and Select reads them. Lane `i` is bit `i % 8` of byte `i / 8`.

use std::iter;

use super::{Operand, SecondSource};
use crate::isa::{Lanes, Name, Segment, UbPointer};
use crate::{Footprint, REPEAT};

/// None of them holds for a NaN, not even `Ne`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Relation {
    Lt,
    Gt,
    Le,
    Ge,
    Eq,
    Ne,
}

#[derive(Clone, Copy, Debug)]
pub struct Compare {
    pub relation: Relation,
    pub dst: UbPointer,
    pub first: Operand,
    pub second: SecondSource,
    pub lanes: Lanes,
}

impl Compare {
    pub fn sources(&self) -> impl Iterator<Item = &Operand> {
        iter::once(&self.first).chain(self.second.tensor())
    }

    pub fn width(&self) -> u32 {
        REPEAT / self.first.dtype.size()
    }

    pub fn segments(&self) -> impl Iterator<Item = Segment> {
        self.lanes.segments(self.width())
    }

    pub(super) fn name(&self) -> Name {
        match (self.second, self.relation) {
            (SecondSource::Tensor(_), Relation::Eq) => Name::CompareEqual,
            (SecondSource::Scalar(_), Relation::Eq) => Name::ComparesEqual,
            (SecondSource::Tensor(_), _) => Name::Compare,
            (SecondSource::Scalar(_), _) => Name::Compares,
        }
    }

    /// Where its bits go.
    pub fn bits(&self) -> BitMask {
        BitMask {
            pointer: self.dst,
            advances: true,
        }
    }
}

/// A bit for each lane.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct BitMask {
    pub pointer: UbPointer,
    /// Whether each repeat has bits of its own, and does not use those of the first again.
    pub advances: bool,
}

impl BitMask {
    fn step(self, width: u32) -> u64 {
        u64::from(self.advances) * u64::from(width / 8)
    }

    /// Where a repeat's bits start.
    pub fn address(self, repeat: u32, width: u32) -> u64 {
        u64::from(self.pointer.address) + u64::from(repeat) * self.step(width)
    }

    /// The bytes of a repeat's bits, up to its last enabled lane.
    pub fn bytes(segment: &Segment) -> u32 {
        segment.mask.0.ilog2() / 8 + 1
    }

    pub fn footprint(self, segment: &Segment, width: u32) -> Footprint {
        let start = self.address(segment.repeats.start, width);
        Footprint::new(start, Self::bytes(segment).into())
            .repeated(segment.repeat_count().into(), self.step(width))
    }
}
