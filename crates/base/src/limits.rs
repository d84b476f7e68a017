//! What a run may take. Each limit is checked before the memory is taken.

/// Dimensions of a tensor.
pub const RANK: usize = 8;
/// Bytes of all tensors in a full run, workspace included.
pub const TENSOR_BYTES: u64 = 1 << 30;
/// Elements of one tensor in a timing-only run.
pub const ELEMENTS: u64 = 1 << 32;
/// A timing-only run holds the values of tensors smaller than this.
pub const HELD_BYTES: u64 = 64 << 10;
/// Timing records in a run.
pub const RECORDS: u64 = 32_000_000;
/// Spans in the answer to one timeline query.
pub const SPANS: usize = 100_000;
/// Bytes of source text, file names included.
pub const SOURCE_BYTES: u64 = 2 << 20;
/// The default step budget, and the most that it can be raised to.
pub const STEPS: u64 = 1_000_000_000;
pub const MOST_STEPS: u64 = 1_000_000_000_000_000;
/// Work is counted in ticks, each as long as a plain instruction of the interpreter: 2 or 3 ns.
pub const TICKS_PER_STEP: u64 = 2;
/// Runs in one sweep.
pub const SWEEP_POINTS: u64 = 2_000;
