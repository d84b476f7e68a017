//! The Console tab: what the kernels and the host code printed.

use ascope_case::{Lang, Report};
use yew::prelude::*;

use crate::widgets::panel;
use crate::words::say;

pub fn console(report: &Report, lang: Lang) -> Html {
    let body = match report.console.as_str() {
        "" => html! { <p class="empty">{ say!(lang, "console.empty") }</p> },
        text => html! { <pre tabindex="0">{ text }</pre> },
    };
    let aside = exit_code(report, lang).map(|text| html! { <p class="hint">{ text }</p> });
    panel(
        "console",
        say!(lang, "console.printed"),
        aside.unwrap_or_default(),
        body,
    )
}

pub fn exit_code(report: &Report, lang: Lang) -> Option<String> {
    Some(say!(lang, "console.exit-code", code = report.exit_code?))
}
