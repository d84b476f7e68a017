//! What a run found wrong or doubtful.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::Message;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Diagnostic {
    pub code: Code,
    pub severity: Severity,
    pub message: Message,
    pub location: Option<Location>,
    /// For a compile error: characters from the start of the line, counted from 1.
    pub column: Option<u32>,
    /// The other party, such as the earlier access in a race.
    pub related: Option<Location>,
    /// How often it happened. The facts are those of the first time.
    pub count: u64,
}

impl Diagnostic {
    /// A finding about the run as a whole.
    pub fn new(code: Code, severity: Severity, message: Message) -> Self {
        Self {
            code,
            severity,
            message,
            location: None,
            column: None,
            related: None,
            count: 1,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Location {
    pub file: String,
    /// Counted from 1.
    pub line: u32,
}

impl fmt::Display for Location {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}", self.file, self.line)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Severity {
    /// It can change a compared result or stop the device.
    Error,
    Warning,
    Note,
}

impl Severity {
    pub fn label(self) -> Message {
        Message::new(match self {
            Self::Error => "severity.error",
            Self::Warning => "severity.warning",
            Self::Note => "severity.note",
        })
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, strum::VariantArray)]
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
    /// A half became too large, or a sum of halves lost its result to rounding.
    HalfOverflow,
    /// Any other way for finite values to become inf or NaN.
    NotFinite,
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

    pub const fn name(self) -> &'static str {
        match self {
            Self::CopyTruncated => "copy-truncated",
            Self::Misaligned => "misaligned",
            Self::OutOfBounds => "out-of-bounds",
            Self::BufferOverflow => "buffer-overflow",
            Self::Race => "race",
            Self::CoreOverlap => "core-overlap",
            Self::CacheLineShared => "cache-line-shared",
            Self::StaleCache => "stale-cache",
            Self::Uninitialized => "uninitialized",
            Self::HalfOverflow => "half-overflow",
            Self::NotFinite => "not-finite",
            Self::TilingMismatch => "tiling-mismatch",
            Self::Deadlock => "deadlock",
            Self::FlagMisuse => "flag-misuse",
            Self::QueueMisuse => "queue-misuse",
            Self::RepeatOverflow => "repeat-overflow",
            Self::OperandOverlap => "operand-overlap",
            Self::BadArgument => "bad-argument",
            Self::NotOnDevice => "not-on-device",
            Self::Uncertain => "uncertain",
            Self::TimingOnly => "timing-only",
            Self::Unsupported => "unsupported",
            Self::Limit => "limit",
            Self::CompileError => "compile-error",
            Self::RunError => "run-error",
        }
    }
}
