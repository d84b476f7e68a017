//! The row of tabs.

use ascope_case::Lang;
use wasm_bindgen::JsCast;
use web_sys::HtmlElement;
use yew::prelude::*;

use super::Pane;

pub struct Tabs {
    pub all: Vec<Pane>,
    pub shown: Option<Pane>,
    pub chosen: UseStateSetter<Option<Pane>>,
}

impl Tabs {
    /// `mark` is what follows a tab's name.
    pub fn list(&self, mark: impl Fn(Pane) -> Html, lang: Lang) -> Html {
        let buttons = self
            .all
            .iter()
            .map(|&own| self.button(own, mark(own), lang));
        html! { <div role="tablist" hidden={self.all.len() < 2} onkeydown={self.arrow_keys()}>{ for buttons }</div> }
    }

    pub fn panel(&self, own: Pane, content: Html) -> Html {
        html! {
            <div key={own.name()} role="tabpanel" id={panel_id(own)} aria-labelledby={id(own)} hidden={self.shown != Some(own)}>
                { content }
            </div>
        }
    }

    fn button(&self, own: Pane, mark: Html, lang: Lang) -> Html {
        let (selected, chosen) = (self.shown == Some(own), self.chosen.clone());
        html! {
            <button
                role="tab"
                id={id(own)}
                aria-controls={panel_id(own)}
                aria-selected={selected.to_string()}
                tabindex={if selected { "0" } else { "-1" }}
                onclick={move |_| chosen.set(Some(own))}
            >
                { own.label(lang) }{ mark }
            </button>
        }
    }

    fn arrow_keys(&self) -> Callback<KeyboardEvent> {
        let (all, shown, chosen) = (self.all.clone(), self.shown, self.chosen.clone());
        Callback::from(move |event: KeyboardEvent| {
            let step = match event.key().as_str() {
                "ArrowRight" => 1,
                "ArrowLeft" => all.len() - 1,
                _ => return,
            };
            let place = all.iter().position(|tab| Some(*tab) == shown).unwrap_or(0);
            choose(all[(place + step) % all.len()], &chosen);
        })
    }
}

/// Shows a tab, and moves the focus to its button.
pub fn choose(tab: Pane, chosen: &UseStateSetter<Option<Pane>>) {
    chosen.set(Some(tab));
    if let Some(button) = gloo_utils::document().get_element_by_id(&id(tab)) {
        _ = button.unchecked_into::<HtmlElement>().focus();
    }
}

fn id(tab: Pane) -> String {
    format!("tab-{}", tab.name())
}

fn panel_id(tab: Pane) -> String {
    format!("tab-{}-panel", tab.name())
}
