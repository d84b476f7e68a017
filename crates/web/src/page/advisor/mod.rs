//! The Advisor tab, which answers "which instruction should I use?" by running every strategy.

mod chart;
mod controls;
mod lanes;
mod query;
mod ranking;
mod table;
mod tree;

use std::rc::Rc;

use ascope_case::advice::AdviceQuery;
use yew::prelude::*;

use self::chart::Chart;
use self::lanes::Lanes;
use self::ranking::{Metric, Ranking};
use crate::editor::{EditorProxy, Opening};
use crate::engine::{self, Run};
use crate::hooks::{use_latest_answer, use_state_for, use_store};
use crate::preferences::use_lang;
use crate::widgets::panel;
use crate::words::say;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub run: Rc<Run>,
    pub proxy: EditorProxy,
}

#[component]
pub fn Advisor(Props { run, proxy }: &Props) -> Html {
    let lang = use_lang();
    let case = &run.job.case;
    let start = AdviceQuery::of(case);
    let store = use_store(start.clone(), || start);
    let query = store.get();
    let answer = use_latest_answer(query.clone(), async |query| {
        engine::advise(query).await.map(Rc::new)
    });
    let question = (query.clone(), run.job.clone());
    let checks = use_latest_answer(question.clone(), engine::check_strategies);
    let checks = checks.filter(|(asked, _)| *asked == question);
    let is_answered = answer.as_ref().is_some_and(|(asked, _)| *asked == query);
    let is_current = is_answered && checks.is_some();
    let checks = checks
        .filter(|_| is_answered)
        .map(|(_, checks)| checks.unwrap_or_default());
    let (metric, on_metric) = use_state_for((), || Metric::Vector);
    let (lit, on_light) = use_state_for((), || None);

    let (conclusion, detail) = match answer {
        Some((asked, Ok(advice))) => {
            let operator = proxy.operator_of(run);
            let variants = operator.into_iter().flat_map(|info| &info.variants);
            let variants = variants.map(|variant| variant.name.clone()).collect();
            let ranking = Ranking::new(advice, asked, query.length, metric, variants, checks);
            let on_length = store.editor(|query, length| query.length = length);
            let (job, query, proxy) = (run.job.clone(), query.clone(), proxy.clone());
            let is_own_question = query == AdviceQuery::of(case);
            let variant = case
                .variant()
                .filter(|_| is_own_question)
                .unwrap_or_default();
            let on_use = Callback::from(move |strategy: String| {
                let draft = query.draft(&job.case, &strategy, &proxy.catalog);
                proxy.open(Opening::Case(draft, job.files.clone()));
            });
            let detail = html! {
                <>
                    <Chart of={ranking.clone()} {lit} on_light={&on_light} {on_length} {on_metric} />
                    { tree::tree(&ranking, lang) }
                    { table::table(&ranking, variant, &on_use, &on_light, lang) }
                </>
            };
            (ranking.conclusion(lang), detail)
        }
        Some((_, Err(failure))) => {
            let why = html! { <p class="field-error">{ failure.text(lang) }</p> };
            (why, Html::default())
        }
        None => (say!(lang, "advisor.running").into(), Html::default()),
    };
    let question = html! {
        <div class="panel-body">
            { query::controls(&store, &proxy.catalog, lang) }
            <div class="conclusion" role="status">{ conclusion }</div>
            { query::length_note(case, lang) }
        </div>
    };
    let aside = html! { <p class="hint">{ say!(lang, "advisor.about") }</p> };
    html! {
        <div class="advisor" aria-busy={(!is_current).to_string()}>
            { panel("question", say!(lang, "advisor.question"), aside, question) }
            { detail }
            <p class="notice note" role="note">{ say!(lang, "advisor.register-calls") }</p>
            <Lanes {query} />
        </div>
    }
}
