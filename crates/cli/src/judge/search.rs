//! Runs the search for a failing shape.

use std::io::{self, IsTerminal};
use std::process::ExitCode;

use ascope_case::Status;
use ascope_case::judge::SearchReport;
use ascope_engine::judge::{Search, TRIES};
use rust_i18n::t;

use super::{Context, json, text};
use crate::{Failure, exit_code, print, printable};

/// Returns to the start of the line and clears it.
const OVERWRITE: &str = "\r\x1b[K";

pub fn run(context: &Context) -> Result<ExitCode, Failure> {
    let tries = context.arguments.tries.unwrap_or(TRIES);
    let mut search = Search::new(
        context.loaded.case.clone(),
        context.loaded.files.clone(),
        tries,
    )?;
    let is_watched = io::stderr().is_terminal();
    while !search.step().is_done {
        if is_watched {
            eprint!("{OVERWRITE}{}", progress(search.report()));
        }
    }
    if is_watched {
        eprint!("{OVERWRITE}");
    }
    let report = search.report();
    let status = match &report.found {
        Some(found) if found.error.is_some() => Status::Fault,
        Some(_) => Status::Wrong,
        None if report.tried.has_compared => Status::Pass,
        None if report.tried.sound > 0 => Status::Unchecked,
        None if report.tried.not_run > 0 => Status::Unsupported,
        None => return Err(Failure::NothingTried(Box::new(report.clone()))),
    };
    let link = report.found.as_ref().and_then(|it| context.link(&it.row));
    print(&match context.arguments.case.json {
        true => format!("{:#}", json::search(report, status, link)),
        false => text::search(report, link),
    })?;
    Ok(exit_code(status))
}

fn progress(report: &SearchReport) -> String {
    let case = ascope_case::parse::quoted(&printable(&report.latest));
    let (number, budget) = (report.tried.cases, report.budget);
    match report.found {
        Some(_) => t!("judge.shrinking", case = case).into(),
        None => t!(
            "judge.trying",
            number = number,
            budget = budget,
            case = case
        )
        .into(),
    }
}
