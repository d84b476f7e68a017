//! The reader's language and theme. They follow the browser until the reader picks another.

use ascope_case::Lang;
use gloo_events::EventListener;
use gloo_utils::{document, document_element, window};
use web_sys::MediaQueryList;
use yew::prelude::*;

use crate::browser;
use crate::words::say;

const LANG_KEY: &str = "ascope-lang";
const THEME_KEY: &str = "ascope-theme";

#[derive(Clone, Copy, PartialEq)]
pub struct Preferences {
    pub lang: Lang,
    pub theme: Theme,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Theme {
    Light,
    Dark,
}

pub type PreferencesHandle = UseStateHandle<Preferences>;

#[component]
pub fn PreferencesProvider(props: &html::ChildrenProps) -> Html {
    let preferences = use_state_eq(Preferences::load);
    // This comes before the children render, as the canvas reads its colours from the document.
    use_memo(*preferences, |preferences| preferences.apply());
    use_effect_with(preferences.setter(), |setter| {
        let setter = setter.clone();
        let follow = move |_: &Event| setter.set(Preferences::load());
        let listener = dark_scheme().map(|query| EventListener::new(&query, "change", follow));
        || drop(listener)
    });
    html! {
        <ContextProvider<PreferencesHandle> context={preferences}>
            { props.children.clone() }
        </ContextProvider<PreferencesHandle>>
    }
}

#[hook]
pub fn use_preferences() -> PreferencesHandle {
    use_context().expect("the app is inside a PreferencesProvider")
}

#[hook]
pub fn use_lang() -> Lang {
    use_preferences().lang
}

impl Preferences {
    fn load() -> Self {
        let tag = chosen("lang", LANG_KEY).or_else(|| window().navigator().language());
        let stored_theme = chosen("theme", THEME_KEY);
        let theme = [Theme::Light, Theme::Dark]
            .into_iter()
            .find(|theme| stored_theme.as_deref() == Some(theme.name()));
        Self {
            lang: Lang::from_tag(&tag.unwrap_or_default()),
            theme: theme.unwrap_or_else(Theme::of_system),
        }
    }

    pub fn switch_lang(self) -> Self {
        let lang = match self.lang {
            Lang::En => Lang::Zh,
            Lang::Zh => Lang::En,
        };
        browser::remember(LANG_KEY, Some(lang.code()));
        Self { lang, ..self }
    }

    pub fn switch_theme(self) -> Self {
        let theme = match self.theme {
            Theme::Light => Theme::Dark,
            Theme::Dark => Theme::Light,
        };
        // Switching back to the system's theme goes back to following the system.
        let departs = theme != Theme::of_system();
        browser::remember(THEME_KEY, departs.then_some(theme.name()));
        Self { theme, ..self }
    }

    fn apply(self) {
        let root = document_element();
        _ = root.set_attribute("lang", &say!(self.lang, "page.language-tag"));
        _ = root.set_attribute("data-theme", self.theme.name());
        document().set_title(&say!(self.lang, "page.title"));
    }
}

impl Theme {
    fn of_system() -> Self {
        match dark_scheme().is_some_and(|query| query.matches()) {
            true => Self::Dark,
            false => Self::Light,
        }
    }

    pub const fn name(self) -> &'static str {
        match self {
            Self::Light => "light",
            Self::Dark => "dark",
        }
    }
}

/// By the author of an embed, or else by the reader.
fn chosen(option: &str, key: &str) -> Option<String> {
    let of_author = browser::option(option).filter(|name| browser::is_embedded() && name != "auto");
    of_author.or_else(|| browser::recall(key))
}

fn dark_scheme() -> Option<MediaQueryList> {
    window().match_media("(prefers-color-scheme: dark)").ok()?
}
