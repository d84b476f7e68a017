//! The kernel's source, with what each line cost and what was diagnosed on it.

mod highlight;
mod listing;

use std::rc::Rc;

use ascope_case::{Draft, Lang, Location, Report};
use web_sys::{HtmlElement, ScrollIntoViewOptions, ScrollLogicalPosition};
use yew::prelude::*;

use self::listing::Listing;
use super::line_cost::{all as costs, busy};
use crate::browser;
use crate::editor::{EditorProxy, file_names};
use crate::engine::Run;
use crate::example::ExampleButton;
use crate::format;
use crate::mark::Mark;
use crate::preferences::use_lang;
use crate::widgets::panel;
use crate::words::say;

/// The timeline takes the same mark, which is what links them.
#[derive(PartialEq, Properties)]
pub struct Props {
    pub run: Rc<Run>,
    pub mark: Option<Mark>,
    pub on_mark: Callback<Option<Mark>>,
    pub note: Html,
}

/// Says why the listing is not Ascend C. An embed leaves the offer of that to the playground.
pub fn note(run: &Run, proxy: &EditorProxy, lang: Lang) -> Html {
    let mut like = Draft::from(&run.job.case);
    like.release_defaults(&proxy.catalog);
    html! {
        <div class="source-note">
            <p class="hint">{ say!(lang, "source.is-rust") }</p>
            if !browser::is_embedded() {
                <ExampleButton editor={proxy.editor.clone()} {like}>{ say!(lang, "source.to-ascend-c") }</ExampleButton>
            }
        </div>
    }
}

#[component]
pub fn Source(props: &Props) -> Html {
    let lang = use_lang();
    let report = &props.run.report;
    let (file, on_pick) = use_shown_file(props);
    let file = &report.sources[file];

    let marked = props.mark.as_ref().map(|mark| &mark.location);
    let marked = marked.filter(|location| location.file == file.name);
    let scroller = use_node_ref();
    let hottest_line = hottest(report, Some(&file.name)).map(|location| location.line);
    use_effect_with((scroller.clone(), file.name.clone()), move |(list, _)| {
        reveal(list, hottest_line.unwrap_or(1), false);
    });
    let marked_line = marked.map(|location| location.line);
    use_effect_with(
        (scroller.clone(), props.mark.clone(), marked_line),
        |(list, mark, line)| {
            if let Some((mark, line)) = mark.as_ref().zip(*line) {
                reveal(list, line, mark.from_afar);
            }
        },
    );

    let listing = Listing::new(report, file, marked_line, &props.on_mark, lang);
    let body = html! {
        <>
            { props.note.clone() }
            <div ref={scroller} class="listing" tabindex="0" role="group" aria-label={file.name.clone()}>
                { listing.view() }
            </div>
        </>
    };
    let tabs = file_tabs(report, &file.name, &on_pick, lang);
    panel("source", say!(lang, "source.title"), tabs, body)
}

/// The index of the file that was last picked or marked, or else of the one with the hottest line.
#[hook]
fn use_shown_file(props: &Props) -> (usize, Callback<String>) {
    let picked = use_state_eq(|| None);
    use_effect_with((props.mark.clone(), picked.setter()), |(mark, picked)| {
        if let Some(mark) = mark {
            picked.set(Some(mark.location.file.clone()));
        }
    });
    let report = &props.run.report;
    let hottest = hottest(report, None).map(|location| &location.file);
    let index_of = |name: &String| report.sources.iter().position(|file| file.name == *name);
    let index = picked.iter().chain(hottest).find_map(index_of);
    let on_pick = Callback::from(move |name| picked.set(Some(name)));
    (index.unwrap_or(0), on_pick)
}

/// The line that kept the pipes busiest, in one file or in all.
fn hottest<'a>(report: &'a Report, file: Option<&str>) -> Option<&'a Location> {
    let lines = costs(report).filter(|cost| file.is_none_or(|name| cost.location.file == name));
    Some(&lines.max_by_key(|cost| busy(cost))?.location)
}

fn file_tabs(report: &Report, shown: &str, on_pick: &Callback<String>, lang: Lang) -> Html {
    let total: u64 = costs(report).map(busy).sum();
    let names: Vec<_> = report
        .sources
        .iter()
        .map(|file| file.name.as_str())
        .collect();
    let tabs = report.sources.iter().map(|file| {
        let name = file.name.clone();
        let own = costs(report).filter(|cost| cost.location.file == name);
        let share = format::percent(own.map(busy).sum::<u64>() as f64 / total.max(1) as f64);
        html! {
            <button
                aria-pressed={(name == shown).to_string()}
                title={say!(lang, "source.file-share", file = name, share = share)}
                onclick={on_pick.reform(move |_| name.clone())}
            >
                { file_names::shortened(&file.name, &names) }
                if total > 0 {
                    <small>{ share.clone() }</small>
                }
            </button>
        }
    });
    html! { <div class="file-tabs">{ for tabs }</div> }
}

/// Scrolls the listing to a line that is out of sight, and the page to the listing if asked.
fn reveal(listing: &NodeRef, line: u32, scroll_page: bool) -> Option<()> {
    const CONTEXT_LINES: f64 = 3.0;
    let listing: HtmlElement = listing.cast()?;
    let row = listing.query_selector(&format!("[data-line='{line}']"));
    let row = row.ok()??.get_bounding_client_rect();
    let frame = listing.get_bounding_client_rect();
    // On a short screen only the listing's top is in sight, and the timeline should stay there too.
    let window_bottom = gloo_utils::window().inner_height().ok()?.as_f64()?;
    let heading = listing.query_selector(".heading").ok()??;
    let top = heading.get_bounding_client_rect().bottom();
    let in_sight = top..frame.bottom().min(window_bottom) - row.height();
    if !in_sight.contains(&row.top()) {
        let offset = row.top() - top - CONTEXT_LINES * row.height();
        listing.set_scroll_top(listing.scroll_top() + offset as i32);
    }
    if scroll_page {
        let options = ScrollIntoViewOptions::new();
        options.set_block(ScrollLogicalPosition::Nearest);
        listing.scroll_into_view_with_scroll_into_view_options(&options);
        listing.focus().ok()?;
    }
    Some(())
}
