//! The vendor's names of the calls, which timing records hold in one byte.

use strum::{Display, VariantNames};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, VariantNames)]
pub enum Name {
    /// Arithmetic and control flow on the scalar unit.
    Scalar,
    GetValue,
    SetValue,
    SetFlag,
    WaitFlag,
    PipeBarrier,
    SyncAll,
    DataCacheCleanAndInvalid,
    DataCopy,
    DataCopyPad,
    Abs,
    Exp,
    Ln,
    Sqrt,
    Add,
    Sub,
    Mul,
    Div,
    Max,
    Min,
    Adds,
    Muls,
    Maxs,
    Mins,
    Duplicate,
    Cast,
    ReducePairElem,
    ReduceDataBlock,
    ReduceRepeat,
    Gather,
    TransDataTo5HD,
    Reciprocal,
    Brcb,
    Compare,
    Compares,
    Select,
    /// The accumulating form of ReduceRepeat.
    ReduceSum,
    GetReduceRepeatSumSpr,
    GetReduceRepeatMaxMinSpr,
    SetSaturationFlag,
}
