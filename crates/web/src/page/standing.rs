//! How the results stand to the case on screen. Every view that could pass for a verdict asks this.

use ascope_case::{FieldError, Lang, Progress};

use crate::editor::Editor;
use crate::engine::Failure;
use crate::runner::{Phase, Runner};
use crate::words::say;

#[derive(Clone, PartialEq)]
pub enum Standing {
    /// The results are those of the form's case.
    Current,
    Running(Option<Progress>),
    /// The form has changed since the last run.
    Outdated,
    Stopped,
    /// Each of these four has its reason, in words.
    Failed(String),
    /// The fields are each sound, but do not go together.
    Refused(String),
    /// Some field is bad.
    Invalid(String),
    /// A file or a link was not taken, so the form is not what the user meant it to be.
    NotOpened(String),
    /// There is no code yet.
    Blank,
}

impl Standing {
    pub fn of(runner: &Runner, editor: &Editor, lang: Lang) -> Self {
        if let Some(why) = editor.refusal(lang) {
            return Self::NotOpened(why);
        }
        let shown = runner.last_run.as_ref().map(|run| &run.job);
        match (&editor.job, &runner.phase) {
            _ if editor.is_blank() => Self::Blank,
            (Err(errors), _) => {
                let named = |it: &FieldError| format!("{}: {}", it.field, it.message.text(lang));
                Self::Invalid(errors.first().map(named).unwrap_or_default())
            }
            (_, Phase::Running(progress)) => Self::Running(*progress),
            _ if !editor.pending_files.is_empty() => Self::Running(None),
            (Ok(job), Phase::Failed(own, failure)) if own == job => match failure {
                Failure::Refused(_) => Self::Refused(failure.text(lang)),
                _ => Self::Failed(failure.text(lang)),
            },
            (Ok(job), _) if shown == Some(job) => Self::Current,
            (_, Phase::Stopped) => Self::Stopped,
            _ => Self::Outdated,
        }
    }

    pub const fn name(&self) -> &'static str {
        match self {
            Self::Current => "current",
            Self::Running(_) => "running",
            Self::Outdated => "outdated",
            Self::Stopped => "stopped",
            Self::Failed(_) => "failed",
            Self::Refused(_) => "refused",
            Self::Invalid(_) => "invalid",
            Self::NotOpened(_) => "not-opened",
            Self::Blank => "blank",
        }
    }

    pub fn reason(&self) -> Option<&str> {
        match self {
            Self::Failed(why) | Self::Refused(why) | Self::Invalid(why) | Self::NotOpened(why) => {
                Some(why)
            }
            _ => None,
        }
    }

    /// What stands in place of the verdict.
    pub fn badge(&self, lang: Lang) -> String {
        match self {
            Self::Running(_) => say!(lang, "standing.running"),
            Self::Stopped => say!(lang, "run.stopped"),
            Self::Failed(_) | Self::Refused(_) | Self::Invalid(_) => say!(lang, "standing.refused"),
            Self::NotOpened(_) => say!(lang, "standing.not-opened"),
            Self::Current | Self::Outdated | Self::Blank => say!(lang, "standing.not-run"),
        }
    }

    pub fn text(&self, lang: Lang) -> String {
        match self {
            Self::Current => say!(lang, "run.current"),
            Self::Running(Some(progress)) => progress.stage.label().text(lang),
            Self::Running(None) => say!(lang, "run.starting"),
            Self::Outdated => say!(lang, "run.outdated"),
            Self::Stopped => say!(lang, "run.stopped"),
            Self::Failed(_) => say!(lang, "run.failed"),
            Self::Refused(_) => say!(lang, "failure.refused"),
            Self::Invalid(_) => say!(lang, "run.invalid"),
            Self::NotOpened(_) => say!(lang, "run.not-opened"),
            Self::Blank => say!(lang, "run.blank"),
        }
    }
}
