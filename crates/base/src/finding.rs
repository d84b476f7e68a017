//! What a check found, before it is given a place in the source.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::{Message, Phrase, Pipe, messages};

/// It is made from a variant of an enum of [`findings!`](crate::findings).
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Finding {
    pub code: Code,
    pub severity: Severity,
    pub message: Message,
    pub review: Review,
    pub remedy: Option<Remedy>,
}

impl Finding {
    #[doc(hidden)]
    pub fn graded(code: Code, severity: Severity, phrase: Arc<dyn Phrase>) -> Self {
        Self::new(code, severity, Message::of(phrase))
    }

    /// For a refusal that comes up in a run, and so belongs in its report.
    pub fn error(code: Code, refusal: Message) -> Self {
        Self::new(code, Severity::Error, refusal)
    }

    fn new(code: Code, severity: Severity, message: Message) -> Self {
        Self {
            code,
            severity,
            message,
            review: Review::Final,
            remedy: None,
        }
    }

    #[must_use]
    pub fn review(self, review: Review) -> Self {
        Self { review, ..self }
    }

    #[must_use]
    pub fn remedy(self, remedy: Remedy) -> Self {
        let remedy = Some(remedy);
        Self { remedy, ..self }
    }

    #[must_use]
    pub fn then(mut self, next: impl Into<Message>) -> Self {
        self.message.push(next);
        self
    }

    #[must_use]
    pub fn then_some(self, next: Option<impl Into<Message>>) -> Self {
        let message = self.message.then_some(next);
        Self { message, ..self }
    }
}

/// How the engine revises a finding once it has compared the outputs.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Review {
    #[default]
    Final,
    /// Seldom harmless. If anything goes wrong it becomes an error, and is listed first.
    RootCause,
    /// Harmless in many kernels. It becomes an error if a wrong result has no other cause.
    LikelyCause,
    /// The same, and it is an error too if its line takes part in a race.
    LikelyCauseOrRacing,
    /// Working kernels have it too, so it is dropped unless something goes wrong.
    OnlyIfFailing,
    /// The same, and it then becomes an error if it bears on what went wrong.
    CauseIfFailing,
    /// It does the same on every run, so it becomes a warning if all outputs match.
    HarmlessIfOutputsMatch,
    /// It becomes a warning if a probe shows that what it overwrote reaches no output.
    HarmlessIfUnread,
    /// It becomes a warning if no garbage is found to reach an output.
    HarmlessIfGarbageUnused,
    /// A race with an earlier access of this pipe. A probe delays the pipe to show the effect.
    RaceWith(Pipe),
}

/// A way out that the page can offer as a control.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Remedy {
    /// Running without values needs less memory.
    TimingOnly,
    /// The source includes a file of this name, and does not have it.
    AddFile(String),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Severity {
    /// It can change a compared result or stop the device.
    Error,
    Warning,
    Note,
}

messages! {
    enum SeverityLabel {
        Error = "severity.error";
        Warning = "severity.warning";
        Note = "severity.note";
    }
}

impl Severity {
    pub fn label(self) -> Message {
        Message::from(match self {
            Self::Error => SeverityLabel::Error,
            Self::Warning => SeverityLabel::Warning,
            Self::Note => SeverityLabel::Note,
        })
    }
}

/// Each has an entry in docs/diagnostics.md. Programs may depend on their names.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    Hash,
    Serialize,
    Deserialize,
    strum::VariantArray,
    strum::IntoStaticStr,
)]
#[strum(serialize_all = "kebab-case")]
#[serde(rename_all = "kebab-case")]
pub enum Code {
    CopyTruncated,
    Misaligned,
    OutOfBounds,
    BufferOverflow,
    Race,
    CoreOverlap,
    CacheLineShared,
    /// The scalar cache and GM hold different values.
    StaleCache,
    Uninitialized,
    /// A half became too large.
    HalfOverflow,
    /// Any other way for finite values to become inf or NaN.
    NotFinite,
    /// A value lost bits on its way into a call, an index or an output.
    Narrowed,
    /// A mask, counter or atomic mode from an earlier line changed this one.
    ModeLeftOn,
    /// An estimate, a rounding mode, or a step or a sum in half precision accounts for a mismatch.
    Imprecise,
    /// The lines that computed a wrong element, where no rule is broken.
    WrongValue,
    Deadlock,
    FlagMisuse,
    QueueMisuse,
    RepeatOverflow,
    OperandOverlap,
    BadArgument,
    /// The host code and the kernel disagree.
    TilingMismatch,
    NotOnDevice,
    /// The vendor's manual and its implementation disagree.
    Uncertain,
    TimingOnly,
    Unsupported,
    Limit,
    CompileError,
    /// The C++ program itself failed, as by a null pointer or a false assertion.
    RunError,
}

impl Code {
    pub const ALL: &[Self] = <Self as strum::VariantArray>::VARIANTS;

    pub fn name(self) -> &'static str {
        self.into()
    }
}
