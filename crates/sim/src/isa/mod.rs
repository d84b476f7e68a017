//! The instructions, as plain data. Addresses and lengths are in bytes unless a field says not.

mod copy;
pub mod cube;
mod lanes;
mod local;
mod support;
#[macro_use]
mod table_macro;

mod table;
mod unfold;
mod vector;

pub use copy::{Bursts, Direction, Dma, Fill, GmRows, Padding};
pub use lanes::{Lanes, Mask, MaskRegister, Segment};
pub use local::{LocalPointer, Memory, UbPointer};
pub use support::{InstructionInfo, Rate, Support, VectorTiming};
pub use table::{ARCHITECTURES, Binary, CALL_3002, Name, Unary, WithScalar};
pub use unfold::{Img2Col, WindowAxis};
pub use vector::*;

pub use crate::numeric::Rounding;
