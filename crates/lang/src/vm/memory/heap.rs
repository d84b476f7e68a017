//! Allocations.

use ascope_base::{Bytes, limits};
use rustc_hash::FxHashMap;

use super::{HEAP, MOST_SEGMENTS, Memory, Owner, PAGE, Segment, Shadow, segment_of};
use crate::vm::trap::{RuntimeError, Trap};

/// Allocations take no segment from here on, which leaves the rest to local objects.
const MOST_ALLOCATION_SEGMENTS: usize = MOST_SEGMENTS / 2;

/// What the tables take for an allocation, which counts against the limit as its bytes do.
const ENTRY_BYTES: u64 = 64;
/// Marks take twice the bytes that they are for. Past this, large allocations do without them.
const MOST_MARKED_BYTES: u64 = limits::TENSOR_BYTES / 16;

#[derive(Default)]
pub struct Heap {
    /// The length of each allocation in use.
    allocated: FxHashMap<u64, u64>,
    /// Addresses in that segment, by rounded length.
    freed: FxHashMap<u64, Vec<u64>>,
    /// Of that segment, and of the allocations that have their own.
    bytes: u64,
    /// Whether the heap has ever been too full for marks.
    is_crowded: bool,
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
                self.make_room(room);
                let bytes = &mut self.segments[segment_of(HEAP)].bytes;
                HEAP + self.heap.extend(bytes, room)?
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
        self.make_room(length);
        self.heap.extend(&mut bytes, length)?;
        self.segments.push(Segment {
            bytes,
            shadow: Shadow::default(),
            owner: Owner::Allocation,
        });
        self.heap.allocated.insert(address, length);
        Ok(address)
    }

    fn make_room(&mut self, length: u64) {
        if self.heap.is_crowded || self.heap.bytes.saturating_add(length) <= MOST_MARKED_BYTES {
            return;
        }
        self.heap.is_crowded = true;
        for segment in &mut self.segments {
            if !self.heap.has_room_for_marks(segment) {
                segment.shadow = Shadow::default();
            }
        }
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
                self.heap.bytes -= length + ENTRY_BYTES;
                self.segments[segment_of(address)] = Segment {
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

impl Heap {
    pub(super) fn has_room_for_marks(&self, segment: &Segment) -> bool {
        let is_large =
            matches!(segment.owner, Owner::Allocation) && segment.bytes.len() as u64 > PAGE;
        !(self.is_crowded && is_large)
    }

    /// Adds zeros to a segment, and says where they start.
    fn extend(&mut self, bytes: &mut Vec<u8>, length: u64) -> Result<u64, Trap> {
        let (start, total) = (
            bytes.len(),
            (self.bytes + ENTRY_BYTES).saturating_add(length),
        );
        if total > limits::TENSOR_BYTES || bytes.try_reserve(length as usize).is_err() {
            return Err(exhausted());
        }
        self.bytes = total;
        bytes.resize(start + length as usize, 0);
        Ok(start as u64)
    }
}

fn rounded(length: u64) -> u64 {
    match length {
        0..PAGE => length.max(16).next_power_of_two(),
        _ => length.checked_next_multiple_of(PAGE).unwrap_or(u64::MAX),
    }
}

fn exhausted() -> Trap {
    let limit = Bytes(limits::TENSOR_BYTES);
    RuntimeError::OutOfMemory { limit }.into()
}
