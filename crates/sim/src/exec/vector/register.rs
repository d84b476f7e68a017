//! One repeat's worth of an operand, gathered from its blocks.

use std::ops::Range;

use bytemuck::Pod;

use crate::isa::{Mask, Operand};
use crate::numeric::write_bits;
use crate::{BLOCK, REPEAT};

const BYTES: usize = REPEAT as usize;

#[derive(Clone)]
pub struct Register([u64; BYTES / 8]);

impl Register {
    pub const ZERO: Self = Self([0; BYTES / 8]);

    pub fn splat(bits: u64, size: u32) -> Self {
        let mut register = Self::ZERO;
        for lane in register.lanes_mut().chunks_exact_mut(size as usize) {
            write_bits(lane, bits);
        }
        register
    }

    pub fn lanes<T: Pod>(&self) -> &[T] {
        bytemuck::cast_slice(&self.0)
    }

    pub fn lanes_mut<T: Pod>(&mut self) -> &mut [T] {
        bytemuck::cast_slice_mut(&mut self.0)
    }

    /// Lanes that are masked off may be loaded too.
    #[inline]
    pub fn load(&mut self, ub: &[u8], operand: &Operand, repeat: u32, mask: Mask) {
        let start = operand.block_address(repeat, 0) as usize;
        match ub.get(start..start + BYTES) {
            Some(dense) if operand.block_stride == 1 => self.lanes_mut().copy_from_slice(dense),
            _ => for_each_stretch(operand, repeat, mask, |lanes, memory| {
                self.lanes_mut()[lanes].copy_from_slice(&ub[memory]);
            }),
        }
    }

    #[inline]
    pub fn store(&self, ub: &mut [u8], operand: &Operand, repeat: u32, mask: Mask) {
        for_each_stretch(operand, repeat, mask, |lanes, memory| {
            ub[memory].copy_from_slice(&self.lanes()[lanes]);
        });
    }
}

/// Pairs the enabled bytes of a register with their bytes in UB.
#[inline]
fn for_each_stretch(
    operand: &Operand,
    repeat: u32,
    mask: Mask,
    mut visit: impl FnMut(Range<usize>, Range<usize>),
) {
    let size = operand.dtype.size();
    for lanes in mask.runs() {
        let (mut at, end) = (lanes.start * size, lanes.end * size);
        while at < end {
            let stop = match operand.block_stride {
                1 => end,
                _ => end.min((at / BLOCK + 1) * BLOCK),
            };
            let start = operand.block_address(repeat, at / BLOCK) as usize + (at % BLOCK) as usize;
            visit(
                at as usize..stop as usize,
                start..start + (stop - at) as usize,
            );
            at = stop;
        }
    }
}
