//! How far a run has come.

use serde::{Deserialize, Serialize};

use crate::{Message, messages};

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Progress {
    pub stage: Stage,
    /// How much of the stage is done, from 0 to 1.
    pub fraction: f64,
}

/// The stages of a run, in order. A timing-only run has no `Compare`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Stage {
    Generate,
    Execute,
    Time,
    Compare,
    /// Further runs, which find out whether something doubtful reaches an output.
    Explain,
}

messages! {
    enum StageLabel {
        Generate = "stage.generate";
        Execute = "stage.execute";
        Time = "stage.time";
        Compare = "stage.compare";
        Explain = "stage.explain";
    }
}

impl Stage {
    pub fn label(self) -> Message {
        Message::from(match self {
            Self::Generate => StageLabel::Generate,
            Self::Execute => StageLabel::Execute,
            Self::Time => StageLabel::Time,
            Self::Compare => StageLabel::Compare,
            Self::Explain => StageLabel::Explain,
        })
    }
}
