//! What a report of source has beyond that of any case: its console, its files and a few notes.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use ascope_ascendc::device::Console;
use ascope_ascendc::host::Session;
use ascope_base::{Bytes, CoreKind, List, Timing, findings, messages};
use ascope_case::description::{ShapeOrigin, TensorInfo};
use ascope_case::{Code, Diagnostic, Report, SelfCheck, Severity, SourceFile, Status};
use ascope_lang::RuntimeError;

use super::DeviceNote;
use super::binder::Binder;
use super::program::lacked_golden;
use crate::expect::divisors::has_generated_zeros;

findings! {
    enum RunNote {
        /// [`judge_exit_code`] may lower its severity.
        ExitCode { code: i32 } = "verdict.exit-code", Error(RunError);
        SelfCheckFailed { line: String } = "verdict.self-failed", Note(RunError);
        BlindSelfCheck = "verdict.self-blind", Warning(BadArgument);
        GuessedShapes { tensors: List } = "verdict.guessed", Note(BadArgument);
        MoreBlocksThanCores { blocks: u32, cores: u32 } = "verdict.more-blocks", Note(BadArgument);
        ConsoleCut { size: Bytes } = "verdict.console-cut", Note(Limit);
    }
}

messages! {
    enum DataNote {
        GeneratedZeros { names: List } = "verdict.generated-zeros";
    }
}

pub fn annotate(binder: &Binder, session: &Session, report: &mut Report) {
    judge_exit_code(binder, report);
    let of_self_check = match report.self_check.clone() {
        Some(SelfCheck::Failed { line }) => Some(RunNote::SelfCheckFailed { line }),
        Some(SelfCheck::Blind) => Some(RunNote::BlindSelfCheck),
        Some(SelfCheck::Passed) | None => None,
    };
    report
        .diagnostics
        .extend(of_self_check.map(Diagnostic::general));
    note_guesses(binder, report);
    note_exceeded_cores(binder.case.cores, report);
    note_generated_zeros(binder, report);
    doubt_faults_on_another_chip(report);
    report.console = session.console.text().to_owned();
    if session.console.is_full() {
        let size = Bytes(Console::MOST_BYTES as u64);
        report
            .diagnostics
            .push(Diagnostic::general(RunNote::ConsoleCut { size }));
    }
    report.sources = sources(binder, report);
}

/// The operator's own chip may have the memory and the types that the one in its place lacks.
fn doubt_faults_on_another_chip(report: &mut Report) {
    if report.status() != Status::Fault {
        return;
    }
    for found in &mut report.diagnostics {
        if let Some(DeviceNote::NotSimulated { .. }) = found.message.phrase() {
            found.severity = Severity::Error;
        }
    }
}

/// A program's own verdict counts unless there is a better one, or it had nothing to go on.
fn judge_exit_code(binder: &Binder, report: &mut Report) {
    let Some(code) = report.exit_code.filter(|&code| code != 0) else {
        return;
    };
    let severity = match (report.accuracies().next(), &report.self_check) {
        _ if binder.case.timing_only || lacked_golden(report) => Severity::Note,
        // It has said why, and the status follows that.
        (None, Some(SelfCheck::Failed { .. })) => return,
        (Some(_), _) => Severity::Warning,
        (None, _) => Severity::Error,
    };
    report.diagnostics.push(Diagnostic {
        severity,
        ..Diagnostic::general(RunNote::ExitCode { code })
    });
}

/// A kernel that fails on shapes that nobody chose may be sound.
fn note_guesses(binder: &Binder, report: &mut Report) {
    let is_guessed = |row: &&TensorInfo| {
        matches!(
            row.shape_origin,
            ShapeOrigin::Default | ShapeOrigin::InferShape
        )
    };
    let guessed = binder.description.tensors.iter().filter(is_guessed);
    let guessed = guessed.filter_map(|row| Some(format!("{} = {}", row.name, row.spec.as_ref()?)));
    let guessed: Vec<_> = guessed.collect();
    let compiled = report
        .diagnostics
        .iter()
        .all(|it| it.code != Code::CompileError);
    if compiled && matches!(report.status(), Status::Fault | Status::Wrong) && !guessed.is_empty() {
        let tensors = List(guessed);
        report
            .diagnostics
            .push(Diagnostic::general(RunNote::GuessedShapes { tensors }));
    }
}

/// As on a device, a launch gets the cores that it asks for, whatever the platform admitted to.
fn note_exceeded_cores(cores: u32, report: &mut Report) {
    let timing = report.timing.as_ref();
    let launches = timing.iter().flat_map(|it| &it.launches);
    let blocks = launches.map(|it| it.blocks).max().unwrap_or(0);
    let on_vector_cores = |it: &Timing| {
        it.cores
            .iter()
            .filter(|it| it.kind == CoreKind::Vector)
            .count()
    };
    if blocks > cores && timing.map_or(0, on_vector_cores) > cores as usize {
        let note = RunNote::MoreBlocksThanCores { blocks, cores };
        report.diagnostics.push(Diagnostic::general(note));
    }
}

pub fn is_division_by_zero(found: &Diagnostic) -> bool {
    matches!(found.message.phrase(), Some(RuntimeError::DivisionByZero))
}

fn note_generated_zeros(binder: &Binder, report: &mut Report) {
    let inputs = binder
        .description
        .tensors
        .iter()
        .filter(|it| has_generated_zeros(it));
    let names: List = inputs.map(|it| it.name.clone()).collect();
    let division = report
        .diagnostics
        .iter_mut()
        .find(|it| is_division_by_zero(it));
    if let Some(division) = division.filter(|_| !names.0.is_empty()) {
        division.message.push(DataNote::GeneratedZeros { names });
    }
}

/// The files that were read, with the one that most of the work is in first.
fn sources(binder: &Binder, report: &Report) -> Vec<SourceFile> {
    let is_read = |file: &&SourceFile| binder.description.has_read(&file.name);
    let mut files: Vec<_> = binder
        .source
        .files
        .iter()
        .filter(is_read)
        .cloned()
        .collect();
    let mut instructions = BTreeMap::new();
    for line in report.timing.iter().flat_map(|timing| &timing.lines) {
        *instructions.entry(&line.location.file).or_insert(0) += line.instructions;
    }
    files.sort_by_cached_key(|file| Reverse(instructions.get(&file.name).copied().unwrap_or(0)));
    files
}
