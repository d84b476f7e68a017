//! Checks what a run left, and gathers its report.

use ascope_ascendc::host::Session;
use ascope_case::source::{Role, ShapeOrigin, SourceKind, TensorInfo};
use ascope_case::{
    Accuracy, Code, DType, Diagnostic, Message, Output, Progress, Report, Severity, SourceFile,
    Stage, Status, Tensor, Tolerance, byte_size, field,
};

use super::Execution;
use super::form::Form;
use crate::compare::Tally;
use crate::explain::explain;
use crate::{Files, Run};

pub fn conclude(mut form: Form, session: Session, ran: Option<Execution>) -> Run {
    let mut run = Run::default();
    let report = &mut run.report;
    report.console = session.console.text().to_owned();
    report.diagnostics = [form.info.diagnostics.clone(), session.diagnostics].concat();
    match ran {
        Some(mut ran) => {
            report.diagnostics.append(&mut ran.outcome.diagnostics);
            report.timing = ran.outcome.trace.as_ref().map(|trace| trace.timing.clone());
            report.exit_code = ran.exit_code;
            let has_ended = match form.info.kind {
                Some(SourceKind::Program) => ran.exit_code.is_some(),
                _ => ran.outcome.trace.is_some(),
            };
            let is_comparable = has_ended && !form.case.timing_only;
            add_outputs(&form, is_comparable.then_some(&ran.tensors), report);
            explain(form.case, form.files, &ran, &*form.progress, report);
            (run.tensors, run.trace) = (ran.tensors, ran.outcome.trace);
        }
        None => add_outputs(&form, None, report),
    }
    judge_exit_code(&form, report);
    note_guesses(&form, report);
    if session.console.dropped_bytes() > 0 {
        let message = Message::new("verdict.console-cut");
        add(
            report,
            Code::Limit,
            Severity::Note,
            message.with("size", byte_size(session.console.dropped_bytes())),
        );
    }
    report.diagnostics.sort_by_key(|found| found.severity);
    report.sources = sources(&form, report);
    report.source = Some(std::mem::take(&mut form.info));
    run
}

fn add(report: &mut Report, code: Code, severity: Severity, message: Message) {
    (report.diagnostics).push(Diagnostic::new(code, severity, message));
}

/// An input is among them if it is to be changed in place.
fn add_outputs(form: &Form, tensors: Option<&Files>, report: &mut Report) {
    for row in form
        .info
        .tensors
        .iter()
        .filter(|row| row.role != Role::Golden)
    {
        let (name, Some(spec)) = (&row.name, &row.spec) else {
            continue;
        };
        let tensor = tensors.and_then(|tensors| tensors.get(name));
        let is_checked = form.references.contains_key(name);
        if row.role == Role::Input && !is_checked {
            if tensor.is_some_and(|tensor| form.values.bytes(name) != Some(&tensor.bytes)) {
                let message = Message::new("verdict.input-changed").with("name", name);
                add(report, Code::BadArgument, Severity::Note, message);
            }
            continue;
        }
        if is_checked && tensors.is_some() && tensor.is_none() {
            let message = Message::new("verdict.not-written").with("name", name);
            add(report, Code::RunError, Severity::Error, message);
        }
        let judged = tensor
            .filter(|_| is_checked)
            .map(|tensor| judge(form, name, tensor));
        let accuracy = judged.and_then(|judged| {
            judged
                .map_err(|message| add(report, Code::Limit, Severity::Error, message))
                .ok()
        });
        report.outputs.push(Output {
            name: name.clone(),
            spec: spec.clone(),
            accuracy,
        });
    }
}

fn judge(form: &Form, name: &str, tensor: &Tensor) -> Result<Accuracy, Message> {
    let mut tally = Tally::new(tensor, tolerance(form, tensor.spec.dtype));
    let (mut done, total) = (0, tensor.spec.shape.elements());
    form.references[name].stream(&form.values, |chunk| {
        tally.add(chunk);
        done += chunk.len() as u64;
        (form.progress)(Progress {
            stage: Stage::Compare,
            fraction: done as f64 / total as f64,
        });
    })?;
    Ok(tally.finish())
}

fn tolerance(form: &Form, dtype: DType) -> Tolerance {
    let pick = |name, given| match form.case.leaves_open(name) {
        true => dtype.default_tolerance(),
        false => given,
    };
    Tolerance {
        rtol: pick(field::RTOL, form.case.tolerance.rtol),
        atol: pick(field::ATOL, form.case.tolerance.atol),
    }
}

/// A program's own verdict counts unless there is a better one, or it had nothing to go on.
fn judge_exit_code(form: &Form, report: &mut Report) {
    let Some(code) = report.exit_code.filter(|&code| code != 0) else {
        return;
    };
    let mut diagnostics = report.diagnostics.iter();
    let lacked_golden = diagnostics.any(|found| found.message.legacy_key() == "form.no-golden");
    let severity = match report.accuracies().next() {
        _ if form.case.timing_only || lacked_golden => Severity::Note,
        Some(_) => Severity::Warning,
        None => Severity::Error,
    };
    let message = Message::new("verdict.exit-code").with("code", code);
    add(report, Code::RunError, severity, message);
}

/// A kernel that fails on shapes that nobody chose may be sound.
fn note_guesses(form: &Form, report: &mut Report) {
    let is_guessed = |row: &&TensorInfo| {
        matches!(
            row.shape_origin,
            ShapeOrigin::Default | ShapeOrigin::InferShape
        )
    };
    let guessed = form.info.tensors.iter().filter(is_guessed);
    let guessed = guessed.filter_map(|row| Some(format!("{} = {}", row.name, row.spec.as_ref()?)));
    let guessed: Vec<_> = guessed.collect();
    let compiled = report
        .diagnostics
        .iter()
        .all(|it| it.code != Code::CompileError);
    if compiled && matches!(report.status(), Status::Fault | Status::Wrong) && !guessed.is_empty() {
        let message = Message::new("verdict.guessed").with("tensors", guessed.join(", "));
        add(report, Code::BadArgument, Severity::Note, message);
    }
}

/// The files that were read, with the one that most of the work is in first.
fn sources(form: &Form, report: &Report) -> Vec<SourceFile> {
    let is_read = |file: &&SourceFile| form.info.files_read.contains(&file.name);
    let mut files: Vec<_> = form.source.files.iter().filter(is_read).cloned().collect();
    files.sort_by_cached_key(|file| {
        let lines = report.timing.iter().flat_map(|timing| &timing.lines);
        let own = lines.filter(|line| line.location.file == file.name);
        std::cmp::Reverse(own.map(|line| line.instructions).sum::<u64>())
    });
    files
}
