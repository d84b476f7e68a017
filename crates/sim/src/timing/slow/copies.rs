//! Copies that move too little at a time, or too much in all.

use ascope_base::slow::Slowdown;
use ascope_base::{Bytes, Count, Pipe};

use super::{Evidence, Symptom, percent};
use crate::SECTOR;
use crate::timing::tally::{Copies, LineTally};

/// A copy that transfers for this many times its latency is as large as it need be.
const AMPLE_LATENCIES: f64 = 2.0;
/// Rows of this many sectors waste little at their ends.
const AMPLE_SECTORS: f64 = 2.0;
/// Of the bytes in the inputs and outputs.
const EXCESSIVE_TRAFFIC: f64 = 1.25;

/// What the copies of one line lose in one direction.
#[derive(Default)]
struct Loss {
    /// What fewer and larger copies would save.
    to_size: f64,
    /// What longer rows would save.
    to_rows: f64,
}

impl Loss {
    fn of(evidence: &Evidence, line: usize, copies: &Copies, latency: u32) -> Self {
        if copies.count == 0 {
            return Self::default();
        }
        let demand = evidence.demand.line(line);
        let useful = copies.full_rate_cycles * useful_share(evidence, line);
        let wasted = (copies.transfer_cycles as f64 - useful).max(0.0);
        let row_bytes = demand.bytes as f64 / demand.bursts as f64;
        let has_short_rows = demand.bursts > copies_on_all_cores(evidence, line)
            && row_bytes < AMPLE_SECTORS * f64::from(SECTOR);
        let to_rows = if has_short_rows { wasted } else { 0.0 };

        let count = copies.count as f64;
        let mean_cycles = (useful + to_rows) / count;
        let ample_cycles = AMPLE_LATENCIES * f64::from(latency);
        let merged = (ample_cycles / mean_cycles).clamp(1.0, count);
        let per_copy = copies.exposed_cycles as f64 + wasted - to_rows;
        Self {
            to_size: per_copy * (1.0 - 1.0 / merged),
            to_rows,
        }
    }

    fn total(&self) -> f64 {
        self.to_size + self.to_rows
    }
}

/// The part of the sectors that a line's copies asked for.
fn useful_share(evidence: &Evidence, line: usize) -> f64 {
    let cores = evidence.cores.iter();
    let served: u64 = cores.map(|core| core.lines[line].served_bytes()).sum();
    (evidence.demand.line(line).bytes as f64 / served as f64).min(1.0)
}

fn copies_on_all_cores(evidence: &Evidence, line: usize) -> u64 {
    let tallies = evidence.cores.iter().map(|core| &core.lines[line]);
    tallies.map(|it| it.loads.count + it.stores.count).sum()
}

/// What a tile costs the scalar pipe does not depend on its size.
fn scalar_saving(evidence: &Evidence) -> f64 {
    let path = &evidence.chip.arch.load;
    let ample = AMPLE_LATENCIES * f64::from(path.latency) * path.bytes_per_cycle;
    let copies = evidence.sum(|line| line.loads.count + line.stores.count);
    let merged = ample * copies / evidence.sum(LineTally::served_bytes);
    evidence.sum(|line| line.queue_calls) * (1.0 - 1.0 / merged.clamp(1.0, copies))
}

pub fn small_copies(evidence: &Evidence) -> Option<Slowdown> {
    let chip = evidence.chip;
    let losses = |index, line: &LineTally| {
        [
            Loss::of(evidence, index, &line.loads, chip.arch.load.latency),
            Loss::of(evidence, index, &line.stores, chip.arch.store.latency),
        ]
    };
    let both = evidence.spread(|index, line| losses(index, line).iter().map(Loss::total).sum())?;
    let loads = evidence.spread(|index, line| losses(index, line)[0].total());
    let on_loads = loads.map_or(0.0, |loads| loads.total);
    let savings = [
        (Pipe::Scalar, scalar_saving(evidence)),
        (Pipe::Mte2, on_loads),
        (evidence.store_pipe(), both.total - on_loads),
    ];
    let room = evidence.room_above(evidence.timing.moved_bytes);
    let at_stake = (evidence.gain(&savings) - evidence.latency()).min(room);

    let (index, worst) = (both.line, &evidence.slowest.lines[both.line]);
    let (demand, copies) = (
        evidence.demand.line(index),
        copies_on_all_cores(evidence, index),
    );
    let to_rows: f64 = losses(index, worst).iter().map(|loss| loss.to_rows).sum();
    let busy = worst.busy[Pipe::Mte2.index()] + worst.busy[evidence.store_pipe().index()];
    let lost = percent(both.most, busy as f64).min(99.0);
    let symptom = if to_rows > both.most / 2.0 {
        Symptom::ShortRows {
            rows: Count(demand.bursts),
            bytes: Count(demand.bytes / demand.bursts),
            sector: SECTOR,
            lost,
        }
    } else {
        let path = if worst.loads.count > 0 {
            &chip.arch.load
        } else {
            &chip.arch.store
        };
        let ample = AMPLE_LATENCIES * f64::from(path.latency) * path.bytes_per_cycle;
        Symptom::SmallCopies {
            copies: Count(copies),
            lost,
            bytes: Count(demand.bytes / copies),
            ample: Bytes((ample as u64).next_power_of_two()),
        }
    };
    Some(evidence.finding(symptom, Some(index), at_stake))
}

pub fn extra_traffic(evidence: &Evidence) -> Option<Slowdown> {
    let lines = 0..evidence.timing.lines.len();
    let copied: u64 = lines.map(|line| evidence.demand.line(line).bytes).sum();
    let needed = evidence.timing.needed_bytes;
    let times = copied as f64 / needed as f64;
    if needed == 0 || times < EXCESSIVE_TRAFFIC {
        return None;
    }
    let [extra_loads, extra_stores] = extra_shares(evidence, copied as f64);
    let loading = evidence.busy(Pipe::Mte2) - evidence.sum(|line| line.loads.exposed_cycles);
    let store_pipe = evidence.store_pipe();
    let storing = evidence.busy(store_pipe) - evidence.sum(|line| line.stores.exposed_cycles);
    let gain = evidence.gain(&[
        (Pipe::Mte2, loading.max(0.0) * extra_loads),
        (store_pipe, storing.max(0.0) * extra_stores),
    ]);
    let largest = evidence.spread(|index, _| evidence.demand.line(index).bytes as f64)?;
    let symptom = Symptom::ExtraTraffic {
        copied: Bytes(copied),
        needed: Bytes(needed),
        times: (times * 10.0).round() / 10.0,
        share: percent(largest.most, largest.total),
    };
    let at_stake = gain.min(evidence.room_above(needed));
    Some(evidence.finding(symptom, Some(largest.line), at_stake))
}

/// The parts of the time of loads, and of stores, that go to bytes beyond the inputs and outputs.
fn extra_shares(evidence: &Evidence, copied: f64) -> [f64; 2] {
    let lines = || evidence.cores.iter().flat_map(|core| &core.lines);
    let served: u64 = lines().map(LineTally::served_bytes).sum();
    let served_loads: u64 = lines().map(|line| line.loads.served_bytes).sum();
    let loaded = copied * served_loads as f64 / served as f64;

    // What is read again mostly comes from L2, and sooner.
    let (traffic, path) = (evidence.demand.traffic, &evidence.chip.arch.load);
    let missed = loaded.min((traffic.gm_bytes - traffic.written_back) as f64);
    let as_misses = missed + (loaded - missed) * path.bytes_per_cycle / path.l2_bytes_per_cycle;

    let needed = evidence.demand.needed;
    [(needed.read, as_misses), (needed.written, copied - loaded)]
        .map(|(needed, moved)| (1.0 - needed as f64 / moved).max(0.0))
}

pub fn evicted_results(evidence: &Evidence) -> Option<Slowdown> {
    let chip = evidence.chip;
    let loads = evidence.spread(|_, line| line.loads.served_bytes as f64)?;
    let written_back = evidence.demand.traffic.written_back as f64 / chip.l2.write_cost;
    let symptom = Symptom::EvictedResults {
        bytes: Bytes(written_back as u64),
        l2: Bytes(chip.l2.bytes.into()),
    };
    // Only a run that the memory holds back gains from less traffic.
    let at_stake = evidence.evictions() - evidence.room();
    let finding = evidence.finding(symptom, Some(loads.line), at_stake);
    chip.arch.can_bypass_l2.then_some(finding)
}
