//! A list of cases, what a contest's judge says of each, and the search for one that fails.

mod contest;
pub mod list;
mod search;
mod sheet;
mod verdict;
mod words;

pub use self::contest::Misses;
pub use self::search::{Fixed, Found, SearchReport, Tried};
pub use self::sheet::{Defaults, LineError, Row, Sheet, time_limit};
pub use self::verdict::{Judgement, Verdict, prof_sum};
