//! What the run found wrong or doubtful, each with the line that it is about.

use ascope_case::{Code, Diagnostic, Lang, Remedy, Severity, field, grouped};
use yew::prelude::*;

use crate::editor::EditorProxy;
use crate::engine::Run;
use crate::gallery::CodeLink;
use crate::mark::Mark;
use crate::widgets::quoted_line;
use crate::words::say;

pub fn diagnostics(run: &Run, on_show: &Callback<Mark>, proxy: &EditorProxy, lang: Lang) -> Html {
    let found = &run.report.diagnostics;
    html! {
        if !found.is_empty() {
            <ul class="diagnostics" aria-label={say!(lang, "diagnostics.title")}>
                for diagnostic in found {
                    <li class={classes!("diagnostic", tone(diagnostic))}>
                        { headline(diagnostic, lang) }
                        { diagnostic.location.as_ref().map(|at| quoted_line(run, at, diagnostic.column, on_show)) }
                        { diagnostic.related.as_ref().map(|at| quoted_line(run, at, None, on_show)) }
                        if diagnostic.remedy == Some(Remedy::TimingOnly) {
                            <button class="button" onclick={proxy.setter(field::MODE).reform(|_| field::TIMING_ONLY.to_owned())}>
                                { say!(lang, "diagnostics.timing-only") }
                            </button>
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
            <CodeLink code={diagnostic.code} />
            { diagnostic.message.text(lang) }
            if diagnostic.count > 1 {
                <small>{ say!(lang, "diagnostics.times", count = grouped(diagnostic.count)) }</small>
            }
        </p>
    }
}

/// What ascope cannot do is never painted like a fault of the kernel.
pub const fn tone(diagnostic: &Diagnostic) -> &'static str {
    match diagnostic.severity {
        _ if matches!(diagnostic.code, Code::Limit | Code::Unsupported) => "caution",
        Severity::Error => "error",
        Severity::Warning => "warning",
        Severity::Note => "note",
    }
}
