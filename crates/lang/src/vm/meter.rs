//! Counts a machine's work in [ticks](ascope_base::limits::TICKS_PER_STEP), and finds the loop that
//! used them up.
//!
//! A plain instruction takes one tick. What takes longer is charged more, by the machine's own times.

use std::mem;

use super::Machine;
use super::trap::{RuntimeError, Trap};
use crate::Scalar;
use crate::bytecode::Op;
use crate::scalar::Binary;

/// With its return.
pub const CALL: u64 = 8;
/// An instruction that takes the slow path.
pub const TRACKING: u64 = 45;
/// Arithmetic that wraps, which is done twice.
pub const WRAP: u64 = 8;
pub const UNARY_MATH: u64 = 40;
pub const BINARY_MATH: u64 = 60;
pub const ALLOCATION: u64 = 100;
/// A copy of bytes of which some are marked, beside a tick for each mark.
pub const MARKED_COPY: u64 = 10;
pub const RANDOM_NUMBER: u64 = 12;
/// Of a printf, and of each of its arguments.
pub const CONVERSION: u64 = 80;
pub const FLOAT_CONVERSION: u64 = 500;
pub const FORMATTED_BYTE: u64 = 4;
/// An access that misses the caches of the computer that runs the machine.
const CACHE_MISS: u64 = 80;
/// Of memory that is copied or filled.
const BYTES_PER_TICK: u64 = 8;

/// The machine watches its loops for this last part of its ticks. That takes the slower of its paths.
const WATCHED_PART: u64 = 16;

pub fn ticks_of(op: Op) -> u8 {
    let is_half = |scalar: &Scalar| matches!(scalar, Scalar::F16 | Scalar::Bf16);
    match op {
        Op::Binary { op, scalar, .. } | Op::BinaryImmediate { op, scalar, .. } => match op {
            _ if is_half(&scalar) => 10,
            Binary::Div | Binary::Rem => 2,
            _ => 1 + u8::from(scalar.is_float()),
        },
        Op::Convert { scalars, .. } if scalars.iter().any(is_half) => 10,
        Op::Convert { scalars, .. } if scalars.iter().any(|it| it.is_float()) => 4,
        _ => 1,
    }
}

#[derive(Clone, Copy)]
pub struct Meter {
    /// Without the machine's reserve.
    pub ticks_left: u64,
    pub cycles: u64,
}

impl Meter {
    /// For work beyond an instruction's own ticks. The next instruction finds out if it was too much.
    #[inline(always)]
    pub fn charge(&mut self, ticks: u64) {
        self.ticks_left = self.ticks_left.saturating_sub(ticks);
    }

    #[inline(always)]
    pub fn charge_bytes(&mut self, length: u64) {
        self.charge(length / BYTES_PER_TICK);
    }
}

/// The pages of large allocations that were used last, as a direct-mapped cache.
#[derive(Default)]
pub struct RecentPages(Vec<u64>);

impl RecentPages {
    const PAGE_BITS: u32 = 12;
    const INDEX_BITS: u32 = 11;

    /// The start of an allocation is taken to be cached, so small ones cost one comparison.
    #[inline(always)]
    pub fn charge(&mut self, address: u64, meter: &mut Meter) {
        if address as u32 >> (Self::PAGE_BITS + Self::INDEX_BITS) != 0 && self.misses(address) {
            meter.charge(CACHE_MISS);
        }
    }

    #[inline(never)]
    fn misses(&mut self, address: u64) -> bool {
        self.0.resize(1 << Self::INDEX_BITS, 0);
        let page = address >> Self::PAGE_BITS;
        // Fibonacci hashing, so that arrays which are walked in step do not evict each other.
        let index = page.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> (u64::BITS - Self::INDEX_BITS);
        mem::replace(&mut self.0[index as usize], page) != page
    }
}

/// The ticks that a machine keeps back until all others are spent.
pub const fn reserve_of(ticks: u64) -> u64 {
    ticks / WATCHED_PART
}

impl Machine {
    pub fn ticks_left(&self) -> u64 {
        self.meter.ticks_left + self.reserve
    }

    /// For a budget that several machines share.
    pub fn set_ticks_left(&mut self, ticks: u64) {
        if ticks < self.reserve {
            self.start_watching();
        }
        self.meter.ticks_left = ticks - self.reserve;
    }

    /// For a call that would spend the last ticks in another machine, which would then get the blame.
    /// It fails if they are nearly spent and a loop keeps making the call.
    pub fn stop_if_looping(&mut self) -> Result<(), Trap> {
        match self.is_watching() && self.unwind_to_loop() {
            true => Err(RuntimeError::OutOfSteps.into()),
            false => Ok(()),
        }
    }

    #[inline(always)]
    pub(super) fn is_watching(&self) -> bool {
        self.reserve == 0
    }

    /// The innermost frame has fetched an instruction, and has too few ticks for it.
    #[cold]
    pub(super) fn draw_on_reserve(&mut self, fetched_cycles: u32) -> Result<(), Trap> {
        if self.is_watching() {
            self.unwind_to_loop();
            return Err(RuntimeError::OutOfSteps.into());
        }
        self.meter.ticks_left += self.start_watching();
        self.meter.cycles -= u64::from(fetched_cycles);
        if let Some(frame) = self.frames.last_mut() {
            frame.next -= 1;
        }
        Ok(())
    }

    /// Gives the reserve.
    fn start_watching(&mut self) -> u64 {
        self.frames.iter_mut().for_each(|it| it.loop_end = 0);
        mem::take(&mut self.reserve)
    }

    /// Makes the machine's line that of the user's outermost loop that has turned under watch, and has
    /// not ended. The loops inside it do end, and those around it are only waiting for it.
    fn unwind_to_loop(&mut self) -> bool {
        let at_loops = self.frames.iter().enumerate().find_map(|(depth, frame)| {
            let next = Some(frame.loop_end).filter(|&end| end >= frame.next)?;
            let frame = super::Frame { next, ..*frame };
            frame.site(&self.program).map(|_| (depth, frame))
        });
        let Some((depth, frame)) = at_loops else {
            return false;
        };
        self.frames.truncate(depth);
        self.frames.push(frame);
        true
    }
}
