//! What instructions do to bytes. Their operands have been checked to lie inside memory.

pub mod dma;
mod map;
mod reduce;
mod register;
mod shuffle;

pub use shuffle::gather_reach;

use crate::Device;
use crate::isa::Vector;

pub fn vector(instruction: Vector, device: &Device, ub: &mut [u8]) {
    match instruction {
        Vector::Map(map) => map::execute(map, ub),
        Vector::Reduce(reduce) => reduce::execute(reduce, device, ub),
        Vector::Gather(gather) => shuffle::gather(gather, ub),
        Vector::Transpose(transpose) => shuffle::transpose(transpose, ub),
    }
}
