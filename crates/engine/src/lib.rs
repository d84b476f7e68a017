//! A [`Case`] goes in and a [`Report`] comes out. The page, the command line and the tests all
//! come through here.

pub mod advice;
mod compare;
mod curve;
mod elements;
mod error_map;
mod generate;
pub mod npy;
mod operators;
mod setup;
mod trace_events;

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::rc::Rc;

use ascope_case::{
    Case, Catalog, Code, Diagnostic, Message, Output, Progress, Report, Severity, SourceFile,
    SourceInfo, Span, Tensor, TimelineQuery, Writer,
};
use ascope_kernels::{OPERATORS, Source};
use ascope_sim::{DEVICES, Device, Executed, Trace};

pub use self::operators::{Tensors, fields_for};
use self::setup::{Refusal, Setup};

/// Tensors by name. One under an input's name is its data, where the case says that it comes from
/// a file. One under an output's name takes the place of the reference.
pub type Files = BTreeMap<String, Tensor>;

pub fn catalog() -> Catalog {
    Catalog {
        operators: OPERATORS.iter().map(|operator| operator.info()).collect(),
        devices: DEVICES.iter().map(Device::info).collect(),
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

/// Compiles a case's source and runs what it must of the host code, but no kernel.
pub fn describe(_case: &Case, _files: &Files) -> Result<SourceInfo, Message> {
    Err(Message::new("source.not-built-in"))
}

/// Fails where [`run`] would, without running anything.
pub fn check(case: &Case, files: &Files) -> Result<(), Message> {
    match Setup::new(case, files) {
        Err(Refusal::BadInput(message)) => Err(message),
        Ok(_) | Err(Refusal::Limit(_)) => Ok(()),
    }
}

/// An error means that the case or its files are bad. A case over a limit has a report.
pub fn run(
    case: &Case,
    mut files: Files,
    progress: impl Fn(Progress) + 'static,
) -> Result<Run, Message> {
    let setup = match Setup::new(case, &files) {
        Ok(setup) => setup,
        Err(Refusal::BadInput(message)) => return Err(message),
        Err(Refusal::Limit(message)) => {
            let mut run = Run::default();
            let limit = Diagnostic::new(Code::Limit, Severity::Error, message);
            run.report.diagnostics.push(limit);
            return Ok(run);
        }
    };
    let progress: Rc<dyn Fn(Progress)> = Rc::new(progress);
    let (outcome, tensors) = setup.execute(&mut files, &progress, |_| None);

    let is_comparable = outcome.trace.is_some() && !case.timing_only;
    let accuracies = is_comparable.then(|| compare::outputs(&setup, &tensors, &files, &*progress));
    let mut accuracies = accuracies.into_iter().flatten();
    let outputs = setup.outputs.iter().map(|(name, spec)| Output {
        name: name.clone(),
        spec: spec.clone(),
        accuracy: accuracies.next(),
    });
    let mut report = Report {
        diagnostics: outcome.diagnostics,
        timing: outcome.trace.as_ref().map(|trace| trace.timing.clone()),
        outputs: outputs.collect(),
        ..Report::default()
    };
    report.sources = sources_in_use(&report, setup.program.sources());
    Ok(Run {
        report,
        tensors,
        trace: outcome.trace,
    })
}

/// Runs the case again, and watches one element of an output.
pub fn last_writer(case: &Case, mut files: Files, output: &str, position: u64) -> Option<Writer> {
    let setup = Setup::new(case, &files).ok()?;
    let index = setup.outputs.iter().position(|(name, _)| name == output)?;
    let writer = Rc::new(RefCell::new(None));
    let no_progress: Rc<dyn Fn(Progress)> = Rc::new(|_| {});
    setup.execute(&mut files, &no_progress, |outputs| {
        let (tensor, writer) = (outputs[index], Rc::clone(&writer));
        let element = tensor.at(position).address..tensor.at(position).at(1).address;
        Some(Box::new(move |executed: &Executed| {
            if executed.wrote(element.clone()) {
                writer.replace(Some(Writer {
                    block: executed.block,
                    instruction: executed.name.to_string(),
                    location: executed.location.clone(),
                }));
            }
        }))
    });
    writer.take()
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
