//! Decides what a run's hazards amount to, mostly by running it again with a probe.

mod arithmetic;
mod garbage;
mod hazards;
mod severity;
mod unwritten;

use std::cell::Cell;

use ascope_case::{Case, Diagnostic, Location, Output, Progress, Report, Severity, Stage};
use ascope_sim::{Hazard, Probe, Suspect};

use crate::Files;
use crate::execution::{Execution, Instrumentation};
use crate::pipeline::rerun;
use crate::writers::add_core_patterns;

/// The most runs that the explanation of one case may take.
const MOST_RUNS: u32 = 24;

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
    if !execution.outcome.is_halted && !case.timing_only {
        let explainer = Explainer {
            case,
            files,
            execution,
            progress,
            runs: Cell::new(0),
        };
        explainer.demonstrate_races(report);
        explainer.excuse_dead_overruns(report);
        explainer.add_findings(report);
        hazards::excuse_rounded_loads(report);
        add_core_patterns(case, files, &execution.addresses, report);
    }
    severity::settle(report);
}

impl Explainer<'_> {
    fn add_findings(&self, report: &mut Report) {
        let mut found = self.unwritten_outputs(report);
        for hazard in [Hazard::Unwritten, Hazard::Stale] {
            found.extend(self.culprits(hazard, &self.execution.outcome.suspects, report));
        }
        if found.is_empty() {
            found = self.cause_of_mismatches(report).unwrap_or_default();
        }
        report.diagnostics.extend(found);
    }

    /// The first explanation that a probe bears out.
    fn cause_of_mismatches(&self, report: &Report) -> Option<Vec<Diagnostic>> {
        let mismatches = arithmetic::WorstMismatches::of(report)?;
        let single = |found: Option<Diagnostic>| found.map(|it| vec![it]);
        single(self.shared_bits(&mismatches))
            .or_else(|| self.leftovers(report))
            .or_else(|| single(self.first_non_finite(&mismatches)))
            .or_else(|| single(self.half_sum(&mismatches)))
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
            probe: Some(Probe { hazard, lines }),
            ..Instrumentation::default()
        })
    }

    fn again(&self, instrumentation: Instrumentation) -> Option<Execution> {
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
        rerun(self.case, self.files, instrumentation)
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
