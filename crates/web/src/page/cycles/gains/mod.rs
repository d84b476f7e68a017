//! What each knob buys: the cycles of the same case at the knob's other values.

mod knobs;

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::rc::Rc;

use ascope_case::{Case, Lang, grouped, link};
use ascope_web::{Attachments, SimulationJob};
use yew::prelude::*;

pub use self::knobs::is_element_wise;
use self::knobs::{Knob, Setting};
use crate::editor::EditorProxy;
use crate::engine::{self, Run};
use crate::format;
use crate::hooks::{Task, use_state_for};
use crate::preferences::use_lang;
use crate::widgets::panel;
use crate::words::say;

/// With tensors larger than this, the smallest tiles take long enough to ask first.
const MOST_BYTES_UNASKED: u64 = 8 << 20;
/// A smaller gain than this is not worth naming.
const LEAST_GAIN: f64 = 1.03;

/// Cycles by a case's link. A case that did not pass has none.
type CyclesByLink = BTreeMap<String, Option<u64>>;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub run: Rc<Run>,
    pub proxy: EditorProxy,
}

#[component]
pub fn Gains(Props { run, proxy }: &Props) -> Html {
    let lang = use_lang();
    let operator = proxy.operator_of(run);
    let knobs = operator.map(|operator| knobs::knobs(&proxy.catalog, operator, &run.job.case));
    let knobs = knobs.unwrap_or_default();
    let timing = run.report.timing.as_ref();
    let is_small = timing.is_some_and(|timing| timing.needed_bytes <= MOST_BYTES_UNASKED);
    let (is_wanted, set_wanted) = use_state_for(run.clone(), || is_small);
    let settings = knobs.iter().flat_map(|knob| &knob.settings);
    let cases: Vec<_> = settings.map(|setting| setting.case.clone()).collect();
    let measured = use_measured(cases.clone(), &run.job.files, is_wanted);
    if knobs.is_empty() {
        return Html::default();
    }

    let is_done = (cases.iter()).all(|case| measured.contains_key(&link::fragment(case)));
    let body = html! {
        <div class="panel-body" aria-busy={(is_wanted && !is_done).to_string()}>
            { for knobs.iter().map(|knob| chart(knob, &measured, proxy, lang)) }
        </div>
    };
    let aside = match is_wanted || is_done {
        true => html! { <p class="hint">{ say!(lang, "gains.about") }</p> },
        false => html! {
            <button class="button" onclick={set_wanted.reform(|_| true)}>{ say!(lang, "gains.measure") }</button>
        },
    };
    panel("gains", say!(lang, "gains.title"), aside, body)
}

/// Runs the cases one after another. What is known of those that stay is kept.
#[hook]
fn use_measured(cases: Vec<Case>, files: &Attachments, is_wanted: bool) -> CyclesByLink {
    let measured = use_memo(files.clone(), |_| RefCell::new(CyclesByLink::new()));
    let redraw = use_force_update();
    let store = measured.clone();
    use_effect_with(
        (cases, files.clone(), is_wanted),
        move |(cases, files, is_wanted)| {
            let files = files.clone();
            let links = cases.iter().map(link::fragment);
            let mut missing: BTreeMap<_, _> = links.zip(cases.clone()).collect();
            (store.borrow_mut()).retain(|link, _| missing.remove(link).is_some());
            let work = async move {
                for (link, case) in missing {
                    let cycles = cycles_of(case, files.clone()).await;
                    store.borrow_mut().insert(link, cycles);
                    redraw.force_update();
                }
            };
            let task = is_wanted.then(|| Task::spawn(work));
            || drop(task)
        },
    );
    measured.borrow().clone()
}

async fn cycles_of(case: Case, files: Attachments) -> Option<u64> {
    let run = engine::run(SimulationJob { case, files }.into(), Callback::noop()).await;
    let run = run.ok().filter(|run| run.has_passed())?;
    Some(run.report.timing.as_ref()?.cycles)
}

fn chart(knob: &Knob, measured: &CyclesByLink, proxy: &EditorProxy, lang: Lang) -> Html {
    let cycles = |setting: &Setting| *measured.get(&link::fragment(&setting.case))?;
    let known = |setting| Some((cycles(setting)?, setting.value));
    let known: Vec<_> = knob.settings.iter().filter_map(known).collect();
    let tallest = known.iter().map(|&(cycles, _)| cycles).max().unwrap_or(1);
    let columns = knob.settings.iter().map(|setting| {
        let on_set = proxy.setter(&knob.field);
        column(knob, setting.value, cycles(setting), tallest, &on_set, lang)
    });
    let label = knob.label.get(lang).to_owned();
    html! {
        <div class="gain" role="group" aria-label={label.clone()} style={format!("flex-grow:{}", knob.settings.len())}>
            <h3>{ label }</h3>
            <p class="hint">{ finding(&known, knob.current, lang) }</p>
            <div class="gain-columns">{ for columns }</div>
        </div>
    }
}

/// What the value in use gains over the slowest, or if that is nothing, what the quickest would.
///
/// `known` has cycles and their values, in order of value.
fn finding(known: &[(u64, u32)], current: u32, lang: Lang) -> Option<String> {
    let &(most, worst) = known.iter().max().filter(|_| known.len() > 1)?;
    let in_use = known.iter().find(|&&(_, value)| value == current);
    let candidates = in_use.into_iter().chain(known.iter().min());
    let mut gains = candidates.map(|&(cycles, value)| (most as f64 / cycles as f64, value));
    Some(match gains.find(|&(gain, _)| gain >= LEAST_GAIN) {
        Some((gain, better)) => {
            let gain = format::significant(gain, if gain < 2.0 { 3 } else { 2 });
            say!(
                lang,
                "gains.better",
                better = better,
                gain = gain,
                worst = worst
            )
        }
        None => say!(lang, "gains.none"),
    })
}

fn column(
    knob: &Knob,
    value: u32,
    cycles: Option<u64>,
    tallest: u64,
    on_set: &Callback<String>,
    lang: Lang,
) -> Html {
    let share = cycles.unwrap_or(0) as f64 / tallest as f64;
    let title = cycles.map(|cycles| {
        let (knob, cycles) = (knob.label.get(lang), grouped(cycles));
        say!(
            lang,
            "gains.setting",
            knob = knob,
            value = value,
            cycles = cycles
        )
    });
    html! {
        <button
            key={value}
            aria-label={title.clone()}
            {title}
            aria-pressed={(value == knob.current).to_string()}
            onclick={on_set.reform(move |_| value.to_string())}
        >
            <small>{ cycles.map(format::compact).unwrap_or_default() }</small>
            <i style={format!("--share:{share:.3}")} />
            <span>{ value }</span>
        </button>
    }
}
