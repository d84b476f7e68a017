//! Bins an element-wise operator's output and error by its input.

use ascope_case::{Curve, CurveAxis, CurveBin, Tensor};

use crate::elements;

const BINS: usize = 360;
/// The axis is logarithmic if a linear one would crowd half the inputs into so small a part of it.
const CROWDED: f64 = 1.0 / 64.0;

/// None if no element of `x` is finite.
pub fn blank(name: &str, x: &Tensor, borders: &[f64]) -> Option<Curve> {
    let (mut range, mut magnitudes) = (None, Magnitudes::new());
    elements::for_each_chunk(x, |values| {
        for &value in values {
            widen(&mut range, value);
            magnitudes.add(value);
        }
    });
    let [low, high] = range?;
    let is_crowded = magnitudes.quantile(0.5) < CROWDED * (high - low);
    let knee = is_crowded.then(|| magnitudes.quantile(0.02));
    Some(Curve {
        input: name.to_owned(),
        axis: CurveAxis { low, high, knee },
        borders: borders.to_vec(),
        bins: vec![CurveBin::default(); BINS],
        unplaced: 0,
    })
}

/// An output element, as it was judged.
pub struct ComparedElement {
    pub got: f64,
    pub expected: f64,
    pub abs: f64,
    pub ulp: f64,
    pub matches: bool,
}

pub fn add(curve: &mut Curve, x: f64, element: &ComparedElement) {
    if !x.is_finite() {
        curve.unplaced += 1;
        return;
    }
    let index = (curve.axis.position(x) * BINS as f64) as usize;
    let bin = &mut curve.bins[index.min(BINS - 1)];
    bin.count += 1;
    bin.mismatches += u64::from(!element.matches);
    bin.non_finite += u64::from(!element.expected.is_finite());
    widen(&mut bin.x, x);
    widen(&mut bin.got, element.got);
    widen(&mut bin.expected, element.expected);
    bin.max_abs = bin.max_abs.max(element.abs);
    bin.max_ulp = bin.max_ulp.max(element.ulp);
}

fn widen(range: &mut Option<[f64; 2]>, value: f64) {
    if value.is_finite() {
        let [low, high] = range.unwrap_or([value; 2]);
        *range = Some([low.min(value), high.max(value)]);
    }
}

/// How many finite values other than zero have each binary exponent.
struct Magnitudes(Vec<u64>);

impl Magnitudes {
    fn new() -> Self {
        Self(vec![0; 1 << 11])
    }

    fn add(&mut self, value: f64) {
        if value.is_normal() {
            self.0[(value.abs().to_bits() >> 52) as usize] += 1;
        }
    }

    /// The least power of two that this share of the values lie below.
    fn quantile(&self, share: f64) -> f64 {
        let wanted = share * self.0.iter().sum::<u64>() as f64;
        let mut below = 0;
        let exponent = self.0.iter().position(|count| {
            below += count;
            below as f64 >= wanted
        });
        f64::from_bits((exponent.unwrap_or(0) as u64 + 1) << 52)
    }
}
