//! Answers a timeline query with about as many spans as it has pixels.

use ascope_base::{Pipe, Span, TimelineQuery, limits};

use super::Trace;
use super::lane::stretches;
use super::tape::Tape;
use crate::footprint::intersect;

impl Trace {
    pub fn timeline(&self, query: &TimelineQuery) -> Vec<Span> {
        let cores = query.cores.start..query.cores.end.min(self.tapes.len() as u32);
        let kinds = self.timing.cores.iter().map(|core| core.kind);
        let most_pipes = kinds.map(|kind| kind.pipes().len()).max().unwrap_or(0);
        let lanes = (cores.len() * most_pipes).max(1);
        // Any two neighbours that stay apart cover a grain between them.
        let most_grains = (limits::SPANS / lanes / 2).saturating_sub(2) as u64;
        let grains = u64::from(query.pixels).min(most_grains).max(1);
        let grain = query
            .cycles
            .end
            .saturating_sub(query.cycles.start)
            .div_ceil(grains);
        let mut spans = Vec::new();
        for core in cores {
            let mut lanes: [Lane; Pipe::COUNT] = Default::default();
            self.visit_core(core, query, |span| {
                lanes[span.pipe().index()].add(span, grain)
            });
            spans.extend(lanes.into_iter().flat_map(|lane| lane.spans));
        }
        spans
    }

    /// Visits every instruction and wait, core by core.
    pub fn visit_spans(&self, mut visit: impl FnMut(Span)) {
        let query = TimelineQuery {
            cycles: 0..self.timing.cycles,
            cores: 0..self.tapes.len() as u32,
            pixels: 0,
            marked_line: None,
        };
        for core in query.cores.clone() {
            self.visit_core(core, &query, &mut visit);
        }
    }

    fn visit_core(&self, core: u32, query: &TimelineQuery, mut visit: impl FnMut(Span)) {
        let tape = &self.tapes[core as usize];
        let chunks = tape.chunks().iter().zip(&self.extents[core as usize]);
        let in_view = (chunks.zip((0..).step_by(Tape::CHUNK)))
            .filter(|((_, extent), _)| intersect(extent, &query.cycles).is_some());
        for (index, record) in in_view.flat_map(|((chunk, _), first)| (first..).zip(chunk)) {
            let line = record.site.index();
            stretches(record, tape, |stretch| {
                if intersect(&stretch.cycles, &query.cycles).is_none() {
                    return;
                }
                let mut span = Span::new(
                    core as u16,
                    stretch.pipe,
                    stretch.cycles.clone(),
                    line,
                    stretch.activity,
                );
                span.record = index;
                span.cause_line = stretch.cause.index();
                if query.marked_line == Some(line.into()) {
                    span.marked = stretch.length();
                }
                visit(span);
            });
        }
    }
}

#[derive(Default)]
struct Lane {
    spans: Vec<Span>,
    /// The length of the longest member of the last span.
    longest: u64,
}

impl Lane {
    /// Joins `next` to the last span if the two fit in a grain.
    fn add(&mut self, next: Span, grain: u64) {
        let length = next.end - next.start;
        let Some(last) = self
            .spans
            .last_mut()
            .filter(|last| next.end - last.start <= grain)
        else {
            self.spans.push(next);
            self.longest = length;
            return;
        };
        let mut merged = if length > self.longest { next } else { *last };
        (merged.start, merged.end) = (last.start, next.end);
        merged.busy = last.busy + next.busy;
        merged.marked = last.marked + next.marked;
        merged.count = last.count + 1;
        *last = merged;
        self.longest = self.longest.max(length);
    }
}
