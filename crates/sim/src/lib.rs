//! A simulated Ascend AI Core.
//!
//! A [`Chip`] runs each core's program in program order. Every instruction moves real bytes,
//! passes the checkers and leaves a timing record. [`Chip::finish`] then replays the records over
//! the pipes and the shared memory system, which gives a [`Trace`].

mod block;
mod buffers;
mod check;
mod chip;
mod cross;
mod device;
mod doubt;
mod exec;
mod findings;
mod footprint;
mod gm;
mod grid;
pub mod isa;
mod machine;
pub mod numeric;
mod observer;
mod scalar_cache;
mod site;
mod step;
mod timing;
mod wave;
mod written;

pub use block::Block;
pub use buffers::{Buffer, BufferState, Buffers};
pub use check::budget::Request;
pub use chip::{Chip, Outcome};
pub use cross::{CrossFlag, CrossMode};
pub use device::{BLOCK, CubeCores, DEVICES, Device, DmaPath, L2_LINE, L2Cache, REPEAT, SECTOR};
pub use doubt::{Doubt, Probe, Suspect};
pub use footprint::Footprint;
pub use gm::{Access, GlobalMemory, Region};
pub use grid::{Cores, Grid};
pub use machine::Options;
pub use observer::*;
pub use site::{Caller, Origin, Site};
pub use step::{Flag, Step};
pub use timing::{Clock, Needed, Trace};
pub use written::Written;

/// What memory holds before anything writes it: a large finite value in every float type.
pub const GARBAGE: u8 = 0x5B;
/// What a probe puts there instead: NaN in every float type, and -1.
const OTHER_GARBAGE: u8 = 0xFF;
