//! What the user is looking at and pointing at, and the steps that change it.

use std::rc::Rc;

use ascope_case::Timing;
use yew::prelude::*;

use super::layout::Lane;
use super::window::Window;
use crate::cycles::cores;
use crate::engine::Run;
use crate::hooks::use_store;

#[derive(Clone, Copy, PartialEq)]
pub struct View {
    pub window: Window,
    /// The core that is shown large, as an index into the run's cores.
    pub core: usize,
    pub spot: Option<TimelinePoint>,
}

/// A moment on a lane, chosen with a pointer or the keyboard.
#[derive(Clone, Copy, PartialEq)]
pub struct TimelinePoint {
    pub lane: Lane,
    pub cycle: f64,
}

pub enum Step {
    /// See [`Window::zoomed`].
    Zoom {
        factor: f64,
        anchor: f64,
    },
    /// See [`Window::panned`].
    Pan(f64),
    Fit,
    ShowCore(usize),
    Point(Option<TimelinePoint>),
}

pub fn timing_of(run: &Run) -> &Timing {
    let timing = run.report.timing.as_ref();
    timing.expect("only a run that was timed has a timeline")
}

impl View {
    fn whole(timing: &Timing) -> Self {
        Self {
            window: Window::whole(timing.cycles),
            core: cores::busiest(&timing.cores, |_| true).unwrap_or(0),
            spot: None,
        }
    }

    fn after(mut self, step: Step) -> Self {
        match step {
            Step::Zoom { factor, anchor } => self.window = self.window.zoomed(factor, anchor),
            Step::Pan(share) => (self.window, self.spot) = (self.window.panned(share), None),
            Step::Fit => self.window = self.window.zoomed(f64::MIN_POSITIVE, 0.0),
            Step::ShowCore(core) => (self.core, self.spot) = (core, None),
            Step::Point(spot) => {
                self.spot = spot;
                self.window = spot.map_or(self.window, |spot| self.window.showing(spot.cycle));
            }
        }
        self
    }
}

/// The view of a run, which starts afresh with each run.
#[hook]
pub fn use_view(run: &Rc<Run>) -> (View, Callback<Step>) {
    let view = use_store(run.clone(), || View::whole(timing_of(run)));
    (
        view.get(),
        view.editor(|view, step| *view = view.after(step)),
    )
}

/// The views of two runs, which always show the same stretch of time.
#[hook]
pub fn use_linked_views(runs: &[Rc<Run>; 2]) -> [(View, Callback<Step>); 2] {
    let views = use_store(runs.clone(), || {
        let timings = runs.each_ref().map(|run| timing_of(run));
        let longest_us = timings[0].time_us().max(timings[1].time_us());
        timings.map(|timing| View {
            window: Window::whole((longest_us * f64::from(timing.mhz)).round() as u64),
            ..View::whole(timing)
        })
    });
    [0, 1].map(|own| {
        let on_step = views.editor(move |views, step| {
            views[own] = views[own].after(step);
            views[1 - own].window = views[1 - own].window.like(views[own].window);
        });
        (views.get()[own], on_step)
    })
}
