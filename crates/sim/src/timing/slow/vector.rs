//! Cycles of the vector pipe in which it computes nothing.

use ascope_base::slow::Slowdown;
use ascope_base::{Count, Pipe};

use super::evidence::LineShare;
use super::{Evidence, Symptom, percent, rounded};
use crate::timing::demand::LineDemand;
use crate::timing::tally::LineTally;

/// A call that works for this many times its fixed cost is as long as it need be.
const AMPLE_FIXED_COSTS: f64 = 4.0;

pub fn short_calls(evidence: &Evidence) -> Option<Slowdown> {
    let spared_calls = |demand: &LineDemand, line: &LineTally| {
        let work = (demand.vector_cycles - demand.fixed_cycles) as f64;
        let ample = AMPLE_FIXED_COSTS * demand.fixed_cycles as f64;
        1.0 - 1.0 / (ample / work).clamp(1.0, line.vector_calls as f64)
    };
    let lost = lost(evidence, |demand, line| {
        demand.fixed_cycles as f64 * spared_calls(demand, line)
    })?;
    // Each call that is spared need not be issued either.
    let issued = evidence.spread(|index, line| match line.vector_calls {
        0 => 0.0,
        _ => {
            let issue = line.busy[Pipe::Scalar.index()] - line.scalar_access;
            issue as f64 * spared_calls(&evidence.demand.line(index), line)
        }
    });
    let issued = issued.map_or(0.0, |issued| issued.total);
    let gain = evidence.gain(&[(Pipe::Vector, lost.total), (Pipe::Scalar, issued)]);

    let demand = evidence.demand.line(lost.line);
    let lines = evidence.cores.iter().map(|core| &core.lines[lost.line]);
    let calls: u64 = lines.map(|line| line.vector_calls).sum();
    let symptom = Symptom::ShortCalls {
        calls: Count(calls),
        each: rounded(demand.vector_cycles as f64 / calls as f64),
        fixed: rounded(demand.fixed_cycles as f64 / calls as f64),
        share: share(evidence, &lost),
    };
    Some(finding(evidence, symptom, &lost, gain))
}

pub fn masked_lanes(evidence: &Evidence) -> Option<Slowdown> {
    let lost = lost(evidence, |demand, _| demand.masked_cycles())?;
    let demand = evidence.demand.line(lost.line);
    let all_lanes = demand.ideal_cycles + demand.masked_cycles();
    let symptom = Symptom::MaskedLanes {
        used: percent(demand.ideal_cycles, all_lanes),
        share: share(evidence, &lost),
    };
    let gain = evidence.gain(&[(Pipe::Vector, lost.total)]);
    Some(finding(evidence, symptom, &lost, gain))
}

pub fn bank_conflicts(evidence: &Evidence) -> Option<Slowdown> {
    let lost = lost(evidence, |demand, _| demand.conflict_cycles as f64)?;
    let demand = evidence.demand.line(lost.line);
    let work = (demand.vector_cycles - demand.fixed_cycles) as f64;
    let times = work / (work - demand.conflict_cycles as f64);
    let symptom = Symptom::BankConflicts {
        times: (times * 10.0).round() / 10.0,
        share: share(evidence, &lost),
    };
    let gain = evidence.gain(&[(Pipe::Vector, lost.total)]);
    Some(finding(evidence, symptom, &lost, gain))
}

/// The slowest core's part of the `cycles` that each line loses on all cores.
fn lost(evidence: &Evidence, cycles: impl Fn(&LineDemand, &LineTally) -> f64) -> Option<LineShare> {
    evidence.spread(|index, line| {
        if line.vector_calls == 0 {
            return 0.0;
        }
        let demand = evidence.demand.line(index);
        let own_share = line.busy[Pipe::Vector.index()] as f64 / demand.vector_cycles as f64;
        cycles(&demand, line) * own_share
    })
}

/// Of the time that the vector pipe is busy.
fn share(evidence: &Evidence, lost: &LineShare) -> f64 {
    percent(lost.total, evidence.busy(Pipe::Vector))
}

fn finding(evidence: &Evidence, symptom: Symptom, lost: &LineShare, gain: f64) -> Slowdown {
    evidence.finding(symptom, Some(lost.line), gain.min(evidence.room()))
}
