//! The Compare tab: a pinned run beside the current one, and the cycles over the edits so far.

mod changes;
mod history;
mod state;
mod tables;

use std::rc::Rc;

use ascope_case::{Lang, Timing};
use yew::prelude::*;

pub use self::state::{Comparison, Pinned, use_comparison};
use crate::cycles::TimelinePair;
use crate::editor::EditorProxy;
use crate::engine::Run;
use crate::format;
use crate::preferences::use_lang;
use crate::widgets::{Icon, icon, panel};
use crate::words::say;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub run: Rc<Run>,
    pub comparison: Comparison,
    pub proxy: EditorProxy,
}

#[component]
pub fn Compare(
    Props {
        run,
        comparison,
        proxy,
    }: &Props,
) -> Html {
    let lang = use_lang();
    let note = |text: String| {
        let body = html! { <p class="empty" role="status">{ text }</p> };
        panel(
            "pair",
            say!(lang, "compare.title"),
            buttons(run, comparison, lang),
            body,
        )
    };
    let pair = match &comparison.pinned {
        Pinned::Nothing => note(say!(lang, "compare.invitation")),
        Pinned::Running => note(say!(lang, "compare.running")),
        Pinned::Failed(failure) => note(say!(lang, "compare.failed", cause = failure.text(lang))),
        Pinned::Finished(pinned) => pair([pinned.clone(), run.clone()], comparison, lang),
    };
    html! {
        <div class="compare" aria-busy={(comparison.pinned == Pinned::Running).to_string()}>
            { pair }
            { history::panel(&comparison.history, proxy, lang) }
        </div>
    }
}

fn pair(runs: [Rc<Run>; 2], comparison: &Comparison, lang: Lang) -> Html {
    let timings = runs.each_ref().map(|run| run.report.timing.as_ref());
    let timings = timings[0].zip(timings[1]).map(<[_; 2]>::from);
    let conclusion = match timings.filter(|_| runs.iter().all(|run| run.has_passed())) {
        Some(timings) => speed_up(timings, lang),
        None => html! { <span class="hint">{ say!(lang, "compare.not-passed") }</span> },
    };
    let body = html! {
        <>
            <p class="speed-up" role="status">{ conclusion }</p>
            <div class="pair-tables">
                { tables::overview(&runs, lang) }
                { timings.map(|timings| tables::pipes(timings, lang)) }
            </div>
        </>
    };
    let titles = [say!(lang, "compare.pinned"), say!(lang, "compare.current")];
    html! {
        <>
            { panel("pair", say!(lang, "compare.title"), buttons(&runs[1], comparison, lang), body) }
            if timings.is_some() {
                <TimelinePair runs={runs.clone()} {titles} />
            }
        </>
    }
}

/// By time, as two devices have different clocks.
fn speed_up([pinned, current]: [&Timing; 2], lang: Lang) -> Html {
    let ratio = pinned.time_us() / current.time_us();
    let (tone, text) = match ratio {
        1.0 => ("neutral", say!(lang, "compare.same")),
        ..1.0 => (
            "bad",
            say!(
                lang,
                "compare.slower",
                times = format::padded(1.0 / ratio, 3)
            ),
        ),
        _ => (
            "good",
            say!(lang, "compare.faster", times = format::padded(ratio, 3)),
        ),
    };
    html! { <strong class={tone} data-figure="speed-up">{ text }</strong> }
}

fn buttons(run: &Rc<Run>, comparison: &Comparison, lang: Lang) -> Html {
    let run = run.clone();
    let is_pinned = comparison.pinned == Pinned::Finished(run.clone());
    html! {
        <div class="buttons">
            <button class="button" aria-pressed={is_pinned.to_string()} onclick={comparison.on_pin.reform(move |_| (!is_pinned).then(|| run.clone()))}>
                { icon(Icon::Pin) }{ say!(lang, "compare.pin") }
            </button>
            if comparison.pinned != Pinned::Nothing {
                <button class="button quiet" onclick={comparison.on_pin.reform(|_| None)}>{ say!(lang, "compare.unpin") }</button>
            }
        </div>
    }
}
