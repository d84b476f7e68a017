//! Everything about the chart as it is now drawn, for those who paint it and act on it.

use std::rc::Rc;

use ascope_case::{Location, Span, Timing};
use yew::Callback;

use super::layout::Layout;
use super::spans::Spans;
use super::view::{Step, TimelinePoint, View, timing_of};
use crate::engine::Run;
use crate::mark::Mark;

/// A pointer this many pixels from a span still picks it.
const REACH_PIXELS: f64 = 3.0;

#[derive(Clone)]
pub struct Chart {
    pub run: Rc<Run>,
    pub view: View,
    pub layout: Rc<Layout>,
    /// In CSS pixels.
    pub width: f64,
    pub spans: Option<Rc<Spans>>,
    pub on_step: Callback<Step>,
    pub on_mark: Callback<Option<Mark>>,
    pub on_show_memory: Callback<()>,
}

impl Chart {
    pub fn timing(&self) -> &Timing {
        timing_of(&self.run)
    }

    /// Where a cycle is drawn, or just outside the chart if it is out of view.
    pub fn x_of(&self, cycle: u64) -> f64 {
        let x = self.view.window.share_at(cycle as f64) * self.width;
        x.clamp(-2.0, self.width + 2.0)
    }

    pub fn spot_at(&self, x: f64, y: f64) -> Option<TimelinePoint> {
        Some(TimelinePoint {
            lane: self.layout.lane_at(y)?,
            cycle: self.view.window.cycle_at((x / self.width).clamp(0.0, 1.0)),
        })
    }

    pub fn span_at(&self, spot: TimelinePoint) -> Option<Span> {
        let window = self.view.window;
        let reach = window.cycle_at(REACH_PIXELS / self.width) - window.cycle_at(0.0);
        self.spans.as_ref()?.near(spot.lane, spot.cycle, reach)
    }

    pub fn location(&self, line: u16) -> Option<&Location> {
        Some(&self.timing().lines.get(usize::from(line))?.location)
    }

    pub fn instruction_name(&self, index: u8) -> &str {
        let names = &self.timing().instruction_names;
        names.get(usize::from(index)).map_or("", String::as_str)
    }

    /// Marks the line of the span at `spot`, or clears the mark where there is none.
    pub fn mark_at(&self, spot: Option<TimelinePoint>) {
        let span = spot.and_then(|spot| self.span_at(spot));
        self.on_mark.emit(span.and_then(|span| self.mark_of(&span)));
    }

    fn mark_of(&self, span: &Span) -> Option<Mark> {
        let core = self.timing().cores.get(usize::from(span.core))?.id();
        let location = self.location(span.line)?.clone();
        Some(Mark::of_instruction(location, &self.run, core, span.record))
    }
}
