//! What a cube core's own instructions cost with their pipe to themselves. See docs/cube.md.

use crate::CubeTiming;
use crate::isa::Memory;
use crate::isa::cube::{FRACTAL_SIDE, Mmad};

pub fn feed(target: Memory, bytes: u32, cube: &CubeTiming) -> u32 {
    let bytes_per_cycle = match target {
        Memory::L0a => cube.l0a_bytes_per_cycle,
        Memory::L0b => cube.l0b_bytes_per_cycle,
        _ => cube.bias_bytes_per_cycle,
    };
    bytes.div_ceil(bytes_per_cycle)
}

/// The cube multiplies two fractals in a cycle, however little of them is in use.
pub fn mmad(mmad: &Mmad, cube: &CubeTiming) -> u32 {
    mmad.fractals().into_iter().product::<u32>() + cube.mmad_interval
}

/// The cycles that its products need, with full fractals and no fixed cost.
pub fn ideal_mmad(mmad: &Mmad) -> f64 {
    let in_fractals = |size: u32| f64::from(size) / f64::from(FRACTAL_SIDE);
    in_fractals(mmad.m) * in_fractals(mmad.n) * in_fractals(mmad.k)
}
