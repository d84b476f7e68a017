//! Finds mismatches that come back at a fixed distance, as the tail of every tile does.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::ops::Range;

use ascope_base::{Count, messages};
use ascope_case::mismatch::Positions;

use super::region::{Counts, Region, ln};

/// Periods are guessed from this many stretches, and then checked against all.
const RUNS_SAMPLED: usize = 4096;
const GUESSES: usize = 3;
/// Below this, the same few mismatches would fit many periods.
const LEAST_FILL: f64 = 0.75;

messages! {
    enum Periodic {
        StartOne { period: Count, wrong: Count, size: Count } = "pattern.period-start-one";
        Start { count: Count, period: Count, wrong: Count, size: Count } = "pattern.period-start";
        EndOne { period: Count, wrong: Count, size: Count } = "pattern.period-end-one";
        End { count: Count, period: Count, wrong: Count, size: Count } = "pattern.period-end";
        InsideOne { period: Count, offset: Count, wrong: Count, size: Count } =
            "pattern.period-one";
        Inside { count: Count, period: Count, offset: Count, wrong: Count, size: Count } =
            "pattern.period";
    }
}

pub fn regions(positions: &Positions, counts: Counts) -> Vec<Region> {
    let periods = likely_periods(positions).into_iter();
    periods
        .filter_map(|period| region(positions, period, counts))
        .filter(|region| counts.wrong as f64 >= LEAST_FILL * region.size as f64)
        .collect()
}

/// The commonest distances from one wide gap to the next. A narrow gap is an element that matches
/// by accident, unless all the gaps are narrow.
fn likely_periods(positions: &Positions) -> Vec<u64> {
    let runs: Vec<_> = positions.runs().take(RUNS_SAMPLED).collect();
    let gaps: Vec<_> = (runs.windows(2).map(|pair| pair[0].end..pair[1].start)).collect();
    let widest = gaps.iter().map(length).max().unwrap_or(0);
    let wide = gaps.iter().filter(|gap| 3 * length(gap) >= widest);
    let first = runs.first().map(|run| run.start);
    let starts: Vec<_> = first.into_iter().chain(wide.map(|gap| gap.end)).collect();

    let mut votes = BTreeMap::<u64, u32>::new();
    for pair in starts.windows(2) {
        *votes.entry(pair[1] - pair[0]).or_default() += 1;
    }
    let mut periods: Vec<_> = votes.keys().copied().collect();
    periods.sort_by_key(|period| Reverse(votes[period]));
    periods.truncate(GUESSES);
    periods
}

/// The shortest window of each period that holds every mismatch. It may wrap into the next period.
fn region(
    positions: &Positions,
    period: u64,
    Counts { elements, wrong }: Counts,
) -> Option<Region> {
    let mut offsets = Positions::default();
    for position in positions.iter() {
        offsets.insert(position % period, period);
    }
    let again = offsets.iter().next()? + period;
    let next_starts = offsets.runs().skip(1).map(|run| run.start).chain([again]);
    let gaps = (offsets.runs().zip(next_starts)).map(|(run, next)| run.end..next);
    let gap = gaps.max_by_key(length)?;
    let (start, width) = (gap.end % period, period - length(&gap));

    let rest = elements % period;
    let wrapped = (start + width).saturating_sub(period);
    let in_rest = rest.saturating_sub(start).min(width) + rest.min(wrapped);
    let (size, is_at_end) = (elements / period * width + in_rest, start + width == period);
    let pattern = {
        let [period, offset, count, wrong, size] = [period, start, width, wrong, size].map(Count);
        match (start, width) {
            (0, 1) => Periodic::StartOne {
                period,
                wrong,
                size,
            },
            (0, _) => Periodic::Start {
                count,
                period,
                wrong,
                size,
            },
            (_, 1) if is_at_end => Periodic::EndOne {
                period,
                wrong,
                size,
            },
            _ if is_at_end => Periodic::End {
                count,
                period,
                wrong,
                size,
            },
            (_, 1) => Periodic::InsideOne {
                period,
                offset,
                wrong,
                size,
            },
            _ => Periodic::Inside {
                count,
                period,
                offset,
                wrong,
                size,
            },
        }
    };
    Some(Region {
        size,
        rivals: ln(elements) + 2.0 * ln(period),
        is_plain: false,
        message: pattern.into(),
    })
}

fn length(range: &Range<u64>) -> u64 {
    range.end - range.start
}
