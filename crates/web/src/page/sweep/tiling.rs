//! Find the best tiling: every combination of the knobs, ranked by cycles.

use std::rc::Rc;

use ascope_case::sweep::{Axis, Sweep, TilingSearch};
use ascope_case::{Description, Lang, grouped};
use yew::prelude::*;

use super::progress;
use super::round::{Round, use_rounds};
use super::rows::{self, Opener};
use crate::editor::EditorProxy;
use crate::engine::Run;
use crate::format;
use crate::preferences::use_lang;
use crate::widgets::{panel, start_or_stop};
use crate::words::say;

const RANKS_SHOWN: usize = 5;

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
    let sweep = TilingSearch::new(catalog, &job.case, info.as_deref()).map(|it| it.sweep);
    let (toggle, can_start) = (
        rounds.toggle(sweep.clone().ok()),
        *is_ready && sweep.is_ok(),
    );
    let aside = html! {
        <>
            { progress(rounds.latest.as_deref(), proxy, lang) }
            { start_or_stop(say!(lang, "search.start"), rounds.is_running(), can_start, &toggle, lang) }
        </>
    };
    let body = match rounds.latest.as_ref().filter(|it| it.is_current(proxy)) {
        Some(round) => ranking(round, proxy, lang),
        None => {
            let text = sweep.map_or_else(|why| why.text(lang), |sweep| outline(&sweep, lang));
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

fn ranking(round: &Rc<Round>, proxy: &EditorProxy, lang: Lang) -> Html {
    let measurements = round.measurements.borrow();
    let cycles = |point: usize| measurements[point].as_ref()?.sound_cycles();
    let mut ranked: Vec<_> = (0..measurements.len())
        .filter_map(|at| Some((cycles(at)?, at)))
        .collect();
    ranked.sort_unstable();
    let is_current = |point: &usize| {
        let current = |axis: &Axis| axis.parameter.current.clone();
        round
            .sweep
            .axes
            .iter()
            .map(current)
            .eq(round.sweep.values(*point))
    };
    let current = (0..measurements.len()).find(is_current).and_then(cycles);
    let conclusion = match (ranked.first(), current) {
        _ if round.is_running() => say!(lang, "search.running"),
        (None, _) => say!(lang, "search.none"),
        (Some(&(best, _)), Some(own)) if own == best => say!(lang, "search.already"),
        (Some(&(best, _)), Some(own)) => {
            let times = format::padded(own as f64 / best as f64, 3);
            say!(lang, "search.better", cycles = grouped(best), times = times)
        }
        (Some(&(best, _)), None) => say!(lang, "search.best", cycles = grouped(best)),
    };
    let best = ranked.iter().take(RANKS_SHOWN).map(|&(_, point)| point);
    html! {
        <>
            <div class="panel-body"><p role="status">{ conclusion }</p></div>
            { rows::table(round, best, &Opener::new(round, proxy), lang) }
        </>
    }
}
