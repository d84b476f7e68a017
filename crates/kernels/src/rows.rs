//! Copies of evenly spaced rows between GM and UB.

use ascope_api::{BLOCK, Core, DataCopyExtParams, GlobalTensor, LocalTensor, MAX_BURSTS};

/// All figures count elements. Rows in UB start at whole blocks, unless they are dense.
#[derive(Clone, Copy, Debug)]
pub struct Rows {
    pub count: u32,
    pub length: u32,
    pub gm_pitch: u64,
    pub ub_pitch: u32,
}

impl Rows {
    pub fn one(length: u32) -> Self {
        Self {
            count: 1,
            length,
            gm_pitch: length.into(),
            ub_pitch: length,
        }
    }

    /// One burst in place of many, where neither side has gaps.
    pub fn merged(self) -> Self {
        let is_dense = self.gm_pitch == self.length.into() && self.ub_pitch == self.length;
        match is_dense || self.count == 1 {
            true => Self::one(self.count * self.length),
            false => self,
        }
    }

    #[track_caller]
    pub fn load(self, core: &Core, dst: LocalTensor, src: GlobalTensor) {
        for (ub, gm, params) in self.merged().loads(dst.dtype.size()) {
            core.data_copy_pad(dst.at(ub), src.at(gm), params);
        }
    }

    #[track_caller]
    pub fn store(self, core: &Core, dst: GlobalTensor, src: LocalTensor) {
        for (ub, gm, mut params) in self.merged().loads(src.dtype.size()) {
            (params.src_gap, params.dst_gap) = (params.dst_gap, params.src_gap);
            core.data_copy_pad(dst.at(gm), src.at(ub), params);
        }
    }

    /// The copies whose arguments fit their fields, each with its offsets in UB and in GM.
    fn loads(self, size: u32) -> impl Iterator<Item = (u32, u64, DataCopyExtParams)> {
        let block_len = self.length * size;
        let gm_gap = u32::try_from(self.gm_pitch * u64::from(size) - u64::from(block_len)).ok();
        let most = if gm_gap.is_some() { MAX_BURSTS } else { 1 };
        (0..self.count).step_by(most as usize).map(move |row| {
            let params = DataCopyExtParams {
                block_count: most.min(self.count - row),
                block_len,
                src_gap: gm_gap.unwrap_or(0),
                dst_gap: (self.ub_pitch * size - block_len) / BLOCK,
            };
            (row * self.ub_pitch, u64::from(row) * self.gm_pitch, params)
        })
    }
}
