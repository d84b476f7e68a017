//! Find the best tiling: a sweep over every knob, in which only a setting that passes can win.
//!
//! A built-in kernel's settings are timed first, which is quick. But a tile's size decides the order
//! of a sum, so the quickest are then run in full, one after another, until enough have passed.

use super::{Axis, Measurement, Sweep, parameters};
use crate::description::SourceKind;
use crate::{Case, Catalog, Count, Description, Message, Status, field, messages};

messages! {
    enum SearchError {
        NoKnobs = "sweep.no-knobs";
        NeedsReference = "sweep.needs-reference";
    }
}

messages! {
    enum Conclusion {
        Stopped = "best.stopped";
        Quicker { settings: String, cycles: Count, times: String } = "best.quicker";
        OnlyOthersPass { settings: String, cycles: Count } = "best.others-pass";
        CurrentIsBest { cycles: Count } = "best.current-is-best";
        NoneChecked = "best.none-checked";
        NonePasses = "best.none-passes";
        PassedOver { count: usize } = "best.passed-over";
    }
}

/// One run of a search.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SearchRun {
    /// The case as it is, in full.
    Current,
    /// A point of the sweep, without values.
    Timed(usize),
    Full(usize),
}

impl SearchRun {
    pub const fn point(self) -> Option<usize> {
        match self {
            Self::Current => None,
            Self::Timed(point) | Self::Full(point) => Some(point),
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct TilingSearch {
    /// Its cases are full runs.
    pub sweep: Sweep,
    /// By point. That of a full run replaces that of a timed one.
    pub measurements: Vec<Option<Measurement>>,
    current: Option<Measurement>,
    /// By point, whether a full run of it is still to come or to be spared.
    is_only_timed: Vec<bool>,
}

impl TilingSearch {
    /// Every combination of the knobs' suggested values.
    pub fn new(
        catalog: &Catalog,
        case: &Case,
        info: Option<&Description>,
    ) -> Result<Self, Message> {
        let is_built_in = case.subject.has_own_reference();
        let may_check_itself = info.is_some_and(|it| it.kind == Some(SourceKind::Program));
        if !is_built_in && !may_check_itself && case.expected.is_empty() {
            return Err(SearchError::NeedsReference.into());
        }
        let knobs = parameters(catalog, case, info).into_iter();
        let knobs = knobs.filter(|parameter| parameter.is_knob && parameter.suggested.len() > 1);
        let axis = |parameter: super::Parameter| Axis {
            values: parameter.suggested.clone(),
            parameter,
        };
        let mut sweep = Sweep::new(catalog, case, knobs.map(axis).collect())?;
        if sweep.axes.is_empty() {
            return Err(SearchError::NoKnobs.into());
        }
        sweep.base.set(field::MODE, field::FULL);
        Ok(Self {
            measurements: vec![None; sweep.points()],
            current: None,
            is_only_timed: vec![is_built_in && !case.uses_files(); sweep.points()],
            sweep,
        })
    }

    /// They may run side by side. [`Self::next_check`] gives those that follow.
    pub fn first_runs(&self) -> Vec<SearchRun> {
        let of_point = |(point, &is_timed): (usize, &bool)| match is_timed {
            true => SearchRun::Timed(point),
            false => SearchRun::Full(point),
        };
        let points = self.is_only_timed.iter().enumerate().map(of_point);
        [SearchRun::Current].into_iter().chain(points).collect()
    }

    /// None once `wanted` settings have passed, or no other could win.
    pub fn next_check(&self, wanted: usize) -> Option<SearchRun> {
        let unchecked = self.ranked(Status::Unchecked).into_iter();
        let point = { unchecked }.find(|&point| self.is_only_timed[point])?;
        (self.ranking().len() < wanted).then_some(SearchRun::Full(point))
    }

    pub fn case(&self, catalog: &Catalog, run: SearchRun) -> Result<Case, Message> {
        let mut case = match run {
            SearchRun::Current => catalog.case_of(&self.sweep.base)?,
            SearchRun::Timed(point) | SearchRun::Full(point) => self.sweep.case(catalog, point)?,
        };
        case.timing_only = matches!(run, SearchRun::Timed(_));
        Ok(case)
    }

    pub fn record(&mut self, run: SearchRun, measurement: Measurement) {
        match run {
            SearchRun::Current => self.current = Some(measurement),
            SearchRun::Timed(point) => self.measurements[point] = Some(measurement),
            SearchRun::Full(point) => {
                self.measurements[point] = Some(measurement);
                self.is_only_timed[point] = false;
            }
        }
    }

    /// The points that passed a full run and beat the current case, with the winner first. A current
    /// case that does not pass sets no time to beat.
    pub fn ranking(&self) -> Vec<usize> {
        self.ranked(Status::Pass)
    }

    /// Whether there is a setting that passes, which may be the current one.
    pub fn has_answer(&self) -> bool {
        self.cycles_to_beat().is_some() || !self.ranking().is_empty()
    }

    /// For a search that has ended or was stopped.
    pub fn conclusion(&self) -> Message {
        let is_stopped = self.current.is_none()
            || self.measurements.iter().any(Option::is_none)
            || self.next_check(1).is_some();
        let winner = self.ranking().first().copied();
        let best = winner.and_then(|point| Some((self.sweep.settings(point), self.cycles(point)?)));
        let bar = best.as_ref().map(|it| it.1).or(self.cycles_to_beat());
        let mut conclusion = Message::from(match (best, self.cycles_to_beat()) {
            (Some((settings, cycles)), Some(own)) => Conclusion::Quicker {
                settings,
                cycles: Count(cycles),
                times: format!("{:.3}", own as f64 / cycles as f64),
            },
            (Some((settings, cycles)), None) => {
                let cycles = Count(cycles);
                Conclusion::OnlyOthersPass { settings, cycles }
            }
            (None, _) if is_stopped => Conclusion::NoneChecked,
            (None, Some(own)) => Conclusion::CurrentIsBest { cycles: Count(own) },
            (None, None) => Conclusion::NonePasses,
        });
        let is_passed_over = |it: &&Measurement| {
            it.sound_cycles().is_none() && it.cycles.zip(bar).is_some_and(|(own, bar)| own < bar)
        };
        match self
            .measurements
            .iter()
            .flatten()
            .filter(is_passed_over)
            .count()
        {
            0 => {}
            count => conclusion.push(Conclusion::PassedOver { count }),
        }
        let problem = self.current.as_ref().and_then(|it| it.problem.clone());
        match is_stopped {
            true => Message::from(Conclusion::Stopped).then(conclusion),
            false => conclusion.then_some(problem.filter(|_| !self.has_answer())),
        }
    }

    fn cycles(&self, point: usize) -> Option<u64> {
        self.measurements[point].as_ref()?.cycles
    }

    fn cycles_to_beat(&self) -> Option<u64> {
        let current = self.current.as_ref()?;
        current
            .cycles
            .filter(|_| current.status == Some(Status::Pass))
    }

    /// The points of this status that beat the current case, the quickest first.
    fn ranked(&self, status: Status) -> Vec<usize> {
        let bar = self.cycles_to_beat().unwrap_or(u64::MAX);
        let is_ranked = |&point: &usize| {
            let has_status = self.measurements[point].as_ref().and_then(|it| it.status);
            self.current.is_some()
                && has_status == Some(status)
                && self.cycles(point).is_some_and(|cycles| cycles < bar)
        };
        let mut points: Vec<_> = (0..self.measurements.len()).filter(is_ranked).collect();
        points.sort_by_key(|&point| self.cycles(point));
        points
    }
}
