//! Device profiles. docs/timing-model.md and docs/cube.md give the sources that the comments
//! name in short.

mod a2;
mod atlas_200i;

use ascope_case::DeviceInfo;

use crate::isa::Memory;

/// Bytes in a data block, the unit of addressing in UB.
pub const BLOCK: u32 = 32;
/// Bytes that one repeat of a vector instruction covers.
pub const REPEAT: u32 = 8 * BLOCK;
/// Bytes in a line of L2, which is also the largest request that a copy makes, and in the smallest.
pub const L2_LINE: u32 = 512;
pub const SECTOR: u32 = 128;

/// The default device is the first.
pub static DEVICES: [Device; 2] = [a2::A2, atlas_200i::ATLAS_200I];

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
    pub l2: L2Cache,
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

/// What lies between the cores and GM.
#[derive(Debug)]
pub struct L2Cache {
    pub bytes: u32,
    /// To and from all cores together.
    pub bytes_per_second: f64,
    /// The least cycles between two requests for one line, from whichever cores.
    pub turn_cycles: f64,
    /// A write to GM takes as long as so many reads.
    pub write_cost: f64,
    /// Whether SetL2CacheHint exists.
    pub can_be_bypassed: bool,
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

    pub fn l2_bytes_per_cycle(&self) -> f64 {
        self.l2.bytes_per_second / (f64::from(self.mhz) * 1e6)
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
