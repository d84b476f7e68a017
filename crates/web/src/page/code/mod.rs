//! The pane in which Ascend C is edited: a tab for each file, above the editor.

mod annotations;
mod module;
mod naming;
mod tabs;
mod view;

use std::rc::Rc;

use ascope_case::Diagnostic;
use ascope_web::SimulationJob;
use yew::prelude::*;

pub use self::module::Module;
use self::tabs::Tabs;
use self::view::View;
use crate::editor::{DescribedJob, EditorHandle};
use crate::engine::Run;
use crate::hooks::use_answer;
use crate::mark::Mark;
use crate::notices::load_failure;
use crate::preferences::use_lang;
use crate::words::say;

#[derive(Clone, PartialEq, Properties)]
pub struct Props {
    pub editor: EditorHandle,
    pub run: Option<Rc<Run>>,
    pub mark: Option<Mark>,
    pub on_mark: Callback<Option<Mark>>,
}

#[component]
pub fn CodePane(props: &Props) -> Html {
    let lang = use_lang();
    let attempt = use_state(|| 0);
    let body = match use_answer(*attempt, async |_| Module::load().await) {
        Some(Ok(module)) => {
            html! { <View key={props.editor.id.clone()} {module} pane={props.clone()} /> }
        }
        Some(Err(failure)) => {
            html! { <div class="splash">{ load_failure(&failure, &attempt, lang) }</div> }
        }
        None => html! { <p class="splash" role="status">{ say!(lang, "code.loading") }</p> },
    };
    html! {
        <section class="code-pane" aria-label={say!(lang, "code.title")}>
            <Tabs editor={props.editor.clone()} findings={Findings::of(props)} />
            if props.editor.is_unsaved {
                <p class="notice warning" role="alert">{ say!(lang, "drafts.unsaved") }</p>
            }
            { body }
        </section>
    }
}

/// The latest diagnostics: a run's, or the compiler's while no run has caught up with it.
#[derive(Clone, PartialEq)]
enum Findings {
    Finished(Rc<Run>),
    Compiled(Rc<DescribedJob>),
}

impl Findings {
    fn of(props: &Props) -> Option<Self> {
        let described = props.editor.code.described.clone();
        let is_latest = |run: &Rc<Run>| described.as_ref().is_none_or(|it| it.job == run.job);
        let finished = props.run.clone().filter(is_latest).map(Self::Finished);
        finished.or(described.map(Self::Compiled))
    }

    fn job(&self) -> &SimulationJob {
        match self {
            Self::Finished(run) => &run.job,
            Self::Compiled(described) => &described.job,
        }
    }

    fn diagnostics(&self) -> &[Diagnostic] {
        match self {
            Self::Finished(run) => &run.report.diagnostics,
            Self::Compiled(described) => &described.info.diagnostics,
        }
    }
}
