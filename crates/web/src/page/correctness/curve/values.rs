//! The upper plot: the kernel's values over the reference's.

use ascope_case::{Curve, CurveBin, Lang};
use yew::prelude::*;

use super::marks::{self, is_mismatched, is_non_finite, key};
use crate::format::significant;
use crate::plot::{Frame, Scale, ScaleType, label, polyline, round_step};
use crate::words::say;

const HEIGHT: f64 = 210.0;
/// Values that reach this many times their median would flatten the rest on a linear axis.
const WIDEST_LINEAR_SPREAD: f64 = 200.0;
/// A line across more of the width than this would show values that nobody computed.
const WIDEST_GAP: f64 = 0.04;
/// A piece of line with no more points than this has each of them marked.
const MOST_DOTS: usize = 24;
const LETTER_PIXELS: f64 = 6.5;

type Ends = fn(&CurveBin) -> Option<[f64; 2]>;

pub fn frame(curve: &Curve, width: f64) -> Frame {
    let ends = curve.bins.iter().flat_map(|bin| [bin.got, bin.expected]);
    Frame {
        width,
        height: HEIGHT,
        x: curve.axis.into(),
        y: scale_for(ends.flatten().flatten().collect()).padded(0.06),
    }
}

fn scale_for(mut values: Vec<f64>) -> Scale {
    let low = values.iter().copied().reduce(f64::min).unwrap_or(0.0);
    let high = values.iter().copied().reduce(f64::max).unwrap_or(0.0);
    values.retain(|&value| value != 0.0);
    values.sort_unstable_by(|a, b| a.abs().total_cmp(&b.abs()));
    let scale_type = match values.get(values.len() / 2).map(|median| median.abs()) {
        Some(median) if high.max(-low) > median * WIDEST_LINEAR_SPREAD => ScaleType::SymmetricLog {
            knee: round_step(median),
        },
        _ => ScaleType::Linear,
    };
    Scale {
        low,
        high,
        scale_type,
    }
}

pub fn picture(curve: &Curve, frame: Frame, lang: Lang) -> Html {
    html! {
        <>
            { marks::backdrop(curve, frame) }
            { marks::stretches("astray", curve, frame, is_mismatched) }
            <path class="reference" d={band(curve, frame, |bin| bin.expected)} />
            <path class="kernel" d={band(curve, frame, |bin| bin.got)} />
            <path class="kernel dots" d={dots(curve, frame)} />
            { border_labels(curve, frame) }
            { non_finite_labels(curve, frame, lang) }
        </>
    }
}

/// Stretches of bins that have finite values and no wide gap, as x and the two ends in pixels.
fn pieces(curve: &Curve, frame: Frame, ends: Ends) -> Vec<Vec<(f64, [f64; 2])>> {
    let bins: Vec<_> = marks::filled(curve, frame).collect();
    let widest_gap = frame.width * WIDEST_GAP;
    let pieces = bins.chunk_by(|(left, before), (right, after)| {
        right - left <= widest_gap && ends(before).and(ends(after)).is_some()
    });
    let point = |&(x, bin): &(f64, &CurveBin)| Some((x, ends(bin)?.map(|y| frame.y_of(y))));
    let placed = pieces.filter_map(|piece| piece.iter().map(point).collect());
    placed.collect()
}

/// The area between each bin's least and greatest value, which for a function of x is a line.
fn band(curve: &Curve, frame: Frame, ends: Ends) -> String {
    let outlines = pieces(curve, frame, ends).into_iter().map(|piece| {
        let there = piece.iter().map(|&(x, [low, _])| (x, low));
        let back = piece.iter().map(|&(x, [_, high])| (x, high));
        polyline(there.chain(back.rev())) + "z"
    });
    outlines.collect()
}

fn dots(curve: &Curve, frame: Frame) -> String {
    let pieces = pieces(curve, frame, |bin| bin.got).into_iter();
    let points = pieces.filter(|piece| piece.len() <= MOST_DOTS).flatten();
    let dots = points.map(|(x, [low, high])| format!("M{x:.1} {low:.1}h0M{x:.1} {high:.1}h0"));
    dots.collect()
}

/// A label that would run into the one before it is left out.
fn border_labels(curve: &Curve, frame: Frame) -> Html {
    let mut free_from = 0.0;
    let labels = marks::borders_in_view(curve).filter_map(|border| {
        let (x, text) = (frame.x_of(border) + 3.0, significant(border, 4));
        (x >= free_from).then(|| {
            free_from = x + text.len() as f64 * LETTER_PIXELS;
            label("border-label", x, frame.bottom() - 5.0, text)
        })
    });
    labels.collect()
}

fn non_finite_labels(curve: &Curve, frame: Frame, lang: Lang) -> Html {
    let text = say!(lang, "curve.non-finite");
    let runs = marks::runs(&curve.bins, |bin| bin.expected.is_none());
    let middle = frame.top().midpoint(frame.bottom());
    (runs.into_iter())
        .map(|run| marks::edges(curve, frame, run))
        .filter(|[left, right]| right - left > text.len() as f64 * LETTER_PIXELS)
        .map(|[left, right]| label("x-tick", left.midpoint(right), middle, text.clone()))
        .collect()
}

pub fn legend(curve: &Curve, lang: Lang) -> Html {
    html! {
        <>
            { key("kernel", say!(lang, "worst.got")) }
            { key("reference", say!(lang, "worst.expected")) }
            if marks::borders_in_view(curve).next().is_some() {
                { key("border", say!(lang, "curve.border")) }
            }
            if curve.bins.iter().any(is_non_finite) {
                { key("non-finite", say!(lang, "curve.non-finite")) }
            }
        </>
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_far_outliers_bend_the_axis() {
        assert_eq!(
            scale_for(vec![-60.0, 0.0, 1.0, 1.6]).scale_type,
            ScaleType::Linear
        );
        let bent = scale_for(vec![3.0, -4.0, 5.0, 6.0, 65504.0]);
        assert_eq!(bent.scale_type, ScaleType::SymmetricLog { knee: 5.0 });
        assert_eq!(scale_for(Vec::new()).position(0.0), 0.5);
    }
}
