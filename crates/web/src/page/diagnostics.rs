//! What the run found wrong or doubtful, each with the line that it is about.

use ascope_case::{Diagnostic, Lang, Location, Severity, grouped};
use yew::prelude::*;

use crate::engine::Run;
use crate::widgets::quoted_line;
use crate::words::say;

pub fn diagnostics(run: &Run, on_show: &Callback<Location>, lang: Lang) -> Html {
    let found = &run.report.diagnostics;
    html! {
        if !found.is_empty() {
            <ul class="diagnostics" aria-label={say!(lang, "diagnostics.title")}>
                for diagnostic in found {
                    <li class={classes!("diagnostic", severity_class(diagnostic.severity))}>
                        { headline(diagnostic, lang) }
                        for location in diagnostic.location.iter().chain(&diagnostic.related) {
                            { quoted_line(run, location, on_show) }
                        }
                    </li>
                }
            </ul>
        }
    }
}

pub fn headline(diagnostic: &Diagnostic, lang: Lang) -> Html {
    html! {
        <p>
            <strong>{ diagnostic.severity.label().text(lang) }</strong>
            <code>{ diagnostic.code.name() }</code>
            { diagnostic.message.text(lang) }
            if diagnostic.count > 1 {
                <small>{ say!(lang, "diagnostics.times", count = grouped(diagnostic.count)) }</small>
            }
        </p>
    }
}

pub const fn severity_class(severity: Severity) -> &'static str {
    match severity {
        Severity::Error => "error",
        Severity::Warning => "warning",
        Severity::Note => "note",
    }
}
