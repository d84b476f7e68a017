//! What bounds a run when no mistake does: a roof, the launch or its busiest pipe.

use ascope_base::slow::{Cause, Slowdown};
use ascope_base::{Message, Pipe, byte_size};

use super::{Evidence, LEAST_SHARE, percent, rounded};

/// A share of the run's cycles.
const BOUNDING_SHARE: f64 = 0.6;

/// The roof is most of the run, and the launch and the latency of memory are nearly all the rest.
pub fn on_the_roof(evidence: &Evidence) -> Option<Slowdown> {
    let timing = evidence.timing;
    let (key, roof) = match timing.memory_roof.cycles >= timing.compute_roof.cycles {
        true => ("slow.memory-roof", timing.memory_roof),
        false => ("slow.compute-roof", timing.compute_roof),
    };
    // Without the hint, no kernel can keep its inputs from pushing its results out of L2.
    let is_forced = !evidence.chip.arch.can_bypass_l2 && roof == timing.memory_roof;
    let forced = if is_forced { evidence.evictions() } else { 0.0 };
    let above = evidence.running - evidence.latency() - roof.cycles - forced;
    if roof.share < 0.5 || above >= LEAST_SHARE * timing.cycles as f64 {
        return None;
    }
    let message = Message::new(key)
        .with("bytes", byte_size(timing.needed_bytes))
        .with("cycles", rounded(roof.cycles))
        .with("share", percent(roof.share, 1.0));
    Some(evidence.finding(Cause::OnTheRoof, message, None, 0.0))
}

pub fn launch_bound(evidence: &Evidence) -> Option<Slowdown> {
    let (fixed, cycles) = (evidence.overhead, evidence.timing.cycles as f64);
    let message = Message::new("slow.launch")
        .with("cycles", rounded(fixed))
        .with("share", percent(fixed, cycles));
    (fixed >= LEAST_SHARE * cycles)
        .then(|| evidence.finding(Cause::LaunchBound, message, None, 0.0))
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
    let (key, room) = match pipe {
        Pipe::Mte2 | Pipe::Mte3 | Pipe::Fixpipe => (
            "slow.copy-bound",
            evidence.room_above(evidence.timing.needed_bytes),
        ),
        Pipe::Scalar => ("slow.scalar-bound", evidence.room()),
        Pipe::Vector => ("slow.vector-bound", evidence.room()),
        Pipe::Cube | Pipe::Mte1 => ("slow.cube-bound", evidence.room()),
    };
    // No kernel is spared the latency of its first load and its last store.
    let work = (busy - evidence.latency()).max(0.0);
    let explained: u64 = others.iter().map(|other| other.cycles).sum();
    let at_stake = evidence.gain(&[(pipe, work / 2.0)]).min(room) - explained as f64;
    let hottest = evidence.hottest(pipe)?;
    let message = Message::new(key)
        .with("pipe", pipe.name())
        .with("core", evidence.core_name())
        .with("busy", percent(busy, evidence.timing.cycles as f64))
        .with("share", percent(hottest.most, busy));
    Some(evidence.finding(Cause::BoundingPipe, message, Some(hottest.line), at_stake))
}
