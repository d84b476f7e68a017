//! Why a request cannot be run, and which part of it is to be mended.

use std::fmt;

use ascope_case::{FieldError, Lang, Message, parse};

/// There is at least one problem.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Refusal(pub Vec<Problem>);

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Problem {
    /// None if the message says it.
    pub culprit: Option<Culprit>,
    pub message: Message,
}

/// It is shown as the command line spells it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Culprit {
    /// A field of the case, which may have come from a link.
    Field(String),
    /// One of the request's settings.
    Setting(String),
    Part(Part),
    /// The tensor or argument of this name.
    Item(Part, String),
}

/// A part of a [`RunRequest`](super::RunRequest).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Part {
    Entry,
    Arguments,
    Inputs,
    Outputs,
    Expected,
    Saved,
}

impl Refusal {
    pub(super) fn of_fields(errors: Vec<FieldError>) -> Self {
        let problem = |FieldError { field, message }| Problem {
            culprit: Some(Culprit::Field(field)),
            message,
        };
        Self(errors.into_iter().map(problem).collect())
    }

    pub(super) fn not_a_choice(part: Part, name: &str, choices: &[String]) -> Self {
        Self(vec![Problem {
            culprit: Some(Culprit::Part(part)),
            message: parse::not_a_choice(name, choices.iter().cloned()),
        }])
    }

    /// A line for each problem.
    pub fn text(&self, lang: Lang) -> String {
        let line = |Problem { culprit, message }: &Problem| match culprit {
            Some(culprit) => format!("{culprit}: {}", message.text(lang)),
            None => message.text(lang),
        };
        self.0.iter().map(line).collect::<Vec<_>>().join("\n")
    }
}

impl<T: Into<Message>> From<T> for Refusal {
    fn from(message: T) -> Self {
        let (culprit, message) = (None, message.into());
        Self(vec![Problem { culprit, message }])
    }
}

impl fmt::Display for Culprit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Field(field) => f.write_str(&ascope_base::quoted(field)),
            Self::Setting(field) => write!(f, "--{field}"),
            Self::Part(part) => part.fmt(f),
            Self::Item(part, name) => write!(f, "{part} {name}"),
        }
    }
}

impl fmt::Display for Part {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Entry => "--entry",
            Self::Arguments => "--set",
            Self::Inputs => "--input",
            Self::Outputs => "--output",
            Self::Expected => "--expect",
            Self::Saved => "--save",
        })
    }
}
