//! The lower plot: the largest error in each stretch of the input.

use ascope_case::{Curve, CurveBin, Lang};
use yew::prelude::*;

use super::marks::{self, is_mismatched, key};
use crate::plot::{Frame, Scale, ScaleType, rectangle, round_step};
use crate::words::say;

const HEIGHT: f64 = 130.0;
const ROUNDING_ULP: f64 = 0.5;
/// Errors that reach this many times the usual one would flatten the rest on a linear axis.
const WIDEST_LINEAR_SPREAD: f64 = 60.0;

#[derive(Clone, Copy, PartialEq)]
pub enum ErrorMetric {
    Ulp,
    Absolute,
}

impl ErrorMetric {
    pub const ALL: [Self; 2] = [Self::Ulp, Self::Absolute];

    pub fn label(self, lang: Lang) -> String {
        match self {
            Self::Ulp => "ulp".to_owned(),
            Self::Absolute => say!(lang, "curve.absolute"),
        }
    }

    pub fn title(self, lang: Lang) -> String {
        match self {
            Self::Ulp => say!(lang, "correctness.max-ulp"),
            Self::Absolute => say!(lang, "correctness.max-abs"),
        }
    }

    pub const fn of(self, bin: &CurveBin) -> f64 {
        match self {
            Self::Ulp => bin.max_ulp,
            Self::Absolute => bin.max_abs,
        }
    }
}

pub fn frame(curve: &Curve, measure: ErrorMetric, width: f64) -> Frame {
    let errors = curve.bins.iter().map(|bin| measure.of(bin));
    let mut errors: Vec<_> = errors.filter(|&e| e > 0.0 && e.is_finite()).collect();
    errors.sort_unstable_by(f64::total_cmp);
    let largest = errors.last().copied().unwrap_or(1.0);
    let (usual, high) = match measure {
        ErrorMetric::Ulp => (ROUNDING_ULP, (largest * 1.1).max(1.0)),
        ErrorMetric::Absolute => (*errors.get(errors.len() / 2).unwrap_or(&1.0), largest * 1.1),
    };
    let scale_type = match largest > usual * WIDEST_LINEAR_SPREAD {
        true => ScaleType::SymmetricLog {
            knee: round_step(usual / 2.0),
        },
        false => ScaleType::Linear,
    };
    Frame {
        width,
        height: HEIGHT,
        x: curve.axis.into(),
        y: Scale {
            low: 0.0,
            high,
            scale_type,
        },
    }
}

pub fn picture(curve: &Curve, measure: ErrorMetric, frame: Frame) -> Html {
    let columns = |class: &'static str, mismatched: bool| {
        let bins = curve.bins.iter().enumerate();
        let bins = bins.filter(|(_, bin)| bin.count > 0 && is_mismatched(bin) == mismatched);
        let columns = bins.map(|(index, bin)| {
            // A stub tells a stretch with no error from one with no elements.
            let top = frame.y_of(measure.of(bin)).min(frame.bottom() - 1.0);
            let edges = marks::edges(curve, frame, index..index + 1);
            rectangle(edges, [top, frame.bottom()])
        });
        let d: String = columns.collect();
        (!d.is_empty()).then(|| html! { <path {class} {d} /> })
    };
    html! {
        <>
            { marks::backdrop(curve, frame) }
            { columns("matched", false) }
            { columns("mismatched", true) }
            if measure == ErrorMetric::Ulp {
                <path class="rounding" d={frame.level(frame.y_of(ROUNDING_ULP))} />
            }
        </>
    }
}

pub fn legend(curve: &Curve, measure: ErrorMetric, lang: Lang) -> Html {
    html! {
        <>
            if measure == ErrorMetric::Ulp {
                { key("rounding", say!(lang, "curve.rounding")) }
            }
            if curve.bins.iter().any(is_mismatched) {
                { key("mismatched", say!(lang, "map.mismatch")) }
            }
        </>
    }
}
