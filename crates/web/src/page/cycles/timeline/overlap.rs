//! When a cube core and its vector core both work, which is what an asynchronous call buys.

use std::ops::Range;

use ascope_case::{Pipe, Span};

use super::layout::Layout;
use super::spans::Spans;

/// In cycles, in order. None unless two cores are shown, and each has work to overlap.
pub fn overlap(layout: &Layout, spans: &Spans) -> Option<Vec<Range<u64>>> {
    let &[cube, vector] = &layout.shown[..] else {
        return None;
    };
    let [cube, vector] = [cube, vector].map(|core| {
        // A scalar pipe is busy with the handing over itself.
        let lanes = layout.detailed_lanes().iter();
        let lanes = lanes.filter(|lane| lane.core == core && lane.pipe != Pipe::Scalar);
        let working = lanes
            .flat_map(|&lane| spans.of(lane))
            .filter(is_mostly_work);
        union(working.map(|span| span.start..span.end).collect())
    });
    (!cube.is_empty() && !vector.is_empty()).then(|| intersection(&cube, &vector))
}

const fn is_mostly_work(span: &&Span) -> bool {
    span.busy * 2 > span.end - span.start
}

fn union(mut ranges: Vec<Range<u64>>) -> Vec<Range<u64>> {
    ranges.sort_unstable_by_key(|range| range.start);
    ranges.dedup_by(|next, kept| {
        let touches = next.start <= kept.end;
        if touches {
            kept.end = kept.end.max(next.end);
        }
        touches
    });
    ranges
}

fn intersection(first: &[Range<u64>], second: &[Range<u64>]) -> Vec<Range<u64>> {
    let mut shared = Vec::new();
    for own in first {
        let others = &second[second.partition_point(|other| other.end <= own.start)..];
        let others = others.iter().take_while(|other| other.start < own.end);
        shared.extend(others.map(|other| own.start.max(other.start)..own.end.min(other.end)));
    }
    shared
}

#[cfg(test)]
mod tests {
    use super::{intersection, union};

    #[test]
    fn cores_that_only_take_turns_share_nothing() {
        let cube = union(vec![30..40, 0..10, 2..5, 10..12]);
        assert_eq!(cube, [0..12, 30..40]);
        assert_eq!(intersection(&cube, &[12..30, 40..50]), []);
        assert_eq!(
            intersection(&cube, &[8..32, 35..36]),
            [8..12, 30..32, 35..36]
        );
    }
}
