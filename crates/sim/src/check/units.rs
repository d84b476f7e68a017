//! The unit flags of L0C, through which Mmad and Fixpipe pass each other 512 bytes at a time.

use std::ops::Range;

use ascope_base::Pipe;

use super::VectorClock;
use crate::Footprint;
use crate::footprint::intersect;
use crate::isa::Memory;
use crate::site::Site;

const UNIT_BYTES: u64 = 512;

/// An instruction that passed units to the other pipe.
pub struct Handover {
    pub from: Pipe,
    pub bytes: Range<u64>,
    /// What its end vouches for.
    pub clock: VectorClock,
    pub record: u32,
}

/// An instruction that found its units with the other pipe.
#[derive(Clone)]
pub struct UnitStall {
    pub pipe: Pipe,
    pub bytes: Range<u64>,
    pub site: Site,
}

#[derive(Default)]
pub struct Units {
    /// Those past its end are empty.
    full: Vec<bool>,
    /// Oldest first. The other pipe has not come to their units yet.
    handovers: Vec<Handover>,
    pub stuck: Option<UnitStall>,
}

impl Units {
    /// Whether all of `footprint` is empty for an Mmad, or full for a Fixpipe.
    pub fn are_ready_for(&mut self, pipe: Pipe, footprint: &Footprint) -> bool {
        let blocking = pipe == Pipe::Cube;
        (footprint.pieces()).all(|piece| !self.flags(piece).contains(&blocking))
    }

    /// The latest handover that an instruction of `pipe` has to follow, if it is the first to.
    pub fn take(&mut self, pipe: Pipe, footprint: &Footprint) -> Option<Handover> {
        let span = footprint.span();
        let is_awaited =
            |given: &Handover| given.from != pipe && intersect(&given.bytes, &span).is_some();
        let latest = self.handovers.iter().rposition(is_awaited)?;
        let handover = self.handovers.remove(latest);
        // A pipe runs in order, so its earlier handovers are over too.
        (self.handovers).retain(|other| other.from == pipe || other.record > handover.record);
        Some(handover)
    }

    pub fn hand_over(&mut self, footprint: &Footprint, handover: Handover) {
        for piece in footprint.pieces() {
            self.flags(piece).fill(handover.from == Pipe::Cube);
        }
        self.handovers.push(handover);
    }

    fn flags(&mut self, bytes: Range<u64>) -> &mut [bool] {
        let base = u64::from(Memory::L0c.base());
        let first = ((bytes.start - base) / UNIT_BYTES) as usize;
        let end = (bytes.end - base).div_ceil(UNIT_BYTES) as usize;
        if self.full.len() < end {
            self.full.resize(end, false);
        }
        &mut self.full[first..end]
    }
}
