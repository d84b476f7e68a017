//! Fixpipe: from L0C to GM.

use ascope_base::{DType, Finding, findings};
use ascope_sim::isa::cube::{
    FRACTAL_SIDE, Fixpipe, OutputLayout, RESULT_FRACTAL, RESULT_ROW, UnitFlag,
};
use ascope_sim::{BLOCK, Chip, NotSimulated};

use super::{MAX_SIZE, MAX_U16, has_work};
use crate::arguments::fits;
use crate::{Core, GlobalTensor, LocalTensor};

findings! {
    enum FixpipeMistake {
        WrongQuantMode { dtype: DType, needed: &'static str, given: &'static str }
            = "fixpipe.quant", Error(BadArgument);
        NoStride = "fixpipe.no-stride", Error(BadArgument);
        RaggedNzColumns = "fixpipe.nz-columns", Error(BadArgument);
        MisalignedNz = "fixpipe.nz-address", Error(Misaligned);
    }
}

/// How results are narrowed. It is not inferred from the destination's type.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum QuantMode {
    #[default]
    NoQuant,
    F322F16,
    F322Bf16,
}

impl QuantMode {
    /// The mode that gives `dtype`, if there is one.
    pub fn giving(dtype: DType) -> Option<Self> {
        match dtype {
            DType::F32 => Some(Self::NoQuant),
            DType::F16 => Some(Self::F322F16),
            DType::Bf16 => Some(Self::F322Bf16),
            _ => None,
        }
    }

    fn name(self) -> &'static str {
        match self {
            Self::NoQuant => "NoQuant",
            Self::F322F16 => "F322F16",
            Self::F322Bf16 => "F322BF16",
        }
    }
}

/// FixpipeParamsV220, with the layout that is a template argument in Ascend C.
#[derive(Clone, Copy, Debug)]
pub struct FixpipeParams {
    pub n_size: u32,
    pub m_size: u32,
    /// Rows from a strip to the next: the Mmad's, rounded up to 16.
    pub src_stride: u32,
    /// Elements from a row to the next, or for NZ, blocks from a strip to the next.
    pub dst_stride: u32,
    pub layout: OutputLayout,
    pub quant_pre: QuantMode,
    pub relu_en: bool,
    pub unit_flag: UnitFlag,
    /// Matrices, for the row-major layout.
    pub nd_num: u32,
    /// Fractals from a matrix to the next.
    pub src_nd_stride: u32,
    /// Elements from a matrix to the next.
    pub dst_nd_stride: u32,
}

impl FixpipeParams {
    /// All that an Mmad of `m` by `n` gave, as float rows that lie `dst_stride` elements apart.
    pub fn row_major(m: u32, n: u32, dst_stride: u32) -> Self {
        Self {
            n_size: n,
            m_size: m,
            src_stride: m.saturating_add(FRACTAL_SIDE - 1) / FRACTAL_SIDE * FRACTAL_SIDE,
            dst_stride,
            layout: OutputLayout::RowMajor,
            quant_pre: QuantMode::NoQuant,
            relu_en: false,
            unit_flag: UnitFlag::Off,
            nd_num: 1,
            src_nd_stride: 0,
            dst_nd_stride: 0,
        }
    }
}

impl Core {
    #[track_caller]
    pub fn fixpipe(&self, dst: GlobalTensor, src: LocalTensor, params: FixpipeParams) {
        let size = u64::from(dst.dtype.size());
        let (most_rows, dst_unit, matrices) = match params.layout {
            OutputLayout::RowMajor => (8192, size, params.nd_num),
            OutputLayout::Nz => (MAX_U16, BLOCK.into(), 1),
        };
        let arguments = [
            ("nSize", params.n_size, MAX_SIZE),
            ("mSize", params.m_size, most_rows),
            ("srcStride", params.src_stride, MAX_U16),
            ("ndNum", params.nd_num, MAX_U16),
            ("srcNdStride", params.src_nd_stride, 512),
            ("dstNdStride", params.dst_nd_stride, MAX_U16),
        ];
        self.block.step(|step| {
            let checked = check_types(step.chip(), dst.dtype, src.dtype, params.quant_pre)
                .and_then(|()| check_destination(dst, &params));
            if fits(step, &arguments)
                && has_work(step, &[params.m_size, params.n_size, matrices])
                && step.succeeds(checked).is_some()
            {
                step.fixpipe(&Fixpipe {
                    dst: dst.address,
                    bypasses_l2: dst.bypasses_l2_on(step.chip()),
                    dtype: dst.dtype,
                    layout: params.layout,
                    dst_step: u64::from(params.dst_stride) * dst_unit,
                    src: src.pointer,
                    src_strip_step: (params.src_stride * RESULT_ROW).into(),
                    m: params.m_size,
                    n: params.n_size,
                    matrices,
                    src_matrix_step: (params.src_nd_stride * RESULT_FRACTAL).into(),
                    dst_matrix_step: u64::from(params.dst_nd_stride) * size,
                    relu: params.relu_en,
                    unit_flag: params.unit_flag,
                });
            }
        });
    }
}

fn check_types(chip: &Chip, dst: DType, src: DType, given: QuantMode) -> Result<(), Finding> {
    match (src, dst, QuantMode::giving(dst)) {
        (DType::F32, _, Some(needed)) if needed == given => Ok(()),
        (DType::F32, _, Some(needed)) => {
            let (dtype, needed, given) = (dst, needed.name(), given.name());
            Err(FixpipeMistake::WrongQuantMode {
                dtype,
                needed,
                given,
            }
            .into())
        }
        (DType::I32, DType::I32, _) if given == QuantMode::NoQuant => Ok(()),
        (DType::I32, ..) => Err(NotSimulated::for_type("Fixpipe", src)),
        (DType::F32, DType::I8 | DType::U8, _) => Err(NotSimulated::for_type("Fixpipe", dst)),
        _ => Err(chip.lacking_pair("Fixpipe", src, dst)),
    }
}

fn check_destination(dst: GlobalTensor, params: &FixpipeParams) -> Result<(), Finding> {
    let mistake = match params.layout {
        _ if params.dst_stride == 0 => FixpipeMistake::NoStride,
        OutputLayout::Nz if !params.n_size.is_multiple_of(FRACTAL_SIDE) => {
            FixpipeMistake::RaggedNzColumns
        }
        OutputLayout::Nz if !dst.address.is_multiple_of(BLOCK.into()) => {
            FixpipeMistake::MisalignedNz
        }
        _ => return Ok(()),
    };
    Err(mistake.into())
}
