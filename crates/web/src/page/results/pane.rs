//! The parts that results are shown in. An embed names those that it wants.

use ascope_case::{Lang, OperatorInfo};

use crate::words::say;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Pane {
    Code,
    Verdict,
    /// Alone, where `Cycles` has it among other panels.
    Timeline,
    Cycles,
    Correctness,
    Memory,
    Compare,
    Sweep,
    Judge,
    Advisor,
    Console,
}

impl Pane {
    pub const ALL: [Self; 11] = [
        Self::Code,
        Self::Verdict,
        Self::Timeline,
        Self::Cycles,
        Self::Correctness,
        Self::Memory,
        Self::Compare,
        Self::Sweep,
        Self::Judge,
        Self::Advisor,
        Self::Console,
    ];

    /// Embeds store it, so it never changes.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Code => "code",
            Self::Verdict => "verdict",
            Self::Timeline => "timeline",
            Self::Cycles => "cycles",
            Self::Correctness => "correctness",
            Self::Memory => "memory",
            Self::Compare => "compare",
            Self::Sweep => "sweep",
            Self::Judge => "judge",
            Self::Advisor => "advisor",
            Self::Console => "console",
        }
    }

    pub fn label(self, lang: Lang) -> String {
        match self {
            Self::Code => say!(lang, "code.title"),
            Self::Verdict => say!(lang, "verdict.title"),
            Self::Timeline => say!(lang, "timeline.title"),
            Self::Cycles => say!(lang, "cycles.title"),
            Self::Correctness => say!(lang, "correctness.title"),
            Self::Memory => say!(lang, "memory.title"),
            Self::Compare => say!(lang, "compare.title"),
            Self::Sweep => say!(lang, "sweep.title"),
            Self::Judge => say!(lang, "judge.title"),
            Self::Advisor => say!(lang, "advisor.title"),
            Self::Console => say!(lang, "console.title"),
        }
    }

    pub const fn is_tab(self) -> bool {
        !matches!(self, Self::Code | Self::Verdict)
    }

    pub fn suits(self, has_editor: bool, operator: Option<&OperatorInfo>) -> bool {
        match self {
            Self::Code | Self::Console => has_editor,
            Self::Advisor => operator.is_some_and(|info| info.has_advisor),
            _ => true,
        }
    }
}
