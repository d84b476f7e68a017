//! The instructions, as plain data. Addresses and lengths are in bytes unless a field says not.

mod copy;
mod lanes;
mod name;
mod vector;

pub use copy::{Bursts, Direction, Dma, Fill, Padding};
pub use lanes::{Lanes, Mask, Segment};
pub use name::Name;
pub use vector::*;

/// An address in UB, with the buffer that it was derived from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct UbPointer {
    pub address: u32,
    pub buffer_start: u32,
    pub buffer_end: u32,
}
