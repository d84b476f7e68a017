//! The bar along the top: the name, the view's own actions, language and theme.

use yew::prelude::*;

use crate::preferences::{Preferences, Theme, use_preferences};
use crate::widgets::{Icon, icon_button};
use crate::words::say;

#[derive(PartialEq, Properties)]
pub struct Props {
    /// Chooses between the built-in operators and the user's code.
    #[prop_or_default]
    pub switch: Html,
    #[prop_or_default]
    pub children: Html,
}

#[component]
pub fn Header(props: &Props) -> Html {
    let preferences = use_preferences();
    let lang = preferences.lang;
    let switch = |change: fn(Preferences) -> Preferences| {
        let preferences = preferences.clone();
        Callback::from(move |_| preferences.set(change(*preferences)))
    };
    let (theme_icon, theme_label) = match preferences.theme {
        Theme::Light => (Icon::Moon, say!(lang, "page.to-dark")),
        Theme::Dark => (Icon::Sun, say!(lang, "page.to-light")),
    };
    html! {
        <header class="header">
            <h1><img src="icon.svg" alt="" width="22" height="22" />{ "ascope" }</h1>
            <div class="kinds">{ props.switch.clone() }</div>
            <nav class="site-links">
                <a class="button quiet" href={format!("lessons/{}/", lang.code())}>{ say!(lang, "page.lessons") }</a>
                <a class="button quiet" href="manual/">{ say!(lang, "page.manual") }</a>
            </nav>
            <div class="header-actions">{ props.children.clone() }</div>
            <div class="preferences">
                <button class="button quiet" onclick={switch(Preferences::switch_lang)}>
                    { say!(lang, "page.other-language") }
                </button>
                { icon_button(theme_icon, theme_label, switch(Preferences::switch_theme)) }
            </div>
        </header>
    }
}
