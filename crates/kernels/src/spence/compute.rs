//! Spence's function with no branch: every lane computes every formula, and Select keeps one.
//!
//! Identities bring `x` to a `w` from -0.5 to 0.5, where a ratio of polynomials gives the dilogarithm
//! of `-w`. The coefficients and the intervals are those of Stephen L. Moshier's Cephes library.

use std::f64::consts::PI;

use ascope_api::Relation::{Ge, Gt, Lt, Ne};
use ascope_api::SelectMode::TensorTensor;
use ascope_api::{Core, LocalTensor, REPEAT, Rounding, TPipe};
use ascope_case::DType;

use crate::elementwise::Compute;

const AT_ZERO: f64 = PI * PI / 6.0;

/// Highest power first, as floats hold them.
const NUMERATOR: [f32; 8] = [
    4.651286e-5,
    7.3158904e-3,
    0.13384764,
    0.8796913,
    2.7114985,
    4.2569714,
    3.2977135,
    1.0,
];
const DENOMINATOR: [f32; 8] = [
    6.909905e-4,
    2.5404377e-2,
    0.28297487,
    1.411726,
    3.6380053,
    5.032789,
    3.5477135,
    1.0,
];

/// For each element: six values of `size` bytes, and room for a bit in each of two masks.
pub const fn scratch_bytes(size: u32) -> u32 {
    6 * size + 1
}

/// `tuned`: halves are widened, so that the result is rounded only once.
pub fn in_float<'a>(core: &'a Core, pipe: &TPipe, _: DType, tile: u32) -> Compute<'a> {
    let scratch = Scratch::new(core, pipe, DType::F32, tile);
    Box::new(move |out, inputs, count| scratch.convert_and_run(out, inputs[0], count))
}

/// `half-only`: every step rounds to 11 bits, and the errors add up.
pub fn in_half<'a>(core: &'a Core, pipe: &TPipe, _: DType, tile: u32) -> Compute<'a> {
    let scratch = Scratch::new(core, pipe, DType::F16, tile);
    Box::new(move |out, inputs, count| scratch.convert_and_run(out, inputs[0], count))
}

struct Scratch<'a> {
    core: &'a Core,
    converted: LocalTensor,
    y: LocalTensor,
    w: LocalTensor,
    result: LocalTensor,
    other: LocalTensor,
    ln_y: LocalTensor,
    /// A bit for each element: where `y < 0.5`, and the latest other comparison.
    is_small: LocalTensor,
    picks: LocalTensor,
}

impl<'a> Scratch<'a> {
    fn new(core: &'a Core, pipe: &TPipe, dtype: DType, tile: u32) -> Self {
        let values = || pipe.init_buf(tile * dtype.size()).get(dtype);
        let bits = || pipe.init_buf(tile / 8).get(DType::U8);
        Self {
            core,
            converted: values(),
            y: values(),
            w: values(),
            result: values(),
            other: values(),
            ln_y: values(),
            is_small: bits(),
            picks: bits(),
        }
    }

    fn convert_and_run(&self, out: LocalTensor, x: LocalTensor, count: u32) {
        // Compare would drop a part of a repeat, so the padding lanes are computed too.
        let n = count.next_multiple_of(REPEAT / self.y.dtype.size());
        if x.dtype == self.y.dtype {
            return self.spence(out, x, n);
        }
        self.core.cast(self.converted, x, Rounding::None, n);
        self.spence(self.result, self.converted, n);
        self.core.cast(out, self.result, Rounding::None, n);
    }

    fn spence(&self, out: LocalTensor, x: LocalTensor, n: u32) {
        let Self {
            core,
            result,
            picks,
            ..
        } = *self;
        self.reduce_range(x, n);
        self.rational(n);
        self.undo_reduction(x, n);

        // At 0 the formula gives 0 * inf, and at 1 a zero of the wrong sign.
        core.compares(picks, x, 0, Ne, n);
        core.select_scalar(result, picks, result, AT_ZERO, n);
        core.compares(picks, x, 1, Ne, n);
        core.select_scalar(result, picks, result, 0, n);
        // No comparison holds for a NaN, so this catches those as well as negative inputs.
        core.compares(picks, x, 0, Ge, n);
        core.select_scalar(out, picks, result, f64::NAN, n);
    }

    fn reduce_range(&self, x: LocalTensor, n: u32) {
        let Self {
            core,
            y,
            w,
            other,
            is_small,
            picks,
            ..
        } = *self;
        // y = x < 2 ? x : 1 / x. Reciprocal is far too coarse for this.
        core.duplicate(other, 1, n);
        core.div(other, other, x, n);
        core.compares(picks, x, 2, Lt, n);
        core.select(y, picks, x, other, TensorTensor, n);

        // w = y > 1.5 ? 1 / y - 1 : y < 0.5 ? -y : y - 1
        core.compares(picks, y, 1.5, Gt, n);
        core.select(w, picks, other, y, TensorTensor, n);
        core.adds(w, w, -1, n);
        core.muls(other, y, -1, n);
        core.compares(is_small, y, 0.5, Lt, n);
        core.select(w, is_small, other, w, TensorTensor, n);
    }

    /// `result = -w * P(w) / Q(w)`
    fn rational(&self, n: u32) {
        let Self {
            core,
            w,
            result,
            other,
            ..
        } = *self;
        self.horner(result, NUMERATOR, n);
        self.horner(other, DENOMINATOR, n);
        core.div(result, result, other, n);
        core.mul(result, result, w, n);
        core.muls(result, result, -1, n);
    }

    fn horner(&self, sum: LocalTensor, [highest, next, rest @ ..]: [f32; 8], n: u32) {
        let Self { core, w, .. } = *self;
        core.muls(sum, w, highest, n);
        core.adds(sum, sum, next, n);
        for coefficient in rest {
            core.mul(sum, sum, w, n);
            core.adds(sum, sum, coefficient, n);
        }
    }

    fn undo_reduction(&self, x: LocalTensor, n: u32) {
        let Self {
            core,
            y,
            result,
            other,
            ln_y,
            is_small,
            picks,
            ..
        } = *self;
        core.ln(ln_y, y, n);

        // y < 0.5: pi^2 / 6 - ln(y) * ln(1 - y) - result. There w is -y.
        core.adds(other, self.w, 1, n);
        core.ln(other, other, n);
        core.mul(other, other, ln_y, n);
        core.add(other, other, result, n);
        core.muls(other, other, -1, n);
        core.adds(other, other, AT_ZERO, n);
        core.select(result, is_small, other, result, TensorTensor, n);

        // x > 1.5: -ln(y)^2 / 2 - result
        core.mul(other, ln_y, ln_y, n);
        core.muls(other, other, -0.5, n);
        core.sub(other, other, result, n);
        core.compares(picks, x, 1.5, Gt, n);
        core.select(result, picks, other, result, TensorTensor, n);
    }
}
