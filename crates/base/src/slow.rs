//! Why a run is slow: a few causes, each with its evidence and what to do about it.

use serde::{Deserialize, Serialize};

use crate::{Location, Message, Pipe};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Slowdown {
    pub cause: Cause,
    /// What was measured.
    pub message: Message,
    /// What to do.
    pub advice: Message,
    /// The line that has most to do with it.
    pub location: Option<Location>,
    /// An estimate of what following the advice, and nothing else, would save. It is 0 for
    /// [`Cause::OnTheRoof`] and [`Cause::LaunchBound`], which a kernel cannot mend.
    pub cycles: u64,
    /// If it says what bounds the run, the pipes that do such work.
    pub bounding_pipes: Vec<Pipe>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, strum::IntoStaticStr)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub enum Cause {
    OnTheRoof,
    LaunchBound,
    BoundingPipe,
    NoOverlap,
    SmallCopies,
    ExtraTraffic,
    ScalarLoop,
    IdleCores,
    UnevenCores,
    TooManyBlocks,
    WaitingForCores,
    ShortVectorCalls,
    MaskedLanes,
    BankConflicts,
    EvictedResults,
}

impl Cause {
    /// In kebab case, such as `no-overlap`. Programs may depend on it.
    pub fn name(self) -> &'static str {
        self.into()
    }
}
