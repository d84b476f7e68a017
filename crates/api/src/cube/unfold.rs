//! LoadData in 3D, in its second version.

use ascope_base::findings;
use ascope_sim::BLOCK;
use ascope_sim::isa::{Img2Col, Memory, WindowAxis};

use super::{MAX_U16, has_work, same_type};
use crate::arguments::fits;
use crate::{Core, LocalTensor};

findings! {
    enum LoadData3dMistake {
        PartialBlock { channels: u32, depth: u32 } = "unfold.partial-block", Error(Unsupported);
        BadStart { m: u32, k: u32, rows: u32, columns: u64, depth: u32 } = "unfold.start",
            Error(BadArgument);
    }
}

const MAX_PIXELS: u32 = i16::MAX as u32;
const MAX_STRIDE: u32 = 63;
const MAX_FILTER: u32 = 511;
const MAX_BYTE: u32 = u8::MAX as u32;

/// What SetFmatrix gives.
#[derive(Clone, Copy, Debug, Default)]
pub struct FeatureMap {
    pub l1_h: u32,
    pub l1_w: u32,
    /// Left, right, top and bottom.
    pub pad_list: [u32; 4],
}

/// The matrix has a row for each window, and M counts those. K counts the elements of a window.
/// The pairs give the height first.
#[derive(Clone, Copy, Debug, Default)]
pub struct LoadData3dParams {
    pub map: FeatureMap,
    pub channel_size: u32,
    pub k_extension: u32,
    pub m_extension: u32,
    pub k_start_pt: u32,
    pub m_start_pt: u32,
    pub stride: [u32; 2],
    pub filter: [u32; 2],
    pub dilation: [u32; 2],
    /// A load to L0B always transposes.
    pub en_transpose: bool,
    /// The bits of an element.
    pub pad_value: u64,
}

impl LoadData3dParams {
    fn ranges(&self) -> [(&'static str, u32, u32); 11] {
        let most = |values: &[u32]| values.iter().copied().fold(0, u32::max);
        [
            ("l1H", self.map.l1_h, MAX_PIXELS),
            ("l1W", self.map.l1_w, MAX_PIXELS),
            ("padList", most(&self.map.pad_list), MAX_BYTE),
            ("channelSize", self.channel_size, MAX_U16),
            ("kExtension", self.k_extension, MAX_U16),
            ("mExtension", self.m_extension, MAX_U16),
            ("kStartPt", self.k_start_pt, MAX_U16),
            ("mStartPt", self.m_start_pt, MAX_PIXELS),
            ("strideH, strideW", most(&self.stride), MAX_STRIDE),
            ("filterH, filterW", most(&self.filter), MAX_FILTER),
            (
                "dilationFilterH, dilationFilterW",
                most(&self.dilation),
                MAX_BYTE,
            ),
        ]
    }

    fn sizes(&self) -> [u32; 7] {
        let ([filter_h, filter_w], map) = (self.filter, self.map);
        let (k, m) = (self.k_extension, self.m_extension);
        [
            map.l1_h,
            map.l1_w,
            self.channel_size,
            k,
            m,
            filter_h,
            filter_w,
        ]
    }

    fn instruction(&self, dst: LocalTensor, src: LocalTensor) -> Img2Col {
        let [left, right, top, bottom] = self.map.pad_list;
        let slide = |axis: usize, pixels, padding| WindowAxis {
            pixels,
            padding,
            filter: self.filter[axis],
            stride: self.stride[axis],
            dilation: self.dilation[axis],
        };
        let depth = BLOCK / src.dtype.size();
        Img2Col {
            dst: dst.pointer,
            src: src.pointer,
            size: src.dtype.size(),
            height: slide(0, self.map.l1_h, [top, bottom]),
            width: slide(1, self.map.l1_w, [left, right]),
            planes: self.channel_size / depth,
            rows: self.m_start_pt..self.m_start_pt + self.m_extension,
            blocks: self.k_start_pt / depth..(self.k_start_pt + self.k_extension).div_ceil(depth),
            transposes: self.en_transpose,
            padding: self.pad_value,
        }
    }
}

impl Core {
    /// LoadData from a feature map in L1 to a matrix in L0A or L0B.
    #[track_caller]
    pub fn load_data_3d(&self, dst: LocalTensor, src: LocalTensor, params: LoadData3dParams) {
        let is_turned = params.en_transpose || dst.memory() == Memory::L0b;
        let sizes = if is_turned { 2..=4 } else { 1..=4 };
        self.block.step(|step| {
            if !sizes.contains(&src.dtype.size()) {
                step.halt(step.chip().lacking_type("LoadData", src.dtype));
            } else if same_type(step, "LoadData", dst.dtype, src.dtype)
                && fits(step, &params.ranges())
                && has_work(step, &params.sizes())
            {
                let unfold = params.instruction(dst, src);
                match refusal(&params, &unfold) {
                    Some(mistake) => step.halt(mistake),
                    None => step.unfold(&unfold),
                }
            }
        });
    }
}

fn refusal(params: &LoadData3dParams, unfold: &Img2Col) -> Option<LoadData3dMistake> {
    let depth = BLOCK / unfold.size;
    if !params.channel_size.is_multiple_of(depth) {
        let channels = params.channel_size;
        return Some(LoadData3dMistake::PartialBlock { channels, depth });
    }
    let rows = unfold.windows();
    let columns = u64::from(params.channel_size) * u64::from(unfold.taps());
    let starts_well = params.m_start_pt < rows
        && u64::from(params.k_start_pt) < columns
        && params.k_start_pt.is_multiple_of(depth);
    let (m, k) = (params.m_start_pt, params.k_start_pt);
    (!starts_well).then_some(LoadData3dMistake::BadStart {
        m,
        k,
        rows,
        columns,
        depth,
    })
}
