//! Copies and arithmetic that take turns.

use ascope_base::slow::Slowdown;
use ascope_base::{CoreKind, Pipe};

use super::{Evidence, Symptom, rounded};

/// A tile whose load is shorter than this many times its latency is not worth splitting.
const SPLIT_LATENCIES: f64 = 2.0;
/// The pipes are said to take turns if they are this far from full overlap to none.
const IN_TURN: f64 = 0.5;

pub fn no_overlap(evidence: &Evidence) -> Option<Slowdown> {
    let (load, store) = (
        evidence.busy(Pipe::Mte2),
        evidence.busy(evidence.store_pipe()),
    );
    let compute = computing(evidence);
    let (copy, in_turn) = (load.max(store), load + store + compute);
    let taken = evidence.working().min(in_turn);
    let unhidden = evidence.working() - evidence.latency() - copy.max(compute);
    if unhidden < IN_TURN * copy.min(compute) {
        return None;
    }

    // A copy that is queued in time hides its latency. With two buffers, two tiles are under way.
    let queued_load = load - evidence.sum(|line| line.loads.exposed_cycles);
    let queued_store = store - evidence.sum(|line| line.stores.exposed_cycles);
    let stages = [queued_load, queued_store, (copy + compute) / 2.0];
    let longest = stages.into_iter().fold(compute, f64::max);

    // The first load and the last store overlap nothing, however many buffers there are.
    let main_load = evidence.hottest(Pipe::Mte2)?.line;
    let loads = evidence.slowest.lines[main_load].loads;
    let least_tile = SPLIT_LATENCIES * f64::from(evidence.chip.arch.load.latency);
    let kind = evidence.slowest.load.kind;
    let tiles = match kind {
        CoreKind::Vector => loads.count,
        // One call of the Matmul library loads both operands and the bias.
        CoreKind::Cube => loads.count.div_ceil(3),
    };
    let tiles = (tiles as f64).max((loads.transfer_cycles as f64 / least_tile).floor());
    let overlapped = longest + (in_turn - longest) / tiles;

    let held_up = evidence.spread(|_, line| match line.load_held_up.count {
        0 | 1 => 0.0,
        _ => line.load_held_up.cycles as f64,
    });

    let line = held_up.map_or(main_load, |held_up| held_up.line);
    let at_stake = (taken - overlapped).min(evidence.room());
    let core = evidence.core();
    let [load, compute, store, taken] = [load, compute, store, evidence.working()].map(rounded);
    let symptom = match kind {
        CoreKind::Vector => Symptom::NoOverlap {
            core,
            load,
            compute,
            store,
            taken,
        },
        CoreKind::Cube => Symptom::NoCubeOverlap {
            core,
            load,
            compute,
            store,
            taken,
        },
    };
    Some(evidence.finding(symptom, Some(line), at_stake))
}

/// Scalar work that waits for vector results adds to them, and more buffers would not change that.
fn computing(evidence: &Evidence) -> f64 {
    let scalar = evidence.busy(Pipe::Scalar);
    let waited = (evidence.slowest.waited_for_vector as f64).min(evidence.busy(Pipe::Vector));
    let units = [Pipe::Vector, Pipe::Cube, Pipe::Mte1].map(|pipe| evidence.busy(pipe));
    units.into_iter().fold(scalar + waited, f64::max)
}
