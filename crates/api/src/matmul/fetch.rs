//! Results on their way to UB. A cube core cannot reach UB, so they pass through GM.

use ascope_base::Finding;
use ascope_sim::BLOCK;

use super::CubeFormat;
use super::misuse::MatmulMisuse;
use crate::{Core, DataCopyExtParams, GlobalTensor, LocalTensor, MAX_BURSTS};

/// Where C goes. A tensor in UB is filled by MTE2, and the vector pipe waits for that.
#[derive(Clone, Copy, Debug)]
pub enum Destination {
    Gm(GlobalTensor),
    Ub(LocalTensor),
}

impl From<GlobalTensor> for Destination {
    fn from(tensor: GlobalTensor) -> Self {
        Self::Gm(tensor)
    }
}

impl From<LocalTensor> for Destination {
    fn from(tensor: LocalTensor) -> Self {
        Self::Ub(tensor)
    }
}

/// Dense rows in GM, to rows in UB that lie `pitch` elements apart.
pub struct Fetch {
    dst: LocalTensor,
    src: GlobalTensor,
    rows: u32,
    columns: u32,
    pitch: u32,
}

impl Fetch {
    /// The rows land at `start` in a matrix in UB that has `width` columns.
    pub fn new(
        matrix: LocalTensor,
        (width, format): (u32, CubeFormat),
        [row, column]: [u32; 2],
        src: GlobalTensor,
        [rows, columns]: [u32; 2],
    ) -> Result<Self, Finding> {
        let per_block = BLOCK / matrix.dtype.size();
        let pitch = match format {
            CubeFormat::Nd => width,
            CubeFormat::NdAlign => width.div_ceil(per_block).saturating_mul(per_block),
        };
        let first = row.saturating_mul(pitch).saturating_add(column);
        if pitch != columns && !pitch.is_multiple_of(per_block) {
            return Err(MatmulMisuse::RaggedRows.into());
        }
        Ok(Self {
            dst: matrix.at(first),
            src: src.reinterpret(matrix.dtype),
            rows,
            columns,
            pitch,
        })
    }

    pub fn run(&self, core: &Core) {
        let size = self.dst.dtype.size();
        let row_bytes = self.columns.saturating_mul(size);
        if self.pitch == self.columns {
            let bytes = DataCopyExtParams::bytes(self.rows.saturating_mul(row_bytes));
            return core.data_copy_pad(self.dst, self.src, bytes);
        }
        for first in (0..self.rows).step_by(MAX_BURSTS as usize) {
            let params = DataCopyExtParams {
                block_count: MAX_BURSTS.min(self.rows - first),
                block_len: row_bytes,
                src_gap: 0,
                dst_gap: (self.pitch - self.columns) / (BLOCK / size),
            };
            let src = self.src.at(u64::from(first) * u64::from(self.columns));
            core.data_copy_pad(self.dst.at(first.saturating_mul(self.pitch)), src, params);
        }
    }
}
