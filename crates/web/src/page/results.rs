//! The report of a run: its verdict, its diagnostics, and a tab for each way to look at it.

use std::cell::Cell;
use std::rc::Rc;

use ascope_case::Lang;
use wasm_bindgen::JsCast;
use web_sys::HtmlElement;
use yew::prelude::*;

use crate::advisor::Advisor;
use crate::console::console;
use crate::correctness::Correctness;
use crate::cycles::{Cycles, Mark};
use crate::diagnostics::diagnostics;
use crate::editor::Remote;
use crate::engine::Run;
use crate::gallery::Estimates;
use crate::judge::Judge;
use crate::memory::Memory;
use crate::preferences::use_lang;
use crate::verdict::verdict;
use crate::words::say;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub run: Rc<Run>,
    pub cycles_before: Option<u64>,
    pub remote: Remote,
    pub mark: Option<Mark>,
    pub on_mark: Callback<Option<Mark>>,
}

#[derive(Clone, Copy, PartialEq)]
enum Tab {
    Cycles,
    Correctness,
    Memory,
    Judge,
    Advisor,
    Console,
}

#[component]
pub fn Results(props: &Props) -> Html {
    let lang = use_lang();
    let Props {
        run,
        remote,
        mark,
        on_mark,
        ..
    } = props;
    let tab = use_state_eq(|| Tab::Cycles);
    let has_advisor = remote.operator_of(run).is_some_and(|info| info.has_advisor);
    let has_source = run.job.case.source.is_some();
    let tabs = Tab::on_offer(has_advisor, has_source);
    let shown = Some(*tab)
        .filter(|tab| tabs.contains(tab))
        .unwrap_or(Tab::Cycles);
    // The advisor runs every strategy, so it waits until it is first asked for.
    let is_advisor_wanted = use_memo(has_advisor, |_| Cell::new(false));
    is_advisor_wanted.set(is_advisor_wanted.get() || shown == Tab::Advisor);
    let is_judge_wanted = use_memo((), |()| Cell::new(false));
    is_judge_wanted.set(is_judge_wanted.get() || shown == Tab::Judge);
    let (chosen, marker) = (tab.setter(), on_mark.clone());
    let on_show = Callback::from(move |mark| {
        // A built-in operator's source is in that tab, where the user's own is always in sight.
        if !has_source {
            chosen.set(Tab::Cycles);
        }
        marker.emit(Some(mark));
    });

    let chosen = tab.setter();
    let on_show_memory = Callback::from(move |()| Tab::Memory.choose(&chosen));

    // Every tab stays alive, so that a look at one does not lose the zoom or a choice in another.
    let panel = |own: Tab, content: Html| {
        html! {
            <div role="tabpanel" id={own.panel_id()} aria-labelledby={own.id()} hidden={shown != own}>
                { content }
            </div>
        }
    };
    html! {
        <div class="results">
            { verdict(run, props.cycles_before, lang) }
            { diagnostics(run, &on_show, remote, lang) }
            <div class="tab-row">
                <div role="tablist" onkeydown={arrow_keys(tabs, shown, tab.setter())}>
                    { for tabs.iter().map(|&own| tab_button(own, shown, tab.setter(), run, lang)) }
                </div>
                if run.report.timing.is_some() {
                    <Estimates />
                }
            </div>
            { panel(Tab::Cycles, html! { <Cycles {run} remote={remote.clone()} mark={mark.clone()} {on_mark} on_show={&on_show} {on_show_memory} /> }) }
            { panel(Tab::Correctness, html! { <Correctness {run} on_show={&on_show} /> }) }
            { panel(Tab::Memory, html! { <Memory {run} is_shown={shown == Tab::Memory} mark={mark.clone()} {on_mark} {on_show} /> }) }
            if is_judge_wanted.get() {
                { panel(Tab::Judge, html! { <Judge {run} remote={remote.clone()} is_shown={shown == Tab::Judge} /> }) }
            }
            if has_source {
                { panel(Tab::Console, console(&run.report, lang)) }
            }
            if is_advisor_wanted.get() {
                { panel(Tab::Advisor, html! { <Advisor {run} remote={remote.clone()} /> }) }
            }
        </div>
    }
}

fn tab_button(own: Tab, shown: Tab, chosen: UseStateSetter<Tab>, run: &Run, lang: Lang) -> Html {
    let printed_lines = run.report.console.lines().count();
    let selected = shown == own;
    html! {
        <button
            role="tab"
            id={own.id()}
            aria-controls={own.panel_id()}
            aria-selected={selected.to_string()}
            tabindex={if selected { "0" } else { "-1" }}
            onclick={move |_| chosen.set(own)}
        >
            { own.label(lang) }
            if own == Tab::Console && printed_lines > 0 {
                <small class="count">{ printed_lines }</small>
            }
        </button>
    }
}

fn arrow_keys(
    tabs: &'static [Tab],
    shown: Tab,
    chosen: UseStateSetter<Tab>,
) -> Callback<KeyboardEvent> {
    Callback::from(move |event: KeyboardEvent| {
        let step = match event.key().as_str() {
            "ArrowRight" => 1,
            "ArrowLeft" => tabs.len() - 1,
            _ => return,
        };
        let place = tabs.iter().position(|tab| *tab == shown).unwrap_or(0);
        tabs[(place + step) % tabs.len()].choose(&chosen);
    })
}

impl Tab {
    const fn on_offer(has_advisor: bool, has_source: bool) -> &'static [Self] {
        use Tab::{Advisor, Console, Correctness, Cycles, Judge, Memory};
        match has_advisor {
            _ if has_source => &[Cycles, Correctness, Memory, Judge, Console],
            true => &[Cycles, Correctness, Memory, Judge, Advisor],
            false => &[Cycles, Correctness, Memory, Judge],
        }
    }

    /// Shows it, and moves the focus to its button.
    fn choose(self, chosen: &UseStateSetter<Self>) {
        chosen.set(self);
        if let Some(button) = gloo_utils::document().get_element_by_id(self.id()) {
            _ = button.unchecked_into::<HtmlElement>().focus();
        }
    }

    const fn id(self) -> &'static str {
        match self {
            Self::Cycles => "tab-cycles",
            Self::Correctness => "tab-correctness",
            Self::Memory => "tab-memory",
            Self::Judge => "tab-judge",
            Self::Advisor => "tab-advisor",
            Self::Console => "tab-console",
        }
    }

    fn panel_id(self) -> String {
        format!("{}-panel", self.id())
    }

    fn label(self, lang: Lang) -> String {
        match self {
            Self::Cycles => say!(lang, "cycles.title"),
            Self::Correctness => say!(lang, "correctness.title"),
            Self::Memory => say!(lang, "memory.title"),
            Self::Judge => say!(lang, "judge.title"),
            Self::Advisor => say!(lang, "advisor.title"),
            Self::Console => say!(lang, "console.title"),
        }
    }
}
