//! The timing model: what instructions cost, and when they run.

mod bus;
pub mod cost;
pub mod cube;
mod demand;
mod lane;
mod pipes;
mod record;
mod replay;
mod signals;
mod slow;
mod tally;
mod tape;
mod timeline;
mod trace;
mod transfer;

pub use demand::Demand;
pub use record::{Kind, Record};
pub use replay::Launch;
pub use tape::Tape;
pub use trace::Trace;
pub use transfer::Traffic;
