//! What both plots show behind their data: borders, and stretches that are not finite.

use std::ops::Range;

use ascope_case::{Curve, CurveBin, Lang};
use yew::prelude::*;

use crate::plot::{Frame, Scale, ScaleType, rectangle};
use crate::words::say;

/// A stretch of one bin among hundreds is still drawn this many pixels wide.
const THINNEST: f64 = 2.0;

/// The bins that hold elements, each with the x at which it is drawn.
pub fn filled(curve: &Curve, frame: Frame) -> impl Iterator<Item = (f64, &CurveBin)> {
    curve.bins.iter().filter_map(move |bin| {
        let [low, high] = bin.x?.map(|x| frame.x_of(x));
        Some((low.midpoint(high), bin))
    })
}

/// The left and the right edge of some neighbouring bins.
pub fn edges(curve: &Curve, frame: Frame, bins: Range<usize>) -> [f64; 2] {
    let edge = |bin: usize| frame.x_at(bin as f64 / curve.bins.len() as f64);
    let (left, right) = (edge(bins.start), edge(bins.end));
    [left, right.max(left + THINNEST)]
}

/// The longest runs of bins that pass `test`. An empty bin neither starts nor breaks a run.
pub fn runs(bins: &[CurveBin], test: impl Fn(&CurveBin) -> bool) -> Vec<Range<usize>> {
    let mut runs: Vec<Range<usize>> = Vec::new();
    let mut is_open = false;
    for (index, bin) in bins.iter().enumerate().filter(|(_, bin)| bin.count > 0) {
        match runs.last_mut() {
            _ if !test(bin) => {}
            Some(run) if is_open => run.end = index + 1,
            _ => runs.push(index..index + 1),
        }
        is_open = test(bin);
    }
    runs
}

/// A tint from top to bottom behind each run of bins that pass `test`.
pub fn stretches(
    class: &'static str,
    curve: &Curve,
    frame: Frame,
    test: fn(&CurveBin) -> bool,
) -> Option<Html> {
    let tint = |run| rectangle(edges(curve, frame, run), [frame.top(), frame.bottom()]);
    let d: String = runs(&curve.bins, test).into_iter().map(tint).collect();
    (!d.is_empty()).then(|| html! { <path {class} {d} /> })
}

pub const fn is_non_finite(bin: &CurveBin) -> bool {
    bin.non_finite > 0
}

pub const fn is_mismatched(bin: &CurveBin) -> bool {
    bin.mismatches > 0
}

pub fn borders_in_view(curve: &Curve) -> impl Iterator<Item = f64> {
    let axis = Scale::from(curve.axis);
    let borders = curve.borders.iter().copied();
    borders.filter(move |&border| axis.holds(border))
}

pub fn backdrop(curve: &Curve, frame: Frame) -> Html {
    html! {
        <>
            { stretches("non-finite", curve, frame, is_non_finite) }
            for border in borders_in_view(curve) {
                <path class="border" d={frame.upright(frame.x_of(border))} />
            }
        </>
    }
}

/// One entry of a legend. `class` draws its sample.
pub fn key(class: &'static str, text: String) -> Html {
    html! { <span><i class={classes!("key", class)} />{ text }</span> }
}

pub fn axis_title(name: &str, scale: Scale, lang: Lang) -> String {
    match scale.scale_type {
        ScaleType::Linear => name.to_owned(),
        ScaleType::Log { .. } | ScaleType::SymmetricLog { .. } => {
            say!(lang, "curve.log-axis", name = name)
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_run_crosses_empty_bins_but_not_sound_ones() {
        let bin = |(count, non_finite)| CurveBin {
            count,
            non_finite,
            ..CurveBin::default()
        };
        let bins = [(0, 0), (2, 2), (0, 0), (3, 1), (1, 0), (1, 1), (0, 0)].map(bin);
        assert_eq!(runs(&bins, is_non_finite), [1..4, 5..6]);
    }
}
