//! How a product is laid out in the cube core's memories.

use ascope_base::{Count, DType, Finding, findings};
use ascope_sim::isa::Memory;
use ascope_sim::isa::cube::FRACTAL_SIDE;
use ascope_sim::{BLOCK, Chip, NotSimulated};

use super::{IterateOrder, MatmulSpec, TCubeTiling, padded_for, side};

findings! {
    pub enum TilingMistake {
        /// `base` is `M × N × K`.
        RaggedBase { base: String } = "matmul.ragged-base", Error(BadArgument);
        Overflow { memory: Memory, needed: Count, size: Count } = "matmul.overflow",
            Error(BufferOverflow);
    }
}

/// The buffers of one input in L1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Buffering {
    pub dtype: DType,
    /// 1 or 2, or 0 for a bias that is not there.
    pub buffers: u32,
    /// What each holds: so many matrices, so far along M or N, and so far along K.
    pub matrices: u32,
    pub outer: u32,
    /// None for a bias, which is a single row.
    pub depth: Option<u32>,
}

impl Buffering {
    /// For the columns of one tile.
    pub fn bias(dtype: DType, base_n: u32) -> Self {
        Self {
            dtype,
            buffers: 2,
            matrices: 1,
            outer: base_n,
            depth: None,
        }
    }

    pub fn buffer_bytes(&self) -> u64 {
        let padded = |size| padded_for(self.dtype, size);
        let elements = padded(self.outer).saturating_mul(self.depth.map_or(1, padded));
        let bytes =
            elements.saturating_mul(u64::from(self.matrices) * u64::from(self.dtype.size()));
        // The copy to the bias table takes 32 halves at a time, and so may read a block more.
        let is_overread = self.depth.is_none() && self.dtype.size() == 2;
        bytes.saturating_add(if is_overread { BLOCK.into() } else { 0 })
    }

    pub fn bytes(&self) -> u64 {
        self.buffer_bytes().saturating_mul(self.buffers.into())
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Blocking {
    /// The most M, N and K of one Mmad.
    pub base: [u32; 3],
    pub order: IterateOrder,
    /// Of L0A and of L0B, which are filled and freed together.
    pub l0_buffers: u32,
    pub l0c_buffers: u32,
    pub has_unit_flag: bool,
    /// For A, B and the bias.
    pub l1: [Buffering; 3],
}

impl Blocking {
    /// For one matrix at a time, as the tiling's steps and depths say.
    pub fn new(spec: &MatmulSpec, chip: &Chip) -> Result<Self, Finding> {
        let tiling = &spec.tiling;
        check_base(tiling, spec.a.dtype, chip)?;
        let operand = |dtype, depth: u32, base: u32, [step, step_k]: [u32; 2]| Buffering {
            dtype,
            buffers: (depth / step.saturating_mul(step_k).max(1)).clamp(1, 2),
            matrices: 1,
            outer: base.saturating_mul(step.max(1)),
            depth: Some(tiling.base_k.saturating_mul(step_k.max(1))),
        };
        let (a_steps, b_steps) = (
            [tiling.step_m, tiling.step_ka],
            [tiling.step_n, tiling.step_kb],
        );
        let mut bias = Buffering::bias(spec.bias, tiling.base_n);
        bias.buffers *= u32::from(tiling.is_bias);
        Ok(Self {
            base: [tiling.base_m, tiling.base_n, tiling.base_k],
            order: tiling.iterate_order,
            l0_buffers: tiling.db_l0a.min(tiling.db_l0b).clamp(1, 2),
            l0c_buffers: tiling.db_l0c.clamp(1, 2),
            has_unit_flag: spec.config.en_unit_flag,
            l1: [
                operand(spec.a.dtype, tiling.depth_a1, tiling.base_m, a_steps),
                operand(spec.b.dtype, tiling.depth_b1, tiling.base_n, b_steps),
                bias,
            ],
        })
    }

    pub fn l1_bytes(&self) -> u64 {
        self.l1
            .iter()
            .map(Buffering::bytes)
            .fold(0, u64::saturating_add)
    }

    pub fn fits_l1(&self, chip: &Chip) -> bool {
        self.l1_bytes() <= chip.arch.bytes_of(Memory::L1).into()
    }

    pub fn within_l1(self, chip: &Chip) -> Result<Self, Finding> {
        if self.fits_l1(chip) {
            return Ok(self);
        }
        Err(overflow(Memory::L1, self.l1_bytes(), chip.arch.l1_bytes).into())
    }
}

/// Whether the base tile is whole fractals, and its buffers fit the memories around the cube.
pub fn check_base(tiling: &TCubeTiling, dtype: DType, chip: &Chip) -> Result<(), Finding> {
    let base = [tiling.base_m, tiling.base_n, tiling.base_k];
    let is_ragged = |&size: &u32| size == 0 || !size.is_multiple_of(FRACTAL_SIDE);
    let [m, n, k] = base.map(u64::from);
    if base.iter().any(is_ragged) {
        let base = format!("{m} × {n} × {k}");
        return Err(TilingMistake::RaggedBase { base }.into());
    }
    if base.iter().any(|size| !size.is_multiple_of(side(dtype))) {
        return Err(NotSimulated::for_type(
            format!("Matmul ({m} × {n} × {k})"),
            dtype,
        ));
    }
    let (operand, result) = (dtype.size(), DType::F32.size());
    let needs = [
        (Memory::L0a, m * k, operand, tiling.db_l0a),
        (Memory::L0b, n * k, operand, tiling.db_l0b),
        (Memory::L0c, m * n, result, tiling.db_l0c),
        (Memory::BiasTable, n * u64::from(tiling.is_bias), result, 1),
    ];
    for (memory, elements, size, buffers) in needs {
        let bytes = elements.saturating_mul((size * buffers.clamp(1, 2)).into());
        if bytes > chip.arch.bytes_of(memory).into() {
            return Err(overflow(memory, bytes, chip.arch.bytes_of(memory)).into());
        }
    }
    Ok(())
}

pub fn overflow(memory: Memory, needed: u64, size: u32) -> TilingMistake {
    let (needed, size) = (Count(needed), size.into());
    TilingMistake::Overflow {
        memory,
        needed,
        size,
    }
}
