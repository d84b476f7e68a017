//! Takes a prepared case to its report: executes it, compares its outputs, and has them explained.

use ascope_base::findings;
use ascope_case::description::Role;
use ascope_case::{Case, Count, Diagnostic, Expected, Finding, Message, Output, Report, Subject};

use crate::comparison::Comparison;
use crate::description::{self, kernel_tensors};
use crate::execution::Instrumentation;
use crate::explain::explain;
use crate::pipeline::Pipeline;
use crate::prepared::Accuracies;
use crate::{Files, Run};

/// A rerun may take this many times the steps of the first run, or the least below.
const RERUN_FACTOR: u64 = 8;
const LEAST_RERUN_STEPS: u64 = 10_000_000;

findings! {
    enum TensorFinding {
        InputChanged { name: String } = "verdict.input-changed", Note(BadArgument);
        NotWritten { name: String } = "verdict.not-written", Error(RunError);
        ConstantPasses { name: String, value: String, rtol: String, atol: String } =
            "verdict.constant-passes", Warning(BadArgument);
        Undefined { name: String, count: Count } = "verdict.undefined", Note(BadArgument);
        WrongAtOwnScale { name: String, nominal: String } = "verdict.own-scale", Note(BadArgument);
    }
}

impl Pipeline<'_> {
    pub fn run(mut self) -> Result<Run, Message> {
        let execution = self.execute(Instrumentation::default());
        // A program may reach a file, and so a bad field, only as it runs.
        let description = self.subject.description();
        description::check(description)?;
        let mut run = Run::default();
        let report = &mut run.report;
        report.diagnostics.clone_from(&description.diagnostics);
        report.description = description.clone();
        match execution {
            Some(mut execution) => {
                report
                    .diagnostics
                    .append(&mut execution.outcome.diagnostics);
                report.timing = execution.outcome.trace.as_ref().map(|it| it.timing.clone());
                report.exit_code = execution.exit_code;
                report.stop = execution.outcome.stop.take();
                let is_comparable = execution.has_ended && !self.case.timing_only;
                self.add_outputs(is_comparable.then_some(&execution.tensors), report);
                if is_comparable {
                    report.self_check = self.subject.self_check(report);
                }
                let case = self.case_for_reruns();
                explain(&case, self.files, &execution, &*self.progress, report);
                (run.tensors, run.trace) = (execution.tensors, execution.outcome.trace);
            }
            None => self.add_outputs(None, report),
        }
        self.subject.annotate(report);
        Diagnostic::sort(&mut report.diagnostics);
        Ok(run)
    }

    /// A probe changes values, so a loop that ran until it converged may never end in a rerun.
    fn case_for_reruns(&self) -> Case {
        let mut case = self.case.clone();
        if let Subject::Source(source) = &mut case.subject {
            let enough = self.subject.steps_taken().saturating_mul(RERUN_FACTOR);
            source.steps = source.steps.min(enough.max(LEAST_RERUN_STEPS));
        }
        case
    }

    /// An input is among them if it is to be changed in place. `tensors` is None if there are no
    /// values to compare.
    fn add_outputs(&self, tensors: Option<&Files>, report: &mut Report) {
        let subject = &*self.subject;
        let mut accuracies = tensors.map(|it| self.compare(it)).unwrap_or_default();
        let mut add = |found: Finding| report.diagnostics.push(Diagnostic::general(found));
        for (row, spec) in kernel_tensors(subject.description()) {
            let name = row.name.clone();
            let tensor = tensors.and_then(|tensors| tensors.get(&name));
            let is_checked = subject.has_reference(&name);
            if row.role == Role::Input && !is_checked {
                if tensor.is_some_and(|tensor| subject.has_changed(&name, tensor)) {
                    add(TensorFinding::InputChanged { name }.into());
                }
                continue;
            }
            if is_checked && tensors.is_some() && tensor.is_none() {
                add(TensorFinding::NotWritten { name: name.clone() }.into());
            }
            let accuracy = accuracies
                .remove(&name)
                .transpose()
                .unwrap_or_else(|obstacle| {
                    add(obstacle);
                    None
                });
            // A reference that is undefined everywhere has checked nothing.
            let accuracy = accuracy.filter(|it| it.elements > 0);
            let spec = spec.clone();
            let output = Output {
                name,
                spec,
                accuracy,
            };
            let remark = constant_passes(&output).or_else(|| wrong_at_own_scale(&output));
            let remark = remark.or_else(|| undefined_elements(self.case, &output));
            remark.into_iter().for_each(&mut add);
            report.outputs.push(output);
        }
    }

    /// `tensors` is as a run of the case left it.
    pub(crate) fn compare(&self, tensors: &Files) -> Accuracies {
        let comparison = Comparison {
            case: self.case,
            files: self.files,
            subject: &*self.subject,
            tensors,
        };
        comparison.accuracies()
    }
}

fn constant_passes(output: &Output) -> Option<Finding> {
    let tolerance = output.accuracy.as_ref()?.tolerance;
    Some(Finding::from(TensorFinding::ConstantPasses {
        name: output.name.clone(),
        value: format!("{:?}", output.passing_constant()? as f32),
        rtol: format!("{:?}", tolerance.rtol),
        atol: format!("{:?}", tolerance.atol),
    }))
}

/// For someone whose own test, with the usual atol, passes this output.
fn wrong_at_own_scale(output: &Output) -> Option<Finding> {
    let accuracy = output.accuracy.as_ref()?;
    let is_hidden = accuracy.mismatches > 0 && accuracy.max_abs <= accuracy.nominal.atol;
    is_hidden.then(|| {
        Finding::from(TensorFinding::WrongAtOwnScale {
            name: output.name.clone(),
            nominal: format!("{:?}", accuracy.nominal.atol),
        })
    })
}

/// A reference that is not in parts leaves out only the elements for which it has no value.
fn undefined_elements(case: &Case, output: &Output) -> Option<Finding> {
    let is_in_parts = matches!(case.expected.get(&output.name), Some(Expected::Parts(_)));
    let count = Count(
        output
            .spec
            .shape
            .elements()
            .saturating_sub(output.accuracy.as_ref()?.elements),
    );
    let name = output.name.clone();
    (count.0 > 0 && !is_in_parts).then(|| TensorFinding::Undefined { name, count }.into())
}
