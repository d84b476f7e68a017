//! What a run gives back.

use serde::{Deserialize, Serialize};

use crate::{
    Accuracy, Code, Description, Diagnostic, Location, Message, Severity, SourceFile, Stop,
    TensorSpec, Timing, messages,
};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Report {
    /// Errors first.
    pub diagnostics: Vec<Diagnostic>,
    /// Present whenever the kernel ran to its end, whatever was diagnosed.
    pub timing: Option<Timing>,
    /// Where a launch stood when a fault or a limit ended it.
    pub stop: Option<Stop>,
    pub outputs: Vec<Output>,
    /// The files in which the kernel spent cycles or met a diagnostic, its entry point first.
    pub sources: Vec<SourceFile>,
    /// What the host code and the kernels printed. A note says so if it was cut short.
    pub console: String,
    /// What a program's `main` returned.
    pub exit_code: Option<i32>,
    /// What a program made of its kernels' results.
    pub self_check: Option<SelfCheck>,
    /// Its diagnostics are among the report's.
    pub description: Description,
}

impl Report {
    pub fn status(&self) -> Status {
        let errors = || {
            self.diagnostics
                .iter()
                .filter(|found| found.severity == Severity::Error)
        };
        if errors().any(|error| error.code == Code::Unsupported) {
            Status::Unsupported
        } else if errors().any(|error| error.code == Code::Limit) {
            Status::Limit
        } else if errors().any(|error| !error.is_explanation) {
            Status::Fault
        } else if self.accuracies().any(|accuracy| accuracy.mismatches > 0) {
            Status::Wrong
        } else if self.accuracies().next().is_some() {
            Status::Pass
        } else {
            match self.self_check {
                Some(SelfCheck::Passed) => Status::Pass,
                Some(SelfCheck::Failed { .. }) => Status::Wrong,
                Some(SelfCheck::Blind) | None => Status::Unchecked,
            }
        }
    }

    pub fn accuracies(&self) -> impl Iterator<Item = &Accuracy> {
        self.outputs
            .iter()
            .filter_map(|output| output.accuracy.as_ref())
    }
}

/// A program's own verdict. It is the run's only where ascope compared nothing itself.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum SelfCheck {
    /// It accepts its kernels' results, and rejects zeros in their place.
    Passed,
    /// It printed this.
    Failed { line: String },
    /// It reports success, and does so for zeros too.
    Blind,
}

impl SelfCheck {
    /// As JSON has it.
    pub const fn name(&self) -> &'static str {
        match self {
            Self::Passed => "passed",
            Self::Failed { .. } => "failed",
            Self::Blind => "blind",
        }
    }
}

/// Each outranks those after it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Status {
    /// The kernel uses something that ascope does not simulate.
    Unsupported,
    /// The case is too large for ascope.
    Limit,
    /// There is an error diagnostic, other than one that only explains wrong values.
    Fault,
    /// Some element is outside the tolerance, or a program's own check failed.
    Wrong,
    /// No values were compared.
    Unchecked,
    Pass,
}

messages! {
    enum StatusLabel {
        Unsupported = "status.unsupported";
        Limit = "status.limit";
        Fault = "status.fault";
        Wrong = "status.wrong";
        Unchecked = "status.unchecked";
        Pass = "status.pass";
    }
}

impl Status {
    /// As JSON has it.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Unsupported => "unsupported",
            Self::Limit => "limit",
            Self::Fault => "fault",
            Self::Wrong => "wrong",
            Self::Unchecked => "unchecked",
            Self::Pass => "pass",
        }
    }

    pub fn label(self) -> Message {
        Message::from(match self {
            Self::Unsupported => StatusLabel::Unsupported,
            Self::Limit => StatusLabel::Limit,
            Self::Fault => StatusLabel::Fault,
            Self::Wrong => StatusLabel::Wrong,
            Self::Unchecked => StatusLabel::Unchecked,
            Self::Pass => StatusLabel::Pass,
        })
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Output {
    pub name: String,
    pub spec: TensorSpec,
    /// Absent in a timing-only run, and when the kernel did not reach its end.
    pub accuracy: Option<Accuracy>,
}

impl Output {
    /// Whether its reference covers some of its elements, and not all.
    pub fn is_partly_compared(&self) -> bool {
        (self.accuracy.as_ref()).is_some_and(|it| it.elements < self.spec.shape.elements())
    }

    /// Whether the element lies outside the parts that were compared.
    pub fn is_left_out(&self, position: u64) -> bool {
        let compared = self.accuracy.as_ref().and_then(|it| it.compared.as_ref());
        compared.is_some_and(|compared| !compared.contains(position))
    }
}

/// The instruction that last wrote an element.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Writer {
    pub block: u32,
    pub core_kind: crate::CoreKind,
    /// Among the cores of its kind.
    pub core_number: u32,
    pub instruction: String,
    pub location: Location,
    /// The positions around the element that the instruction wrote without a gap.
    pub stretch: std::ops::Range<u64>,
    /// How many such stretches of the tensor it wrote.
    pub stretches: u64,
    /// How many instructions wrote the element, with this one.
    pub writes: u64,
    /// The call that last computed the value, and its line. None for a value that was only copied, or
    /// that came from scalar code or the cube.
    pub computed_by: Option<(String, Location)>,
}
