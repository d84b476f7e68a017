//! A machine's own memory. It is a list of segments, each at addresses of its own: the statics, the
//! stack, the heap, and one for each array or object of the user's, so that no pointer can stray
//! from it unseen.

mod heap;
mod marks;
mod shadow;

use std::cell::RefCell;
use std::ops::Range;
use std::rc::Rc;

use ascope_base::{Bytes, Count};
use rustc_hash::FxHashMap;

use self::heap::Heap;
pub(super) use self::heap::exhausted;
pub(super) use self::shadow::LOSSY;
use self::shadow::Shadow;
use super::suspects::Mark;
use super::trap::{RuntimeError, Trap};
use crate::bytecode::Object;
use crate::lossy::Lossy;

const SEGMENT_SHIFT: u32 = 32;
const HALF_SEGMENT: u64 = 1 << (SEGMENT_SHIFT - 1);
pub const STATICS: u64 = 1 << SEGMENT_SHIFT;
pub const STACK: u64 = 2 << SEGMENT_SHIFT;
const HEAP: u64 = 3 << SEGMENT_SHIFT;
/// A pointer to a function is this and its number.
pub const FUNCTIONS: u64 = 4 << SEGMENT_SHIFT;
/// The address of an element that is out of bounds.
pub const NOWHERE: u64 = 5 << SEGMENT_SHIFT;
const FIXED_SEGMENTS: usize = 6;
const FOREIGN: u64 = 1 << 44;
const MOST_SEGMENTS: usize = (FOREIGN >> SEGMENT_SHIFT) as usize;

const STACK_BYTES: u64 = 8 << 20;
/// Of all local objects that have segments. Any more stay in their frames.
const OBJECT_BYTES: u64 = 32 << 20;
const PAGE: u64 = 4096;

pub struct Memory {
    /// The first is empty, so that a null pointer reaches nothing.
    segments: Vec<Segment>,
    object_bytes: u64,
    heap: Heap,
    /// By address. One counts only while its first byte is marked.
    lossy: FxHashMap<u64, Lossy>,
    /// The marks on what the host has read since the machine stopped.
    noted: RefCell<Vec<Mark>>,
}

#[derive(Default)]
struct Segment {
    bytes: Vec<u8>,
    shadow: Shadow,
    owner: Owner,
}

#[derive(Default)]
enum Owner {
    #[default]
    Machine,
    Variable(Rc<str>),
    Allocation,
    FreedAllocation,
}

#[inline(always)]
const fn segment_of(address: u64) -> usize {
    (address >> SEGMENT_SHIFT) as usize
}

/// Within their segment.
#[inline(always)]
fn offsets(address: u64, length: u64) -> Range<usize> {
    let start = address as u32 as usize;
    start..start.saturating_add(usize::try_from(length).unwrap_or(usize::MAX))
}

impl Memory {
    pub(crate) fn new(statics: Vec<u8>) -> Self {
        let mut segments = Vec::new();
        segments.resize_with(FIXED_SEGMENTS, Segment::default);
        segments[segment_of(STATICS)].bytes = statics;
        Self {
            segments,
            object_bytes: 0,
            heap: Heap::default(),
            lossy: FxHashMap::default(),
            noted: RefCell::default(),
        }
    }

    /// Whether an address is the machine's to look up, rightly or not.
    #[inline(always)]
    pub const fn owns(address: u64) -> bool {
        address < FOREIGN
    }

    /// It counts as a use of the bytes by the call at which the machine has stopped.
    #[inline]
    pub fn read(&self, address: u64, length: u64) -> Result<&[u8], Trap> {
        let Some((segment, bytes)) = self.find(address, length) else {
            return self.check(address, length).map(|()| &[][..]);
        };
        if segment.shadow.has_marks(offsets(address, length)) {
            self.note_marks(address, length);
        }
        Ok(bytes)
    }

    pub fn write(&mut self, address: u64, bytes: &[u8]) -> Result<(), Trap> {
        self.bytes_mut(address, bytes.len() as u64)?
            .copy_from_slice(bytes);
        Ok(())
    }

    /// They count as set from here on.
    #[inline(always)]
    pub fn bytes_mut(&mut self, address: u64, length: u64) -> Result<&mut [u8], Trap> {
        if self.find(address, length).is_none() {
            return self.check(address, length).map(|()| &mut [][..]);
        }
        let segment = &mut self.segments[segment_of(address)];
        segment.shadow.clear(offsets(address, length));
        Ok(&mut segment.bytes[offsets(address, length)])
    }

    /// Up to its zero byte.
    pub fn string(&self, address: u64) -> Result<String, Trap> {
        let room = self.room_at(address);
        let rest = self.find(address, room).map_or(&[][..], |(_, bytes)| bytes);
        let length = rest.iter().position(|&byte| byte == 0);
        let length = length.ok_or_else(|| self.invalid_access(address, room + 1))?;
        Ok(String::from_utf8_lossy(&rest[..length]).into_owned())
    }

    /// None if the value is marked, or is not there.
    #[inline(always)]
    pub(super) fn load(&self, address: u64, size: u32) -> Option<u64> {
        let (segment, bytes) = self.find(address, size.into())?;
        (!segment.shadow.is_marked(address as u32 as usize)).then(|| bits_of(bytes))
    }

    /// None if there is no such place.
    #[inline(always)]
    pub(super) fn store(&mut self, address: u64, size: u32, bits: u64) -> Option<()> {
        let (segment, offsets) = (
            self.segments.get_mut(segment_of(address))?,
            offsets(address, size.into()),
        );
        // Each arm stores a length that is known here, which needs no call.
        match segment.bytes.get_mut(offsets.clone())? {
            [a] => *a = bits as u8,
            [a, b] => [*a, *b] = (bits as u16).to_le_bytes(),
            [a, b, c, d] => [*a, *b, *c, *d] = (bits as u32).to_le_bytes(),
            place => *place.first_chunk_mut()? = bits.to_le_bytes(),
        }
        segment.shadow.clear(offsets);
        Some(())
    }

    /// The two may overlap. Gives the ticks for copying their marks, or None if either is not there
    /// or the marks do not fit.
    pub(super) fn copy(&mut self, to: u64, from: u64, length: u64) -> Option<u64> {
        let (source, _) = self.find(from, length)?;
        self.find(to, length)?;
        let (source_offsets, target_offsets) = (offsets(from, length), offsets(to, length));
        let ticks = if source.shadow.has_marks(source_offsets.clone()) {
            self.copy_marks(to, from, length).ok()?
        } else {
            let target = &mut self.segments[segment_of(to)];
            target.shadow.clear(target_offsets.clone());
            0
        };
        match self.segments.get_disjoint_mut([to, from].map(segment_of)) {
            Ok([target, source]) => {
                target.bytes[target_offsets].copy_from_slice(&source.bytes[source_offsets])
            }
            Err(_) => (self.segments[segment_of(to)].bytes)
                .copy_within(source_offsets, target_offsets.start),
        }
        Some(ticks)
    }

    #[inline(always)]
    pub(super) fn grow_stack(&mut self, bytes: u64) -> Result<(), Trap> {
        let stack = &mut self.segments[segment_of(STACK)].bytes;
        if bytes > stack.len() as u64 {
            if bytes > STACK_BYTES {
                return Err(stack_overflow());
            }
            stack.resize(bytes.next_multiple_of(PAGE) as usize, 0);
        }
        Ok(())
    }

    /// Gives a function's objects a run of segments, and the number of the first.
    pub(super) fn add_objects(&mut self, objects: &[Object]) -> Option<u16> {
        let first = self.segments.len();
        let bytes = self.object_bytes + objects.iter().map(|it| it.variable.size).sum::<u64>();
        if first + objects.len() > MOST_SEGMENTS || bytes > OBJECT_BYTES {
            return None;
        }
        self.object_bytes = bytes;
        self.segments.extend(objects.iter().map(|object| Segment {
            bytes: vec![0; object.variable.size as usize],
            shadow: Shadow::default(),
            owner: Owner::Variable(Rc::clone(&object.variable.name)),
        }));
        Some(first as u16)
    }

    #[inline(always)]
    pub(super) const fn start_of_segment(number: u64) -> u64 {
        number << SEGMENT_SHIFT
    }

    pub(crate) fn into_statics(mut self) -> Vec<u8> {
        self.segments.swap_remove(segment_of(STATICS)).bytes
    }

    #[inline(always)]
    fn find(&self, address: u64, length: u64) -> Option<(&Segment, &[u8])> {
        let segment = self.segments.get(segment_of(address))?;
        Some((segment, segment.bytes.get(offsets(address, length))?))
    }

    /// The bytes from here to the end of the segment.
    pub(super) fn room_at(&self, address: u64) -> u64 {
        let length = self
            .segments
            .get(segment_of(address))
            .map_or(0, |it| it.bytes.len());
        (length as u64).saturating_sub((address as u32).into())
    }

    /// Whether these bytes are there, which is no use of them. A length of 0 always passes.
    #[cold]
    pub fn check(&self, address: u64, length: u64) -> Result<(), Trap> {
        match length == 0 || self.find(address, length).is_some() {
            true => Ok(()),
            false => Err(self.invalid_access(address, length)),
        }
    }

    /// The segment whose start is nearest.
    fn nearest(&self, address: u64) -> Option<&Segment> {
        self.segments
            .get(segment_of(address.checked_add(HALF_SEGMENT)?))
    }

    pub(super) fn is_near_object(&self, address: u64) -> bool {
        self.nearest(address)
            .is_some_and(|it| !matches!(it.owner, Owner::Machine))
    }

    pub(super) const fn is_nowhere(address: u64) -> bool {
        address.abs_diff(NOWHERE) < HALF_SEGMENT
    }

    #[cold]
    pub(super) fn invalid_access(&self, address: u64, length: u64) -> Trap {
        let segment = self.nearest(address);
        let size = Count(segment.map_or(0, |it| it.bytes.len() as u64));
        let first = i64::from(address as i32);
        let last = first.saturating_add_unsigned(length.saturating_sub(1));
        Trap::from(match segment.map(|it| &it.owner) {
            Some(Owner::Variable(name)) => RuntimeError::Overrun {
                name: name.to_string(),
                size,
                first,
                last,
            },
            Some(Owner::Allocation) => RuntimeError::HeapOverrun { size, first, last },
            Some(Owner::FreedAllocation) => RuntimeError::UseAfterFree,
            _ if address < STATICS => RuntimeError::NullPointer,
            _ => RuntimeError::WildPointer,
        })
    }
}

#[inline(always)]
fn bits_of(bytes: &[u8]) -> u64 {
    match *bytes {
        [a] => a.into(),
        [a, b] => u16::from_le_bytes([a, b]).into(),
        [a, b, c, d] => u32::from_le_bytes([a, b, c, d]).into(),
        _ => u64::from_le_bytes(bytes.try_into().unwrap_or_default()),
    }
}

pub(super) fn stack_overflow() -> Trap {
    let limit = Bytes(STACK_BYTES);
    RuntimeError::StackOverflow { limit }.into()
}
