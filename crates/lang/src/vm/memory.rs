//! A machine's own memory: statics, stack and heap, each at addresses of its own.

use ascope_base::{Bytes, limits};
use rustc_hash::FxHashMap;

use super::trap::{RuntimeError, Trap};

const SEGMENT_SHIFT: u32 = 32;
pub const STATICS: u64 = 1 << SEGMENT_SHIFT;
pub const STACK: u64 = 2 << SEGMENT_SHIFT;
const HEAP: u64 = 3 << SEGMENT_SHIFT;
/// A pointer to a function is this and its number.
pub const FUNCTIONS: u64 = 4 << SEGMENT_SHIFT;
const FOREIGN: u64 = 1 << 44;

const STACK_BYTES: u64 = 8 << 20;
const PAGE: u64 = 4096;

pub struct Memory {
    /// The first is empty, so that a null pointer reaches nothing.
    segments: [Vec<u8>; 4],
    /// The rounded length of each allocation in use.
    allocated: FxHashMap<u64, u64>,
    /// Addresses by rounded length.
    freed: FxHashMap<u64, Vec<u64>>,
}

impl Memory {
    pub(crate) fn new(statics: Vec<u8>) -> Self {
        Self {
            segments: [Vec::new(), statics, Vec::new(), Vec::new()],
            allocated: FxHashMap::default(),
            freed: FxHashMap::default(),
        }
    }

    /// Whether an address is the machine's to look up, rightly or not.
    #[inline(always)]
    pub const fn owns(address: u64) -> bool {
        address < FOREIGN
    }

    #[inline(always)]
    pub fn read(&self, address: u64, length: u64) -> Result<&[u8], Trap> {
        let bytes = self
            .rest(address)
            .and_then(|rest| rest.get(..usize::try_from(length).ok()?));
        bytes
            .or((length == 0).then_some(&[]))
            .ok_or_else(|| invalid_address(address))
    }

    pub fn write(&mut self, address: u64, bytes: &[u8]) -> Result<(), Trap> {
        self.bytes_mut(address, bytes.len() as u64)?
            .copy_from_slice(bytes);
        Ok(())
    }

    #[inline(always)]
    pub fn bytes_mut(&mut self, address: u64, length: u64) -> Result<&mut [u8], Trap> {
        if length == 0 {
            return Ok(&mut []);
        }
        let segment = self.segments.get_mut((address >> SEGMENT_SHIFT) as usize);
        let rest = segment.and_then(|segment| segment.get_mut(address as u32 as usize..));
        let bytes = rest.and_then(|rest| rest.get_mut(..usize::try_from(length).ok()?));
        bytes.ok_or_else(|| invalid_address(address))
    }

    /// Up to its zero byte.
    pub fn string(&self, address: u64) -> Result<String, Trap> {
        let rest = self.rest(address).ok_or_else(|| invalid_address(address))?;
        let length = rest
            .iter()
            .position(|&byte| byte == 0)
            .ok_or_else(|| invalid_address(address))?;
        Ok(String::from_utf8_lossy(&rest[..length]).into_owned())
    }

    /// Zeroed bytes on the heap.
    pub fn allocate(&mut self, length: u64) -> Result<u64, Trap> {
        let exhausted = || {
            let limit = Bytes(limits::TENSOR_BYTES);
            Trap::from(RuntimeError::OutOfMemory { limit })
        };
        let length = match length {
            0..PAGE => length.max(16).next_power_of_two(),
            _ if length <= limits::TENSOR_BYTES => length.next_multiple_of(PAGE),
            _ => return Err(exhausted()),
        };
        let address = match self.freed.get_mut(&length).and_then(Vec::pop) {
            Some(address) => {
                self.bytes_mut(address, length)?.fill(0);
                address
            }
            None => {
                let heap = &mut self.segments[(HEAP >> SEGMENT_SHIFT) as usize];
                let start = heap.len() as u64;
                if start + length > limits::TENSOR_BYTES
                    || heap.try_reserve(length as usize).is_err()
                {
                    return Err(exhausted());
                }
                heap.resize((start + length) as usize, 0);
                HEAP + start
            }
        };
        self.allocated.insert(address, length);
        Ok(address)
    }

    pub fn free(&mut self, address: u64) -> Result<(), Trap> {
        match self.allocated.remove(&address) {
            Some(length) => self.freed.entry(length).or_default().push(address),
            None if address == 0 => {}
            None => return Err(RuntimeError::InvalidFree.into()),
        }
        Ok(())
    }

    #[inline(always)]
    pub(super) fn load(&self, address: u64, size: u32) -> Result<u64, Trap> {
        Ok(match *self.read(address, size.into())? {
            [a] => a.into(),
            [a, b] => u16::from_le_bytes([a, b]).into(),
            [a, b, c, d] => u32::from_le_bytes([a, b, c, d]).into(),
            ref bytes => u64::from_le_bytes(bytes.try_into().unwrap_or_default()),
        })
    }

    #[inline(always)]
    pub(super) fn store(&mut self, address: u64, size: u32, bits: u64) -> Result<(), Trap> {
        let (place, bytes) = (self.bytes_mut(address, size.into())?, bits.to_le_bytes());
        // Each arm copies a length that is known here, which needs no call.
        match size {
            1 => place[0] = bytes[0],
            2 => place[..2].copy_from_slice(&bytes[..2]),
            4 => place[..4].copy_from_slice(&bytes[..4]),
            _ => place[..8].copy_from_slice(&bytes),
        }
        Ok(())
    }

    /// The two may overlap.
    pub(super) fn copy(&mut self, to: u64, from: u64, length: u64) -> Result<(), Trap> {
        self.read(from, length)?;
        if self.bytes_mut(to, length)?.is_empty() {
            return Ok(());
        }
        let segments = [to, from].map(|address| (address >> SEGMENT_SHIFT) as usize);
        let (to, from, length) = (to as u32 as usize, from as u32 as usize, length as usize);
        match self.segments.get_disjoint_mut(segments) {
            Ok([target, source]) => {
                target[to..][..length].copy_from_slice(&source[from..][..length])
            }
            Err(_) => self.segments[segments[0]].copy_within(from..from + length, to),
        }
        Ok(())
    }

    #[inline(always)]
    pub(super) fn grow_stack(&mut self, bytes: u64) -> Result<(), Trap> {
        let stack = &mut self.segments[(STACK >> SEGMENT_SHIFT) as usize];
        if bytes > stack.len() as u64 {
            if bytes > STACK_BYTES {
                return Err(stack_overflow());
            }
            stack.resize(bytes.next_multiple_of(PAGE) as usize, 0);
        }
        Ok(())
    }

    pub(crate) fn into_statics(self) -> Vec<u8> {
        let [_, statics, ..] = self.segments;
        statics
    }

    #[inline(always)]
    fn rest(&self, address: u64) -> Option<&[u8]> {
        let segment = self.segments.get((address >> SEGMENT_SHIFT) as usize)?;
        segment.get(address as u32 as usize..)
    }
}

pub(super) fn stack_overflow() -> Trap {
    let limit = Bytes(STACK_BYTES);
    RuntimeError::StackOverflow { limit }.into()
}

#[cold]
pub(super) fn invalid_address(address: u64) -> Trap {
    Trap::from(match address {
        0..STATICS => RuntimeError::NullPointer,
        _ => RuntimeError::WildPointer,
    })
}
