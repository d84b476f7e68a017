//! Operands on their way from L1 to L0A and L0B.

use ascope_sim::BLOCK;
use ascope_sim::isa::cube::{Conversion, FRACTAL, FRACTAL_SIDE, L1Move, Pieces, fractal_depth};

use super::cache::Resident;
use crate::{Core, LoadData2dParams, LocalTensor};

/// Moves a grid of fractals, with one LoadData for each step along its shorter side. `counts` and
/// `dst_steps` give the fractals along M or N, and then along K.
pub fn load_fractals(
    core: &Core,
    dst: LocalTensor,
    src: Resident,
    counts: [u32; 2],
    dst_steps: [u32; 2],
) {
    if src.has_k_rows && dst.dtype.size() != 2 {
        return load_squares(core, dst, src, counts, dst_steps);
    }
    let strip = src.strip_rows / FRACTAL_SIDE;
    let src_steps = if src.has_k_rows {
        [strip, 1]
    } else {
        [1, strip]
    };
    let (looped, repeated) = if counts[0] <= counts[1] {
        (0, 1)
    } else {
        (1, 0)
    };
    for turn in 0..counts[looped] {
        let params = LoadData2dParams {
            start_index: turn * src_steps[looped],
            repeat_times: counts[repeated],
            src_stride: src_steps[repeated],
            dst_gap: dst_steps[repeated] - 1,
            // The cube wants K along the rows of both operands' fractals.
            if_transpose: src.has_k_rows,
        };
        let dst = dst.at(turn * dst_steps[looped] * FRACTAL / dst.dtype.size());
        core.load_data(dst, src.start, params);
    }
}

/// Transposes fractals that are not square. A square of f32 is half of one, and one of i8 is two.
fn load_squares(
    core: &Core,
    dst: LocalTensor,
    src: Resident,
    [outer, deep]: [u32; 2],
    dst_steps: [u32; 2],
) {
    let (size, side) = (dst.dtype.size(), fractal_depth(dst.dtype));
    // The two fractals of a square move together only if they are neighbours in L0.
    let most_rows = if dst_steps[0] == 1 {
        side
    } else {
        side.min(FRACTAL_SIDE)
    };
    let all_rows = outer * FRACTAL_SIDE;
    for row in (0..all_rows).step_by(most_rows as usize) {
        let place = row / FRACTAL_SIDE * dst_steps[0] * FRACTAL_SIDE + row % FRACTAL_SIDE;
        let feed = L1Move {
            dst: Pieces {
                pointer: dst.at(place * side).pointer,
                length: most_rows.min(all_rows - row) * BLOCK,
                step: (dst_steps[1] * FRACTAL).into(),
            },
            src: Pieces {
                pointer: src.start.at(row / side * src.strip_rows * side).pointer,
                length: side * BLOCK,
                step: (side * BLOCK).into(),
            },
            count: deep,
            change: Conversion::Transpose {
                size,
                first: row % side,
            },
        };
        core.block.step(|step| step.load_data(&feed));
    }
}
