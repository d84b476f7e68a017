//! The timing model: what instructions cost, and when they run.

mod bus;
pub mod cost;
mod lane;
mod pipes;
mod record;
mod replay;
mod timeline;
mod trace;

pub use record::{Kind, Record, Tape};
pub use replay::Launch;
pub use trace::{Demand, Trace};
