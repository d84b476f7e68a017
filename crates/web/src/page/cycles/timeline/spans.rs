//! Fetches the spans in view from the worker, at the detail that the chart can show.

use std::ops::Range;
use std::rc::Rc;

use ascope_case::{Span, TimelineQuery};
use yew::prelude::*;

use super::layout::Lane;
use crate::engine::{Failure, Run};
use crate::hooks::use_latest_answer;

/// The bands hold many lanes each, so they are fetched at a coarser grain.
const BAND_PIXELS_PER_SAMPLE: u32 = 2;

#[derive(Clone, PartialEq)]
pub struct SpanRequest {
    pub run: Rc<Run>,
    pub cycles: Range<u64>,
    /// The cores that are shown large.
    pub shown: Vec<usize>,
    pub pixels: u32,
    pub marked_line: Option<u32>,
}

pub struct Spans {
    /// What these answer. It lags behind the view while that moves.
    pub request: SpanRequest,
    detail: Vec<Span>,
    bands: Vec<Span>,
}

/// The latest spans of the wanted run, which may be those of an earlier view.
#[hook]
pub fn use_spans(request: SpanRequest) -> Option<Result<Rc<Spans>, Failure>> {
    let run = request.run.clone();
    let (answered, spans) = use_latest_answer(request, fetch)?;
    (answered.run == run && answered.pixels > 0).then_some(spans)
}

async fn fetch(request: SpanRequest) -> Result<Rc<Spans>, Failure> {
    let query = async |cores: Range<usize>, pixels| {
        if cores.is_empty() || pixels == 0 {
            return Ok(Vec::new());
        }
        let query = TimelineQuery {
            cycles: request.cycles.clone(),
            cores: cores.start as u32..cores.end as u32,
            pixels,
            marked_line: request.marked_line,
        };
        request.run.timeline(query).await
    };
    let timing = request.run.report.timing.as_ref();
    let count = timing.map_or(0, |timing| timing.cores.len());
    let banded = if count > 1 { 0..count } else { 0..0 };
    let mut detail = Vec::new();
    for core in (0..count).filter(|core| request.shown.contains(core)) {
        detail.extend(query(core..core + 1, request.pixels).await?);
    }
    let bands = query(banded, request.pixels / BAND_PIXELS_PER_SAMPLE).await?;
    Ok(Rc::new(Spans {
        request,
        detail,
        bands,
    }))
}

impl Spans {
    /// In order of time. A core that was only just chosen makes do with its lane in the bands.
    pub fn of(&self, lane: Lane) -> &[Span] {
        let spans = match lane.detailed && self.request.shown.contains(&lane.core) {
            true => &self.detail,
            false => &self.bands,
        };
        let key = |span: &Span| (usize::from(span.core), span.pipe());
        let start = spans.partition_point(|span| key(span) < (lane.core, lane.pipe));
        let end = spans.partition_point(|span| key(span) <= (lane.core, lane.pipe));
        &spans[start..end]
    }

    /// The span nearest to `cycle`, if there is one within `reach` cycles.
    pub fn near(&self, lane: Lane, cycle: f64, reach: f64) -> Option<Span> {
        let spans = self.of(lane);
        let next = spans.partition_point(|span| span.end as f64 <= cycle);
        let distance = |span: &Span| (span.start as f64 - cycle).max(cycle - span.end as f64);
        let neighbours = spans.iter().skip(next.saturating_sub(1)).take(2);
        let nearest = neighbours.min_by(|a, b| distance(a).total_cmp(&distance(b)))?;
        (distance(nearest) <= reach).then_some(*nearest)
    }
}

/// Spans are compared by identity, as each answer is new.
impl PartialEq for Spans {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self, other)
    }
}
