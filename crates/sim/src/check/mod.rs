//! The checkers. They see instructions in program order and know nothing of time.

pub mod availability;
pub mod bounds;
pub mod budget;
pub mod flags;
pub mod flow;
mod history;
mod horizon;
pub mod operands;
mod order;
pub mod overlap;
mod sharing;

pub mod units;

pub use horizon::{Horizon, Party};
pub use order::{Clock, Conflict, Order};
pub use sharing::{MOST_STRETCHES, Seen, Sharing, Visitor};
