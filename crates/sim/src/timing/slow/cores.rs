//! Work that is badly shared among the cores.

use ascope_base::slow::Slowdown;
use ascope_base::{CoreKind, Count};

use super::{Evidence, Symptom, rounded};
use crate::timing::tally::Tally;
use crate::{Cores, Grid};

/// Any kernel of several stages waits so often, and could not do without.
const NEEDED_WAITS: u64 = 2;

/// The cores of the slowest one's kind that were launched.
fn peers<'a>(evidence: &'a Evidence) -> impl Iterator<Item = &'a Tally> {
    let kind = evidence.slowest.load.kind;
    (evidence.cores.iter()).filter(move |core| core.load.kind == kind)
}

/// The line that keeps the slowest core's busiest pipe busiest.
fn main_line(evidence: &Evidence) -> Option<usize> {
    Some(evidence.hottest(evidence.busiest_pipe())?.line)
}

/// More cores take longer to launch, so the best number may not be all of them.
pub fn idle(evidence: &Evidence) -> Option<Slowdown> {
    let (chip, kind) = (evidence.chip, evidence.slowest.load.kind);
    let (cores, available) = match kind {
        CoreKind::Vector => (Cores::Vector, chip.vector_cores),
        CoreKind::Cube => (Cores::Cube, chip.cube_cores),
    };
    let used = peers(evidence).count() as u32;
    let launches = evidence.timing.launches.len() as f64;
    let launch = |blocks| launches * f64::from(Grid { cores, blocks }.launch_cycles(chip));
    // Each core would still read its tiling, and wait for its first load and its last store.
    let shared = (evidence.working() - 2.0 * evidence.latency()).max(0.0);
    let gain = |count: u32| {
        let saved = shared * (1.0 - f64::from(used) / f64::from(count));
        saved.min(evidence.room()) - (launch(count) - launch(used))
    };
    let best = (used + 1..=available).max_by(|&a, &b| gain(a).total_cmp(&gain(b)))?;
    let symptom = Symptom::IdleCores {
        used,
        available,
        kind: kind.name(),
        cycles: rounded(evidence.working()),
        best,
    };
    let line = main_line(evidence);
    Some(evidence.finding(symptom, line, gain(best)))
}

pub fn uneven(evidence: &Evidence) -> Option<Slowdown> {
    let cycles = || peers(evidence).map(Tally::working_cycles);
    let mean = cycles().sum::<u64>() as f64 / cycles().count() as f64;
    let symptom = Symptom::UnevenCores {
        core: evidence.core(),
        most: rounded(evidence.working()),
        mean: rounded(mean),
        least: Count(cycles().min()?),
    };
    // Work that is shared out brings the latency of its copies to each core that gets some.
    let excess = evidence.working() - mean - evidence.latency();
    let (line, at_stake) = (main_line(evidence), excess.min(evidence.room()));
    Some(evidence.finding(symptom, line, at_stake))
}

pub fn too_many_blocks(evidence: &Evidence) -> Option<Slowdown> {
    let changeovers = evidence.cores.iter().map(|core| core.changeovers);
    let most = changeovers.max_by_key(|changeovers| changeovers.cycles)?;
    let launches = evidence.timing.launches.iter();
    let symptom = Symptom::TooManyBlocks {
        blocks: launches.map(|launch| launch.blocks).max()?,
        cores: peers(evidence).count(),
        each: Count(most.cycles.checked_div(most.count)?),
    };
    let at_stake = (most.cycles as f64).min(evidence.room());
    Some(evidence.finding(symptom, None, at_stake))
}

/// Even the slowest core waits for others, again and again.
pub fn waiting(evidence: &Evidence) -> Option<Slowdown> {
    let waits = evidence.spread(|_, line| match line.waits_for_cores {
        waits if waits.count <= NEEDED_WAITS => 0.0,
        waits => waits.cycles as f64 * (1.0 - NEEDED_WAITS as f64 / waits.count as f64),
    })?;
    let worst = evidence.slowest.lines[waits.line].waits_for_cores;
    let symptom = Symptom::WaitingForCores {
        core: evidence.core(),
        count: Count(worst.count),
        cycles: Count(worst.cycles),
    };
    let at_stake = waits.total.min(evidence.room());
    Some(evidence.finding(symptom, Some(waits.line), at_stake))
}
