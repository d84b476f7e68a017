//! A [`Case`] goes in and a [`Report`] comes out. The page, the command line and the tests all
//! come through here.

pub mod advice;
mod compare;
mod curve;
mod elements;
mod error_map;
#[cfg(feature = "source")]
mod expect;
mod explain;
pub mod export;
mod fitting;
mod generate;
pub mod judge;
pub mod memory;
pub mod npy;
mod operators;
mod rerun;
mod setup;
#[cfg(feature = "source")]
mod source;
mod with_source;
mod writers;

use std::collections::BTreeMap;
use std::mem;
use std::rc::Rc;

use ascope_case::{
    Case, Catalog, Code, Diagnostic, Message, Output, Progress, Report, Severity, SourceFile,
    SourceInfo, Span, Tensor, TimelineQuery,
};
use ascope_kernels::{OPERATORS, Source};
use ascope_sim::{CHIPS, Chip, Trace};

pub use self::operators::{Tensors, fields_for};
use self::rerun::Instruments;
use self::setup::{Refusal, Setup};
pub use self::writers::*;

/// Tensors by name. One under an input's name is its data, where the case says that it comes from
/// a file. Expected values go under the name of their field. For a built-in operator, one under an
/// output's name also takes the place of the reference.
pub type Files = BTreeMap<String, Tensor>;

pub fn catalog() -> Catalog {
    Catalog {
        operators: OPERATORS.iter().map(|operator| operator.info()).collect(),
        devices: CHIPS.iter().map(device_info).collect(),
    }
}

fn device_info(chip: &Chip) -> ascope_case::DeviceInfo {
    ascope_case::DeviceInfo {
        name: chip.name.to_owned(),
        title: chip.title.to_owned(),
        vector_cores: chip.vector_cores,
        mhz: chip.mhz,
        ub_bytes: chip.arch.ub_bytes,
        gm_bytes_per_second: chip.gm_bytes_per_second,
    }
}

#[derive(Default)]
pub struct Run {
    pub report: Report,
    /// The inputs and outputs after a full run.
    pub tensors: Files,
    trace: Option<Trace>,
}

impl Run {
    pub fn timeline(&self, query: &TimelineQuery) -> Vec<Span> {
        let trace = self.trace.as_ref();
        trace.map_or_else(Vec::new, |trace| trace.timeline(query))
    }
}

/// Compiles a case's source and runs its host code. A kernel runs only far enough to show the
/// types of its tensors, where nothing else does.
pub fn describe(case: &Case, files: &Files) -> Result<SourceInfo, Message> {
    with_source::describe(case, files)
}

/// Fails where [`run`] would, without running the kernels.
pub fn check(case: &Case, files: &Files) -> Result<(), Message> {
    if case.source().is_some() {
        let errors = describe(case, files)?.errors;
        return errors
            .into_iter()
            .next()
            .map_or(Ok(()), |error| Err(error.message));
    }
    match Setup::new(case, files) {
        Err(Refusal::BadInput(message)) => Err(message),
        Ok(_) | Err(Refusal::Limit(_)) => Ok(()),
    }
}

/// An error means that the case or its files are bad. A case over a limit has a report.
pub fn run(
    case: &Case,
    files: Files,
    progress: impl Fn(Progress) + 'static,
) -> Result<Run, Message> {
    let progress: Rc<dyn Fn(Progress)> = Rc::new(progress);
    if case.source().is_some() {
        return with_source::run(case, &files, progress);
    }
    let setup = match Setup::new(case, &files) {
        Ok(setup) => setup,
        Err(Refusal::BadInput(message)) => return Err(message),
        Err(Refusal::Limit(message)) => {
            let mut run = Run::default();
            let message = message.then_some(fitting::sizes_that_work(case));
            let limit = Diagnostic::new(Code::Limit, Severity::Error, message);
            run.report.diagnostics.push(limit);
            return Ok(run);
        }
    };
    let mut ran = setup.execute(&files, &progress, Instruments::default());
    let mut diagnostics = mem::take(&mut ran.outcome.diagnostics);

    let is_comparable = ran.outcome.trace.is_some() && !case.timing_only;
    let accuracies =
        is_comparable.then(|| compare::outputs(&setup, &ran.tensors, &files, &*progress));
    let accuracies = accuracies.transpose().unwrap_or_else(|message| {
        diagnostics.insert(0, Diagnostic::new(Code::Limit, Severity::Error, message));
        None
    });
    let mut accuracies = accuracies.into_iter().flatten();
    let outputs = setup.outputs.iter().map(|(name, spec)| Output {
        name: name.clone(),
        spec: spec.clone(),
        accuracy: accuracies.next(),
    });
    let mut report = Report {
        diagnostics,
        timing: ran.outcome.trace.as_ref().map(|trace| trace.timing.clone()),
        outputs: outputs.collect(),
        ..Report::default()
    };
    explain::explain(case, &files, &ran, &*progress, &mut report);
    report.sources = sources_in_use(&report, setup.program.sources());
    Ok(Run {
        report,
        tensors: ran.tensors,
        trace: ran.outcome.trace,
    })
}

/// The entry point, and each other file that the report points into.
fn sources_in_use(report: &Report, sources: Vec<Source>) -> Vec<SourceFile> {
    let lines = report.timing.iter().flat_map(|timing| &timing.lines);
    let ran = lines.filter(|line| line.instructions > 0);
    let diagnosed = (report.diagnostics.iter())
        .flat_map(|diagnostic| [&diagnostic.location, &diagnostic.related])
        .flatten();
    let locations: Vec<_> = ran.map(|line| &line.location).chain(diagnosed).collect();
    let is_named = |name: &str| locations.iter().any(|location| location.file == name);
    (sources.into_iter().enumerate())
        .filter(|(index, (name, _))| *index == 0 || is_named(name))
        .map(|(_, (name, text))| SourceFile {
            name: name.to_owned(),
            text: text.to_owned(),
        })
        .collect()
}

rust_i18n::i18n!("locales");
