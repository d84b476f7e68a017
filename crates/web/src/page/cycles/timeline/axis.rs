//! The labels around the chart: cycles along the top, pipes and cores down the side.

use ascope_case::{CoreKind, CoreLoad, Lang, Pipe, grouped};
use yew::prelude::*;

use super::chart::Chart;
use super::layout::{HEADING, Row};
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
    let shown = shown.filter(|lane| !lane.detailed && lane.core == chart.view.core);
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

pub fn bands_heading(chart: &Chart, lang: Lang) -> Option<Html> {
    let style = place(chart.layout.bands_top?, HEADING);
    let count = chart.timing().cores.len();
    Some(html! {
        <p class="bands-heading" {style}>
            <strong>{ say!(lang, "timeline.all-cores", count = count) }</strong>
            { say!(lang, "timeline.bands") }
        </p>
    })
}

pub fn core_name(core: &CoreLoad, lang: Lang) -> String {
    match core.kind {
        CoreKind::Vector => say!(lang, "timeline.vector-core", number = core.number),
        CoreKind::Cube => say!(lang, "timeline.cube-core", number = core.number),
    }
}

pub fn place(top: f64, height: f64) -> String {
    format!("top:{top}px;height:{height}px")
}
