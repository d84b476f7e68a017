//! The timing model: what instructions cost, and when they run.

mod banks;
mod clock;
pub mod cost;
pub mod cube;
mod demand;
mod lane;
mod memory;
mod pipes;
mod record;
mod replay;
mod signals;
mod slow;
mod tally;
mod tape;
mod timeline;
mod trace;

pub use clock::Clock;
pub use demand::{Demand, LeastTraffic};
pub use memory::GmCopy;
pub use record::{Record, RecordKind};
pub use replay::Launch;
pub use tape::Tape;
pub use trace::Trace;
