//! The report of a run: its verdict, its diagnostics, and a tab for each way to look at it.

use std::cell::Cell;
use std::rc::Rc;

use ascope_case::{Lang, Location};
use wasm_bindgen::JsCast;
use web_sys::HtmlElement;
use yew::prelude::*;

use crate::advisor::Advisor;
use crate::correctness::Correctness;
use crate::cycles::{Cycles, Mark};
use crate::diagnostics::diagnostics;
use crate::editor::Remote;
use crate::engine::Run;
use crate::preferences::use_lang;
use crate::verdict::verdict;
use crate::words::say;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub run: Rc<Run>,
    pub remote: Remote,
}

#[derive(Clone, Copy, PartialEq)]
enum Tab {
    Cycles,
    Correctness,
    Advisor,
}

#[component]
pub fn Results(props: &Props) -> Html {
    let lang = use_lang();
    let Props { run, remote } = props;
    let tab = use_state_eq(|| Tab::Cycles);
    let has_advisor = remote.operator_of(run).is_some_and(|info| info.has_advisor);
    let tabs = Tab::on_offer(has_advisor);
    let shown = Some(*tab)
        .filter(|tab| tabs.contains(tab))
        .unwrap_or(Tab::Cycles);
    // The advisor runs every strategy, so it waits until it is first asked for.
    let is_advisor_wanted = use_memo(has_advisor, |_| Cell::new(false));
    is_advisor_wanted.set(is_advisor_wanted.get() || shown == Tab::Advisor);
    let mark = use_state(|| None);
    let on_mark = use_callback(mark.setter(), |mark, setter| setter.set(mark));
    let on_show = use_callback(
        (tab.setter(), mark.setter()),
        |location: Location, (tab, mark)| {
            tab.set(Tab::Cycles);
            mark.set(Some(Mark::from_afar(location)));
        },
    );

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
            { verdict(&run.report, lang) }
            { diagnostics(run, &on_show, remote, lang) }
            <div class="tab-row">
                <div role="tablist" onkeydown={arrow_keys(tabs, shown, tab.setter())}>
                    { for tabs.iter().map(|&own| tab_button(own, shown, tab.setter(), lang)) }
                </div>
                if run.report.timing.is_some() {
                    <p class="hint">{ say!(lang, "cycles.estimates") }</p>
                }
            </div>
            { panel(Tab::Cycles, html! { <Cycles {run} remote={remote.clone()} mark={(*mark).clone()} {on_mark} /> }) }
            { panel(Tab::Correctness, html! { <Correctness {run} {on_show} /> }) }
            if is_advisor_wanted.get() {
                { panel(Tab::Advisor, html! { <Advisor {run} remote={remote.clone()} /> }) }
            }
        </div>
    }
}

fn tab_button(own: Tab, shown: Tab, chosen: UseStateSetter<Tab>, lang: Lang) -> Html {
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
        let next = tabs[(shown as usize + step) % tabs.len()];
        chosen.set(next);
        if let Some(button) = gloo_utils::document().get_element_by_id(next.id()) {
            _ = button.unchecked_into::<HtmlElement>().focus();
        }
    })
}

impl Tab {
    const fn on_offer(has_advisor: bool) -> &'static [Self] {
        match has_advisor {
            true => &[Self::Cycles, Self::Correctness, Self::Advisor],
            false => &[Self::Cycles, Self::Correctness],
        }
    }

    const fn id(self) -> &'static str {
        match self {
            Self::Cycles => "tab-cycles",
            Self::Correctness => "tab-correctness",
            Self::Advisor => "tab-advisor",
        }
    }

    fn panel_id(self) -> String {
        format!("{}-panel", self.id())
    }

    fn label(self, lang: Lang) -> String {
        match self {
            Self::Cycles => say!(lang, "cycles.title"),
            Self::Correctness => say!(lang, "correctness.title"),
            Self::Advisor => say!(lang, "advisor.title"),
        }
    }
}
