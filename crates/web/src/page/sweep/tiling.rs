//! Find the best tiling: every combination of the knobs, ranked by cycles.

use std::rc::Rc;

use ascope_case::sweep::{Sweep, TilingSearch};
use ascope_case::{Description, Lang};
use yew::prelude::*;

use super::progress;
use super::round::{Plan, RANKS_SHOWN, Round, use_rounds};
use super::rows::{self, Opener};
use crate::editor::EditorProxy;
use crate::engine::Run;
use crate::preferences::use_lang;
use crate::widgets::{panel, start_or_stop};
use crate::words::say;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub run: Rc<Run>,
    pub proxy: EditorProxy,
    pub info: Option<Rc<Description>>,
    pub is_ready: bool,
}

#[component]
pub fn BestTiling(
    Props {
        run,
        proxy,
        info,
        is_ready,
    }: &Props,
) -> Html {
    let lang = use_lang();
    let catalog = &proxy.catalog;
    let job = proxy.job.as_ref().unwrap_or(&run.job);
    let rounds = use_rounds(proxy, run);
    let search = TilingSearch::new(catalog, &job.case, info.as_deref());
    let (toggle, can_start) = (
        rounds.toggle(search.clone().ok().map(Plan::Search)),
        *is_ready && search.is_ok(),
    );
    let aside = html! {
        <>
            { progress(rounds.latest.as_deref(), proxy, lang) }
            { start_or_stop(say!(lang, "search.start"), rounds.is_running(), can_start, &toggle, lang) }
        </>
    };
    let body = match rounds.latest.as_ref().filter(|it| it.is_current(proxy)) {
        Some(round) => ranking(round, proxy, lang).unwrap_or_default(),
        None => {
            let text = search.map_or_else(|why| why.text(lang), |it| outline(&it.sweep, lang));
            html! { <div class="panel-body"><p class="hint">{ text }</p></div> }
        }
    };
    panel("best-tiling", say!(lang, "search.title"), aside, body)
}

fn outline(sweep: &Sweep, lang: Lang) -> String {
    let names: Vec<_> = sweep
        .axes
        .iter()
        .map(|axis| axis.parameter.name.as_str())
        .collect();
    say!(
        lang,
        "search.about",
        points = sweep.points(),
        knobs = names.join(" × ")
    )
}

fn ranking(round: &Rc<Round>, proxy: &EditorProxy, lang: Lang) -> Option<Html> {
    let search = round.search.as_ref()?.borrow();
    let conclusion = match round.is_running() {
        true => say!(lang, "search.running"),
        false => search.conclusion().text(lang),
    };
    let best = search.ranking();
    Some(html! {
        <>
            <div class="panel-body"><p role="status">{ conclusion }</p></div>
            if !best.is_empty() {
                { rows::table(round, best.into_iter().take(RANKS_SHOWN), &Opener::new(round, proxy), lang) }
            }
        </>
    })
}
