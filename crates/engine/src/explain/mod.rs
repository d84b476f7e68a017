//! Decides what a run's hazards amount to, mostly by running it again with a probe.

mod account;
mod arithmetic;
mod garbage;
mod hazards;
mod lineage;
mod losses;
mod mismatches;
mod modes;
mod precision;
mod replay;
mod severity;
mod survey;
mod unwritten;

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use ascope_case::{Case, Diagnostic, Location, Output, Progress, Report, Severity, Stage};
use ascope_sim::{Executed, Hazard, Probe, Suspect};

use self::lineage::Action;
use self::mismatches::{Score, WorstMismatches};
pub use self::survey::Moment;
use self::survey::Survey;
use crate::Files;
use crate::execution::{Execution, Instrumentation};
use crate::pipeline::{Pipeline, resolved, silent};
use crate::writers::add_core_patterns;

/// The most runs that the explanation of one case may take.
const MOST_RUNS: u32 = 40;

/// Looks for the causes behind a run that has been compared with its references.
struct Explainer<'a> {
    case: &'a Case,
    files: &'a Files,
    execution: &'a Execution,
    progress: &'a dyn Fn(Progress),
    runs: Cell<u32>,
}

/// `report` has the run's diagnostics and outputs.
pub fn explain(
    case: &Case,
    files: &Files,
    execution: &Execution,
    progress: &dyn Fn(Progress),
    report: &mut Report,
) {
    let explainer = Explainer {
        case,
        files,
        execution,
        progress,
        runs: Cell::new(0),
    };
    if case.timing_only {
        // There are no values to explain.
    } else if execution.outcome.is_halted {
        explainer.add_causes(Vec::new(), report);
    } else {
        explainer.demonstrate_races(report);
        explainer.excuse_dead_overruns(report);
        explainer.add_causes(explainer.garbage(report), report);
        hazards::excuse_rounded_loads(report);
        add_core_patterns(case, files, &execution.addresses, report);
    }
    losses::settle(report);
    severity::settle(report);
}

/// The vector call that last computed the element that `store` wrote, with its line.
pub fn computed_by(
    case: &Case,
    files: &Files,
    execution: &Execution,
    (output, position): (&str, u64),
    store: Moment,
) -> Option<(String, Location)> {
    let explainer = Explainer {
        case,
        files,
        execution,
        progress: &|_| {},
        runs: Cell::new(0),
    };
    let lineage = explainer.lineage(output, position, store, &[])?;
    let call = &account::maker(&lineage)?.instruction;
    matches!(call.action, Action::Vector(_))
        .then(|| (call.name.to_string(), (*call.location).clone()))
}

impl Explainer<'_> {
    fn garbage(&self, report: &Report) -> Vec<Diagnostic> {
        let mut found = self.unwritten_outputs(report);
        for hazard in [Hazard::Unwritten, Hazard::Stale] {
            found.extend(self.culprits(hazard, &self.execution.outcome.suspects, report));
        }
        found
    }

    /// A mode that was left on comes first, and takes the place of the garbage that it let in.
    fn add_causes(&self, mut garbage: Vec<Diagnostic>, report: &mut Report) {
        let mismatches = WorstMismatches::of(report);
        let mut found = report.diagnostics.iter().chain(&garbage);
        let is_failing = mismatches.is_some() || found.any(modes::may_cause);
        let survey = is_failing
            .then(|| self.survey(mismatches.as_ref()))
            .flatten();
        let mode = survey
            .as_ref()
            .and_then(|it| self.mode_left_on(it, &garbage, report));
        if let Some(mode) = mode {
            return report.diagnostics.insert(0, mode);
        }
        if let (true, Some(mismatches)) = (garbage.is_empty(), mismatches) {
            garbage = self
                .cause_of_mismatches(&mismatches, survey, report)
                .unwrap_or_default();
        }
        report.diagnostics.extend(garbage);
    }

    /// The first explanation that the evidence bears out, or else the facts alone.
    fn cause_of_mismatches(
        &self,
        mismatches: &WorstMismatches,
        survey: Option<Survey>,
        report: &Report,
    ) -> Option<Vec<Diagnostic>> {
        let single = |found: Option<Diagnostic>| found.map(|it| vec![it]);
        (single(self.shared_bits(mismatches)).or_else(|| self.leftovers(report)))
            .or_else(|| single(self.cause_in_arithmetic(mismatches, &survey?, report)))
    }

    fn cause_in_arithmetic(
        &self,
        mismatches: &WorstMismatches,
        survey: &Survey,
        report: &Report,
    ) -> Option<Diagnostic> {
        let (output, position) = (&mismatches.output.name, mismatches.worst().position);
        let lineage =
            (survey.store).and_then(|store| self.lineage(output, position, store, &report.outputs));
        let lineage = lineage.as_ref();
        (lineage.and_then(|it| replay::reinterpreted(it, mismatches)))
            .or_else(|| self.first_non_finite(mismatches, survey))
            .or_else(|| self.lost_precision(mismatches, survey, lineage))
            .or_else(|| lineage.map(|it| account::account(it, mismatches)))
    }

    /// Of garbage in an output. One that is neither compared nor declared may well end in padding.
    fn severity_in(&self, output: &Output) -> Severity {
        let source = self
            .case
            .source()
            .filter(|_| self.execution.exit_code.is_none());
        let chosen = source.and_then(|source| source.tensors.get(&output.name));
        match output.accuracy.is_some() || chosen.is_some_and(|it| it.shape.is_some()) {
            true => Severity::Error,
            false => Severity::Warning,
        }
    }

    /// `lines` of None is everywhere. It gives None once the runs are used up.
    fn probe(&self, hazard: Hazard, lines: Option<&[&Diagnostic]>) -> Option<Execution> {
        let line = |found: &&Diagnostic| found.location.clone();
        let lines: Option<Vec<Location>> = lines.map(|all| all.iter().filter_map(line).collect());
        self.again(Instrumentation {
            probe: Some(Probe::new(hazard, lines)),
            ..Instrumentation::default()
        })
    }

    /// Shows each instruction of another run to `watch`, with its number in the run.
    fn watch<T: 'static>(
        &self,
        state: T,
        watch: fn(&mut T, u64, &Executed),
    ) -> Option<(T, Execution)> {
        let state = Rc::new(RefCell::new(Some(state)));
        let (shared, mut numbers) = (Rc::clone(&state), 0..);
        let observer = Box::new(move |executed: &Executed| {
            if let (Some(state), Some(number)) = (&mut *shared.borrow_mut(), numbers.next()) {
                watch(state, number, executed);
            }
        });
        let execution = self.again(Instrumentation {
            observer: Some(observer),
            probe: Some(Probe::idle()),
        })?;
        Some((state.take()?, execution))
    }

    /// Runs a probe, and compares all its outputs unless it halts or fails to cure `worst`.
    fn compare_probed(
        &self,
        probe: Probe,
        worst: Option<&WorstMismatches>,
    ) -> Option<(Execution, Score)> {
        self.with_pipeline(|pipeline| {
            let probed = pipeline.execute(Instrumentation {
                probe: Some(probe),
                ..Instrumentation::default()
            })?;
            if probed.outcome.is_halted || worst.is_some_and(|it| !it.are_cured_by(&probed)) {
                return None;
            }
            let accuracies = pipeline.compare(&probed.tensors);
            Some((probed, Score::of(accuracies.values().flatten())))
        })
    }

    fn again(&self, instrumentation: Instrumentation) -> Option<Execution> {
        self.with_pipeline(|pipeline| pipeline.execute(instrumentation))
    }

    fn with_pipeline<T>(&self, run: impl FnOnce(&mut Pipeline) -> Option<T>) -> Option<T> {
        let runs = self.runs.replace(self.runs.get() + 1);
        if runs >= MOST_RUNS {
            return None;
        }
        // Most cases take one run, and few take many.
        let fraction = f64::from(runs) / f64::from(runs + 2);
        (self.progress)(Progress {
            stage: Stage::Explain,
            fraction,
        });
        let case = resolved(self.case).ok()?;
        run(&mut Pipeline::prepare(&case, self.files, silent()).ok()?)
    }
}

fn with_hazard(suspects: &[Suspect], hazard: Hazard) -> Vec<&Diagnostic> {
    let alike = suspects.iter().filter(|it| it.hazard == hazard);
    alike.map(|it| &it.diagnostic).collect()
}

/// Such as `y[3, 10]`.
fn element_name(output: &str, index: &[u64]) -> String {
    let index: Vec<_> = index.iter().map(u64::to_string).collect();
    format!("{output}[{}]", index.join(", "))
}
