//! The report of a run: its verdict, its diagnostics, and a tab for each way to look at it.

use std::rc::Rc;

use ascope_case::{Lang, Location};
use wasm_bindgen::JsCast;
use web_sys::HtmlElement;
use yew::prelude::*;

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
}

#[component]
pub fn Results(props: &Props) -> Html {
    let lang = use_lang();
    let Props { run, remote } = props;
    let tab = use_state_eq(|| Tab::Cycles);
    let mark = use_state(|| None);
    let on_mark = use_callback(mark.setter(), |mark, setter| setter.set(mark));
    let on_show = use_callback(
        (tab.setter(), mark.setter()),
        |location: Location, (tab, mark)| {
            tab.set(Tab::Cycles);
            mark.set(Some(Mark::from_afar(location)));
        },
    );

    // Both tabs stay alive, so that a look at one does not lose the zoom or the choice in the other.
    let panel = |own: Tab, content: Html| {
        html! {
            <div role="tabpanel" id={own.panel_id()} aria-labelledby={own.id()} hidden={*tab != own}>
                { content }
            </div>
        }
    };
    html! {
        <div class="results">
            { verdict(&run.report, lang) }
            { diagnostics(run, &on_show, remote, lang) }
            <div class="tab-row">
                <div role="tablist" onkeydown={arrow_keys(&tab)}>
                    { for Tab::ALL.map(|own| tab_button(own, &tab, lang)) }
                </div>
                if *tab == Tab::Cycles && run.report.timing.is_some() {
                    <p class="hint">{ say!(lang, "cycles.estimates") }</p>
                }
            </div>
            { panel(Tab::Cycles, html! { <Cycles {run} remote={remote.clone()} mark={(*mark).clone()} {on_mark} /> }) }
            { panel(Tab::Correctness, html! { <Correctness {run} {on_show} /> }) }
        </div>
    }
}

fn tab_button(own: Tab, chosen: &UseStateHandle<Tab>, lang: Lang) -> Html {
    let selected = **chosen == own;
    let chosen = chosen.setter();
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

fn arrow_keys(chosen: &UseStateHandle<Tab>) -> Callback<KeyboardEvent> {
    let chosen = chosen.clone();
    Callback::from(move |event: KeyboardEvent| {
        let step = match event.key().as_str() {
            "ArrowRight" => 1,
            "ArrowLeft" => Tab::ALL.len() - 1,
            _ => return,
        };
        let next = Tab::ALL[(*chosen as usize + step) % Tab::ALL.len()];
        chosen.set(next);
        if let Some(button) = gloo_utils::document().get_element_by_id(next.id()) {
            _ = button.unchecked_into::<HtmlElement>().focus();
        }
    })
}

impl Tab {
    const ALL: [Self; 2] = [Self::Cycles, Self::Correctness];

    const fn id(self) -> &'static str {
        match self {
            Self::Cycles => "tab-cycles",
            Self::Correctness => "tab-correctness",
        }
    }

    fn panel_id(self) -> String {
        format!("{}-panel", self.id())
    }

    fn label(self, lang: Lang) -> String {
        match self {
            Self::Cycles => say!(lang, "cycles.title"),
            Self::Correctness => say!(lang, "correctness.title"),
        }
    }
}
