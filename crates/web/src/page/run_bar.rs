//! Run and Stop, with a line on how the results stand to the form.

use ascope_case::{Lang, Progress};
use yew::prelude::*;

use crate::editor::Editor;
use crate::engine::Failure;
use crate::runner::{Phase, Runner};
use crate::words::say;

#[derive(Clone, Copy, PartialEq)]
pub enum RunStatus {
    /// The results are those of the form's case.
    Current,
    Running(Option<Progress>),
    /// The form has changed since the last run.
    Outdated,
    Stopped,
    Failed,
    /// The fields are each sound, but do not go together.
    Refused,
    /// Some field is bad.
    Invalid,
    /// There is no code yet.
    Blank,
}

impl RunStatus {
    pub fn of(runner: &Runner, editor: &Editor) -> Self {
        let job = editor.job.as_ref().ok();
        let shown = runner.last_run.as_ref().map(|run| &run.job);
        match runner.phase {
            _ if editor.is_blank() => Self::Blank,
            Phase::Running(progress) => Self::Running(progress),
            _ if job.is_none() => Self::Invalid,
            Phase::Failed(Failure::Refused(_)) => Self::Refused,
            Phase::Failed(_) => Self::Failed,
            _ if shown == job => Self::Current,
            Phase::Stopped => Self::Stopped,
            Phase::Idle => Self::Outdated,
        }
    }

    pub const fn name(self) -> &'static str {
        match self {
            Self::Current => "current",
            Self::Running(_) => "running",
            Self::Outdated => "outdated",
            Self::Stopped => "stopped",
            Self::Failed => "failed",
            Self::Refused => "refused",
            Self::Invalid => "invalid",
            Self::Blank => "blank",
        }
    }

    pub fn text(self, lang: Lang) -> String {
        match self {
            Self::Current => say!(lang, "run.current"),
            Self::Running(Some(progress)) => progress.stage.label().text(lang),
            Self::Running(None) => say!(lang, "run.starting"),
            Self::Outdated => say!(lang, "run.outdated"),
            Self::Stopped => say!(lang, "run.stopped"),
            Self::Failed => say!(lang, "run.failed"),
            Self::Refused => say!(lang, "failure.refused"),
            Self::Invalid => say!(lang, "run.invalid"),
            Self::Blank => say!(lang, "run.blank"),
        }
    }
}

pub fn run_bar(runner: &Runner, status: RunStatus, lang: Lang) -> Html {
    let running = matches!(status, RunStatus::Running(_));
    // One button does both jobs, so that the keyboard's focus survives the change.
    let (action, label) = match running {
        true => (&runner.stop, say!(lang, "run.stop")),
        false => (&runner.start, say!(lang, "run.start")),
    };
    let invites = !running && !matches!(status, RunStatus::Current | RunStatus::Refused);
    html! {
        <div class="run-bar" data-standing={status.name()}>
            <button
                class={classes!("button", invites.then_some("primary"))}
                disabled={matches!(status, RunStatus::Invalid | RunStatus::Blank)}
                aria-keyshortcuts={(!running).then_some("Control+Enter")}
                onclick={action.reform(|_| ())}
            >
                { label }
                if !running {
                    <kbd aria-hidden="true">{ "Ctrl ↵" }</kbd>
                }
            </button>
            <div class="run-status">
                <p role="status">{ status.text(lang) }</p>
                // On a narrow screen the notice itself lies below the whole form.
                if let Phase::Failed(failure) = &runner.phase {
                    <p class="echo field-error" aria-hidden="true">{ failure.text(lang) }</p>
                }
                if let RunStatus::Running(progress) = status {
                    <progress
                        aria-label={say!(lang, "run.progress")}
                        value={progress.map_or(0.0, |progress| progress.fraction).to_string()}
                    />
                }
            </div>
        </div>
    }
}
