//! Each strategy's cycles against the length, on logarithmic axes.

use ascope_case::advice::StrategyCurve;
use ascope_case::{Lang, grouped};
use yew::prelude::*;

use super::ranking::{Metric, Ranking};
use crate::choices::options_row;
use crate::hooks::{use_state_for, use_width};
use crate::plot::{Frame, Probe, Scale, ScaleType, polyline};
use crate::preferences::use_lang;
use crate::widgets::panel;
use crate::words::say;

const HEIGHT: f64 = 360.0;
/// The tooltip keeps this many pixels from the cursor.
const OFFSET: f64 = 12.0;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub of: Ranking,
    /// The strategy that is pointed at, here or in the table.
    pub lit: Option<String>,
    pub on_light: Callback<Option<String>>,
    pub on_length: Callback<u32>,
    pub on_metric: Callback<Metric>,
}

#[component]
pub fn Chart(props: &Props) -> Html {
    let lang = use_lang();
    let of = &props.of;
    let body = use_node_ref();
    let frame = frame(of, use_width(&body));
    let lengths = of.advice.lengths.clone();
    let (pointed, on_point) = use_state_for(lengths.clone(), || None);
    let stops: Vec<_> = lengths.iter().map(|&at| frame.x_of(at.into())).collect();

    // The default's broad line lies under the others, which it follows.
    let strategies = of.advice.strategies.iter().rev();
    let lines = strategies.map(|own| line(of, own, frame, props.lit.as_ref()));
    let picture = html! {
        <>
            <path class="chosen-length" d={frame.upright(stops[of.at])} />
            <path class="cursor" d={pointed.map(|at: usize| frame.upright(stops[at]))} />
            { for lines }
        </>
    };
    let content = html! {
        <div class="panel-body">
            <div class="graph-caption">{ say!(lang, "advisor.log-axis", name = of.metric.label(lang)) }</div>
            <div ref={body}>
                <Probe
                    label={say!(lang, "advisor.chart")}
                    stops={stops.clone()}
                    chosen={of.at}
                    reading={grouped(of.length().into())}
                    {on_point}
                    on_choose={props.on_length.reform(move |at: usize| lengths[at])}
                >
                    { frame.draw(picture) }
                    { pointed.map(|at| tooltip(of, at, frame, lang)) }
                </Probe>
            </div>
            <p class="axis-title">{ say!(lang, "advisor.length-axis") }</p>
            { legend(of, &props.on_light) }
        </div>
    };
    let metrics = Metric::ALL.map(|metric| (metric, metric.label(lang)));
    let aside = html! {
        <div role="radiogroup" aria-label={say!(lang, "advisor.metric")}>
            { options_row("advice-metric", metrics.into(), &of.metric, props.on_metric.clone()) }
        </div>
    };
    panel("race", say!(lang, "advisor.chart-title"), aside, content)
}

fn frame(of: &Ranking, width: f64) -> Frame {
    let trials = of.advice.strategies.iter().flat_map(|own| &own.trials);
    let cycles = trials.map(|trial| of.metric.of(trial));
    let lengths = of.advice.lengths.iter().map(|&length| length.into());
    Frame {
        width,
        height: HEIGHT,
        x: log_scale(lengths, 2.0).padded(0.02),
        y: log_scale(cycles, 10.0).padded(0.05),
    }
}

/// Zero has no place on it, and is drawn at its foot.
fn log_scale(values: impl Iterator<Item = u64> + Clone, base: f64) -> Scale {
    let positive = values.filter(|&value| value > 0);
    Scale {
        low: positive.clone().min().unwrap_or(1) as f64,
        high: positive.max().unwrap_or(1) as f64,
        scale_type: ScaleType::Log { base },
    }
}

fn line(of: &Ranking, strategy: &StrategyCurve, frame: Frame, lit: Option<&String>) -> Html {
    let trials = of.advice.lengths.iter().zip(&strategy.trials);
    let points: Vec<_> = trials
        .map(|(&length, trial)| (length.into(), of.metric.of(trial) as f64))
        .map(|(length, cycles)| (frame.x_of(length), frame.y_of(cycles)))
        .collect();
    let name = &strategy.name;
    let markers: String = points.iter().map(|&at| of.marker(name, at)).collect();
    let class = classes!(
        "series",
        of.is_default(strategy).then_some("broad"),
        lit.is_some_and(|lit| lit != name).then_some("dimmed"),
    );
    html! {
        <g {class} style={of.colour(name)} data-strategy={name.clone()}>
            <path class="trace" d={polyline(points.iter().copied())} />
            <path class="markers" d={markers} />
        </g>
    }
}

fn tooltip(of: &Ranking, at: usize, frame: Frame, lang: Lang) -> Html {
    let length = of.advice.lengths[at];
    let cycles = |strategy: &StrategyCurve| of.metric.of(&strategy.trials[at]);
    let mut strategies: Vec<_> = of.advice.strategies.iter().collect();
    strategies.sort_by_key(|strategy| cycles(strategy));
    let style = match frame.x_of(length.into()) {
        x if x < frame.width / 2.0 => format!("left:{:.0}px", x + OFFSET),
        x => format!("right:{:.0}px", frame.width - x + OFFSET),
    };
    html! {
        <div class="tooltip" role="tooltip" {style}>
            <strong>{ say!(lang, "advisor.elements", length = grouped(length.into())) }</strong>
            for strategy in strategies {
                <p>{ of.name_tag(&strategy.name) }<span>{ grouped(cycles(strategy)) }</span></p>
            }
        </div>
    }
}

fn legend(of: &Ranking, on_light: &Callback<Option<String>>) -> Html {
    let keys = of.advice.strategies.iter().map(|strategy| {
        let name = strategy.name.clone();
        html! {
            <li onmouseenter={on_light.reform(move |_| Some(name.clone()))} onmouseleave={on_light.reform(|_| None)}>
                { of.name_tag(&strategy.name) }
            </li>
        }
    });
    html! { <ul class="keys">{ for keys }</ul> }
}
