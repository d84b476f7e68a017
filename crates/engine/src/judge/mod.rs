//! Runs a list of cases as a contest's judge would, and searches for a case that fails.
//!
//! A list is applied to a base case, from which each line takes whatever it does not say. The
//! default lists and the search speak in such lines too, so there is one way from text to a case.

mod base;
mod defaults;
mod divisors;
mod line;
mod rng;
mod search;
mod sizes;
mod tensors;

use std::rc::Rc;

use ascope_base::{Quoted, messages};
use ascope_case::judge::{Judgement, LineError, TestCase, list};
use ascope_case::{Case, Message, Progress, Tensor, limits};
use ascope_sim::RecordLimit;

pub use self::base::BaseCase;
pub use self::search::{Constraints, Search, SizeRange, TRIES};
use crate::Files;
use crate::operators::catalog;
use crate::pipeline::{Pipeline, resolved};

messages! {
    enum ReadError {
        NoFiles { path: Quoted } = "list.no-files";
    }
}

/// Reads a file that a line names. One that ends in .bin gives its bytes.
pub type TensorReader<'a> = &'a dyn Fn(&str) -> Result<Tensor, Message>;

/// The [`TensorReader`] for a list that may have come from a stranger.
pub fn no_files(path: &str) -> Result<Tensor, Message> {
    Err(ReadError::NoFiles { path: path.into() }.into())
}

impl BaseCase<'_> {
    /// Finds every bad line before anything runs.
    pub fn rows(&self, text: &str, open: TensorReader) -> Result<Vec<TestCase>, Vec<LineError>> {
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
pub fn case_of(row: &TestCase, base: &Case) -> Result<Case, Message> {
    catalog().case_of(&row.draft(base))
}

/// The base case's files, and those that the row's line names.
pub fn files_of(row: &TestCase, base: &Files, open: TensorReader) -> Result<Files, Message> {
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
    let case = resolved(case)?;
    let pipeline = Pipeline::prepare(&case, &files, Rc::new(progress))?;
    let chip = pipeline.chip();
    let cores = match pipeline.subject.is_serial() {
        true => 1,
        false => chip.vector_cores + chip.cube_cores,
    };
    // Each record takes its core's scalar pipe a cycle or more, and at best all cores share them evenly.
    let too_slow = |records: u64, hazards| {
        let least_us = (records / u64::from(cores)) as f64 / f64::from(chip.mhz);
        let limit_us = limit_us.filter(|&limit| records > 0 && least_us > limit)?;
        Some(Judgement::too_slow(least_us, limit_us, hazards))
    };
    if let Some(judgement) = too_slow(pipeline.subject.workload().least_records, Vec::new()) {
        return Ok(judgement);
    }
    let judgement = Judgement::of(&pipeline.run()?.report, limit_us);
    let mut causes = judgement.cause.iter();
    if causes.any(|cause| cause.message.phrase::<RecordLimit>().is_some()) {
        return Ok(too_slow(limits::RECORDS, judgement.hazards.clone()).unwrap_or(judgement));
    }
    Ok(judgement)
}
