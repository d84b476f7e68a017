//! A simulated Ascend AI Core.
//!
//! A [`Simulator`] runs each core's program in program order. Every instruction moves real bytes,
//! passes the checkers and leaves a timing record. [`Simulator::finish`] then replays the records over
//! the pipes and the shared memory system, which gives a [`Trace`].

mod arch;
mod block;
mod buffers;
mod check;
mod chip;
mod core;
mod cross;
mod decode_cache;
mod exec;
mod findings;
mod footprint;
mod gm;
mod grid;
mod hazard;
pub mod isa;
mod machine;
pub mod numeric;
mod observer;
mod scalar_cache;
mod simulator;
mod site;
mod step;
mod timing;
mod value;
mod wave;
mod work;
mod written;

pub use arch::*;
pub use block::Block;
pub use buffers::{Buffer, BufferState, Buffers};
pub use check::GmUse;
pub use check::availability::{NotOnDevice, NotSimulated};
pub use check::budget::BufferRequest;
pub use check::exact::evaluate;
pub use check::flags::Flag;
pub use check::flow::{Element, Flow};
pub use chip::{CHIPS, Chip, L2Cache, NominalBandwidth};
pub use cross::{CrossFlag, CrossMode};
pub use footprint::Footprint;
pub use gm::{Access, GlobalMemory, Region};
pub use grid::{Cores, Grid};
pub use hazard::{Hazard, Mode, Probe, Suspect, Window};
pub use machine::{Options, RecordLimit};
pub use observer::*;
pub use simulator::{Outcome, Simulator};
pub use site::{Caller, Origin, Site};
pub use step::{Step, integer_loss};
pub use timing::{Clock, LeastTraffic, Trace};
pub use value::Value;
pub use work::Work;
pub use written::Written;

/// What memory holds before anything writes it: a large finite value in every float type.
pub const GARBAGE: u8 = 0x5B;
/// What a probe puts there instead: NaN in every float type, and -1.
const OTHER_GARBAGE: u8 = 0xFF;

ascope_base::catalogue!("locales");

/// Bytes in a data block, the unit of addressing in UB.
pub const BLOCK: u32 = 32;
/// Bytes that one repeat of a vector instruction covers.
pub const REPEAT: u32 = 8 * BLOCK;
