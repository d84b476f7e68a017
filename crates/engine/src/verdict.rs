//! Takes a prepared case to its report: executes it, compares its outputs, and has them explained.

use ascope_base::findings;
use ascope_case::description::Role;
use ascope_case::{Code, DType, Diagnostic, Finding, Message, Output, Report, Tolerance, field};

use crate::compare::Tally;
use crate::description::{self, kernel_tensors};
use crate::execution::Instrumentation;
use crate::explain::explain;
use crate::pipeline::Pipeline;
use crate::prepared::Accuracies;
use crate::{Files, Run};

findings! {
    enum TensorFinding {
        InputChanged { name: String } = "verdict.input-changed", Note(BadArgument);
        NotWritten { name: String } = "verdict.not-written", Error(RunError);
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
                let is_comparable = execution.has_ended && !self.case.timing_only;
                self.add_outputs(is_comparable.then_some(&execution.tensors), report);
                explain(self.case, self.files, &execution, &*self.progress, report);
                (run.tensors, run.trace) = (execution.tensors, execution.outcome.trace);
            }
            None => self.add_outputs(None, report),
        }
        self.subject.annotate(report);
        Diagnostic::sort(&mut report.diagnostics);
        Ok(run)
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
                .unwrap_or_else(|limit| {
                    add(Finding::error(Code::Limit, limit));
                    None
                });
            let spec = spec.clone();
            report.outputs.push(Output {
                name,
                spec,
                accuracy,
            });
        }
    }

    fn compare(&self, tensors: &Files) -> Accuracies {
        let names = kernel_tensors(self.subject.description()).map(|(row, _)| row.name.as_str());
        let checked = names.filter(|name| self.subject.has_reference(name));
        let tallies = checked.filter_map(|name| {
            let tensor = tensors.get(name)?;
            Some((name, Tally::new(tensor, self.tolerance(tensor.spec.dtype))))
        });
        self.subject.compare(tensors, tallies.collect())
    }

    fn tolerance(&self, dtype: DType) -> Tolerance {
        let pick = |name, given| match self.case.leaves_open(name) {
            true => dtype.default_tolerance(),
            false => given,
        };
        Tolerance {
            rtol: pick(field::RTOL, self.case.tolerance.rtol),
            atol: pick(field::ATOL, self.case.tolerance.atol),
        }
    }
}
