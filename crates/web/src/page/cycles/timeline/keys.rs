//! The keyboard: W, A, S and D as in Perfetto, and arrows that walk from span to span.

use ascope_case::Span;
use yew::prelude::*;

use super::chart::Chart;
use super::view::{Step, TimelinePoint};

pub const ZOOM_STEP: f64 = 2.0;
const PAN_STEP: f64 = 0.2;

pub fn on_key(chart: &Chart, event: &KeyboardEvent) {
    if event.ctrl_key() || event.meta_key() || event.alt_key() {
        return;
    }
    let last_core = chart.timing().cores.len().saturating_sub(1);
    let step = match event.key().to_lowercase().as_str() {
        "w" | "+" | "=" => zoom(chart, ZOOM_STEP),
        "s" | "-" => zoom(chart, 1.0 / ZOOM_STEP),
        "a" => Step::Pan(-PAN_STEP),
        "d" => Step::Pan(PAN_STEP),
        "0" => Step::Fit,
        "arrowleft" => along(chart, false),
        "arrowright" => along(chart, true),
        "arrowup" => across(chart, -1),
        "arrowdown" => across(chart, 1),
        "pageup" => Step::ShowCore(chart.view.core.saturating_sub(1)),
        "pagedown" => Step::ShowCore(last_core.min(chart.view.core + 1)),
        "enter" => {
            chart.mark_at(chart.view.spot);
            Step::Point(chart.view.spot)
        }
        "m" if chart
            .view
            .spot
            .is_some_and(|it| chart.span_at(it).is_some()) =>
        {
            chart.mark_at(chart.view.spot);
            chart.on_show_memory.emit(());
            Step::Point(None)
        }
        "escape" => {
            chart.mark_at(None);
            Step::Point(None)
        }
        _ => return,
    };
    event.prevent_default();
    chart.on_step.emit(step);
}

/// Zooms about what is pointed at, or else about the middle.
pub fn zoom(chart: &Chart, factor: f64) -> Step {
    let view = chart.view;
    let anchor = view
        .spot
        .map_or(0.5, |spot| view.window.share_at(spot.cycle));
    Step::Zoom { factor, anchor }
}

/// Where the arrows go on from: what is pointed at, or else the top left.
fn cursor(chart: &Chart) -> Option<TimelinePoint> {
    chart.view.spot.or_else(|| {
        Some(TimelinePoint {
            lane: *chart.layout.lanes.first()?,
            cycle: chart.view.window.cycle_at(0.0),
        })
    })
}

/// Goes to the next or the previous span of the lane. Past the last one in view, it pans.
fn along(chart: &Chart, forwards: bool) -> Step {
    let Some((TimelinePoint { lane, cycle }, spans)) = cursor(chart).zip(chart.spans.as_ref())
    else {
        return Step::Point(None);
    };
    let mut spans = spans.of(lane).iter();
    let next = match forwards {
        true => spans.find(|span| span.start as f64 > cycle),
        false => spans.rfind(|span| (span.end as f64) < cycle),
    };
    let middle = |span: &Span| f64::midpoint(span.start as f64, span.end as f64);
    let beyond = chart
        .view
        .window
        .cycle_at(if forwards { 1.01 } else { -0.01 });
    let cycle = next.map_or(beyond.clamp(0.0, chart.timing().cycles as f64), middle);
    Step::Point(Some(TimelinePoint { lane, cycle }))
}

/// Goes to the pipe above or below, among the cores that are shown large.
fn across(chart: &Chart, lanes_down: isize) -> Step {
    let lanes = chart.layout.detailed_lanes();
    let spot = cursor(chart).and_then(|spot| {
        let place = lanes.iter().position(|lane| *lane == spot.lane);
        let place = place.or_else(|| lanes.iter().position(|lane| lane.pipe == spot.lane.pipe));
        let place = place.unwrap_or(0).saturating_add_signed(lanes_down);
        let lane = *lanes.get(place).or(lanes.last())?;
        Some(TimelinePoint { lane, ..spot })
    });
    Step::Point(spot)
}
