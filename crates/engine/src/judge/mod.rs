//! Runs a list of cases as a contest's judge would, and searches for a case that fails.
//!
//! A list is applied to a base case, from which each line takes whatever it does not say. The
//! default lists and the search speak in such lines too, so there is one way from text to a case.

mod defaults;
mod dice;
mod line;
mod search;
mod sizes;
mod subject;
mod tensors;

use ascope_case::judge::{Judgement, LineError, Row, list};
use ascope_case::{Case, Message, Progress, Report, Tensor, limits};
use ascope_sim::Chip;

pub use self::search::{Search, TRIES};
pub use self::subject::Subject;
use crate::operators::find_operator;
use crate::{Files, catalog};

/// Reads a file that a line names. One that ends in .bin gives its bytes.
pub type Opener<'a> = &'a dyn Fn(&str) -> Result<Tensor, Message>;

/// The [`Opener`] for a list that may have come from a stranger.
pub fn no_files(path: &str) -> Result<Tensor, Message> {
    Err(Message::new("list.no-files").with("path", ascope_case::parse::quoted(path)))
}

impl Subject<'_> {
    /// Finds every bad line before anything runs.
    pub fn rows(&self, text: &str, open: Opener) -> Result<Vec<Row>, Vec<LineError>> {
        let (mut rows, mut errors) = (Vec::new(), Vec::new());
        for (place, line) in (0..).zip(list::read(text)?) {
            match self.checked_row(&line.settings, place, open) {
                Ok((row, _)) => rows.push(row),
                Err(message) => errors.push(LineError {
                    line: Some(line.number),
                    message,
                }),
            }
        }
        errors.is_empty().then_some(rows).ok_or(errors)
    }
}

/// The case that a row of `base`'s list stands for.
pub fn case_of(row: &Row, base: &Case) -> Result<Case, Message> {
    catalog().case_of(&row.draft(base))
}

/// The base case's files, and those that the row's line names.
pub fn files_of(row: &Row, base: &Files, open: Opener) -> Result<Files, Message> {
    let mut files = base.clone();
    for (key, path) in &row.paths {
        files.insert(key.clone(), open(path)?);
    }
    Ok(files)
}

/// Runs one case. A kernel that cannot finish in time need not be run to find that out.
pub fn judge(
    case: &Case,
    files: Files,
    limit_us: Option<f64>,
    progress: impl Fn(Progress) + 'static,
) -> Result<Judgement, Message> {
    let too_slow = |records, report: &Report, hazards| {
        let least_us = least_time_us(case, report, records)?;
        let limit_us = limit_us.filter(|&limit| least_us > limit)?;
        Some(Judgement::too_slow(least_us, limit_us, hazards))
    };
    let planned = least_records(case, &files);
    if let Some(judgement) = planned.and_then(|it| too_slow(it, &Report::default(), Vec::new())) {
        return Ok(judgement);
    }
    let report = crate::run(case, files, progress)?.report;
    let judgement = Judgement::of(&report, limit_us);
    let mut causes = judgement.cause.iter();
    if causes.any(|cause| cause.message.legacy_key() == "limit.records") {
        let late = too_slow(limits::RECORDS, &report, judgement.hazards.clone());
        return Ok(late.unwrap_or(judgement));
    }
    Ok(judgement)
}

/// What a built-in kernel's host knows beforehand.
fn least_records(case: &Case, files: &Files) -> Option<u64> {
    let (operator, _) = find_operator(case.name())?;
    crate::check(case, files).ok()?;
    let signature = operator.signature(case.built_in()?);
    let mut specs = signature.inputs.iter().chain(&signature.outputs);
    let can_plan = specs.all(|spec| spec.shape.elements() <= limits::ELEMENTS);
    let device = Chip::named(&case.device).filter(|_| can_plan)?;
    Some(
        operator
            .plan(case.built_in()?, device, case.cores)
            .workload()
            .least_records,
    )
}

/// Each record takes its core's scalar pipe a cycle or more, and at best all cores share them evenly.
fn least_time_us(case: &Case, report: &Report, records: u64) -> Option<f64> {
    let name = (report.source.as_ref()).map_or(&case.device, |info| &info.device);
    let device = Chip::named(name)?;
    let variants = find_operator(case.name()).map_or(Vec::new(), |(_, info)| info.variants);
    let is_serial = (variants.iter())
        .any(|it| it.name == case.built_in().map_or("", |it| &it.variant) && !it.parallel);
    let cores = match is_serial {
        true => 1,
        false => device.vector_cores + device.cube_cores,
    };
    Some((records / u64::from(cores)) as f64 / f64::from(device.mhz))
}
