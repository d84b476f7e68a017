//! Find a failing shape.

use std::cell::RefCell;

use ascope_case::Lang;
use ascope_case::judge::{Counterexample, SearchReport};
use ascope_web::SimulationJob;
use yew::prelude::*;

use super::base_case::BaseCase;
use super::table::finding;
use crate::engine::{self, Failure};
use crate::hooks::{Task, use_store};
use crate::preferences::use_lang;
use crate::widgets::{self, start_or_stop};
use crate::words::say;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub base_case: BaseCase,
}

#[derive(Clone, Default, PartialEq)]
struct State {
    is_running: bool,
    report: Option<SearchReport>,
    failure: Option<Failure>,
}

#[component]
pub fn Search(Props { base_case }: &Props) -> Html {
    let lang = use_lang();
    // Another base drops both, which ends the search.
    let store = use_store(base_case.job.clone(), State::default);
    let task = use_memo(base_case.job.clone(), |_| RefCell::new(None));
    let state = store.get();

    let on_step = store.editor(|state, report| state.report = Some(report));
    let on_end =
        store.editor(|state, failure| (state.is_running, state.failure) = (false, failure));
    let base = base_case.job.clone();
    let toggle = store.editor(move |state, ()| {
        if state.is_running {
            task.take();
            state.is_running = false;
            return;
        }
        let (job, on_step, on_end) = (SimulationJob::clone(&base), on_step.clone(), on_end.clone());
        task.replace(Some(Task::spawn(async move {
            on_end.emit(engine::judge::search(job, on_step).await.err());
        })));
        *state = State {
            is_running: true,
            ..State::default()
        };
    });
    let label = say!(lang, "judge.search-start");
    let button = start_or_stop(label, state.is_running, base_case.is_valid(), &toggle, lang);
    let found = state.report.as_ref().and_then(|it| it.found.as_ref());
    let body = html! {
        <div class="panel-body">
            { found.map(|found| failing_case(found, base_case, lang)) }
            if state.is_running {
                { progress(state.report.as_ref(), lang) }
            }
            <div role="status">{ conclusion(&state, lang) }</div>
        </div>
    };
    widgets::panel("shape-search", say!(lang, "judge.search"), button, body)
}

fn failing_case(found: &Counterexample, base_case: &BaseCase, lang: Lang) -> Html {
    html! {
        <div class="failing-case bad">
            <p>
                <strong>{ say!(lang, "judge.fails") }</strong>
                { base_case.opener(&found.row, say!(lang, "judge.open")) }
            </p>
            { found.error.as_ref().map(|error| finding(error, true, lang)) }
            { found.wrong_values.as_ref().map(|it| html! { <p>{ it.text(lang) }</p> }) }
        </div>
    }
}

fn progress(report: Option<&SearchReport>, lang: Lang) -> Html {
    let exploring = report.filter(|it| it.found.is_none());
    let value = exploring.map(|it| (f64::from(it.tried.cases) / f64::from(it.budget)).to_string());
    let stage = match (report, exploring) {
        (None, _) => say!(lang, "run.starting"),
        (_, Some(it)) => say!(
            lang,
            "judge.trying",
            number = it.tried.cases,
            budget = it.budget
        ),
        (_, None) => say!(lang, "judge.shrinking"),
    };
    html! {
        <>
            <progress aria-label={say!(lang, "run.progress")} {value} />
            <p class="hint latest">{ stage }<code>{ report.map(|it| it.latest.clone()) }</code></p>
        </>
    }
}

fn conclusion(state: &State, lang: Lang) -> Html {
    let sentences = state.report.as_ref().map(|it| it.sentences(lang));
    let is_done = state.report.as_ref().is_some_and(|it| it.is_done);
    let paragraph = |text: String| html! { <p>{ text }</p> };
    match (sentences, &state.failure) {
        _ if state.is_running => Html::default(),
        (_, Some(failure)) => html! { <p class="field-error">{ failure.text(lang) }</p> },
        (None, None) => html! { <p class="hint">{ say!(lang, "judge.search-help") }</p> },
        (Some(sentences), None) => {
            let stopped = (!is_done).then(|| say!(lang, "judge.stopped"));
            stopped
                .into_iter()
                .chain(sentences)
                .map(paragraph)
                .collect()
        }
    }
}
