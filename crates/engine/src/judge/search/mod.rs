//! Looks for a case that fails, and then for a smaller one that fails in the same way.
//!
//! A case fails if a value is outside the tolerance or there is an error diagnostic. The search goes
//! one run at a time, so that its caller can show how far it is, and stop.

mod generator;
mod shrink;
mod sizes;
mod space;
mod trial;

use std::cmp::{max_by_key, min_by_key};

use ascope_case::judge::{Counterexample, SearchReport, TestCase};
use ascope_case::{Accuracy, Case, Code, Description, Draft, Message, Shape, Value, field};
use ascope_sim::Chip;

use self::generator::CandidateGenerator;
use self::shrink::Shrinker;
pub use self::sizes::SizeRange;
pub use self::space::Constraints;
use self::space::{Candidate, SearchSpace};
use self::trial::{Failure, Trial};
use super::base::BaseCase;
use super::{case_of, no_files};
use crate::Files;
use crate::operators::catalog;

/// The cases to try, unless the caller says otherwise.
pub const TRIES: u32 = 200;
/// With one shape, there is only the data to try.
const TRIES_ON_ONE_SHAPE: u32 = 24;
const SHRINKING_RUNS: u32 = 250;
/// Cases grow only while they would stay within so many instructions.
const INSTRUCTIONS: u64 = 1_000_000;
/// Below this many elements, the cost of a run says little about that of a larger one.
const TELLING_VOLUME: u64 = 1024;
/// A loop that never ends must not take each run's whole budget of steps.
const STEPS: u64 = 20_000_000;
const STEPS_PER_ELEMENT: u64 = 100;
/// After so many cases that ascope could not run, more would fare no better.
const MOST_NOT_RUN: u32 = 20;

pub struct Search {
    case: Case,
    files: Files,
    description: Description,
    space: SearchSpace,
    most_volume: u64,
    /// The smallest case that failed.
    best: Option<Candidate>,
    shrinker: Shrinker,
    report: SearchReport,
}

impl Search {
    /// The case's seed decides which cases are tried.
    pub fn new(case: Case, files: Files, tries: u32) -> Result<Self, Message> {
        Self::within(case, files, tries, &Constraints::default())
    }

    pub fn within(
        case: Case,
        files: Files,
        tries: u32,
        constraints: &Constraints,
    ) -> Result<Self, Message> {
        let base = BaseCase::new(&case, &files)?;
        let space = SearchSpace::of(&base, constraints)?;
        // What is wrong with the case itself would be wrong with every other.
        base.checked_row(&space.settings(&space.first, &base), 0, &no_files)?;
        let mut report = SearchReport::default();
        report.tried.fixed = space.fixed;
        report.budget = match space.has_one_shape() {
            true if !space.is_seeded && space.axes.is_none() && space.dtypes.len() < 2 => 1,
            true => tries.min(TRIES_ON_ONE_SHAPE),
            false => tries,
        };
        Ok(Self {
            description: base.description,
            case,
            files,
            space,
            most_volume: u64::MAX,
            best: None,
            shrinker: Shrinker::default(),
            report,
        })
    }

    pub const fn report(&self) -> &SearchReport {
        &self.report
    }

    /// Runs one more case, unless the search is done.
    pub fn step(&mut self) -> &SearchReport {
        match self.best.clone() {
            _ if self.report.is_done => {}
            Some(best) => self.shrink(&best),
            None => self.explore(),
        }
        &self.report
    }

    fn explore(&mut self) {
        let device = Chip::named(&self.description.device).expect("the case was resolved");
        let generator = CandidateGenerator {
            space: &self.space,
            device,
            cores: self.case.cores.min(device.vector_cores).into(),
            seed: self.case.seed,
            budget: self.report.budget,
            most_volume: self.most_volume,
        };
        let candidate = generator.generate(self.report.tried.cases);
        self.report.tried.cases += 1;
        match self.run(&candidate) {
            Ok((row, Trial::Failed(failure))) => return self.keep(candidate, row, failure),
            Ok((_, outcome)) => self.count(&candidate, outcome),
            Err(message) => self.count(&candidate, Trial::Refused(message)),
        }
        let tried = &self.report.tried;
        self.report.is_done = tried.cases >= self.report.budget || tried.not_run >= MOST_NOT_RUN;
    }

    fn shrink(&mut self, best: &Candidate) {
        let Some(found) = &mut self.report.found else {
            return;
        };
        let error = found.error.clone();
        let can_shrink = found.shrinking_runs < SHRINKING_RUNS
            && error
                .as_ref()
                .is_none_or(|it| it.code != Code::CompileError);
        let Some(candidate) = self
            .shrinker
            .propose(best, &self.space)
            .filter(|_| can_shrink)
        else {
            self.report.is_done = true;
            return;
        };
        found.shrinking_runs += 1;
        if let Ok((row, Trial::Failed(mut failure))) = self.run(&candidate)
            && failure.shows(error.as_ref())
        {
            self.keep(candidate, row, failure);
        }
    }

    fn base(&self) -> BaseCase<'_> {
        BaseCase::described(&self.case, &self.files, self.description.clone())
    }

    /// An error means that the candidate is no case of this operator.
    fn run(&mut self, candidate: &Candidate) -> Result<(TestCase, Trial), Message> {
        let base = self.base();
        let row = base.row(&self.space.settings(candidate, &base), 0, &no_files)?;
        self.report.latest.clone_from(&row.text);
        let mut case = case_of(&row, &self.case)?;
        if let Some(source) = case.source_mut().filter(|_| self.space.fixed.is_none()) {
            let enough = STEPS.saturating_add(STEPS_PER_ELEMENT.saturating_mul(candidate.volume()));
            source.steps = source.steps.min(enough);
        }
        let mut report = crate::run(&case, self.files.clone(), |_| {})?.report;
        // Data and sizes that nobody chose may leave only the far tail of a function, where a sound
        // kernel has no more than its absolute accuracy.
        let is_tail = |it: &&Accuracy| {
            let is_made_up = candidate.data.is_some() || it.elements < Accuracy::TELLING_ELEMENTS;
            it.mismatches > 0 && it.is_scaled() && is_made_up
        };
        let unscaled = report.accuracies().find(is_tail).map(|it| it.nominal.atol);
        if let Some(atol) = unscaled {
            let mut draft = Draft::from(&case);
            draft.set(field::ATOL, atol);
            report = crate::run(&catalog().case_of(&draft)?, self.files.clone(), |_| {})?.report;
        }
        Ok((row, Trial::of(report)))
    }

    fn keep(&mut self, candidate: Candidate, row: TestCase, failure: Failure) {
        let before = self.report.found.take();
        let (first, shrinking_runs) =
            before.map_or((row.text.clone(), 0), |it| (it.first, it.shrinking_runs));
        self.best = Some(candidate);
        self.report.found = Some(Counterexample {
            row,
            first,
            shrinking_runs,
            error: failure.errors.into_iter().next(),
            wrong_values: failure.wrong_values,
        });
    }

    fn count(&mut self, candidate: &Candidate, outcome: Trial) {
        let (tried, volume) = (&mut self.report.tried, candidate.volume());
        match outcome {
            Trial::Sound {
                has_compared,
                instructions,
            } => {
                tried.has_compared |= has_compared;
                self.cover(candidate);
                if volume >= TELLING_VOLUME && instructions > INSTRUCTIONS / 20 {
                    let affordable = volume.saturating_mul(INSTRUCTIONS) / instructions;
                    self.most_volume = self.most_volume.min(affordable.max(TELLING_VOLUME));
                }
            }
            Trial::Refused(message) => {
                tried.refused += 1;
                tried.first_refusal.get_or_insert(message);
            }
            Trial::NotRun(obstacle) => {
                if obstacle.code == Code::Limit && volume >= TELLING_VOLUME {
                    self.most_volume = self.most_volume.min(volume / 2);
                }
                tried.not_run += 1;
                tried.first_obstacle.get_or_insert(obstacle.message);
            }
            Trial::Failed(_) => {}
        }
    }

    fn cover(&mut self, candidate: &Candidate) {
        let tried = &mut self.report.tried;
        let shape = Shape(candidate.shape.clone());
        let (least, most) = (tried.shapes.take()).unwrap_or((shape.clone(), shape.clone()));
        tried.sound += 1;
        tried.shapes = Some((
            min_by_key(least, shape.clone(), Shape::elements),
            max_by_key(most, shape, Shape::elements),
        ));
        tried.ranks.insert(candidate.shape.len());
        tried
            .dtypes
            .extend(candidate.dtype.map(|it| it.to_string()));
        tried.data.extend(candidate.data.clone());
        let axes = candidate
            .axes
            .clone()
            .map(|axes| Value::Axes(axes).to_string());
        tried.axes.extend(axes);
    }
}
