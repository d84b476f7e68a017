//! The instructions, as plain data. Addresses and lengths are in bytes unless a field says not.

mod copy;
pub mod cube;
mod lanes;
mod local;
mod name;
mod unfold;
mod vector;

pub use copy::{Bursts, Direction, Dma, Fill, GmRows, Padding};
pub use lanes::{Lanes, Mask, MaskRegister, Segment};
pub use local::{LocalPointer, Memory, UbPointer};
pub use name::Name;
pub use unfold::{Slide, Unfold};
pub use vector::*;
