//! A list of cases, what a contest's judge says of each, and the search for one that fails.

mod contest;
pub mod list;
mod list_error;
mod search;
mod sheet;
mod verdict;
mod words;

pub use self::contest::ErrorCounts;
pub use self::list_error::ListError;
pub use self::search::{Counterexample, Coverage, FixedShape, SearchReport};
pub use self::sheet::{Defaults, LineError, Row, Sheet, time_limit};
pub use self::verdict::{Judgement, Verdict, prof_sum};

// LEGACY
pub use self::{
    Counterexample as Found, Coverage as Tried, ErrorCounts as Misses, FixedShape as Fixed,
};
pub use self::{Defaults as JudgeDefaults, Row as TestCase, Sheet as JudgeSettings};
