//! A case with its runs, as the playground and an embed both have it.

use std::rc::Rc;

use ascope_case::{Catalog, Lang};
use yew::prelude::*;

use crate::browser::Address;
use crate::code::CodePane;
use crate::compare::{Comparison, use_comparison};
use crate::describer::use_describer;
use crate::editor::{Editor, EditorHandle, EditorProxy};
use crate::hooks::{use_listener, use_state_for};
use crate::mark::Mark;
use crate::notices::{case_notices, failure_notice};
use crate::results::{Pane, Results};
use crate::run_bar::RunStatus;
use crate::runner::{Runner, use_runner};

pub struct Workspace {
    pub editor: EditorHandle,
    pub runner: Runner,
    pub status: RunStatus,
    pub on_mark: Callback<Option<Mark>>,
    mark: Option<Mark>,
    comparison: Comparison,
}

#[hook]
pub fn use_workspace(catalog: &Rc<Catalog>) -> Workspace {
    let editor = use_reducer_eq(|| Editor::new(catalog.clone(), &Address::current()));
    let job = editor.job.as_ref().ok().filter(|_| !editor.is_blank());
    let runner = use_runner(job.cloned(), editor.cases_opened);
    use_describer(&editor, &runner);
    use_run_key(runner.start.clone());
    // An edit moves the lines, so a mark does not outlast it.
    let (mark, on_mark) = use_state_for((editor.cases_opened, editor.code.changes), || None);
    let comparison = use_comparison(&editor, runner.last_run.clone());
    Workspace {
        status: RunStatus::of(&runner, &editor),
        editor,
        runner,
        on_mark,
        mark,
        comparison,
    }
}

#[hook]
fn use_run_key(start: Callback<()>) {
    use_listener(None, "keydown", move |event: &KeyboardEvent| {
        if event.key() == "Enter" && (event.ctrl_key() || event.meta_key()) && !event.is_composing()
        {
            event.prevent_default();
            start.emit(());
        }
    });
}

impl Workspace {
    pub fn code(&self) -> Option<Html> {
        let (editor, run) = (self.editor.clone(), self.runner.last_run.clone());
        let pane =
            html! { <CodePane {editor} {run} mark={self.mark.clone()} on_mark={&self.on_mark} /> };
        self.editor.draft.has_source().then_some(pane)
    }

    pub fn results(&self, panes: Rc<[Pane]>, lang: Lang) -> Html {
        match self.runner.last_run.clone() {
            Some(run) => html! {
                <Results
                    {run}
                    {panes}
                    cycles_before={self.runner.cycles_before}
                    comparison={self.comparison.clone()}
                    proxy={EditorProxy::of(&self.editor)}
                    mark={self.mark.clone()}
                    on_mark={&self.on_mark}
                />
            },
            None if self.status == RunStatus::Refused => Html::default(),
            None => html! { <p class="splash">{ self.status.text(lang) }</p> },
        }
    }

    /// The notices, between what goes `above` them and `below`.
    pub fn stage(&self, above: Html, below: Html, lang: Lang) -> Html {
        html! {
            <div class="stage" data-standing={self.status.name()}>
                { above }
                { case_notices(&self.editor, lang) }
                { failure_notice(&self.runner.phase, lang) }
                { below }
            </div>
        }
    }
}
