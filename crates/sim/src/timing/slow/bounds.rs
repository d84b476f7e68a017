//! What bounds a run when no mistake does: a roof, the launch or its busiest pipe.

use ascope_base::slow::Slowdown;
use ascope_base::{Bound, Bytes, Pipe};

use super::{Evidence, LEAST_SHARE, Symptom, percent, rounded};

/// A share of the run's cycles.
const BOUNDING_SHARE: f64 = 0.6;

/// The roof is most of the run, and the launch and the latency of memory are nearly all the rest.
pub fn on_the_roof(evidence: &Evidence) -> Option<Slowdown> {
    let timing = evidence.timing;
    let is_memory = timing.memory_roof.cycles >= timing.compute_roof.cycles;
    let roof = if is_memory {
        timing.memory_roof
    } else {
        timing.compute_roof
    };
    // Without the hint, no kernel can keep its inputs from pushing its results out of L2.
    let is_forced = !evidence.chip.arch.can_bypass_l2 && roof == timing.memory_roof;
    let forced = if is_forced { evidence.evictions() } else { 0.0 };
    let above = evidence.running - evidence.latency() - roof.cycles - forced;
    if roof.share < 0.5 || above >= LEAST_SHARE * timing.cycles as f64 {
        return None;
    }
    let (bytes, cycles, share) = (
        Bytes(timing.needed_bytes),
        rounded(roof.cycles),
        percent(roof.share, 1.0),
    );
    let symptom = match is_memory {
        true => Symptom::MemoryRoof {
            bytes,
            cycles,
            share,
        },
        false => Symptom::ComputeRoof { cycles, share },
    };
    Some(Slowdown {
        bounding_pipes: match is_memory {
            true => vec![Pipe::Mte2, Pipe::Mte3, Pipe::Fixpipe],
            false => vec![Pipe::Vector, Pipe::Cube],
        },
        ..evidence.finding(symptom, None, 0.0)
    })
}

/// The launch takes longer than any pipe works.
pub fn launch_bound(evidence: &Evidence) -> Option<Slowdown> {
    let (fixed, cycles) = (evidence.overhead, evidence.timing.cycles as f64);
    let symptom = Symptom::Launch {
        cycles: rounded(fixed),
        share: percent(fixed, cycles),
    };
    matches!(evidence.timing.what_bounds(), Bound::Launch { .. })
        .then(|| evidence.finding(symptom, None, 0.0))
}

/// At stake is what half the work on that pipe would save, beyond what `others` account for.
pub fn bounding_pipe(evidence: &Evidence, others: &[Slowdown]) -> Option<Slowdown> {
    let pipe = evidence.busiest_pipe();
    let busy = evidence.busy(pipe);
    // A copy is also busy while it queues for the memory, which is no work of its pipe's.
    let own_work = match pipe {
        Pipe::Mte2 => evidence.sum(|line| line.loads.unshared_cycles()),
        Pipe::Mte3 | Pipe::Fixpipe => evidence.sum(|line| line.stores.unshared_cycles()),
        _ => busy,
    };
    if own_work < BOUNDING_SHARE * evidence.timing.cycles as f64 {
        return None;
    }
    let room = match pipe {
        Pipe::Mte2 | Pipe::Mte3 | Pipe::Fixpipe => {
            evidence.room_above(evidence.timing.needed_bytes)
        }
        _ => evidence.room(),
    };
    // No kernel is spared the latency of its first load and its last store.
    let work = (busy - evidence.latency()).max(0.0);
    let explained: u64 = others.iter().map(|other| other.cycles).sum();
    let at_stake = evidence.gain(&[(pipe, work / 2.0)]).min(room) - explained as f64;
    let hottest = evidence.hottest(pipe)?;
    let (core, share) = (evidence.core(), percent(hottest.most, busy));
    let busy = percent(busy, evidence.timing.cycles as f64);
    let symptom = match pipe {
        Pipe::Mte2 | Pipe::Mte3 | Pipe::Fixpipe => Symptom::CopyBound {
            pipe,
            core,
            busy,
            share,
        },
        Pipe::Scalar => Symptom::ScalarBound { core, busy, share },
        Pipe::Vector => Symptom::VectorBound {
            pipe,
            core,
            busy,
            share,
        },
        Pipe::Cube | Pipe::Mte1 => Symptom::CubeBound {
            pipe,
            core,
            busy,
            share,
        },
    };
    Some(Slowdown {
        bounding_pipes: vec![pipe],
        ..evidence.finding(symptom, Some(hottest.line), at_stake)
    })
}
