//! Outlines the span that is pointed at, and says what it is.

use ascope_case::{Activity, Lang, Span, grouped};
use yew::prelude::*;

use super::axis::place;
use super::chart::Chart;
use crate::cycles::cores;
use crate::format;
use crate::widgets::pipe_label;
use crate::words::say;

/// As in the style sheet.
const WIDTH: f64 = 400.0;
const OFFSET: f64 = 10.0;

pub fn tooltip(chart: &Chart, lang: Lang) -> Option<Html> {
    let spot = chart.view.spot?;
    let lane = spot.lane;
    let span = chart.span_at(spot);
    let outline = span.map(|span| {
        let left = chart.x_of(span.start).max(0.0);
        let width = chart.x_of(span.end).min(chart.width) - left;
        let style = format!(
            "{};left:{left}px;width:{width}px",
            place(lane.top, lane.height)
        );
        html! { <div class="span-outline" {style} /> }
    });
    let x = chart.x_of(spot.cycle as u64);
    let left = (x + OFFSET).min(chart.width - WIDTH).max(0.0);
    // An embed ends soon after the chart, so the tooltip of a low lane opens upwards.
    let style = match lane.top > chart.layout.height / 2.0 {
        true => format!(
            "left:{left}px;top:{}px;translate:0 -100%",
            lane.top - OFFSET
        ),
        false => format!("left:{left}px;top:{}px", lane.top + lane.height + OFFSET),
    };
    let core = &chart.timing().cores[lane.core];
    let load = core.busy[lane.pipe.index()] as f64 / chart.timing().cycles as f64;
    Some(html! {
        <>
            <div class="hairline" style={format!("left:{x}px")} />
            { outline }
            <div class="tooltip" role="tooltip" {style}>
                <p class="tooltip-lane">
                    { pipe_label(lane.pipe) }
                    <span>{ cores::name(core) }</span>
                    <span>{ say!(lang, "timeline.load", share = format::percent(load)) }</span>
                </p>
                if let Some(span) = span {
                    { describe(chart, &span, lang) }
                } else {
                    <strong>{ say!(lang, "timeline.idle") }</strong>
                }
            </div>
        </>
    })
}

fn describe(chart: &Chart, span: &Span, lang: Lang) -> Html {
    let activity = match span.activity() {
        Activity::Work(name) => chart.instruction_name(name).to_owned(),
        Activity::Issue(name) => say!(lang, "timeline.issue", name = chart.instruction_name(name)),
        Activity::Wait(wait) => wait.reason().text(lang),
    };
    let cycles = span.end - span.start;
    let extent = say!(
        lang,
        "timeline.extent",
        cycles = grouped(cycles),
        time = format::duration(chart.timing().microseconds(cycles as f64)),
        start = grouped(span.start),
    );
    let load = format::percent(span.busy as f64 / cycles.max(1) as f64);
    html! {
        <>
            <strong>{ activity }</strong>
            <p>{ extent }</p>
            if span.count > 1 {
                <p>{ say!(lang, "timeline.merged", count = grouped(span.count.into()), share = load) }</p>
            }
            { line(chart, span.line) }
            if span.cause_line != span.line {
                <p>{ say!(lang, "timeline.cause") }</p>
                { line(chart, span.cause_line) }
            }
        </>
    }
}

fn line(chart: &Chart, line: u16) -> Option<Html> {
    let location = chart.location(line)?;
    Some(html! {
        <div class="tooltip-line">
            <span class="location">{ location.to_string() }</span>
            <code>{ chart.run.code_at(location).unwrap_or_default() }</code>
        </div>
    })
}
