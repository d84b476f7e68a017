//! What the chips of one architecture have in common. docs/timing-model.md and docs/cube.md give the
//! sources that the comments name in short.

mod dav_2201;
mod dav_3002;

pub use self::dav_2201::DAV_2201;
pub use self::dav_3002::DAV_3002;
use crate::isa::Memory;

/// Bytes in a data block, the unit of addressing in UB.
pub const BLOCK: u32 = 32;
/// Bytes that one repeat of a vector instruction covers.
pub const REPEAT: u32 = 8 * BLOCK;
/// Bytes in a line of L2, which is also the largest request that a copy makes, and in the smallest.
pub const L2_LINE: u32 = 512;
pub const SECTOR: u32 = 128;

#[derive(Debug)]
pub struct Arch {
    /// `__NPU_ARCH__`, and what GetCurNpuArch gives.
    pub number: u32,
    /// `__CCE_AICORE__`.
    pub ai_core_version: u32,
    /// What the library keeps for itself at the start of a workspace.
    pub system_workspace_bytes: u64,
    /// Library calls that the vendor's manual lists for other architectures only. They work all
    /// the same, with a warning.
    pub unlisted_calls: &'static [&'static str],
    /// Whether the count form of a call with a scalar heeds `isSetMask = false`.
    pub count_form: CountForm,
    pub ub_bytes: u32,
    /// The part of UB that a TPipe hands out.
    pub ub_usable_bytes: u32,
    /// With all that the vendor's library keeps above that part.
    pub ub_reachable_bytes: u32,
    pub l1_bytes: u32,
    pub l0a_bytes: u32,
    pub l0b_bytes: u32,
    pub l0c_bytes: u32,
    pub bias_table_bytes: u32,
    pub fixpipe_buffer_bytes: u32,
    /// None where the cube is a part of the one core, which is not simulated.
    pub cube: Option<CubeCores>,
    pub can_bypass_l2: bool,
    pub load: DmaPath,
    pub store: DmaPath,
    /// Instructions that a pipe holds before issue stalls.
    pub queue_depth: u32,
    /// The fixed cycles of every vector call, where they do not depend on the instruction.
    pub vector_call_cycles: Option<u32>,
    /// Groups of UB banks, where their conflicts are modelled.
    pub bank_groups: Option<u32>,

    /// Cycles from the last arrival to the release, where SyncAll exists.
    pub sync_all_cycles: Option<u32>,
    /// The rate of GetSystemCycle, where that exists.
    pub system_counter_mhz: Option<u32>,
    /// Whether atomics go beyond Add on 16- and 32-bit types other than bf16.
    pub has_all_atomics: bool,
    /// Whether a reduction writes a result for a block or pair that is masked off.
    pub fills_masked_reductions: bool,
    pub has_integer_abs: bool,
    pub gathers_bf16: bool,
    /// Whether Compare works on whole repeats, whatever its mask or count.
    pub compares_whole_repeats: bool,
    /// Whether reductions also leave results in special registers, and can put the index first.
    pub has_reduce_registers: bool,
    pub has_saturation_flag: bool,
    /// Whether the vendor lists Brcb. Where it does not, the call works all the same.
    pub lists_brcb: bool,
    pub has_scatter: bool,
    /// Whether Gather takes 8-bit types.
    pub gathers_bytes: bool,
    /// Whether a Cast from i32 to f16 multiplies by what SetDeqScale gave.
    pub has_deq_scale: bool,
    /// Whether ShiftLeft leaves the sign bit of a signed type alone, and ShiftRight can round.
    pub has_arithmetic_shifts: bool,
    /// Whether AddRelu and SubRelu take i16.
    pub has_integer_add_relu: bool,
    /// Whether MulAddDst takes integers, which is not simulated.
    pub has_integer_mul_add: bool,
}

/// Cores of their own for the cube, each beside two vector cores.
#[derive(Debug)]
pub struct CubeCores {
    /// From GM to L1, as the bytes lie.
    pub load: DmaPath,
    /// The same, from rows into fractals.
    pub load_nz: DmaPath,
    pub fixpipe: DmaPath,
    pub l0a_bytes_per_cycle: u32,
    pub l0b_bytes_per_cycle: u32,
    pub bias_bytes_per_cycle: u32,
    /// Cycles from the end of a move on MTE1 to its effect. The next move overlaps them.
    pub feed_latency: u32,
    /// Cycles for which an Mmad holds the cube beyond its fractals.
    pub mmad_interval: u32,
    /// Cycles from then to its effect. The next Mmad overlaps them.
    pub mmad_latency: u32,
    /// Cycles from the last setter of a cross-core flag to the cores that wait for it.
    pub cross_flag_cycles: u32,
}

/// What the count form of Adds and its like does with the mask register.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CountForm {
    HeedsIsSetMask,
    AlwaysSetsMask,
}

/// One core's DMA engine, with memory to itself.
#[derive(Debug)]
pub struct DmaPath {
    /// For whole lines that are not in L2.
    pub bytes_per_cycle: f64,
    /// Cycles from the last request to the last byte. The next copy overlaps them.
    pub latency: u32,
    /// The same two for lines that are in L2. A store needs nothing from GM, and always has these.
    pub l2_bytes_per_cycle: f64,
    pub l2_latency: u32,
    /// The least cycles between two requests, and between two copies.
    pub request_cycles: f64,
    pub interval: u32,
}

impl DmaPath {
    pub fn cold_cycles(&self, bytes: u64) -> u32 {
        (bytes as f64 / self.bytes_per_cycle).ceil() as u32
    }

    const fn storing(bytes_per_cycle: f64, latency: u32, like: &Self) -> Self {
        Self {
            bytes_per_cycle,
            latency,
            l2_bytes_per_cycle: bytes_per_cycle,
            l2_latency: latency,
            ..*like
        }
    }
}

impl Arch {
    pub const fn bytes_of(&self, memory: Memory) -> u32 {
        match memory {
            Memory::Ub => self.ub_bytes,
            Memory::L1 => self.l1_bytes,
            Memory::L0a => self.l0a_bytes,
            Memory::L0b => self.l0b_bytes,
            Memory::L0c => self.l0c_bytes,
            Memory::BiasTable => self.bias_table_bytes,
        }
    }
}
