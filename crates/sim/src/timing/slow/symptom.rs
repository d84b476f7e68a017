//! What can be measured of a slow run, what causes it, and what to do about it.

use ascope_base::slow::Cause;
use ascope_base::{Bytes, CoreId, Count, Message, Pipe, messages};

/// A row is that of `messages!`, and then its cause and the key of its advice. The advice has the
/// same facts.
macro_rules! symptoms {
    ($($name:ident { $($fact:ident: $type:ty),* } = $key:literal, $cause:ident, $advice:literal;)*) => {
        messages! {
            pub enum Symptom { $($name { $($fact: $type),* } = $key;)* }
        }

        messages! {
            enum Advice { $($name { $($fact: $type),* } = $advice;)* }
        }

        impl Symptom {
            pub fn cause_and_advice(&self) -> (Cause, Message) {
                match *self {$(
                    Self::$name { $($fact),* } => (Cause::$cause, Advice::$name { $($fact),* }.into()),
                )*}
            }
        }
    };
}

// `share`, `busy`, `lost` and a `used` that is a float are percentages.
symptoms! {
    MemoryRoof { bytes: Bytes, cycles: Count, share: f64 }
        = "slow.memory-roof", OnTheRoof, "slow.memory-roof.advice";
    ComputeRoof { cycles: Count, share: f64 }
        = "slow.compute-roof", OnTheRoof, "slow.compute-roof.advice";
    Launch { cycles: Count, share: f64 }
        = "slow.launch", LaunchBound, "slow.launch.advice";
    CopyBound { pipe: Pipe, core: CoreId, busy: f64, share: f64 }
        = "slow.copy-bound", BoundingPipe, "slow.copy-bound.advice";
    ScalarBound { core: CoreId, busy: f64, share: f64 }
        = "slow.scalar-bound", BoundingPipe, "slow.scalar-bound.advice";
    VectorBound { pipe: Pipe, core: CoreId, busy: f64, share: f64 }
        = "slow.vector-bound", BoundingPipe, "slow.vector-bound.advice";
    CubeBound { pipe: Pipe, core: CoreId, busy: f64, share: f64 }
        = "slow.cube-bound", BoundingPipe, "slow.cube-bound.advice";
    NoOverlap { core: CoreId, load: Count, compute: Count, store: Count, taken: Count }
        = "slow.no-overlap", NoOverlap, "slow.no-overlap.advice";
    NoCubeOverlap { core: CoreId, load: Count, compute: Count, store: Count, taken: Count }
        = "slow.no-cube-overlap", NoOverlap, "slow.no-cube-overlap.advice";
    SmallCopies { copies: Count, bytes: Count, lost: f64, ample: Bytes }
        = "slow.small-copies", SmallCopies, "slow.small-copies.advice";
    ShortRows { rows: Count, bytes: Count, sector: u32, lost: f64 }
        = "slow.short-rows", SmallCopies, "slow.short-rows.advice";
    ExtraTraffic { copied: Bytes, needed: Bytes, times: f64, share: f64 }
        = "slow.extra-traffic", ExtraTraffic, "slow.extra-traffic.advice";
    EvictedResults { bytes: Bytes, l2: Bytes }
        = "slow.evicted-results", EvictedResults, "slow.evicted-results.advice";
    ScalarElements { accesses: Count, core: CoreId, cycles: Count, share: f64 }
        = "slow.scalar-elements", ScalarLoop, "slow.scalar-elements.advice";
    ScalarArithmetic { core: CoreId, cycles: Count, share: f64 }
        = "slow.scalar-arithmetic", ScalarLoop, "slow.scalar-arithmetic.advice";
    ShortCalls { calls: Count, each: Count, fixed: Count, share: f64 }
        = "slow.short-calls", ShortVectorCalls, "slow.short-calls.advice";
    MaskedLanes { used: f64, share: f64 }
        = "slow.masked-lanes", MaskedLanes, "slow.masked-lanes.advice";
    BankConflicts { times: f64, share: f64 }
        = "slow.bank-conflicts", BankConflicts, "slow.bank-conflicts.advice";
    IdleCores { used: u32, available: u32, kind: &'static str, cycles: Count, best: u32 }
        = "slow.idle-cores", IdleCores, "slow.idle-cores.advice";
    UnevenCores { core: CoreId, most: Count, mean: Count, least: Count }
        = "slow.uneven-cores", UnevenCores, "slow.uneven-cores.advice";
    TooManyBlocks { blocks: u32, cores: usize, each: Count }
        = "slow.too-many-blocks", TooManyBlocks, "slow.too-many-blocks.advice";
    WaitingForCores { core: CoreId, count: Count, cycles: Count }
        = "slow.waiting-for-cores", WaitingForCores, "slow.waiting-for-cores.advice";
}
