//! Atlas 200I A2.

use super::{Device, DmaPath, L2Cache};

pub const ATLAS_200I: Device = Device {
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
    l2: L2Cache {
        bytes: 4 << 20,            // platform file
        bytes_per_second: 3.13e11, // platform file: 256 bytes a cycle
        turn_cycles: 0.0,          // no other core competes
        write_cost: 1.0,           // measured, board report
        can_be_bypassed: false,
    },
    load: LOAD,
    // The rate is assumed as for loads. The latency is fitted to the board report's 512-byte stores.
    store: DmaPath::storing(LOAD.l2_bytes_per_cycle, 150, &LOAD),
    queue_depth: 32,              // assumed the same as on A2
    vector_call_cycles: Some(82), // fitted: 146 cycles for 64 repeats in the board report
    bank_groups: None,
    launch_us: [0.5, 0.5], // assumed the same as on A2
    next_block_us: 18.0,   // measured, board report
    sync_all_cycles: None,
    system_counter_mhz: None,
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

const LOAD: DmaPath = DmaPath {
    bytes_per_cycle: 42.7,     // assumed the same as on A2
    latency: 345,              // fitted: the board report's 512-byte loads
    l2_bytes_per_cycle: 126.0, // assumed the same as on A2
    l2_latency: 220,           // fitted: 24 to 27 GB/s out of L2 in the board report
    request_cycles: 3.0,       // assumed the same as on A2, as is the next
    interval: 21,
};
