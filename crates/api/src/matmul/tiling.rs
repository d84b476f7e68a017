//! TCubeTiling, which the host passes to a kernel's Matmul object.

/// A core's matrices are cut into base tiles, each one Mmad. L1 holds `step` of them along each
/// axis in a buffer, and `depth` in all, which makes one buffer or two.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct TCubeTiling {
    pub used_core_num: u32,
    pub m: u32,
    pub n: u32,
    pub ka: u32,
    pub kb: u32,
    pub single_core_m: u32,
    pub single_core_n: u32,
    pub single_core_k: u32,
    pub base_m: u32,
    pub base_n: u32,
    pub base_k: u32,
    pub depth_a1: u32,
    pub depth_b1: u32,
    pub step_m: u32,
    pub step_n: u32,
    pub step_ka: u32,
    pub step_kb: u32,
    pub is_bias: bool,
    pub iterate_order: IterateOrder,
    /// Buffers in L0A, L0B and L0C: 1 or 2.
    pub db_l0a: u32,
    pub db_l0b: u32,
    pub db_l0c: u32,
    pub a_layout_info: LayoutInfo,
    pub b_layout_info: LayoutInfo,
    pub c_layout_info: LayoutInfo,
    /// The most matrices that one batch has.
    pub batch_num: u32,
}

/// The axis along which one tile of C follows another.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum IterateOrder {
    #[default]
    FirstM,
    FirstN,
}

/// The order of a tensor's axes. B, N and G count its matrices, S their rows and D their columns.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LayoutMode {
    /// Dense matrices, one after another. It alone has a choice of [`BatchMode`](super::BatchMode).
    Normal,
    Bsngd,
    Sbngd,
    Bngs1s2,
}

/// The sizes of a tensor's axes. `s` and `d` are the rows and columns of a matrix as it is stored.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct LayoutInfo {
    pub b: u32,
    pub s: u32,
    pub n: u32,
    pub g: u32,
    pub d: u32,
}

impl LayoutInfo {
    pub fn matrices(&self) -> u64 {
        self.heads().saturating_mul(self.b.into())
    }

    /// The elements from a row of a matrix to the next.
    pub fn pitch(&self, layout: LayoutMode) -> u64 {
        let side_by_side = match layout {
            LayoutMode::Bsngd => self.heads(),
            LayoutMode::Sbngd => self.matrices(),
            LayoutMode::Bngs1s2 | LayoutMode::Normal => 1,
        };
        side_by_side.saturating_mul(self.d.into())
    }

    /// The element at which a matrix starts. Matrices are counted along G, then N, then B.
    pub fn offset(&self, layout: LayoutMode, matrix: u64) -> u64 {
        let beside = match layout {
            LayoutMode::Bsngd => matrix % self.heads().max(1),
            LayoutMode::Sbngd => matrix,
            LayoutMode::Bngs1s2 | LayoutMode::Normal => 0,
        };
        let above = (matrix - beside).saturating_mul(self.s.into());
        above.saturating_add(beside).saturating_mul(self.d.into())
    }

    /// How many matrices in a row are evenly spaced, as those of one batch have to be.
    pub fn evenly_spaced(&self, layout: LayoutMode) -> u64 {
        match layout {
            LayoutMode::Bsngd => self.heads(),
            _ => self.matrices(),
        }
    }

    /// The matrices for one index of B.
    fn heads(&self) -> u64 {
        u64::from(self.n) * u64::from(self.g)
    }
}
