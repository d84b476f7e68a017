//! Allocations.

use ascope_base::{Bytes, limits};
use rustc_hash::FxHashMap;

use super::{HEAP, MOST_SEGMENTS, Memory, Owner, PAGE, Segment, Shadow, segment_of};
use crate::vm::trap::{RuntimeError, Trap};

/// Allocations take no segment from here on, which leaves the rest to local objects.
const MOST_ALLOCATION_SEGMENTS: usize = MOST_SEGMENTS / 2;

/// What the tables take for an allocation, which counts against the limit as its bytes do.
const ENTRY_BYTES: u64 = 64;
/// A search for marks to give up has to free this much, so that a full heap is not searched over and over.
const LEAST_TRIMMED: u64 = 1 << 20;

#[derive(Default)]
pub struct Heap {
    /// The length of each allocation in use.
    allocated: FxHashMap<u64, u64>,
    /// Addresses in that segment, by rounded length.
    freed: FxHashMap<u64, Vec<u64>>,
    /// Of that segment, of the allocations that have their own, and of all marks.
    bytes: u64,
}

impl Memory {
    /// Zeroed bytes on the heap.
    pub fn allocate(&mut self, length: u64) -> Result<u64, Trap> {
        let room = rounded(length);
        let address = match self.heap.freed.get_mut(&room).and_then(Vec::pop) {
            Some(address) => {
                self.bytes_mut(address, room)?.fill(0);
                address
            }
            None => {
                self.claim(room.saturating_add(ENTRY_BYTES))?;
                HEAP + extend(&mut self.segments[segment_of(HEAP)].bytes, room)?
            }
        };
        self.heap.allocated.insert(address, length);
        Ok(address)
    }

    /// The same for the user's own `new` and `malloc`, with bounds while there are segments.
    pub(in crate::vm) fn allocate_checked(&mut self, length: u64) -> Result<u64, Trap> {
        if self.segments.len() >= MOST_ALLOCATION_SEGMENTS {
            return self.allocate(length);
        }
        let (address, mut bytes) = (
            Self::start_of_segment(self.segments.len() as u64),
            Vec::new(),
        );
        self.claim(length.saturating_add(ENTRY_BYTES))?;
        extend(&mut bytes, length)?;
        self.segments.push(Segment {
            bytes,
            shadow: Shadow::default(),
            owner: Owner::Allocation,
        });
        self.heap.allocated.insert(address, length);
        Ok(address)
    }

    /// Counts more memory against the limit.
    pub(super) fn claim(&mut self, length: u64) -> Result<(), Trap> {
        let fits = |heap: &Heap| heap.bytes.saturating_add(length) <= limits::TENSOR_BYTES;
        if !fits(&self.heap) {
            let trimmed: u64 = self.segments.iter_mut().map(|it| it.shadow.trim()).sum();
            self.heap.bytes -= trimmed;
            if trimmed < LEAST_TRIMMED || !fits(&self.heap) {
                return Err(exhausted());
            }
        }
        self.heap.bytes += length;
        Ok(())
    }

    pub(in crate::vm) fn allocation_size(&self, address: u64) -> Result<u64, RuntimeError> {
        let size = self.heap.allocated.get(&address);
        size.copied().ok_or(RuntimeError::InvalidFree)
    }

    pub fn free(&mut self, address: u64) -> Result<(), Trap> {
        match self.heap.allocated.remove(&address) {
            Some(length) if segment_of(address) == segment_of(HEAP) => {
                self.heap
                    .freed
                    .entry(rounded(length))
                    .or_default()
                    .push(address);
            }
            Some(length) => {
                let segment = &mut self.segments[segment_of(address)];
                self.heap.bytes -= length + ENTRY_BYTES + segment.shadow.size();
                *segment = Segment {
                    owner: Owner::FreedAllocation,
                    ..Segment::default()
                };
            }
            None if address == 0 => {}
            None => return Err(RuntimeError::InvalidFree.into()),
        }
        Ok(())
    }
}

/// Adds zeros to a segment, and says where they start.
fn extend(bytes: &mut Vec<u8>, length: u64) -> Result<u64, Trap> {
    let start = bytes.len();
    bytes
        .try_reserve(length as usize)
        .map_err(|_| exhausted())?;
    bytes.resize(start + length as usize, 0);
    Ok(start as u64)
}

fn rounded(length: u64) -> u64 {
    match length {
        0..PAGE => length.max(16).next_power_of_two(),
        _ => length.checked_next_multiple_of(PAGE).unwrap_or(u64::MAX),
    }
}

pub(in crate::vm) fn exhausted() -> Trap {
    let limit = Bytes(limits::TENSOR_BYTES);
    RuntimeError::OutOfMemory { limit }.into()
}
