//! Loops that work on the scalar pipe, an element at a time.

use ascope_base::Pipe;
use ascope_base::slow::Slowdown;

use super::{Evidence, Symptom, percent, rounded};

/// Scalar cycles that any launch may spend on reading its tiling and setting itself up.
const SETTING_UP: f64 = 1000.0;
/// Of the scalar work. With less, the loop is not one over elements.
const ACCESS_SHARE: f64 = 0.2;

pub fn scalar_loop(evidence: &Evidence) -> Option<Slowdown> {
    let work = evidence.spread(|_, line| (line.scalar_access + line.scalar_arithmetic) as f64)?;
    let blocks = evidence.timing.launches.len() as u64 + evidence.slowest.changeovers.count;
    let setting_up = SETTING_UP * blocks as f64;
    let in_loops = work.total - setting_up;
    if in_loops <= 0.0 {
        return None;
    }
    let accesses = evidence.spread(|_, line| line.scalar_access as f64);
    let accesses = accesses.filter(|it| it.total - setting_up >= ACCESS_SHARE * in_loops);
    let (core, cycles) = (evidence.core(), rounded(work.total));
    let share = percent(work.total, evidence.timing.cycles as f64);
    let (symptom, line) = match accesses.map(|it| (rounded(it.total), it.line)) {
        Some((accesses, line)) => (
            Symptom::ScalarElements {
                accesses,
                core,
                cycles,
                share,
            },
            line,
        ),
        None => (
            Symptom::ScalarArithmetic {
                core,
                cycles,
                share,
            },
            work.line,
        ),
    };
    let at_stake = evidence.gain(&[(Pipe::Scalar, in_loops)]);
    let room = evidence.room();
    Some(evidence.finding(symptom, Some(line), at_stake.min(room)))
}
