//! The Cycles tab: where the time went, by moment, by pipe and by line.

mod mark;
mod source;
mod timeline;
mod totals;

use std::rc::Rc;

use yew::prelude::*;

pub use self::mark::Mark;
use self::source::Source;
use self::timeline::Timeline;
use crate::engine::Run;
use crate::preferences::use_lang;
use crate::words::say;

/// The timeline and the source take the same, which is what links them.
#[derive(Clone, PartialEq, Properties)]
pub struct Props {
    pub run: Rc<Run>,
    pub mark: Option<Mark>,
    pub on_mark: Callback<Option<Mark>>,
}

#[component]
pub fn Cycles(props: &Props) -> Html {
    let lang = use_lang();
    let report = &props.run.report;
    html! {
        <div class="cycles">
            if report.timing.is_some() {
                <Timeline ..props.clone() />
            } else {
                <p class="empty">{ say!(lang, "cycles.none") }</p>
            }
            <div class="cycles-detail">
                if !report.sources.is_empty() {
                    <Source ..props.clone() />
                }
                { report.timing.as_ref().map(|timing| totals::totals(timing, lang)) }
            </div>
        </div>
    }
}
