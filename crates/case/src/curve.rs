//! An element-wise operator's output and error against its first input.

use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Curve {
    /// The input's name.
    pub input: String,
    pub axis: CurveAxis,
    /// Where the kernel changes from one formula to another. Some may lie off the axis.
    pub borders: Vec<f64>,
    /// Equal stretches of the axis, from left to right.
    pub bins: Vec<CurveBin>,
    /// Elements whose input is infinite or NaN, and so has no place on the axis.
    pub unplaced: u64,
}

/// From the least finite input to the greatest.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct CurveAxis {
    pub low: f64,
    pub high: f64,
    /// If given, the axis is linear within about this much of zero, and logarithmic beyond.
    pub knee: Option<f64>,
}

impl CurveAxis {
    /// From 0 at `low` to 1 at `high`. An axis of one value has it in the middle.
    pub fn position(&self, x: f64) -> f64 {
        let warp = |x: f64| self.knee.map_or(x, |knee| libm::asinh(x / knee));
        let (start, end) = (warp(self.low), warp(self.high));
        match start < end {
            true => (warp(x) - start) / (end - start),
            false => 0.5,
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct CurveBin {
    pub count: u64,
    pub mismatches: u64,
    /// Elements whose reference is infinite or NaN.
    pub non_finite: u64,
    /// The least and the greatest input, unless the bin is empty.
    pub x: Option<[f64; 2]>,
    /// The least and the greatest finite value, if there is one.
    pub got: Option<[f64; 2]>,
    pub expected: Option<[f64; 2]>,
    pub max_abs: f64,
    pub max_ulp: f64,
}
