//! LoadData in 3D, against plain loops.

use ascope_base::DType::{self, F16, F32};
use ascope_base::{Code, Severity};

use crate::bench::{Bench, numbers};

fn pattern(length: usize, step: usize) -> Vec<f64> {
    numbers((0..length).map(|at| (at * step % 11) as i32 - 5))
}

/// `loads` brings `a1` and `b1`, which hold the inputs as they are, to `a2` and `b2`.
fn kernel(dtype: DType, lengths: [usize; 2], [m, n, k]: [usize; 3], loads: &str) -> String {
    let element = if dtype == F16 { "half" } else { "float" };
    let [a, b] = lengths;
    format!(
        "using T = {element};
        __global__ __aicore__ void kernel(__gm__ T* aGm, __gm__ T* bGm, __gm__ float* cGm) {{
        GlobalTensor<T> a, b; GlobalTensor<float> c;
        a.SetGlobalBuffer(aGm); b.SetGlobalBuffer(bGm); c.SetGlobalBuffer(cGm);
        LocalTensor<T> a1(TPosition::A1, 0, {a}), b1(TPosition::B1, 65536, {b});
        LocalTensor<T> a2(TPosition::A2, 0, 16384), b2(TPosition::B2, 0, 16384);
        LocalTensor<float> sums(TPosition::CO1, 0, 16384);
        DataCopy(a1, a, {a}); DataCopy(b1, b, {b});
        PipeBarrier<PIPE_ALL>();
        LoadData3DParamsV2<T> left, right;
        MmadParams product({m}, {n}, {k}, 0, false, true);
        right.l1H = 1; right.l1W = right.mExtension = {k}; right.channelSize = right.kExtension = {n};
        {loads}
        LoadData(b2, b1, right);
        PipeBarrier<PIPE_ALL>();
        Mmad(sums, a2, b2, product);
        PipeBarrier<PIPE_ALL>();
        Fixpipe(c, sums, FixpipeParamsV220({n}, {m}, ({m} + 15) / 16 * 16, {n}, false));
        }}"
    )
}

/// The place of a channel of a pixel, in planes that are one block deep.
fn in_planes(dtype: DType, pixels: usize, pixel: usize, channel: usize) -> usize {
    let depth = 32 / dtype.size() as usize;
    (channel / depth * pixels + pixel) * depth + channel % depth
}

/// Multiplies what `loads` makes of `a` by a matrix, and expects `left` to be what that was.
#[track_caller]
fn check(
    dtype: DType,
    a: &[f64],
    [m, n, k]: [usize; 3],
    loads: &str,
    left: impl Fn(usize, usize) -> f64,
) {
    let b = pattern(k * n, 7);
    let dot = |at: usize| -> f64 {
        let term = |i| left(at / n, i) * b[in_planes(dtype, k, i, at % n)];
        (0..k).map(term).sum()
    };
    let mut bench = Bench::new(dtype, a.to_vec()).giving(F32, m * n);
    bench.inputs.push((dtype, b.clone()));
    let source = kernel(dtype, [a.len(), b.len()], [m, n, k], loads);
    assert_eq!(bench.run(&source).clean(), numbers((0..m * n).map(dot)));
}

#[test]
fn a_convolution_has_its_padding_stride_and_dilation() {
    const LOADS: &str = "left.l1H = 7; left.l1W = 9; left.channelSize = 32; left.padValue = 3;
        left.padList[0] = 2; left.padList[1] = 0; left.padList[2] = 1; left.padList[3] = 1;
        left.filterH = 3; left.filterW = 2; left.strideH = 2; left.dilationFilterW = 3;
        left.mStartPt = 5; left.mExtension = 27; left.kStartPt = 32; left.kExtension = 160;
        LoadData(a2, a1, left);";
    for dtype in [F16, F32] {
        let (map, depth) = (pattern(7 * 9 * 32, 3), 32 / dtype.size() as usize);
        // There are 4 windows down and 8 across, and a filter has 6 points.
        check(dtype, &map, [27, 32, 160], LOADS, |row, column| {
            let (window, column) = (row + 5, column + 32);
            let (plane, point) = (column / depth / 6, column / depth % 6);
            let y = (window / 8 * 2 + point / 2)
                .checked_sub(1)
                .filter(|&y| y < 7);
            let x = (window % 8 + point % 2 * 3).checked_sub(2);
            let channel = plane * depth + column % depth;
            (y.zip(x)).map_or(3.0, |(y, x)| map[in_planes(dtype, 63, y * 9 + x, channel)])
        });
    }
}

#[test]
fn a_transposed_left_operand_may_take_its_map_from_the_register() {
    for (dtype, k) in [(F16, 48), (F32, 24)] {
        let loads = format!(
            "uint8_t none[4] = {{0, 0, 0, 0}};
            SetFmatrix({k}, 1, none, FmatrixMode::FMATRIX_LEFT);
            left.channelSize = left.kExtension = 32; left.mExtension = {k}; left.enTranspose = true;
            static constexpr IsResetLoad3dConfig KEPT = {{false, false}};
            LoadData<T, KEPT>(a2, a1, left);
            product.kDirectionAlign = true;"
        );
        let a = pattern(k * 32, 3);
        check(dtype, &a, [32, 16, k], &loads, |row, i| {
            a[in_planes(dtype, k, i, row)]
        });
    }
}

#[test]
fn a_start_outside_the_matrix_is_refused() {
    let mut bench = Bench::new(F16, pattern(256, 3)).giving(F32, 256);
    bench.inputs.push((F16, pattern(256, 3)));
    let ran = bench.run(&kernel(F16, [256; 2], [16; 3], "right.mStartPt = 16;"));
    assert!(
        ran.only(Code::BadArgument, Severity::Error, 14)
            .contains("16 × 16")
    );
}
