//! Instructions of the vector pipe.

mod arithmetic;
mod compare;
mod map;
mod pack;
mod reduce;
mod register;
mod shuffle;

use ascope_base::DType;

pub use self::arithmetic::cast_floats;
pub use self::pack::kept;
pub use self::shuffle::gather_reach;
use crate::Chip;
use crate::isa::{MaskRegister, Saturation, Vector};

/// The special registers of a core's vector unit. Values are the bits of an element.
#[derive(Default)]
pub struct State {
    /// Whether half arithmetic gives the largest value for an infinity, and 0 for a NaN.
    pub saturates: bool,
    saturates_integers: bool,
    wraps_casts: bool,
    pub mask: MaskRegister,
    /// The half by which a Cast from i32 to f16 multiplies, once it has been set.
    pub deq_scale: Option<u64>,
    pub sum: u64,
    /// Over all repeats of the last ReduceRepeat that took a maximum or minimum.
    pub extreme: u64,
    pub extreme_index: u32,
    /// The type in which each can be read, if the call that should have set it did.
    pub sum_type: Option<DType>,
    pub extreme_type: Option<DType>,
    /// Room for a Gather, kept to spare allocations.
    gathered: Vec<u8>,
}

impl State {
    pub fn saturation(&self, flag: Saturation) -> bool {
        match flag {
            Saturation::Float => self.saturates,
            Saturation::Integer => self.saturates_integers,
            Saturation::Cast => !self.wraps_casts,
        }
    }

    pub fn set_saturation(&mut self, flag: Saturation, saturates: bool) {
        match flag {
            Saturation::Float => self.saturates = saturates,
            Saturation::Integer => self.saturates_integers = saturates,
            Saturation::Cast => self.wraps_casts = !saturates,
        }
    }
}

pub fn execute(instruction: Vector, chip: &Chip, state: &mut State, ub: &mut [u8]) {
    match instruction {
        Vector::Map(map) => map::execute(map, chip, state, ub),
        Vector::Reduce(reduce) => reduce::execute(reduce, chip, state, ub),
        Vector::Gather(gather) => shuffle::gather(gather, ub, &mut state.gathered),
        Vector::Scatter(scatter) => shuffle::scatter(scatter, ub),
        Vector::Transpose(tiles) | Vector::Tile(tiles) => shuffle::transpose(tiles, ub),
        Vector::Compress(compress, _) => pack::compress(compress, ub),
        Vector::Move(copy) => pack::copy(copy, ub),
        Vector::Sort(sort) => pack::sort(sort, ub),
        Vector::Broadcast(broadcast) => shuffle::broadcast(broadcast, ub),
        Vector::Compare(compare) => compare::execute(compare, chip, ub),
    }
}
