//! A sweep's cycles and errors against its last axis, with a line for each value of the other.

use ascope_case::sweep::Measurement;
use ascope_case::{Lang, Status, grouped};
use yew::prelude::*;

use super::controls::title;
use super::round::Round;
use super::rows::Opener;
use crate::format;
use crate::plot::{Point, Points, Series};
use crate::words::say;

const CYCLES_HEIGHT: f64 = 240.0;
const ERROR_HEIGHT: f64 = 130.0;

pub fn charts(round: &Round, opener: &Opener, lang: Lang) -> Html {
    let Some(along) = round.sweep.axes.last() else {
        return Html::default();
    };
    let chart = |caption: String, series: Vec<Series>, height| {
        html! { <Points {caption} places={along.values.clone()} {series} {height} chosen={opener.chosen} on_pick={&opener.open} /> }
    };
    let places = along.values.len();
    let cycles = series(round, places, |measure| Some(measure.cycles? as f64), lang);
    let errors = series(round, places, |measure| measure.max_abs, lang);
    let has_errors = errors.iter().any(|series| !series.points.is_empty());
    html! {
        <>
            { chart(say!(lang, "verdict.cycles"), cycles, CYCLES_HEIGHT) }
            if has_errors {
                { chart(say!(lang, "sweep.error"), errors, ERROR_HEIGHT) }
            }
            <p class="axis-title">{ title(&along.parameter, lang) }</p>
        </>
    }
}

fn series(
    round: &Round,
    places: usize,
    y: fn(&Measurement) -> Option<f64>,
    lang: Lang,
) -> Vec<Series> {
    let (measurements, quickest) = (round.measurements.borrow(), round.quickest());
    let point = |id: usize| {
        let measure = measurements[id].as_ref()?;
        let cycles = say!(lang, "sweep.point", cycles = grouped(measure.cycles?));
        let error = (measure.max_abs).map(|it| {
            say!(
                lang,
                "sweep.point-error",
                error = format::significant(it, 2)
            )
        });
        Some(Point {
            id,
            place: id % places,
            y: y(measure)?,
            is_bad: measure.status < Some(Status::Unchecked),
            is_best: quickest == Some(id),
            about: [
                round.sweep.settings(id),
                cycles + &error.unwrap_or_default(),
            ],
        })
    };
    let line = |first| Series {
        name: format!(
            "{}={}",
            round.sweep.axes[0].parameter.name,
            round.sweep.values(first)[0]
        ),
        points: (first..first + places).filter_map(point).collect(),
    };
    (0..measurements.len()).step_by(places).map(line).collect()
}
