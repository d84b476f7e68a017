//! Ascend C source through each of its three ways in, and what its results are checked against.

mod budget;
mod device_compiler;
mod expectations;
mod hints;
mod kernel;
mod layouts;
mod library_tilers;
mod op_def;
mod parts;
mod program;
mod project;
mod scalars;
mod self_check;
mod system;
mod tolerance;

use ascope_case::{Case, Code, Description, Diagnostic, Lang, Report, SourceFile, Status, link};
use ascope_engine::{Files, catalog};

/// Files by path, and fields as a link spells them but for `+`, which stays as it is.
fn case(files: &[(&str, &str)], fields: &str) -> Case {
    let fragment = format!("v=1&{}", fields.replace('+', "%2B"));
    let mut draft = link::open(&fragment).unwrap().draft;
    draft.add_source_files(files.iter().map(|&(name, text)| SourceFile {
        name: name.to_owned(),
        text: text.to_owned(),
    }));
    catalog().resolve(&draft).unwrap()
}

fn describe(files: &[(&str, &str)], fields: &str) -> Description {
    ascope_engine::describe(&case(files, fields), &Files::new()).unwrap()
}

#[track_caller]
fn run_with(files: &[(&str, &str)], fields: &str, tensors: Files) -> Report {
    match ascope_engine::run(&case(files, fields), tensors, |_| {}) {
        Ok(run) => run.report,
        Err(message) => panic!("{}", message.text(Lang::En)),
    }
}

#[track_caller]
fn run(files: &[(&str, &str)], fields: &str, status: Status) -> Report {
    let report = run_with(files, fields, Files::new());
    assert_eq!(report.status(), status, "{}", findings(&report));
    report
}

fn findings(report: &Report) -> String {
    let line =
        |found: &Diagnostic| format!("{:?}: {}\n", found.location, found.message.text(Lang::En));
    report.diagnostics.iter().map(line).collect()
}

/// The first diagnostic's code, message key and line.
fn first_finding(report: &Report) -> (Code, &str, u32) {
    let first = &report.diagnostics[0];
    let line = first.location.as_ref().map_or(0, |location| location.line);
    (first.code, first.message.key(), line)
}

/// Each error's field and message key.
fn needs(info: &Description) -> Vec<(&str, &str)> {
    let errors = info.errors.iter();
    errors
        .map(|error| (&*error.field, error.message.key()))
        .collect()
}

/// Each tensor that is present, as in `x Input f16[8]`.
fn rows(info: &Description) -> Vec<String> {
    let rows = info.tensors.iter();
    rows.filter_map(|row| {
        Some(format!(
            "{} {:?} {}",
            row.name,
            row.role,
            row.spec.as_ref()?
        ))
    })
    .collect()
}

/// Those of the first launch, as in `length=8`.
fn figures(report: &Report) -> Vec<String> {
    let step = &report.timing.as_ref().unwrap().launches[0].tiling[0];
    let figures = step.figures.iter();
    figures
        .map(|(name, value)| format!("{}={value}", name.en))
        .collect()
}

#[track_caller]
fn edited(text: &str, from: &str, to: &str) -> String {
    assert!(text.contains(from), "{from}");
    text.replace(from, to)
}
