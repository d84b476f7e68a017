//! Instructions of the vector pipe.

mod map;
mod reduce;
mod register;
mod shuffle;

pub use shuffle::gather_reach;

use crate::Device;
use crate::isa::Vector;

/// The special registers of a core's vector unit.
#[derive(Default)]
pub struct State {}

pub fn execute(instruction: Vector, device: &Device, _: &mut State, ub: &mut [u8]) {
    match instruction {
        Vector::Map(map) => map::execute(map, ub),
        Vector::Reduce(reduce) => reduce::execute(reduce, device, ub),
        Vector::Gather(gather) => shuffle::gather(gather, ub),
        Vector::Transpose(transpose) => shuffle::transpose(transpose, ub),
    }
}
