//! The timeline: what every pipe of every core did, and when.

mod axis;
mod chart;
mod keys;
mod layout;
mod overlap;
mod paint;
mod pair;
mod pointer;
mod spans;
mod strips;
mod tooltip;
mod view;
mod window;

use std::rc::Rc;

use ascope_case::{Lang, grouped};
use yew::prelude::*;

use self::chart::Chart;
use self::layout::Layout;
pub use self::pair::TimelinePair;
use self::spans::{SpanRequest, use_spans};
use self::view::{Step, View, timing_of, use_view};
use super::cores;
use crate::engine::Run;
use crate::format;
use crate::hooks::use_width;
use crate::mark::Mark;
use crate::preferences::use_preferences;
use crate::widgets::{Icon, Select, icon, icon_button, panel};
use crate::words::say;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub run: Rc<Run>,
    pub mark: Option<Mark>,
    pub on_mark: Callback<Option<Mark>>,
    /// Absent where there is no view of this run's memory.
    #[prop_or_default]
    pub on_show_memory: Option<Callback<()>>,
    /// For one of a pair.
    #[prop_or_default]
    pub linked: Option<LinkedView>,
}

#[derive(Clone, PartialEq)]
pub struct LinkedView {
    title: String,
    help_id: &'static str,
    view: (View, Callback<Step>),
}

#[component]
pub fn Timeline(props: &Props) -> Html {
    let lang = use_preferences().lang;
    let run = &props.run;
    let timing = timing_of(run);
    let plot = use_node_ref();
    let width = use_width(&plot);
    let view = use_view(run);
    let LinkedView {
        title,
        help_id,
        view: (view, on_step),
    } = props.linked.clone().unwrap_or_else(|| LinkedView {
        title: say!(lang, "timeline.title"),
        help_id: "timeline-help",
        view,
    });
    let layout = use_memo((run.clone(), view.core), |_| {
        Layout::new(&timing.cores, view.core)
    });
    let marked_line = props.mark.as_ref().and_then(|mark| {
        let mut locations = timing.lines.iter().map(|cost| &cost.location);
        locations.position(|location| *location == *mark.location)
    });
    let request = SpanRequest {
        run: run.clone(),
        cycles: view.window.cycles(),
        shown: layout.shown.clone(),
        pixels: width as u32,
        marked_line: marked_line.map(|line| line as u32),
    };
    let answer = use_spans(request.clone());
    let failure = answer.clone().and_then(Result::err);
    let chart = Chart {
        run: run.clone(),
        view,
        layout,
        width,
        spans: answer.and_then(Result::ok),
        on_step,
        on_mark: props.on_mark.clone(),
        on_show_memory: props.on_show_memory.clone().unwrap_or_default(),
    };
    let canvas = use_canvas(&chart);
    pointer::use_pointer(&plot, &chart);

    let is_current = (chart.spans.as_ref()).is_some_and(|spans| spans.request == request);
    let body = html! {
        <>
            { failure.map(|why| html! { <p class="notice error" role="alert">{ why.text(lang) }</p> }) }
            <div class="chart" aria-busy={(!is_current).to_string()}>
                <span class="ruler-unit">{ say!(lang, "timeline.unit") }</span>
                { axis::ruler(&chart) }
                { axis::gutter(&chart) }
                { plot_area(&chart, plot, canvas, help_id, lang) }
            </div>
            { footer(&chart, help_id, lang) }
        </>
    };
    let picked = props
        .mark
        .as_ref()
        .and_then(|mark| mark.instruction_in(run));
    let tools = toolbar(
        &chart,
        marked_line,
        picked.is_some() && props.on_show_memory.is_some(),
        lang,
    );
    panel("timeline", title, tools, body)
}

/// Repaints when the picture changes, which pointing does not do.
#[hook]
fn use_canvas(chart: &Chart) -> NodeRef {
    let canvas = use_node_ref();
    let preferences = *use_preferences();
    let view = chart.view;
    let picture = (view.window, view.core, chart.width, chart.spans.clone());
    let (target, chart) = (canvas.clone(), chart.clone());
    use_effect_with((picture, preferences), move |_| {
        // Until a new run's spans arrive the old picture stays, which spares the eye a flash.
        if let Some((canvas, spans)) = target.cast().zip(chart.spans.as_ref()) {
            paint::paint(&canvas, &chart, spans, preferences.lang);
        }
    });
    canvas
}

fn plot_area(
    chart: &Chart,
    plot: NodeRef,
    canvas: NodeRef,
    help_id: &'static str,
    lang: Lang,
) -> Html {
    let keyed = chart.clone();
    let onkeydown = move |event| keys::on_key(&keyed, &event);
    let onblur = chart.on_step.reform(|_| Step::Point(None));
    html! {
        <div
            ref={plot}
            class="plot"
            style={format!("height:{}px", chart.layout.height)}
            tabindex="0"
            role="application"
            aria-label={say!(lang, "timeline.chart")}
            aria-describedby={help_id}
            {onkeydown}
            {onblur}
        >
            <canvas ref={canvas} />
            <div class="plot-overlay" aria-live="polite">
                { axis::headings(chart, lang) }
                { tooltip::tooltip(chart, lang) }
            </div>
        </div>
    }
}

fn footer(chart: &Chart, help_id: &'static str, lang: Lang) -> Html {
    html! {
        <div class="timeline-foot hint">
            <p id={help_id} class="timeline-help">
                <span class="with-mouse">{ say!(lang, "timeline.help-mouse") }</span>
                <span class="with-touch">{ say!(lang, "timeline.help-touch") }</span>
                <span class="with-keys">{ say!(lang, "timeline.help-keys") }</span>
            </p>
            <p class="legend">
                <i class="swatch working" />{ say!(lang, "timeline.working") }
                <i class="swatch waiting" />{ say!(lang, "timeline.waiting") }
                if cores::has_cube(&chart.timing().cores) {
                    <i class="swatch hatched" />{ say!(lang, "timeline.waiting-for-core") }
                }
            </p>
        </div>
    }
}

fn toolbar(chart: &Chart, marked_line: Option<usize>, has_pick: bool, lang: Lang) -> Html {
    let timing = chart.timing();
    let cycles = chart.view.window.cycles();
    let range = say!(
        lang,
        "timeline.range",
        start = grouped(cycles.start),
        end = grouped(cycles.end),
        time = format::duration(timing.microseconds((cycles.end - cycles.start) as f64)),
    );
    let zoom = |factor| {
        let chart = chart.clone();
        Callback::from(move |_| chart.on_step.emit(keys::zoom(&chart, factor)))
    };
    html! {
        <div class="toolbar">
            { core_picker(chart, lang) }
            if let Some(line) = marked_line {
                <button class="chip" title={say!(lang, "timeline.unmark")} onclick={chart.on_mark.reform(|_| None)}>
                    <span>{ timing.lines[line].location.to_string() }</span>{ icon(Icon::Close) }
                </button>
            }
            if has_pick {
                <button class="link to-memory" onclick={chart.on_show_memory.reform(|_| ())}>
                    { say!(lang, "memory.at-span") }
                </button>
            }
            <p class="range hint">{ range }</p>
            <div class="zoom">
                { icon_button(Icon::Minus, say!(lang, "timeline.zoom-out"), zoom(1.0 / keys::ZOOM_STEP)) }
                { icon_button(Icon::Plus, say!(lang, "timeline.zoom-in"), zoom(keys::ZOOM_STEP)) }
                { icon_button(Icon::Fit, say!(lang, "timeline.fit"), chart.on_step.reform(|_| Step::Fit)) }
            </div>
        </div>
    }
}

fn core_picker(chart: &Chart, lang: Lang) -> Html {
    let options: Vec<_> = (chart.timing().cores.iter().enumerate())
        .map(|(index, core)| (index.to_string(), cores::name(core)))
        .collect();
    let show = |index: String| Step::ShowCore(index.parse().unwrap_or_default());
    html! {
        <Select
            label={say!(lang, "timeline.core")}
            {options}
            value={chart.view.core.to_string()}
            on_change={chart.on_step.reform(show)}
        />
    }
}
