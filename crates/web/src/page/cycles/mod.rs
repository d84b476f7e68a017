//! The Cycles tab: where the time went, by moment, by pipe and by line.

pub mod cores;
mod gains;
pub mod line_cost;

mod slow;
mod source;
mod tiling;
mod timeline;
mod totals;

use std::rc::Rc;

use yew::prelude::*;

use self::gains::Gains;
use self::source::Source;
pub use self::timeline::{Timeline, TimelinePair};
use crate::editor::EditorProxy;
use crate::engine::Run;
use crate::mark::Mark;
use crate::preferences::use_lang;
use crate::words::say;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub run: Rc<Run>,
    pub proxy: EditorProxy,
    pub mark: Option<Mark>,
    pub on_mark: Callback<Option<Mark>>,
    pub on_show: Callback<Mark>,
    pub on_show_memory: Option<Callback<()>>,
}

#[component]
pub fn Cycles(props: &Props) -> Html {
    let lang = use_lang();
    let Props {
        run,
        proxy,
        mark,
        on_mark,
        on_show,
        on_show_memory,
    } = props;
    let timing = run.report.timing.as_ref();
    html! {
        <div class="cycles">
            if let Some(timing) = timing {
                if !run.has_passed() {
                    <p class="hint">{ say!(lang, "slow.not-passed") }</p>
                } else if !timing.slow.is_empty() {
                    { slow::findings(&timing.slow, timing.cycles, on_show, lang) }
                }
                <Timeline {run} mark={mark.clone()} {on_mark} on_show_memory={on_show_memory.clone()} />
                if run.has_passed() && proxy.operator_of(run).is_some_and(gains::is_element_wise) {
                    <Gains {run} proxy={proxy.clone()} />
                }
            } else {
                <p class="empty">{ say!(lang, "cycles.none") }</p>
                { run.report.stop.as_ref().map(|stop| tiling::stopped(stop, lang)) }
            }
            <div class="cycles-detail">
                if !run.has_editor() && !run.report.sources.is_empty() {
                    <Source {run} mark={mark.clone()} {on_mark} note={source::note(run, proxy, lang)} />
                }
                if let Some(timing) = timing {
                    <div class="totals">
                        { totals::pipes(timing, lang) }
                        { totals::roofs(timing, lang) }
                        if !tiling::is_long(timing) {
                            { tiling::tiling(timing, lang) }
                        }
                    </div>
                }
            </div>
            { timing.filter(|timing| tiling::is_long(timing)).map(|timing| tiling::tiling(timing, lang)) }
        </div>
    }
}
