//! The labels around the chart: cycles along the top, pipes and cores down the side.

use ascope_case::{Lang, Pipe, grouped};
use yew::prelude::*;

use super::chart::Chart;
use super::layout::{HEADING, Row, Section};
use super::overlap::overlap;
use crate::cycles::cores;
use crate::format;
use crate::widgets::pipe_label;
use crate::words::say;

const DIGIT_PIXELS: f64 = 6.5;
const TICK_PADDING: f64 = 36.0;
/// A lower band has no room for core numbers beside its pipe's name.
const LOWEST_NUMBERED_BAND: f64 = 36.0;

pub fn ticks(chart: &Chart) -> impl Iterator<Item = u64> {
    let window = chart.view.window;
    let widest = label_width(window.cycles().end) + TICK_PADDING;
    window.ticks(chart.width / widest)
}

fn label_width(cycle: u64) -> f64 {
    grouped(cycle).len() as f64 * DIGIT_PIXELS
}

pub fn ruler(chart: &Chart) -> Html {
    let fits = |&tick: &u64| chart.x_of(tick) + label_width(tick) + DIGIT_PIXELS <= chart.width;
    html! {
        <div class="ruler" aria-hidden="true">
            for tick in ticks(chart).filter(fits) {
                <span style={format!("left:{:.0}px", chart.x_of(tick))}>{ grouped(tick) }</span>
            }
        </div>
    }
}

pub fn gutter(chart: &Chart) -> Html {
    let layout = &chart.layout;
    let shown = layout.lanes.iter();
    let shown = shown.filter(|lane| !lane.detailed && layout.shown.contains(&lane.core));
    html! {
        <div class="gutter" aria-hidden="true">
            for row in &layout.rows {
                <div style={place(row.top, row.height)}>{ pipe_label(row.pipe) }{ core_numbers(chart, row) }</div>
            }
            for lane in shown {
                <i class="core-pointer" style={place(lane.top + lane.height / 2.0, 0.0)} />
            }
        </div>
    }
}

/// The first and the last core of a band, on the first band of each kind of core.
fn core_numbers(chart: &Chart, row: &Row) -> Option<Html> {
    let number_at = |y| Some(chart.timing().cores[chart.layout.lane_at(y)?.core].number);
    let (first, last) = (number_at(row.top)?, number_at(row.top + row.height - 1.0)?);
    (row.pipe == Pipe::Scalar && row.height >= LOWEST_NUMBERED_BAND).then(|| {
        html! { <span class="core-numbers"><span>{ first }</span><span>{ last }</span></span> }
    })
}

pub fn headings(chart: &Chart, lang: Lang) -> Html {
    let all = &chart.timing().cores;
    let mut note = overlap_note(chart, lang);
    let headings = chart.layout.headings.iter().map(|heading| {
        let (title, about) = match heading.section {
            Section::Core(core) => (cores::name(&all[core]), cores::kind_name(all[core].kind, lang)),
            Section::Bands(kind) => {
                let count = cores::of_kind(all, kind).len();
                let kind = kind.name();
                let title = say!(lang, "timeline.all-cores", count = count, kind = kind);
                (title, say!(lang, "timeline.bands"))
            }
        };
        html! {
            <p class="lanes-heading" style={place(heading.top, HEADING)}><strong>{ title }</strong>{ about }{ note.take() }</p>
        }
    });
    headings.collect()
}

fn overlap_note(chart: &Chart, lang: Lang) -> Option<Html> {
    let shared = overlap(&chart.layout, chart.spans.as_ref()?)?;
    let widths = shared
        .iter()
        .map(|own| chart.x_of(own.end) - chart.x_of(own.start));
    let share = (widths.sum::<f64>() / chart.width).min(1.0);
    let text = match share > 0.0 {
        true => say!(lang, "timeline.overlap", share = format::percent(share)),
        false => say!(lang, "timeline.no-overlap"),
    };
    Some(html! { <span class="overlap">{ text }</span> })
}

pub fn place(top: f64, height: f64) -> String {
    format!("top:{top}px;height:{height}px")
}
