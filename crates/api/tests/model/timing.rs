//! Cycles. docs/timing-model.md gives the sources of the published figures.

use ascope_api::{Position, TPipe, repeats};
use ascope_base::DType::F16;
use ascope_base::{Pipe, TimelineQuery, Timing};
use ascope_sim::{Outcome, Trace};
use proptest::prelude::*;

use crate::bench::{A2, BOARD, clean, host, seeded};

fn busy(outcome: Outcome, pipe: Pipe) -> u64 {
    outcome.trace.unwrap().timing.cores[0].busy[pipe.index()]
}

#[test]
fn add_costs_what_the_bank_conflict_guide_measures() {
    let add = |chip, padding: u32| {
        let outcome = clean(chip, |bench| {
            let [x, y, z] = [8192 + padding, 8192, 8192].map(|length| bench.buffer(F16, length));
            bench.core.add(z, x, y, repeats(128, 64));
        });
        busy(outcome, Pipe::Vector)
    };
    assert_eq!([add(A2, 128), add(A2, 0), add(BOARD, 0)], [86, 150, 146]);
}

#[test]
fn copies_cost_what_the_add_example_measures() {
    let loads = clean(A2, |bench| {
        for tensor in [bench.x, bench.y] {
            (bench.core).data_copy(bench.buffer(F16, 4096), tensor, 4096);
        }
    });
    assert!(busy(loads, Pipe::Mte2).abs_diff(701) <= 2);
    let store = clean(A2, |bench| {
        (bench.core).data_copy(bench.y, bench.buffer(F16, 4096), 4096);
    });
    assert_eq!(busy(store, Pipe::Mte3), 295);
}

/// CopyIn, Compute, CopyOut, in program order.
fn stream(blocks: u32, buffers: u32, tiles: u64, tile: u32) -> Trace {
    let mut host = host(A2);
    let share = tiles * u64::from(tile);
    let [x, y] = ["x", "y"].map(|name| host.blank(name, F16, share * u64::from(blocks)));
    host.launch(blocks, Vec::new(), async |core| {
        let pipe = TPipe::new(core);
        let [inputs, outputs] = [Position::VecIn, Position::VecOut]
            .map(|position| pipe.init_queue(position, buffers, 2 * tile));
        for turn in core.looping(0..tiles) {
            let start = u64::from(core.block_idx()) * share + turn * u64::from(tile);
            let input = inputs.alloc_tensor(F16);
            core.data_copy(input, x.at(start), tile);
            inputs.enque(input);
            let (input, output) = (inputs.deque(F16), outputs.alloc_tensor(F16));
            core.exp(output, input, tile);
            inputs.free_tensor(input);
            outputs.enque(output);
            core.data_copy(y.at(start), outputs.deque(F16), tile);
            outputs.free_tensor(output);
        }
    });
    let outcome = host.finish(4 * share * u64::from(blocks));
    assert_eq!(outcome.diagnostics, []);
    outcome.trace.unwrap()
}

fn on_cores(timing: &Timing) -> u64 {
    timing.cycles - timing.launches[0].overhead
}

#[test]
fn a_second_buffer_lets_loads_overlap_the_arithmetic() {
    let [single, double] = [1, 2].map(|buffers| stream(1, buffers, 32, 16384).timing);
    let in_turn = |timing: &Timing| {
        let busy = timing.cores[0].busy;
        busy[Pipe::Mte2.index()] + busy[Pipe::Vector.index()]
    };
    assert!(on_cores(&single) >= in_turn(&single));
    assert!(on_cores(&double) < in_turn(&double) * 3 / 4);
}

#[test]
fn cores_share_the_bandwidth() {
    let [one, four, all] = [1, 4, 48].map(|blocks| stream(blocks, 2, 16, 16384).timing);
    assert_eq!(on_cores(&one), on_cores(&four));
    // L2 keeps all that is stored, so only the loads reach GM.
    let loaded = all.moved_bytes as f64 / 2.0;
    let bytes_per_second = loaded / all.microseconds(on_cores(&all) as f64) * 1e6;
    assert!(
        (1.38e12..=1.46e12).contains(&bytes_per_second),
        "{bytes_per_second:e}"
    );
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn the_timeline_and_the_lines_add_up_to_the_totals(
        (blocks, buffers, tiles) in (1..4u32, 1..4u32, 1..200u64),
        tile_blocks in 1..64u32,
        pixels in 1..3000u32,
    ) {
        let trace = stream(blocks, buffers, tiles, 16 * tile_blocks);
        let timing = &trace.timing;
        let (cycles, cores) = (0..timing.cycles, 0..blocks);
        let spans = trace.timeline(&TimelineQuery { cycles, cores, pixels, marked_line: None });
        for pipe in Pipe::ALL {
            for (core, load) in (0..).zip(&timing.cores) {
                let lane = spans.iter().filter(|span| span.core == core && span.pipe() == pipe);
                let lane: Vec<_> = lane.collect();
                prop_assert!(lane.len() as u32 <= 2 * pixels + 1);
                prop_assert!(lane.windows(2).all(|pair| pair[0].end <= pair[1].start));
                prop_assert!(lane.iter().all(|span| span.end <= timing.cycles));
                prop_assert_eq!(lane.iter().map(|span| span.busy).sum::<u64>(), load.busy[pipe.index()]);
            }
            let by_line: u64 = timing.lines.iter().map(|line| line.busy[pipe.index()]).sum();
            let by_core: u64 = timing.cores.iter().map(|core| core.busy[pipe.index()]).sum();
            prop_assert_eq!(by_line, by_core);
        }
    }
}
