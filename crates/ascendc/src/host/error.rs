//! Why a source cannot be run.

use ascope_base::{Diagnostic, Finding, Location, Message};
use ascope_case::FieldError;

pub enum SourceError {
    /// The source is at fault, or needs what is not simulated.
    Source(Vec<Diagnostic>),
    /// The case's fields are.
    Fields(Vec<FieldError>),
}

impl SourceError {
    pub fn at(finding: impl Into<Finding>, location: Option<Location>) -> Self {
        Self::Source(vec![Diagnostic::at(finding, location)])
    }

    pub fn general(finding: impl Into<Finding>) -> Self {
        Self::at(finding, None)
    }

    pub fn field(field: impl Into<String>, message: Message) -> Self {
        let field = field.into();
        Self::Fields(vec![FieldError { field, message }])
    }

    /// Host code has stopped, and its session has the diagnostic.
    pub const fn reported() -> Self {
        Self::Source(Vec::new())
    }
}
