//! A list of cases, what a contest's judge says of each, and the search for one that fails.

pub mod list;
mod list_error;
mod search;
mod settings;
mod verdict;
mod words;

pub use self::list_error::{LineError, ListError};
pub use self::search::{Counterexample, Coverage, FixedShape, SearchReport};
pub use self::settings::{JudgeDefaults, JudgeSettings, TestCase, time_limit};
pub use self::verdict::{Judgement, Verdict, prof_sum};
pub use crate::contest::ErrorCounts;
