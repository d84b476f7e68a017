//! Runs an operation over a segment, straight from UB to UB, eight lanes at a time.

use std::ops::Range;

use bytemuck::{Pod, bytes_of, pod_read_unaligned};

use crate::BLOCK;

pub const LANES: usize = 8;

/// Where an operand's blocks lie, in bytes.
#[derive(Clone, Copy)]
pub struct Strides {
    start: usize,
    block_step: usize,
    repeat_step: usize,
}

impl Strides {
    /// Of an operand that was checked to lie in UB. A stride that is never taken may be anything.
    pub fn new(address: u32, block_stride: u32, repeat_stride: u32) -> Self {
        Self {
            start: address as usize,
            block_step: block_stride.wrapping_mul(BLOCK) as usize,
            repeat_step: repeat_stride.wrapping_mul(BLOCK) as usize,
        }
    }

    /// The bytes of one group of lanes.
    #[inline(always)]
    fn bytes<T>(self, repeat: usize, group: usize) -> Range<usize> {
        let size = size_of::<[T; LANES]>();
        let (block, within) = (group * size / BLOCK as usize, group * size % BLOCK as usize);
        let start = self.start + repeat * self.repeat_step + block * self.block_step + within;
        start..start + size
    }
}

/// What ShiftLeft does with the sign bit of a signed type.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LeftShift {
    KeepsSign,
    Logical,
}

#[derive(Clone)]
pub struct Sweep {
    pub dst: Strides,
    pub first: Strides,
    /// Without it, the second source is `scalar`.
    pub second: Option<Strides>,
    pub scalar: u64,
    pub repeats: Range<u32>,
    /// A bit for each lane.
    pub mask: u128,
    pub left_shift: LeftShift,
}

impl Sweep {
    /// The same lanes, from the destination to itself.
    pub fn over_results(&self) -> Self {
        Self {
            first: self.dst,
            second: None,
            ..self.clone()
        }
    }

    #[inline(always)]
    pub fn run<S: Pod, D: Pod>(
        &self,
        ub: &mut [u8],
        op: impl Fn([S; LANES], [S; LANES]) -> [D; LANES],
    ) {
        let scalar = [pod_read_unaligned(&self.scalar.to_le_bytes()[..size_of::<S>()]); LANES];
        let (dst, first, second) = (self.dst, self.first, self.second);
        let enabled = self.mask.to_le_bytes();
        let groups = (u128::BITS - self.mask.leading_zeros()).div_ceil(8) as usize;
        for repeat in self.repeats.start as usize..self.repeats.end as usize {
            for (group, &enabled) in enabled[..groups].iter().enumerate() {
                if enabled == 0 {
                    continue;
                }
                let read =
                    |strides: Strides| pod_read_unaligned(&ub[strides.bytes::<S>(repeat, group)]);
                let result = op(read(first), second.map_or(scalar, read));
                let place = &mut ub[dst.bytes::<D>(repeat, group)];
                match enabled {
                    u8::MAX => place.copy_from_slice(bytes_of(&result)),
                    _ => store_some(place, result, enabled),
                }
            }
        }
    }
}

#[inline(never)]
fn store_some<D: Pod>(place: &mut [u8], result: [D; LANES], enabled: u8) {
    for (lane, (place, value)) in place
        .chunks_exact_mut(size_of::<D>())
        .zip(result)
        .enumerate()
    {
        if enabled >> lane & 1 == 1 {
            place.copy_from_slice(bytes_of(&value));
        }
    }
}
