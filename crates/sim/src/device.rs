//! Device profiles. docs/timing-model.md and docs/cube.md give the sources that the comments
//! name in short.

use ascope_case::DeviceInfo;

use crate::isa::Memory;

/// Bytes in a data block, the unit of addressing in UB.
pub const BLOCK: u32 = 32;
/// Bytes that one repeat of a vector instruction covers.
pub const REPEAT: u32 = 8 * BLOCK;

/// The default device is the first.
pub static DEVICES: [Device; 2] = [A2, ATLAS_200I];

#[derive(Debug)]
pub struct Device {
    pub name: &'static str,
    pub title: &'static str,
    pub mhz: u32,
    pub vector_cores: u32,
    pub ub_bytes: u32,
    /// The part of UB that a TPipe hands out.
    pub ub_usable_bytes: u32,
    /// With all that the vendor's library keeps above that part.
    pub ub_reachable_bytes: u32,
    pub l1_bytes: u32,
    /// None where the cube is a part of the one core, which is not simulated.
    pub cube: Option<CubeCores>,
    /// Sustained bandwidth of global memory, which all cores and both directions share.
    pub gm_bytes_per_second: f64,
    /// A burst moves every sector that it touches, whole.
    pub sector_bytes: u32,
    pub load: DmaPath,
    pub store: DmaPath,
    /// Instructions that a pipe holds before issue stalls.
    pub queue_depth: u32,
    /// The fixed cycles of every vector call, where they do not depend on the instruction.
    pub vector_call_cycles: Option<u32>,
    /// Groups of UB banks, where their conflicts are modelled.
    pub bank_groups: Option<u32>,
    /// Microseconds before any core runs, with one core and with all of them.
    pub launch_us: [f64; 2],
    /// Microseconds for a core to take up another block.
    pub next_block_us: f64,
    /// Cycles from the last arrival to the release, where SyncAll exists.
    pub sync_all_cycles: Option<u32>,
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
    pub count: u32,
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

/// One core's DMA engine, with memory to itself.
#[derive(Debug)]
pub struct DmaPath {
    pub bytes_per_cycle: f64,
    /// Cycles from the last request to the last byte. The next copy overlaps them.
    pub latency: u32,
    /// The least cycles between two copies.
    pub interval: u32,
}

impl Device {
    pub fn named(name: &str) -> Option<&'static Self> {
        DEVICES.iter().find(|device| device.name == name)
    }

    pub fn bytes_of(&self, memory: Memory) -> u32 {
        match memory {
            Memory::Ub => self.ub_bytes,
            Memory::L1 => self.l1_bytes,
            // The architecture guides give the same for both devices.
            Memory::L0a | Memory::L0b => 64 << 10,
            Memory::L0c => 128 << 10,
            Memory::BiasTable => 1 << 10,
        }
    }

    /// Of those that are simulated.
    pub fn cube_core_count(&self) -> u32 {
        self.cube.as_ref().map_or(0, |cube| cube.count)
    }

    pub fn gm_bytes_per_cycle(&self) -> f64 {
        self.gm_bytes_per_second / (f64::from(self.mhz) * 1e6)
    }

    pub fn cycles(&self, microseconds: f64) -> u32 {
        (microseconds * f64::from(self.mhz)).round() as u32
    }

    pub fn launch_cycles(&self, cores: u32) -> u32 {
        let [one, all] = self.launch_us;
        let share = f64::from(cores - 1) / f64::from((self.vector_cores - 1).max(1));
        self.cycles(one + (all - one) * share)
    }

    pub fn info(&self) -> DeviceInfo {
        DeviceInfo {
            name: self.name.to_owned(),
            title: self.title.to_owned(),
            vector_cores: self.vector_cores,
            mhz: self.mhz,
            ub_bytes: self.ub_bytes,
            gm_bytes_per_second: self.gm_bytes_per_second,
        }
    }
}

const A2: Device = Device {
    name: "a2",
    title: "Atlas A2 (910B1)",
    mhz: 1850,                  // platform file
    vector_cores: 48,           // platform file
    ub_bytes: 192 << 10,        // architecture guide
    ub_usable_bytes: 184 << 10, // architecture guide: library calls own the top 8 KiB
    ub_reachable_bytes: 192 << 10,
    l1_bytes: 512 << 10, // architecture guide
    cube: Some(A2_CUBE),
    gm_bytes_per_second: 1.49e12, // measured, data_copy example
    sector_bytes: 128,            // architecture guide: the smallest request
    load: DmaPath {
        bytes_per_cycle: 45.4, // measured, mskpp: 78 GiB/s from 32 KiB up
        latency: 340,          // fitted: two 8 KiB loads take 701 cycles in the Add example
        interval: 21,          // measured, data_copy example: 128-byte loads
    },
    store: DmaPath {
        bytes_per_cycle: 64.0, // measured, mskpp: 110 GiB/s
        latency: 167,          // fitted: an 8 KiB store takes 295 cycles in the Add example
        interval: 21,          // assumed the same as for loads
    },
    queue_depth: 32, // assumed the same as the documented MTE1 and cube queues
    vector_call_cycles: None,
    bank_groups: Some(16),       // bank conflict guide
    launch_us: [0.5, 2.5],       // measured, Add example: task time less core time
    next_block_us: 0.5,          // assumed the same as a launch on one core
    sync_all_cycles: Some(1000), // assumed
    has_all_atomics: true,
    fills_masked_reductions: false,
    has_integer_abs: false,
    gathers_bf16: true,
    compares_whole_repeats: true,
    has_reduce_registers: true,
    has_saturation_flag: true,
    lists_brcb: true,
    has_scatter: false,
    gathers_bytes: false,
    has_deq_scale: true,
    has_arithmetic_shifts: true,
    has_integer_add_relu: true,
    has_integer_mul_add: false,
};

const A2_CUBE: CubeCores = CubeCores {
    count: 24, // platform file
    load: DmaPath {
        bytes_per_cycle: 174.0, // measured, mskpp: the slope of a line through its sizes
        latency: 206,           // and that line's intercept
        interval: 21,           // assumed the same as on a vector core
    },
    load_nz: DmaPath {
        bytes_per_cycle: 174.0, // assumed the same as for a plain copy
        latency: 630,           // fitted: the mean remainder of mskpp's six sizes
        interval: 21,
    },
    fixpipe: DmaPath {
        bytes_per_cycle: 116.0, // measured, mskpp: 200 GiB/s from 16 KiB up
        latency: 167,           // assumed the same as a vector core's store
        interval: 21,
    },
    l0a_bytes_per_cycle: 256, // cube performance appendix
    l0b_bytes_per_cycle: 128,
    bias_bytes_per_cycle: 32,
    feed_latency: 47, // measured, matmul example: a lone pair of moves, at two sizes
    mmad_interval: 10, // measured, basic matmul example: 522 cycles for 512 fractals
    mmad_latency: 52, // measured, matmul example: a lone Mmad takes 61 to 63 beyond them
    cross_flag_cycles: 340, // assumed the same as a vector core's load latency
};

const ATLAS_200I: Device = Device {
    name: "200i",
    title: "Atlas 200I A2 (310B1)",
    mhz: 1224,           // platform file
    vector_cores: 1,     // platform file
    ub_bytes: 248 << 10, // platform file
    ub_usable_bytes: 248 << 10,
    ub_reachable_bytes: 256 << 10, // platform file, and the library's 8 KiB from 248 KiB on
    l1_bytes: 1 << 20,             // platform file
    cube: None,
    gm_bytes_per_second: 1e10, // measured, board report
    sector_bytes: 128,         // assumed the same as on A2
    load: ATLAS_200I_DMA,
    store: ATLAS_200I_DMA,
    queue_depth: 32,              // assumed the same as on A2
    vector_call_cycles: Some(82), // fitted: 146 cycles for 64 repeats in the board report
    bank_groups: None,
    launch_us: [0.5, 0.5], // assumed the same as on A2
    next_block_us: 18.0,   // measured, board report
    sync_all_cycles: None,
    has_all_atomics: false,
    fills_masked_reductions: true,
    has_integer_abs: true,
    gathers_bf16: false,
    compares_whole_repeats: false,
    has_reduce_registers: false,
    has_saturation_flag: false,
    lists_brcb: false,
    has_scatter: true,
    gathers_bytes: true,
    has_deq_scale: false,
    has_arithmetic_shifts: false,
    has_integer_add_relu: false,
    has_integer_mul_add: true,
};

const ATLAS_200I_DMA: DmaPath = DmaPath {
    bytes_per_cycle: 21.0, // measured, board report: 24 to 27 GB/s out of L2
    latency: 400,          // fitted: 512-byte copies reach 1.3 GB/s one at a time
    interval: 157,         // fitted: and 4 GB/s when queued
};
