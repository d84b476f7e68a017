//! From GM to L1, and from L1 towards the cube. A plain copy to L1 is [`Core::data_copy`].

use ascope_base::DType;
use ascope_sim::isa::cube::{Conversion, FRACTAL, L1Move, Nd2Nz, Pieces};
use ascope_sim::isa::{GmRows, Memory};
use ascope_sim::{BLOCK, NotSimulated, Storage};

use super::{MAX_SIZE, MAX_U16, has_work, same_type};
use crate::arguments::fits;
use crate::{Core, DataCopyParams, GlobalTensor, LocalTensor, MAX_REPEATS};

/// Of the strides in GM, which count elements.
pub const MAX_ND_STRIDE: u32 = MAX_U16;
/// Of the rows, and of the strides in L1.
pub const MAX_NZ_STRIDE: u32 = 16384;
/// The unit of a copy to the bias table.
const BIAS_BLOCK: u32 = 2 * BLOCK;

/// `nd_num` matrices of `n_value` rows and `d_value` columns.
#[derive(Clone, Copy, Debug, Default)]
pub struct Nd2NzParams {
    pub nd_num: u32,
    pub n_value: u32,
    pub d_value: u32,
    /// Elements from a matrix to the next.
    pub src_nd_matrix_stride: u32,
    /// Elements from a row to the next.
    pub src_d_value: u32,
    /// Blocks from a strip to the next: usually the rows, rounded up to 16.
    pub dst_nz_c0_stride: u32,
    /// Blocks from a row to the next: usually 1.
    pub dst_nz_n_stride: u32,
    /// Elements from a matrix to the next.
    pub dst_nz_matrix_stride: u32,
}

/// Repeat `r` moves fractal `start_index + r * src_stride` to fractal `r * (1 + dst_gap)`.
#[derive(Clone, Copy, Debug, Default)]
pub struct LoadData2dParams {
    pub start_index: u32,
    pub repeat_times: u32,
    pub src_stride: u32,
    pub dst_gap: u32,
    /// Within each fractal.
    pub if_transpose: bool,
}

impl Core {
    /// DataCopy from row-major matrices in GM to the NZ layout in L1.
    #[track_caller]
    pub fn data_copy_nd2nz(&self, dst: LocalTensor, src: GlobalTensor, params: Nd2NzParams) {
        let arguments = [
            ("ndNum", params.nd_num, MAX_SIZE),
            ("nValue", params.n_value, MAX_NZ_STRIDE),
            ("dValue", params.d_value, MAX_U16),
            (
                "srcNdMatrixStride",
                params.src_nd_matrix_stride,
                MAX_ND_STRIDE,
            ),
            ("srcDValue", params.src_d_value, MAX_ND_STRIDE),
            ("dstNzC0Stride", params.dst_nz_c0_stride, MAX_NZ_STRIDE),
            ("dstNzNStride", params.dst_nz_n_stride, MAX_NZ_STRIDE),
            (
                "dstNzMatrixStride",
                params.dst_nz_matrix_stride,
                MAX_NZ_STRIDE,
            ),
        ];
        let size = src.dtype.size();
        let is_on_device = self.chip().require_path(
            Storage::Gm,
            Storage::Local(Memory::L1),
            "DataCopy GM → L1 (ND2NZ)",
        );
        self.block.step(|step| {
            if dst.memory() == Memory::Ub {
                step.halt(NotSimulated::for_path("ND2NZ", "GM → UB"));
            } else if step.succeeds(is_on_device).is_some()
                && same_type(step, "DataCopy", dst.dtype, src.dtype)
                && fits(step, &arguments)
                && has_work(step, &[params.nd_num, params.n_value, params.d_value])
            {
                step.nd2nz(&Nd2Nz {
                    dst: dst.pointer,
                    src: GmRows {
                        address: src.address,
                        count: params.n_value,
                        length: params.d_value * size,
                        step: (params.src_d_value * size).into(),
                        bypasses_l2: src.bypasses_l2_on(step.chip()),
                    },
                    matrices: params.nd_num,
                    src_matrix_step: (params.src_nd_matrix_stride * size).into(),
                    dst_matrix_step: (params.dst_nz_matrix_stride * size).into(),
                    dst_row_step: (params.dst_nz_n_stride * BLOCK).into(),
                    dst_strip_step: (params.dst_nz_c0_stride * BLOCK).into(),
                });
            }
        });
    }

    /// LoadData from L1 to L0A or L0B.
    #[track_caller]
    pub fn load_data(&self, dst: LocalTensor, src: LocalTensor, params: LoadData2dParams) {
        let arguments = [
            ("startIndex", params.start_index, MAX_U16),
            ("repeatTimes", params.repeat_times, MAX_REPEATS),
            ("srcStride", params.src_stride, MAX_U16),
            ("dstGap", params.dst_gap, MAX_U16),
        ];
        let (size, change) = match params.if_transpose {
            true => (2..=2, Conversion::Transpose { size: 2, first: 0 }),
            false => (1..=4, Conversion::None),
        };
        let fractals = |tensor: LocalTensor, stride: u32| Pieces {
            pointer: tensor.pointer,
            length: FRACTAL,
            step: (stride * FRACTAL).into(),
        };
        self.block.step(|step| {
            if !size.contains(&src.dtype.size()) {
                step.halt(step.chip().lacking_type("LoadData", src.dtype));
            } else if same_type(step, "LoadData", dst.dtype, src.dtype)
                && fits(step, &arguments)
                && has_work(step, &[params.repeat_times])
            {
                let first = src.at(params.start_index * FRACTAL / src.dtype.size());
                step.load_data(&L1Move {
                    dst: fractals(dst, 1 + params.dst_gap),
                    src: fractals(first, params.src_stride),
                    count: params.repeat_times,
                    change,
                });
            }
        });
    }

    /// DataCopy from L1 to the bias table, which widens halves to floats. `block_len` counts 64
    /// bytes of the source, `src_gap` 32 bytes, and `dst_gap` 64.
    #[track_caller]
    pub fn data_copy_bias(&self, dst: LocalTensor, src: LocalTensor, params: DataCopyParams) {
        let arguments = [
            ("blockCount", params.block_count, MAX_SIZE),
            ("blockLen", params.block_len, MAX_U16),
            ("srcGap", params.src_gap, MAX_U16),
            ("dstGap", params.dst_gap, MAX_U16),
        ];
        let bursts = |tensor: LocalTensor, gap: u32| {
            let length = params.block_len * BIAS_BLOCK * tensor.dtype.size() / src.dtype.size();
            Pieces {
                pointer: tensor.pointer,
                length,
                step: (length + gap).into(),
            }
        };
        self.block.step(|step| {
            let call = "DataCopy L1 → BiasTable";
            let change = match (src.dtype, dst.dtype) {
                (DType::F32, DType::F32) | (DType::I32, DType::I32) => Ok(Conversion::None),
                (DType::F16, DType::F32) => Ok(Conversion::Widen),
                (from, to) => Err(step.chip().lacking_pair(call, from, to)),
            };
            let [from, to] = [Memory::L1, Memory::BiasTable].map(Storage::Local);
            let change = step.chip().require_path(from, to, call).and(change);
            if let Some(change) = step.succeeds(change)
                && fits(step, &arguments)
                && has_work(step, &[params.block_count, params.block_len])
            {
                step.load_bias(&L1Move {
                    dst: bursts(dst, params.dst_gap * BIAS_BLOCK),
                    src: bursts(src, params.src_gap * BLOCK),
                    count: params.block_count,
                    change,
                });
            }
        });
    }
}
