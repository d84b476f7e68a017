//! A case with its runs, as the playground and an embed both have it.

use std::rc::Rc;

use ascope_case::{Catalog, Lang};
use yew::prelude::*;

use crate::browser::Address;
use crate::code::CodePane;
use crate::compare::{Comparison, use_comparison};
use crate::describer::use_describer;
use crate::editor::{Edit, Editor, EditorHandle, EditorProxy};
use crate::engine::Run;
use crate::hooks::{use_listener, use_state_for};
use crate::mark::Mark;
use crate::preferences::use_lang;
use crate::results::{Pane, Results};
use crate::runner::{Runner, use_runner};
use crate::standing::Standing;
use crate::{notices, verdict};

pub struct Workspace {
    pub editor: EditorHandle,
    pub runner: Runner,
    pub standing: Standing,
    /// Runs the form's case, whatever was refused before.
    pub start: Callback<()>,
    pub on_mark: Callback<Option<Mark>>,
    mark: Option<Mark>,
    comparison: Comparison,
}

#[hook]
pub fn use_workspace(catalog: &Rc<Catalog>, address: fn() -> Address) -> Workspace {
    let editor = use_reducer_eq(|| Editor::new(catalog.clone(), address()));
    let runner = use_runner(&editor);
    use_describer(&editor, &runner);
    let dispatcher = editor.dispatcher();
    let start = (runner.start).reform(move |()| dispatcher.dispatch(Edit::Resume));
    use_run_key(start.clone());
    // An edit moves the lines, so a mark does not outlast it.
    let (mark, on_mark) = use_state_for((editor.cases_opened, editor.code.changes), || None);
    let comparison = use_comparison(&editor, runner.last_run.clone());
    Workspace {
        standing: Standing::of(&runner, &editor, use_lang()),
        editor,
        runner,
        start,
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
    /// The run of the case on screen, if it has one.
    pub fn current_run(&self) -> Option<Rc<Run>> {
        let run = self.runner.last_run.clone();
        run.filter(|_| self.standing == Standing::Current)
    }

    /// The page's own example would pass for the case of a link that cannot be read.
    fn shown_run(&self) -> Option<Rc<Run>> {
        let run = self.runner.last_run.clone();
        run.filter(|_| self.editor.owns_address && !self.editor.is_blank())
    }

    pub fn code(&self) -> Option<Html> {
        let (editor, run) = (self.editor.clone(), self.runner.last_run.clone());
        let pane =
            html! { <CodePane {editor} {run} mark={self.mark.clone()} on_mark={&self.on_mark} /> };
        self.editor.draft.has_source().then_some(pane)
    }

    /// The verdict or what stands in its place, then `banner`, and then the results.
    pub fn stage(&self, panes: Rc<[Pane]>, banner: Html, lang: Lang) -> Html {
        let (editor, run) = (&self.editor, self.shown_run());
        let has_verdict = panes.contains(&Pane::Verdict) || self.standing.reason().is_some();
        let strip = verdict::Strip {
            standing: &self.standing,
            run: run.as_deref(),
            cycles_before: self.runner.cycles_before,
            editor,
        };
        let strip = (has_verdict && self.standing != Standing::Blank).then(|| strip.view(lang));
        let remarks = notices::remarks(editor, lang);
        let results = match run {
            Some(run) => html! {
                <Results
                    {run}
                    {panes}
                    {remarks}
                    comparison={self.comparison.clone()}
                    proxy={EditorProxy::of(editor)}
                    mark={self.mark.clone()}
                    on_mark={&self.on_mark}
                />
            },
            None => remarks,
        };
        html! {
            <div class="stage" data-standing={self.standing.name()}>
                { strip.unwrap_or_default() }
                { notices::warnings(editor, lang) }
                { banner }
                { results }
            </div>
        }
    }
}
