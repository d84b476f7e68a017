//! The Sweep tab: the case at many values of a parameter, and the search for its best tiling.

mod charts;
mod controls;
mod round;
mod rows;
mod tiling;

use std::rc::Rc;

use ascope_case::sweep::{Sweep, parameters};
use ascope_case::{Description, Lang, field};
use ascope_web::{SimulationJob, exporting};
use yew::prelude::*;

use self::controls::AxisChoices;
use self::round::{Plan, Round, Rounds, use_rounds};
use self::tiling::BestTiling;
use crate::editor::EditorProxy;
use crate::engine::{self, Run};
use crate::export::DownloadButton;
use crate::hooks::use_answer;
use crate::preferences::use_lang;
use crate::widgets::{panel, start_or_stop};
use crate::words::say;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub run: Rc<Run>,
    pub proxy: EditorProxy,
}

#[component]
pub fn SweepTab(Props { run, proxy }: &Props) -> Html {
    let lang = use_lang();
    let job = proxy.job.as_ref().unwrap_or(&run.job);
    let described = use_description(job.clone());
    let info = described.clone().flatten();
    let (catalog, case) = (&proxy.catalog, &job.case);
    let choices = AxisChoices::new(parameters(catalog, case, info.as_deref()), proxy);
    let sweep = choices
        .axes()
        .and_then(|axes| Sweep::new(catalog, case, axes));
    let rounds = use_rounds(proxy, run);
    let is_ready = described.is_some() && proxy.job.is_some();
    use_sweep_of_link(proxy, &rounds, sweep.clone().ok().filter(|_| is_ready));

    let can_start = is_ready && sweep.is_ok();
    let (toggle, spell_out) = (
        rounds.toggle(sweep.clone().ok().map(Plan::Sweep)),
        choices.speller(),
    );
    let toggle = toggle.reform(move |()| spell_out.emit(()));
    let aside = html! {
        <>
            { progress(rounds.latest.as_deref(), proxy, lang) }
            { start_or_stop(say!(lang, "sweep.start"), rounds.is_running(), can_start, &toggle, lang) }
        </>
    };
    let error = sweep.err().filter(|_| is_ready);
    let body = html! {
        <>
            <div class="panel-body">{ choices.controls(error.as_ref(), lang) }</div>
            { rounds.latest.as_ref().map(|round| results(round, proxy, lang)) }
        </>
    };
    html! {
        <div class="sweep">
            { panel("sweep-results", say!(lang, "sweep.title"), aside, body) }
            <BestTiling {run} proxy={proxy.clone()} {info} {is_ready} />
        </div>
    }
}

/// What the compiler finds in the source, if there is one. None until that is known.
#[hook]
fn use_description(base: Rc<SimulationJob>) -> Option<Option<Rc<Description>>> {
    use_answer(base, async |base: Rc<SimulationJob>| {
        base.case.source()?;
        engine::describe(&base).await.ok().map(Rc::new)
    })
}

/// A sweep that came with the case starts by itself.
#[hook]
fn use_sweep_of_link(proxy: &EditorProxy, rounds: &Rounds, sweep: Option<Sweep>) {
    let is_due = use_mut_ref(|| proxy.sweep_fields.get(field::OVER).is_some());
    let start = rounds.start.clone();
    use_effect(move || {
        if let Some(sweep) = sweep.filter(|_| is_due.replace(false)) {
            start.emit(Plan::Sweep(sweep));
        }
    });
}

fn progress(round: Option<&Round>, proxy: &EditorProxy, lang: Lang) -> Html {
    let text = round.map(|round| {
        let (done, points) = (round.done(), round.sweep.points());
        match round.is_current(proxy) {
            true => say!(lang, "sweep.progress", done = done, points = points),
            false => say!(lang, "run.outdated"),
        }
    });
    let is_running = round.is_some_and(Round::is_running);
    html! { <p class="hint" role="status" aria-busy={is_running.to_string()}>{ text }</p> }
}

fn results(round: &Rc<Round>, proxy: &EditorProxy, lang: Lang) -> Html {
    let opener = rows::Opener::new(round, proxy);
    let exported = round.clone();
    let table = Callback::from(move |()| {
        let (sweep, measurements) = (&exported.sweep, exported.measurements.borrow());
        let measured = measurements.iter().enumerate();
        let rows = measured.filter_map(|(point, it)| Some(sweep.row(point, it.as_ref()?, lang)));
        exporting::ExportRequest::Table([sweep.header()].into_iter().chain(rows).collect()).into()
    });
    html! {
        <div class={classes!((!round.is_current(proxy)).then_some("outdated"))}>
            <div class="panel-body">{ charts::charts(round, &opener, lang) }</div>
            { rows::table(round, 0..round.sweep.points(), &opener, lang) }
            <div class="panel-foot">
                <DownloadButton file_name="sweep.csv" contents={table}>{ say!(lang, "sweep.save") }</DownloadButton>
            </div>
        </div>
    }
}
