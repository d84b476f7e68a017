//! Finds why a run is slow. docs/timing-model.md gives the method.
//!
//! Each cause looks at the core that works longest, and estimates what mending it alone would save.
//! Work that other pipes hide, or that the memory could not keep up with, counts for nothing.

mod bounds;
mod copies;
mod cores;
mod evidence;
mod overlap;
mod scalar;
mod symptom;
mod vector;

use std::cmp::Reverse;

use ascope_base::Count;
use ascope_base::slow::Slowdown;

pub use self::evidence::Evidence;
use self::symptom::Symptom;

/// A cause is worth telling if this share of the run's cycles is at stake.
const LEAST_SHARE: f64 = 0.1;
const MOST_FINDINGS: usize = 4;

const CAUSES: [fn(&Evidence) -> Option<Slowdown>; 12] = [
    scalar::scalar_loop,
    copies::small_copies,
    copies::extra_traffic,
    copies::evicted_results,
    overlap::no_overlap,
    vector::short_calls,
    vector::masked_lanes,
    vector::bank_conflicts,
    cores::idle,
    cores::uneven,
    cores::too_many_blocks,
    cores::waiting,
];

pub fn explain(evidence: &Evidence) -> Vec<Slowdown> {
    if let Some(on_the_roof) = bounds::on_the_roof(evidence) {
        return vec![on_the_roof];
    }
    let least = LEAST_SHARE * evidence.timing.cycles as f64;
    let matters = |found: &Slowdown| found.cycles as f64 >= least;
    let causes = CAUSES.iter().filter_map(|find| find(evidence));
    let mut found: Vec<_> = causes.filter(matters).collect();
    found.extend(bounds::bounding_pipe(evidence, &found).filter(matters));
    found.sort_by_key(|found| Reverse(found.cycles));
    found.truncate(MOST_FINDINGS);
    if found.is_empty() {
        found.extend(bounds::launch_bound(evidence));
    }
    found
}

fn percent(part: f64, whole: f64) -> f64 {
    (100.0 * part / whole).round()
}

fn rounded(amount: f64) -> Count {
    Count(amount.round() as u64)
}
