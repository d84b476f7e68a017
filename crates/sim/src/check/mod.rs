//! The checkers. They see instructions in program order and know nothing of time.

pub mod bounds;
mod history;
pub mod operands;
mod order;
pub mod overlap;
mod sharing;

pub use order::{Clock, Conflict, Order};
pub use sharing::{Sharing, Visitor};
