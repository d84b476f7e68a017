//! Lines through points that can be pointed at and picked. A table beside it serves the keyboard.

use yew::prelude::*;

use super::{Frame, Scale, ScaleType, polyline};
use crate::hooks::use_width;

/// Values that differ by more than this factor get a logarithmic axis.
const WIDEST_LINEAR: f64 = 30.0;
/// The pixels that a label takes for each letter, and beside them.
const LETTER: f64 = 6.5;
const LABEL_GAP: f64 = 10.0;
const TOOLTIP_OFFSET: f64 = 12.0;

#[derive(Clone, PartialEq)]
pub struct Point {
    /// What picking it gives.
    pub id: usize,
    /// An index into the places along the x axis.
    pub place: usize,
    pub y: f64,
    pub is_bad: bool,
    pub is_best: bool,
    /// Its tooltip: a heading and a line.
    pub about: [String; 2],
}

#[derive(Clone, PartialEq)]
pub struct Series {
    pub name: String,
    /// In order of place.
    pub points: Vec<Point>,
}

#[derive(PartialEq, Properties)]
pub struct Props {
    pub caption: String,
    /// Numbers are drawn where they lie, and other names evenly.
    pub places: Vec<String>,
    pub series: Vec<Series>,
    pub height: f64,
    pub chosen: Option<usize>,
    pub on_pick: Callback<usize>,
}

#[component]
pub fn Points(props: &Props) -> Html {
    let body = use_node_ref();
    let pointed = use_state_eq(|| None);
    let (x, xs, is_numeric) = x_axis(&props.places);
    let points = || props.series.iter().flat_map(|series| &series.points);
    let frame = Frame {
        width: use_width(&body),
        height: props.height,
        x,
        y: scale(points().map(|point| point.y), 10.0, true).padded(0.06),
    };
    let at = |point: &Point| {
        (
            frame.x_of(xs[point.place]),
            frame.y_of(point.y.max(frame.y.low)),
        )
    };
    let lines = props.series.iter().enumerate().map(|(index, series)| {
        let mut line: Vec<_> = series.points.iter().map(at).collect();
        // A line that lies under another still shows around it.
        let radius = 3.0 + 1.5 * (props.series.len() - 1 - index).min(3) as f64;
        line.sort_by(|a, b| a.0.total_cmp(&b.0));
        let dots = series.points.iter().map(|it| dot(it, at(it), radius, props, pointed.setter()));
        html! {
            <g class={classes!("dotted-line", (!is_numeric).then_some("unordered"))} style={colour(index)}>
                <path d={polyline(line.into_iter())} />
                { for dots }
            </g>
        }
    });
    let pointed = points().find(|point| Some(point.id) == *pointed);
    html! {
        <>
            <div class="graph-caption">{ &props.caption }{ legend(&props.series) }</div>
            <div class="points" ref={body}>
                { frame.draw_with(labels(frame, &xs, &props.places), lines.collect()) }
                { pointed.map(|point| tooltip(point, at(point), frame)) }
            </div>
        </>
    }
}

/// The scale, where each place lies on it, and whether the places are numbers.
fn x_axis(places: &[String]) -> (Scale, Vec<f64>, bool) {
    let number = |place: &String| place.parse().ok().filter(|it: &f64| it.is_finite());
    if let Some(numbers) = places.iter().map(number).collect::<Option<Vec<_>>>() {
        let mut scale = scale(numbers.iter().copied(), 2.0, false);
        if numbers.windows(3).all(|it| it[1] - it[0] == it[2] - it[1]) {
            scale.scale_type = ScaleType::Linear;
        }
        return (scale.padded(0.03), numbers, true);
    }
    let even = Scale {
        low: -0.5,
        high: places.len() as f64 - 0.5,
        scale_type: ScaleType::Linear,
    };
    (
        even,
        (0..places.len()).map(|place| place as f64).collect(),
        false,
    )
}

/// With `is_amount`, a linear scale starts at zero, and a logarithmic one has zero at its foot.
fn scale(values: impl Iterator<Item = f64> + Clone, base: f64, is_amount: bool) -> Scale {
    let values = values.filter(|value| value.is_finite() && (*value > 0.0 || !is_amount));
    let low = values.clone().reduce(f64::min).unwrap_or(1.0);
    let high = values.reduce(f64::max).unwrap_or(1.0);
    let (low, scale_type) = match low > 0.0 && high / low > WIDEST_LINEAR {
        true => (low, ScaleType::Log { base }),
        false if is_amount => (0.0, ScaleType::Linear),
        false => (low, ScaleType::Linear),
    };
    Scale {
        low,
        high,
        scale_type,
    }
}

/// Those that have room, from the left.
fn labels(frame: Frame, xs: &[f64], places: &[String]) -> Vec<(f64, String)> {
    let mut labels: Vec<_> = xs.iter().copied().zip(places.iter().cloned()).collect();
    labels.sort_by(|a, b| a.0.total_cmp(&b.0));
    let mut taken = f64::NEG_INFINITY;
    labels.retain(|(x, text)| {
        let (middle, half) = (
            frame.x_of(*x),
            (text.len() as f64 * LETTER + LABEL_GAP) / 2.0,
        );
        let has_room = middle - half >= taken;
        if has_room {
            taken = middle + half;
        }
        has_room
    });
    labels
}

fn colour(index: usize) -> String {
    format!("--series:var(--series-{})", index % 8)
}

fn dot(
    point: &Point,
    (x, y): (f64, f64),
    radius: f64,
    props: &Props,
    pointed: UseStateSetter<Option<usize>>,
) -> Html {
    let (id, left) = (point.id, pointed.clone());
    let class = classes!(
        point.is_bad.then_some("failing"),
        (props.chosen == Some(id)).then_some("chosen")
    );
    html! {
        <g
            class={classes!("dot", class)}
            transform={format!("translate({x:.1} {y:.1})")}
            onpointerover={move |_| pointed.set(Some(id))}
            onpointerout={move |_| left.set(None)}
            onclick={props.on_pick.reform(move |_| id)}
        >
            <circle class="reach" r="10" />
            if point.is_best { <circle class="best" r="9" /> }
            if point.is_bad { <path d="M-4 -4L4 4M4 -4L-4 4" /> } else { <circle r={radius.to_string()} /> }
        </g>
    }
}

fn tooltip(point: &Point, (x, y): (f64, f64), frame: Frame) -> Html {
    let side = match x < frame.width / 2.0 {
        true => format!("left:{:.0}px", x + TOOLTIP_OFFSET),
        false => format!("right:{:.0}px", frame.width - x + TOOLTIP_OFFSET),
    };
    let [heading, line] = &point.about;
    html! {
        <div class="tooltip" role="tooltip" style={format!("{side};top:{:.0}px", y - TOOLTIP_OFFSET)}>
            <strong>{ heading }</strong>
            <p>{ line }</p>
        </div>
    }
}

fn legend(series: &[Series]) -> Html {
    let keys = series.iter().enumerate().map(|(index, series)| {
        html! { <li><i class="key series-key" style={colour(index)} />{ &series.name }</li> }
    });
    html! { if series.len() > 1 { <ul class="keys">{ for keys }</ul> } }
}
