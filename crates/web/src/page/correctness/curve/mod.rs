//! An element-wise operator's output against its input, and below it the error.

mod errors;
mod marks;
mod values;

use ascope_case::{Curve, CurveBin, Lang, grouped};
use yew::prelude::*;

use self::errors::ErrorMetric;
use super::ComparedOutput;
use crate::choices::options_row;
use crate::format::significant;
use crate::hooks::{use_state_for, use_width};
use crate::plot::{Frame, Probe};
use crate::preferences::use_lang;
use crate::widgets::{fact, panel};
use crate::words::say;

#[derive(PartialEq, Properties)]
pub(super) struct Props {
    /// An output that has a curve.
    pub of: ComparedOutput,
}

#[component]
pub(super) fn FunctionPlot(Props { of }: &Props) -> Html {
    let lang = use_lang();
    let curve = of.accuracy().curve.as_ref();
    let curve = curve.expect("only an output with a curve is plotted");
    let body = use_node_ref();
    let width = use_width(&body);
    let measure = use_state_eq(|| ErrorMetric::Ulp);
    let (chosen, on_choose) = use_state_for(of.clone(), || None);
    let (pointed, on_point) = use_state_for(of.clone(), || None::<usize>);

    let values = values::frame(curve, width);
    let errors = errors::frame(curve, *measure, width);
    let pictures = use_memo((of.clone(), width, *measure, lang), |_| {
        let error_picture = errors::picture(curve, *measure, errors);
        (values::picture(curve, values, lang), error_picture)
    });
    let (places, bins): (Vec<_>, Vec<_>) = marks::filled(curve, values).unzip();
    let worst = worst(&bins, *measure);
    let chosen = chosen.unwrap_or(worst);
    let shown = pointed.unwrap_or(chosen);
    let cursor = |frame: Frame, picture: &Html| {
        let line = places.get(shown).map(|&x| frame.upright(x));
        frame.draw(html! { <>{ picture.clone() }<path class="cursor" d={line} /></> })
    };
    let reading = |at: usize| {
        let bin = bins.get(at);
        bin.map_or_else(Vec::new, |bin| reading(curve, bin, lang))
    };
    let spoken = reading(chosen).into_iter();
    let spoken: Vec<_> = spoken.map(|(term, text)| term + " " + &text).collect();

    let content = html! {
        <div class="panel-body">
            <div ref={body}>
                <Probe
                    label={say!(lang, "curve.chart", input = curve.input)}
                    stops={places.clone()}
                    {chosen}
                    reading={spoken.join(", ")}
                    {on_point}
                    on_choose={on_choose.reform(Some)}
                >
                    { caption(of.output().name.clone(), values, values::legend(curve, lang), lang) }
                    { cursor(values, &pictures.0) }
                    { caption(measure.title(lang), errors, errors::legend(curve, *measure, lang), lang) }
                    { cursor(errors, &pictures.1) }
                    <p class="axis-title">{ marks::axis_title(&curve.input, values.x, lang) }</p>
                </Probe>
            </div>
            <dl class="reading">{ for reading(shown).into_iter().map(|(term, text)| fact(term, text)) }</dl>
            { footnote(curve, lang) }
        </div>
    };
    let title = say!(lang, "curve.title", input = curve.input);
    panel("curve", title, measure_picker(&measure, lang), content)
}

/// The stretch that the cursor starts on: one with a mismatch, and then by error.
fn worst(bins: &[&CurveBin], measure: ErrorMetric) -> usize {
    let has_mismatch = |at: usize| bins[at].mismatches > 0;
    let by_badness = |&a: &usize, &b: &usize| {
        let by_error = measure.of(bins[a]).total_cmp(&measure.of(bins[b]));
        has_mismatch(a).cmp(&has_mismatch(b)).then(by_error)
    };
    (0..bins.len()).rev().max_by(by_badness).unwrap_or(0)
}

fn caption(title: String, frame: Frame, legend: Html, lang: Lang) -> Html {
    html! {
        <div class="graph-caption">
            <span>{ marks::axis_title(&title, frame.y, lang) }</span>
            <p class="keys hint">{ legend }</p>
        </div>
    }
}

fn measure_picker(measure: &UseStateHandle<ErrorMetric>, lang: Lang) -> Html {
    let options = ErrorMetric::ALL.map(|own| (own, own.label(lang)));
    let setter = measure.setter();
    let on_choose = Callback::from(move |own| setter.set(own));
    html! {
        <div role="radiogroup" aria-label={say!(lang, "curve.measure")}>
            { options_row("curve-measure", options.into(), &**measure, on_choose) }
        </div>
    }
}

/// Terms and their values for one stretch of the axis.
fn reading(curve: &Curve, bin: &CurveBin, lang: Lang) -> Vec<(String, String)> {
    let range = |ends: Option<[f64; 2]>| match ends.map(|ends| ends.map(|end| significant(end, 5)))
    {
        Some([low, high]) if low == high => low,
        Some([low, high]) => format!("{low} … {high}"),
        None => say!(lang, "curve.non-finite"),
    };
    let (abs, ulp) = (significant(bin.max_abs, 3), significant(bin.max_ulp, 3));
    let mismatches = format!("{} / {}", grouped(bin.mismatches), grouped(bin.count));
    vec![
        (curve.input.clone(), range(bin.x)),
        (say!(lang, "worst.got"), range(bin.got)),
        (say!(lang, "worst.expected"), range(bin.expected)),
        (say!(lang, "curve.error"), format!("{abs} · {ulp} ulp")),
        (say!(lang, "correctness.mismatches"), mismatches),
    ]
}

fn footnote(curve: &Curve, lang: Lang) -> Html {
    html! {
        <p class="hint">
            { say!(lang, "curve.help") }
            if curve.unplaced > 0 {
                { " " }
                { say!(lang, "curve.unplaced", input = curve.input, count = grouped(curve.unplaced)) }
            }
        </p>
    }
}
