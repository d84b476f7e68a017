//! Instructions of the vector pipe.

mod compare;
mod map;
mod operand;
mod reduce;
mod shuffle;

use ascope_case::DType;

pub use self::compare::{Compare, Picks, Relation};
pub use self::map::{Binary, Map, Rounding, Source, Unary};
pub use self::operand::{Operand, Second};
pub use self::reduce::{Fold, Reduce, ReduceOrder, Scope, Slot};
pub use self::shuffle::{Broadcast, Gather, Transpose};
use super::{Lanes, Name};

#[derive(Clone, Copy, Debug)]
pub enum Vector<'a> {
    Map(&'a Map),
    Reduce(&'a Reduce),
    Gather(&'a Gather),
    Transpose(&'a Transpose),
    Broadcast(&'a Broadcast),
    Compare(&'a Compare),
}

impl Vector<'_> {
    pub fn name(self) -> Name {
        match self {
            Self::Map(map) => map.name(),
            Self::Reduce(reduce) => reduce.name(),
            Self::Gather(_) => Name::Gather,
            Self::Transpose(_) => Name::TransDataTo5HD,
            Self::Broadcast(_) => Name::Brcb,
            Self::Compare(compare) => match compare.second {
                Second::Tensor(_) => Name::Compare,
                Second::Scalar(_) => Name::Compares,
            },
        }
    }

    /// The type of its results, or for a Compare of its sources.
    pub fn dtype(self) -> DType {
        match self {
            Self::Map(map) => map.dst.dtype,
            Self::Reduce(reduce) => reduce.src.dtype,
            Self::Gather(gather) => gather.dtype,
            Self::Transpose(transpose) => transpose.dtype,
            Self::Broadcast(broadcast) => broadcast.dst.dtype,
            Self::Compare(compare) => compare.first.dtype,
        }
    }

    pub fn is_counted(self) -> bool {
        match self {
            Self::Map(Map { lanes, .. }) | Self::Reduce(Reduce { lanes, .. }) => {
                matches!(lanes, Lanes::Count(_))
            }
            Self::Gather(_) => true,
            // Its count form only works out the repeats.
            Self::Compare(_) => false,
            Self::Transpose(_) | Self::Broadcast(_) => false,
        }
    }
}
