//! The report of a run: its diagnostics, and a tab for each way to look at it.

mod pane;
mod tabs;

use std::collections::BTreeSet;
use std::rc::Rc;

use ascope_case::{Lang, field};
use yew::prelude::*;

pub use self::pane::Pane;
use self::tabs::Tabs;
use crate::advisor::Advisor;
use crate::compare::{Compare, Comparison, Pinned};
use crate::console::console;
use crate::correctness::Correctness;
use crate::cycles::{Cycles, Timeline};
use crate::diagnostics::diagnostics;
use crate::editor::EditorProxy;
use crate::engine::Run;
use crate::gallery::Estimates;
use crate::judge::Judge;
use crate::mark::Mark;
use crate::memory::Memory;
use crate::preferences::use_lang;
use crate::sweep::SweepTab;
use crate::widgets::{Icon, icon};
use crate::words::say;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub run: Rc<Run>,
    /// In order. Those that do not suit the run are left out.
    pub panes: Rc<[Pane]>,
    /// They follow the diagnostics.
    pub remarks: Html,
    pub comparison: Comparison,
    pub proxy: EditorProxy,
    pub mark: Option<Mark>,
    pub on_mark: Callback<Option<Mark>>,
}

#[component]
pub fn Results(props: &Props) -> Html {
    let lang = use_lang();
    let Props { run, proxy, .. } = props;
    let chosen = use_state_eq(|| first_tab(props));
    let has_editor = run.has_editor();
    let offered = |pane: &Pane| pane.is_tab() && pane.suits(has_editor, proxy.operator_of(run));
    let all: Vec<_> = props.panes.iter().copied().filter(offered).collect();
    let tabs = Tabs {
        shown: chosen
            .filter(|tab| all.contains(tab))
            .or(all.first().copied()),
        all,
        chosen: chosen.setter(),
    };
    let visited = use_mut_ref(BTreeSet::new);
    visited.borrow_mut().retain(|tab| tabs.all.contains(tab));
    visited.borrow_mut().extend(tabs.shown);

    let (chooser, marker) = (chosen.setter(), props.on_mark.clone());
    let on_show = Callback::from(move |mark| {
        // A built-in operator's source is in that tab, where the user's own is always in sight.
        if !has_editor {
            chooser.set(Some(Pane::Cycles));
        }
        marker.emit(Some(mark));
    });
    // A tab stays alive, so that a look at one does not lose the zoom or a choice in another. Those
    // that run cases of their own wait until they are first shown.
    let panels = tabs.all.iter().map(|&own| {
        let is_alive = match own {
            Pane::Compare => tabs.shown == Some(own),
            Pane::Sweep | Pane::Judge | Pane::Advisor => visited.borrow().contains(&own),
            _ => true,
        };
        let content = is_alive.then(|| content(own, props, &tabs, &on_show, lang));
        tabs.panel(own, content.unwrap_or_default())
    });
    html! {
        <div class="results">
            if props.panes.contains(&Pane::Verdict) {
                { diagnostics(run, &on_show, proxy, lang) }
            }
            { props.remarks.clone() }
            <div class="tab-row">
                { tabs.list(|own| mark_of(own, props), lang) }
                if run.report.timing.is_some() {
                    <Estimates />
                }
            </div>
            <>{ for panels }</>
        </div>
    }
}

/// A link with a pinned run or a sweep is about that.
fn first_tab(props: &Props) -> Option<Pane> {
    match props.comparison.pinned {
        Pinned::Nothing => props
            .proxy
            .sweep_fields
            .get(field::OVER)
            .map(|_| Pane::Sweep),
        _ => Some(Pane::Compare),
    }
}

fn content(own: Pane, props: &Props, tabs: &Tabs, on_show: &Callback<Mark>, lang: Lang) -> Html {
    let Props { run, on_mark, .. } = props;
    let (proxy, mark) = (props.proxy.clone(), props.mark.clone());
    let is_shown = tabs.shown == Some(own);
    let chosen = tabs.chosen.clone();
    let on_show_memory = Callback::from(move |()| tabs::choose(Pane::Memory, &chosen));
    let on_show_memory = tabs.all.contains(&Pane::Memory).then_some(on_show_memory);
    match own {
        Pane::Timeline if run.report.timing.is_none() => {
            html! { <p class="empty">{ say!(lang, "cycles.none") }</p> }
        }
        Pane::Timeline => html! { <Timeline {run} {mark} {on_mark} {on_show_memory} /> },
        Pane::Cycles => {
            html! { <Cycles {run} {proxy} {mark} {on_mark} {on_show} {on_show_memory} /> }
        }
        Pane::Correctness => html! { <Correctness {run} {on_show} /> },
        Pane::Memory => html! { <Memory {run} {is_shown} {mark} {on_mark} {on_show} /> },
        Pane::Compare => html! { <Compare {run} {proxy} comparison={props.comparison.clone()} /> },
        Pane::Sweep => html! { <SweepTab {run} {proxy} /> },
        Pane::Judge => html! { <Judge {run} {proxy} {is_shown} /> },
        Pane::Advisor => html! { <Advisor {run} {proxy} /> },
        Pane::Console => console(&run.report, lang),
        Pane::Code | Pane::Verdict => Html::default(),
    }
}

fn mark_of(own: Pane, props: &Props) -> Html {
    match (own, props.run.report.console.lines().count()) {
        (Pane::Console, lines @ 1..) => html! { <small class="count">{ lines }</small> },
        (Pane::Compare, _) if props.comparison.pinned != Pinned::Nothing => icon(Icon::Pin),
        _ => Html::default(),
    }
}
