//! Answers host code's questions about the device.

use ascope_lang::{Machine, Trap};
use ascope_sim::Chip;
use ascope_sim::isa::Memory;

use super::Session;
use super::session::{arguments, new_string};

/// What the toolkit says of a device, beyond what the simulator needs.
pub struct Profile {
    device: &'static str,
    /// As `AddConfig` and `aclrtGetSocName` have it.
    config: &'static str,
    soc: &'static str,
    pub system_workspace_bytes: u64,
    architecture: u64,
    l2_bytes: u64,
    gm_bytes: u64,
    l2_bytes_per_cycle: u64,
    gm_bytes_per_cycle: u64,
}

static PROFILES: [Profile; 2] = [
    Profile {
        device: "a2",
        config: "ascend910b",
        soc: "Ascend910B1",
        system_workspace_bytes: 16 << 20, // assumed
        architecture: 2201,               // GetCurNpuArch's page
        l2_bytes: 192 << 20,              // platform file, as are the next three
        gm_bytes: 64 << 30,
        l2_bytes_per_cycle: 110,
        gm_bytes_per_cycle: 32,
    },
    Profile {
        device: "200i",
        config: "ascend310b",
        soc: "Ascend310B1",
        system_workspace_bytes: 2 << 20, // assumed
        architecture: 3002,              // GetCurNpuArch's page
        l2_bytes: 4 << 20,               // platform file
        gm_bytes: 12 << 30,              // assumed
        l2_bytes_per_cycle: 256,         // platform file, as is the next
        gm_bytes_per_cycle: 17,
    },
];

impl Profile {
    pub fn of(device: &Chip) -> &'static Self {
        let profile = PROFILES.iter().find(|known| known.device == device.name);
        profile.expect("every device has a profile")
    }
}

/// Whether a device is among an operator's configurations.
pub fn is_configured(device: &Chip, configs: &[String]) -> bool {
    // Atlas A3 has the same cores as A2.
    let config = |name: &String| name.to_ascii_lowercase().replace("910_93", "910b");
    (configs.iter()).any(|name| config(name).starts_with(Profile::of(device).config))
}

impl Session {
    /// None for a native of some other kind.
    pub(super) fn platform(&self, name: &str, machine: &mut Machine) -> Option<Result<u64, Trap>> {
        let profile = Profile::of(self.device);
        let vector_cores = self.cores.min(self.device.vector_cores);
        let [memory] = arguments(machine);
        Some(Ok(match name {
            "__host_vector_cores" => vector_cores.into(),
            "__host_cube_cores" => (vector_cores / 2).max(1).into(),
            "__host_architecture" => profile.architecture,
            "__host_system_workspace_bytes" => profile.system_workspace_bytes,
            "__host_memory_bytes" => memory_bytes(self.device, memory),
            "__host_memory_bytes_per_cycle" => match memory {
                L2 => profile.l2_bytes_per_cycle,
                GM => profile.gm_bytes_per_cycle,
                _ => 0,
            },
            "__host_soc_name" => return Some(new_string(machine, profile.soc)),
            _ => return None,
        }))
    }
}

/// Places in `CoreMemType`.
const L2: u64 = 4;
const GM: u64 = 6;

fn memory_bytes(device: &Chip, memory: u64) -> u64 {
    const FIXPIPE_BYTES: u64 = 2 << 10; // architecture guide
    let on_chip = |memory| u64::from(device.arch.bytes_of(memory));
    let profile = Profile::of(device);
    let sizes = [
        on_chip(Memory::L0a),
        on_chip(Memory::L0b),
        on_chip(Memory::L0c),
        on_chip(Memory::L1),
        profile.l2_bytes,
        on_chip(Memory::Ub),
        profile.gm_bytes,
        FIXPIPE_BYTES,
        on_chip(Memory::BiasTable),
    ];
    sizes.get(memory as u32 as usize).copied().unwrap_or(0)
}
