//! The root of the page, which waits for the engine to describe its operators.

use std::rc::Rc;

use yew::prelude::*;

use crate::browser::is_embedded;
use crate::embed::Embedded;
use crate::engine;
use crate::header::Header;
use crate::hooks::use_answer;
use crate::notices::load_failure;
use crate::playground::Playground;
use crate::preferences::{PreferencesProvider, use_lang};
use crate::words::say;

#[component]
pub fn App() -> Html {
    html! { <PreferencesProvider><Loader /></PreferencesProvider> }
}

#[component]
fn Loader() -> Html {
    let lang = use_lang();
    let attempt = use_state(|| 0);
    let catalog = use_answer(*attempt, async |_| engine::catalog().await.map(Rc::new));
    let status = match catalog {
        Some(Ok(catalog)) if is_embedded() => return html! { <Embedded {catalog} /> },
        Some(Ok(catalog)) => return html! { <Playground {catalog} /> },
        Some(Err(failure)) => load_failure(&failure, &attempt, lang),
        None => html! { <p role="status">{ say!(lang, "page.loading") }</p> },
    };
    html! {
        <>
            if !is_embedded() {
                <Header />
            }
            <main class="splash">{ status }</main>
        </>
    }
}
