//! Has the source compiled as it changes, for the form's rows and the editor's diagnostics.

use gloo_timers::future::TimeoutFuture;
use yew::prelude::*;

use crate::editor::{DescribedJob, Edit, EditorHandle};
use crate::engine;
use crate::hooks::Task;
use crate::runner::{Phase, Runner, SOURCE_PAUSE_MS};

#[hook]
pub fn use_describer(editor: &EditorHandle, runner: &Runner) {
    let described = editor.code.described.as_ref();
    let is_new = |job: &_| described.is_none_or(|described| described.job != *job);
    // Host code can loop for ever too, so Stop ends this as well.
    let job = editor.describable().filter(is_new);
    let job = job.filter(|_| runner.phase != Phase::Stopped);
    let pause_ms = described.map_or(0, |_| SOURCE_PAUSE_MS);
    let dispatcher = editor.dispatcher();
    use_effect_with((job, editor.cases_opened), move |(job, _)| {
        let task = job.clone().map(|job| {
            Task::spawn(async move {
                TimeoutFuture::new(pause_ms).await;
                // The run meets the same failure, and reports it.
                if let Ok(info) = engine::describe(&job).await {
                    dispatcher.dispatch(Edit::Described(DescribedJob { job, info }.into()));
                }
            })
        });
        || drop(task)
    });

    // A program may use files that only its whole run reveals.
    let dispatcher = editor.dispatcher();
    use_effect_with(runner.last_run.clone(), move |run| {
        if let Some(run) = run
            && run.has_editor()
        {
            let (job, info) = (run.job.clone(), run.report.description.clone());
            dispatcher.dispatch(Edit::Described(DescribedJob { job, info }.into()));
        }
    });
}
