//! Compares an output with its expected values, which come a chunk at a time.

pub mod magnitudes;
mod periods;
mod places;
pub mod region;
mod shift;
#[cfg(test)]
mod tests;
mod values;

use ascope_case::mismatch::Positions;
use ascope_case::{Accuracy, DType, ElementError, Tensor, Tolerance, UlpBin};
use ascope_sim::numeric::{decode, encode, read_bits, spacing};

use self::magnitudes::Magnitudes;
use self::values::WrongValues;
use crate::curve::{self, ComparedElement};
use crate::{elements, error_map};

const BIN_BOUNDS: [f64; 10] = [
    0.25,
    0.5,
    1.0,
    2.0,
    4.0,
    8.0,
    16.0,
    64.0,
    256.0,
    f64::INFINITY,
];
const WORST_KEPT: usize = 10;
/// From here on, an f64 may be the rounding of another integer.
pub const LEAST_INEXACT: f64 = (1u64 << 53) as f64;

/// Some of a reference's values.
#[derive(Clone, Copy, Default)]
pub struct Chunk<'a> {
    pub values: &'a [f64],
    /// The same exactly, where they are integers that f64 may have rounded.
    pub integers: Option<&'a [i128]>,
    /// Where in the output they belong. Without these, they follow the chunk before.
    pub positions: Option<&'a [u64]>,
}

impl<'a> From<&'a [f64]> for Chunk<'a> {
    fn from(values: &'a [f64]) -> Self {
        Self {
            values,
            ..Self::default()
        }
    }
}

pub struct Tally<'a> {
    output: &'a Tensor,
    /// Of the elements so far.
    accuracy: Accuracy,
    wrong_values: WrongValues<'a>,
    /// Of the reference.
    pub magnitudes: Magnitudes,
    /// The input that the curve runs along.
    x: Option<&'a Tensor>,
    /// The position that a chunk without positions starts at.
    next: u64,
    /// Room for the chunk in hand.
    got: Vec<f64>,
    inputs: Vec<f64>,
}

impl<'a> Tally<'a> {
    pub fn new(output: &'a Tensor, tolerance: Tolerance) -> Self {
        let bin = |up_to| UlpBin {
            up_to,
            count: 0,
            mismatches: 0,
        };
        let tolerance = match output.spec.dtype.is_float() {
            true => tolerance,
            false => Tolerance::EXACT,
        };
        let accuracy = Accuracy {
            tolerance,
            nominal: tolerance,
            range: None,
            elements: 0,
            mismatches: 0,
            non_finite: 0,
            contest: Default::default(),
            crc32: crc32fast::hash(&output.bytes),
            max_abs: 0.0,
            max_rel: 0.0,
            max_ulp: 0.0,
            histogram: BIN_BOUNDS.map(bin).into(),
            map: error_map::blank(&output.spec.shape),
            worst: Vec::new(),
            curve: None,
            patterns: Vec::new(),
            mismatched: Positions::default(),
            compared: None,
        };
        Self {
            output,
            wrong_values: WrongValues::new(output, accuracy.tolerance),
            accuracy,
            magnitudes: Magnitudes::default(),
            x: None,
            next: 0,
            got: Vec::new(),
            inputs: Vec::new(),
        }
    }

    pub fn finish(mut self) -> Accuracy {
        // The gaps between parts would be taken for a pattern.
        let is_whole = self.accuracy.elements == self.output.spec.shape.elements();
        let places = is_whole.then(|| places::pattern(&self.accuracy, &self.output.spec.shape));
        let values = self.wrong_values.pattern(places == Some(None));
        self.accuracy.patterns = places.flatten().into_iter().chain(values).collect();
        self.accuracy.range = self.magnitudes.range();
        self.accuracy
    }

    pub fn plot_against(&mut self, name: &str, x: &'a Tensor, borders: &[f64]) {
        self.accuracy.curve = curve::blank(name, x, borders);
        self.x = Some(x);
    }

    pub fn add_chunk(&mut self, chunk: Chunk) {
        let spec = &self.output.spec;
        // An integer has no infinity and no NaN, so there the reference is undefined, as that of `x // 0` is.
        let is_undefined = |value: &f64| !spec.dtype.is_float() && !value.is_finite();
        let has_gaps = chunk.positions.is_some()
            || !spec.dtype.is_float() && chunk.values.iter().any(is_undefined);
        if has_gaps && self.accuracy.compared.is_none() {
            let compared = self.accuracy.compared.insert(Positions::default());
            (0..self.next).for_each(|position| compared.insert(position, spec.shape.elements()));
        }
        if chunk.integers.is_none() && self.accuracy.compared.is_none() {
            return self.add(chunk.values);
        }
        self.magnitudes.add(chunk.values);
        let start = self.next;
        self.next += chunk.values.len() as u64;
        let defined = chunk.values.iter().enumerate();
        for (index, &expected) in defined.filter(|(_, value)| !is_undefined(value)) {
            let position = chunk
                .positions
                .map_or(start + index as u64, |all| all[index]);
            if let Some(compared) = &mut self.accuracy.compared {
                compared.insert(position, spec.shape.elements());
            }
            let mut got = [0.0];
            elements::read(self.output, position, &mut got);
            let exactly = chunk.integers.map(|integers| integers[index]);
            self.add_one(position, got[0], expected, exactly);
        }
    }

    /// The values that come next.
    pub fn add(&mut self, expected: &[f64]) {
        self.magnitudes.add(expected);
        self.next += expected.len() as u64;
        self.got.resize(expected.len(), 0.0);
        elements::read(self.output, self.accuracy.elements, &mut self.got);
        if let Some(x) = self.x {
            self.inputs.resize(expected.len(), 0.0);
            elements::read(x, self.accuracy.elements, &mut self.inputs);
        }
        for (index, &expected) in expected.iter().enumerate() {
            let judged = self.add_one(self.accuracy.elements, self.got[index], expected, None);
            if let Some(curve) = &mut self.accuracy.curve {
                curve::add(curve, self.inputs[index], &judged);
            }
        }
    }

    fn add_one(
        &mut self,
        position: u64,
        got: f64,
        expected: f64,
        exactly: Option<i128>,
    ) -> ComparedElement {
        let (accuracy, Tensor { spec, bytes }) = (&mut self.accuracy, self.output);
        let is_whole =
            !spec.dtype.is_float() && expected.trunc() == expected && expected.is_finite();
        let integers = is_whole.then(|| {
            let got = integer_at(spec.dtype, bytes, position);
            [got, exactly.unwrap_or(expected as i128)]
        });
        let abs = match integers {
            Some([got, expected]) => got.abs_diff(expected) as f64,
            None => distance(spec.dtype, got, expected),
        };
        let matches = abs == 0.0 || abs.is_finite() && abs <= accuracy.tolerance.around(expected);
        let ulp = match abs > 0.0 && abs.is_finite() {
            true => abs / spacing(spec.dtype, expected).unwrap_or(1.0),
            false => abs,
        };
        accuracy.elements += 1;
        if !matches {
            accuracy.mismatches += 1;
            accuracy.mismatched.insert(position, spec.shape.elements());
            self.wrong_values.add(position, got, expected);
        }
        accuracy.contest.add(spec.dtype, got, expected);
        accuracy.non_finite += u64::from(!expected.is_finite());
        accuracy.max_abs = accuracy.max_abs.max(abs);
        accuracy.max_ulp = accuracy.max_ulp.max(ulp);
        if abs.is_infinite() {
            accuracy.max_rel = abs;
        } else if expected != 0.0 {
            accuracy.max_rel = accuracy.max_rel.max(abs / expected.abs());
        }

        let bin = &mut accuracy.histogram[BIN_BOUNDS.partition_point(|&bound| bound < ulp)];
        bin.count += 1;
        bin.mismatches += u64::from(!matches);
        error_map::add(&mut accuracy.map, position, ulp, matches);

        let worst = &mut accuracy.worst;
        let rank = worst.partition_point(|other| (!other.matches, other.ulp) >= (!matches, ulp));
        if rank < WORST_KEPT {
            let error = ElementError {
                index: spec.shape.unravel(position),
                position,
                got,
                expected,
                abs,
                ulp,
                matches,
                integers,
            };
            worst.insert(rank, error);
            worst.truncate(WORST_KEPT);
        }
        ComparedElement {
            got,
            expected,
            abs,
            ulp,
            matches,
        }
    }
}

/// An element of an integer type.
pub fn integer_at(dtype: DType, bytes: &[u8], position: u64) -> i128 {
    let size = dtype.size() as usize;
    let bits = read_bits(&bytes[position as usize * size..][..size]);
    match dtype {
        DType::I64 => (bits as i64).into(),
        DType::U64 => bits.into(),
        _ => decode(dtype, bits) as i128,
    }
}

/// Zero between two NaNs, and where the reference rounds to the same infinity. Never NaN.
fn distance(dtype: DType, got: f64, expected: f64) -> f64 {
    if got.is_finite() && expected.is_finite() {
        return (got - expected).abs();
    }
    let rounded = decode(dtype, encode(dtype, expected));
    match !got.is_finite() && (got == rounded || got.is_nan() && expected.is_nan()) {
        true => 0.0,
        false => f64::INFINITY,
    }
}
