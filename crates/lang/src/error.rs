//! Compile errors, as data.

use ascope_base::{Code, Message};

/// Where a token starts. One from a macro's body is where the macro was used.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Span {
    /// An index into the user's files, or None in built-in text.
    pub file: Option<u16>,
    pub line: u32,
    /// In characters, from 1.
    pub column: u32,
}

impl Span {
    pub fn is_builtin(self) -> bool {
        self.file.is_none()
    }
}

#[derive(Clone, Debug)]
pub struct Error(pub Box<Details>);

#[derive(Clone, Debug)]
pub struct Details {
    pub code: Code,
    pub span: Span,
    /// None for an error that only follows from an earlier one.
    pub message: Option<Message>,
}

pub type Result<T> = std::result::Result<T, Error>;

impl Error {
    pub fn new(span: Span, key: &str) -> Self {
        Self::coded(
            Code::CompileError,
            span,
            Message::new(format!("compile.{key}")),
        )
    }

    /// Valid C++ or Ascend C that ascope lacks.
    pub fn unsupported(span: Span, what: impl std::fmt::Display) -> Self {
        Self::coded(
            Code::Unsupported,
            span,
            Message::new("compile.unsupported").with("name", what),
        )
    }

    pub fn limit(span: Span, key: &str, limit: impl std::fmt::Display) -> Self {
        Self::coded(
            Code::Limit,
            span,
            Message::new(format!("compile.{key}")).with("limit", limit),
        )
    }

    pub fn silent() -> Self {
        Self(Box::new(Details {
            code: Code::CompileError,
            span: Span::default(),
            message: None,
        }))
    }

    fn coded(code: Code, span: Span, message: Message) -> Self {
        Self(Box::new(Details {
            code,
            span,
            message: Some(message),
        }))
    }

    #[must_use]
    pub fn with(mut self, name: &str, value: impl std::fmt::Display) -> Self {
        self.0.message = self
            .0
            .message
            .take()
            .map(|message| message.with(name, value));
        self
    }

    /// After a limit nothing more is tried.
    pub fn is_fatal(&self) -> bool {
        self.0.code == Code::Limit
    }
}

/// For a step that may fail harmlessly, such as a guess at what the text means.
pub fn attempt<T>(result: Result<T>) -> Result<Option<T>> {
    match result {
        Err(error) if error.is_fatal() => Err(error),
        other => Ok(other.ok()),
    }
}
