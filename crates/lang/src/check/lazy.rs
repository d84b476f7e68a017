//! The state of work that the checker does on demand.

use crate::error::{Error, Result};

/// A step that is taken once, when it is first needed.
#[derive(Clone, Default)]
pub enum Progress {
    #[default]
    Waiting,
    Running,
    Done,
    Failed(Error),
}

impl Progress {
    pub fn after(result: &Result<()>) -> Self {
        result.clone().map_or_else(Self::Failed, |()| Self::Done)
    }
}
