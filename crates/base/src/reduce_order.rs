//! An option of ReduceRepeat that the simulator and the reduce advisor share.

use serde::{Deserialize, Serialize};

/// What ReduceRepeat writes of a maximum or minimum. An index is an integer's bits.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum ReduceOrder {
    ValueIndex,
    IndexValue,
    OnlyValue,
    /// As a u32, for halves too.
    OnlyIndex,
}

impl ReduceOrder {
    pub const ALL: [Self; 4] = [
        Self::ValueIndex,
        Self::IndexValue,
        Self::OnlyValue,
        Self::OnlyIndex,
    ];

    pub const fn name(self) -> &'static str {
        [
            "ORDER_VALUE_INDEX",
            "ORDER_INDEX_VALUE",
            "ORDER_ONLY_VALUE",
            "ORDER_ONLY_INDEX",
        ][self as usize]
    }
}
