//! What the cores share on the way to GM. The published workloads are in `crates/fidelity`.

use ascope_api::{
    Chip, Core, DataCopyExtParams, GlobalTensor, Host, LeastTraffic, LocalTensor, TPipe,
};
use ascope_base::DType::U8;
use ascope_base::Timing;
use ascope_sim::Options;

use crate::bench::{A2, BOARD};

const TILE: u32 = 32 << 10;
const MIB: u64 = 1 << 20;

/// Runs a kernel on a tensor of 1 GiB and a buffer of one tile.
fn timed(chip: &str, blocks: u32, kernel: impl Fn(&Core, GlobalTensor, LocalTensor)) -> Timing {
    let mut host = Host::new(Options {
        timing_only: true,
        ..Options::new(Chip::named(chip).unwrap())
    });
    let x = host.blank("x", U8, 1024 * MIB);
    host.launch(blocks, Vec::new(), async |core| {
        let pipe = TPipe::new(core);
        kernel(core, x, pipe.init_buf(TILE).get(U8));
    });
    host.finish(0).trace.unwrap().timing
}

/// Each core takes its part of the bytes.
fn tiles(core: &Core, bytes: u64) -> impl Iterator<Item = u64> {
    let share = bytes / u64::from(core.block_num());
    let first = share * u64::from(core.block_idx());
    (first..first + share).step_by(TILE as usize)
}

fn read(core: &Core, x: GlobalTensor, tile: LocalTensor, bytes: u64) {
    tiles(core, bytes).for_each(|at| core.data_copy(tile, x.at(at), TILE));
}

fn write(core: &Core, x: GlobalTensor, tile: LocalTensor, bytes: u64) {
    tiles(core, bytes).for_each(|at| core.data_copy(x.at(at), tile, TILE));
}

/// The time of a second pass over that of the first.
fn second_pass(chip: &str, blocks: u32, bytes: u64, bypasses: bool) -> f64 {
    let [once, twice] = [1, 2].map(|passes| {
        let timing = timed(chip, blocks, |core, x, tile| {
            let x = if bypasses { x.bypassing_l2() } else { x };
            (0..passes).for_each(|_| read(core, x, tile, bytes));
        });
        timing.cycles as f64
    });
    twice / once - 1.0
}

#[test]
fn a_second_pass_is_quick_only_over_what_l2_holds() {
    assert!(second_pass(A2, 48, 144 * MIB, false) < 0.3);
    assert!(second_pass(A2, 48, 240 * MIB, false) > 0.95);
    assert!(second_pass(BOARD, 1, 3 * MIB, false) < 0.3);
    assert!(second_pass(BOARD, 1, 5 * MIB, false) > 0.95);
}

#[test]
fn the_hint_keeps_data_out_of_l2_where_the_device_has_it() {
    assert!(second_pass(A2, 48, 144 * MIB, true) > 0.95);
    assert!(second_pass(BOARD, 1, 3 * MIB, true) < 0.3);
}

#[test]
fn l2_absorbs_writes_until_it_is_full() {
    let chip = Chip::named(A2).unwrap();
    let over_roof = |bytes| {
        let timing = timed(A2, 48, |core, x, tile| write(core, x, tile, bytes));
        let needed = LeastTraffic {
            read: 0,
            written: bytes,
        };
        (
            timing.cycles as f64 / needed.cycles(chip),
            bytes as f64 / timing.cycles as f64,
        )
    };
    let (fitting, spilling) = (over_roof(144 * MIB), over_roof(960 * MIB));
    assert!(fitting.1 > 3.0 * chip.gm_bytes_per_cycle(), "{fitting:?}");
    assert!(spilling.1 < chip.gm_bytes_per_cycle(), "{spilling:?}");
    assert!(
        [fitting.0, spilling.0]
            .iter()
            .all(|share| (1.0..1.1).contains(share))
    );
}

#[test]
fn a_miss_costs_a_core_the_same_however_little_it_asks_for() {
    let column = |block_len: u32| {
        let timing = timed(A2, 1, |core, x, tile| {
            let params = DataCopyExtParams {
                block_count: 64,
                block_len,
                src_gap: 4096 - block_len,
                dst_gap: 0,
            };
            core.data_copy_pad(tile, x, params);
        });
        timing.cycles
    };
    assert_eq!(column(32), column(512));
}

#[test]
fn cores_that_read_the_same_lines_at_once_take_turns() {
    let reading = |apart: u64| {
        let timing = timed(A2, 48, |core, x, tile| {
            let x = x.at(apart * u64::from(core.block_idx()));
            (0..64).for_each(|_| core.data_copy(tile, x, TILE));
        });
        timing.cycles
    };
    assert!(reading(0) > 3 * reading(TILE.into()) / 2);
}
