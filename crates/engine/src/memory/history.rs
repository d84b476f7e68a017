//! What only a core's earlier steps can tell: the types in its memories, and the tensors that its
//! kernel placed itself.

use std::ops::Range;

use ascope_case::Location;
use ascope_case::memory::Contents;
use ascope_sim::isa::Memory;
use ascope_sim::{Access, BLOCK, Executed, LocalAccess};

/// The oldest make way for more.
const MOST_PLACED: usize = 64;

#[derive(Default)]
pub struct History {
    /// For each block of each memory, the tag of its last write that had a type.
    tags: [Vec<u8>; Memory::COUNT],
    /// Addresses as a pointer has them, and the line of the first use.
    pub placed: Vec<(Range<u32>, Location)>,
}

impl History {
    pub fn add(&mut self, executed: &Executed) {
        for local in executed.accesses {
            self.place(executed, local);
            if let (Access::Write, dtype @ Some(_)) = (local.access, executed.dtype(local)) {
                let bytes = offsets(local);
                let blocks = (bytes.start / BLOCK) as usize..bytes.end.div_ceil(BLOCK) as usize;
                let tags = &mut self.tags[local.pointer.memory().index()];
                tags.resize(tags.len().max(blocks.end), Contents::tag(None));
                tags[blocks].fill(Contents::tag(dtype));
            }
        }
    }

    /// For each of these bytes, the tag that it has if it was written.
    pub fn tags(&self, memory: Memory, bytes: Range<u32>) -> Vec<u8> {
        let (known, untyped) = (&self.tags[memory.index()], Contents::tag(None));
        let tag = |offset: u32| known.get((offset / BLOCK) as usize).copied();
        bytes.map(|offset| tag(offset).unwrap_or(untyped)).collect()
    }

    fn place(&mut self, executed: &Executed, local: &LocalAccess) {
        let bounds = local.pointer.buffer_start..local.pointer.buffer_end;
        if self.placed.iter().any(|(known, _)| *known == bounds) {
            return;
        }
        let is_apart = |other: &Range<u32>| other.end <= bounds.start || bounds.end <= other.start;
        self.placed.retain(|(other, _)| is_apart(other));
        if executed.buffers().at(bounds.start).is_none() && !bounds.is_empty() {
            if self.placed.len() == MOST_PLACED {
                self.placed.remove(0);
            }
            self.placed.push((bounds, executed.location.clone()));
        }
    }
}

/// The span of an access, from the start of its memory.
pub fn offsets(local: &LocalAccess) -> Range<u32> {
    let (span, base) = (local.footprint.span(), local.pointer.memory().base());
    span.start as u32 - base..span.end as u32 - base
}
