//! Copies between GM and UB, and plain ones from GM to L1.

use ascope_base::{DType, Pipe};

use super::{LocalPointer, Name};
use crate::{BLOCK, Footprint};

#[derive(Clone, Copy, Debug)]
pub struct Dma {
    pub name: Name,
    pub direction: Direction,
    pub dtype: DType,
    pub gm: u64,
    pub bypasses_l2: bool,
    /// On a cube core it is in L1.
    pub ub: LocalPointer,
    pub bursts: Bursts,
}

#[derive(Clone, Copy, Debug)]
pub enum Direction {
    Load(Padding),
    Store,
}

/// A gap runs from the end of one burst to the start of the next. In UB, a burst ends at a block.
#[derive(Clone, Copy, Debug)]
pub struct Bursts {
    pub count: u32,
    pub length: u32,
    pub gm_gap: u64,
    pub ub_gap: u64,
}

/// What a load writes around each burst, up to the end of its last block.
#[derive(Clone, Copy, Debug, Default)]
pub struct Padding {
    pub left: u32,
    pub right: u32,
    pub fill: Fill,
}

#[derive(Clone, Copy, Debug, Default)]
pub enum Fill {
    #[default]
    FirstElement,
    /// The bits of one element.
    Value(u64),
    Garbage,
}

impl Dma {
    pub fn pipe(&self) -> Pipe {
        match self.direction {
            Direction::Load(_) => Pipe::Mte2,
            Direction::Store => Pipe::Mte3,
        }
    }

    /// The bytes of UB that one burst reads or overwrites.
    pub fn ub_length(&self) -> u32 {
        match self.direction {
            Direction::Load(pad) => {
                (pad.left + self.bursts.length + pad.right).next_multiple_of(BLOCK)
            }
            Direction::Store => self.bursts.length,
        }
    }

    pub fn gm_step(&self) -> u64 {
        u64::from(self.bursts.length) + self.bursts.gm_gap
    }

    pub fn ub_step(&self) -> u64 {
        u64::from(self.ub_length().next_multiple_of(BLOCK)) + self.bursts.ub_gap
    }

    pub fn gm_footprint(&self) -> Footprint {
        self.gm_rows().footprint()
    }

    pub fn gm_rows(&self) -> GmRows {
        GmRows {
            address: self.gm,
            count: self.bursts.count,
            length: self.bursts.length,
            step: self.gm_step(),
            bypasses_l2: self.bypasses_l2,
        }
    }

    pub fn ub_footprint(&self) -> Footprint {
        Footprint::new(self.ub.address.into(), self.ub_length().into())
            .repeated(self.bursts.count.into(), self.ub_step())
    }

    pub fn bytes(&self) -> u64 {
        self.gm_rows().bytes()
    }
}

/// The GM side of any copy: rows of one length, `step` bytes from start to start.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct GmRows {
    pub address: u64,
    pub count: u32,
    pub length: u32,
    pub step: u64,
    pub bypasses_l2: bool,
}

impl GmRows {
    #[must_use]
    pub fn shifted(self, bytes: u64) -> Self {
        Self {
            address: self.address + bytes,
            ..self
        }
    }

    pub fn footprint(&self) -> Footprint {
        Footprint::new(self.address, self.length.into()).repeated(self.count.into(), self.step)
    }

    pub fn bytes(&self) -> u64 {
        u64::from(self.count) * u64::from(self.length)
    }
}
