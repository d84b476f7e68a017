//! The state of work that the checker does on demand.

use crate::error::{Error, Result};

/// Of a step that is taken once, when it is first needed. Meeting one in progress shows a cycle.
#[derive(Clone, Default)]
pub enum LazyState {
    #[default]
    NotStarted,
    InProgress,
    Done,
    Failed(Error),
}

impl LazyState {
    pub fn of(result: &Result<()>) -> Self {
        result.clone().map_or_else(Self::Failed, |()| Self::Done)
    }
}
