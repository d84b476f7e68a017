//! What the page has to say about the case that was opened, until the next edit.

use ascope_case::{Lang, Message};

use crate::engine::Failure;
use crate::words::say;

#[derive(Clone, PartialEq)]
pub enum Notice {
    Problem(Message),
    Failed(Failure),
    /// What was left out of a folder.
    Skipped(Message),
    /// Where an operator's Ascend C version differs from the case that it was opened from.
    Narrowed(Vec<String>),
}

impl Notice {
    pub const fn is_warning(&self) -> bool {
        matches!(self, Self::Problem(_) | Self::Failed(_))
    }

    pub fn text(&self, lang: Lang) -> String {
        match self {
            Self::Problem(message) | Self::Skipped(message) => message.text(lang),
            Self::Failed(failure) => failure.text(lang),
            Self::Narrowed(changed) => say!(lang, "example.narrowed", fields = changed.join(", ")),
        }
    }
}
