//! Runs the search for a failing shape.

use std::process::ExitCode;

use ascope_case::judge::SearchReport;
use ascope_case::{Status, field};
use ascope_engine::judge::{Constraints, Search, SizeRange, TRIES};
use rust_i18n::t;

use super::{Context, json, text};
use crate::terminal::{print, print_json};
use crate::{Failure, exit_code};

pub fn run(context: &Context) -> Result<ExitCode, Failure> {
    let Context {
        arguments, loaded, ..
    } = context;
    // An operator may take its axes as an input.
    let inputs = arguments
        .case
        .input
        .iter()
        .map(|(name, _)| field::input(name));
    let constraints = Constraints {
        held: loaded.chosen.iter().cloned().chain(inputs).collect(),
        sizes: arguments
            .sizes
            .as_deref()
            .map(SizeRange::read_all)
            .transpose()?,
    };
    let tries = arguments.tries.unwrap_or(TRIES);
    let mut search = Search::within(
        loaded.case.clone(),
        loaded.files.clone(),
        tries,
        &constraints,
    )?;
    while !search.step().is_done {
        context.display.begin(&progress(search.report()));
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
    match arguments.case.json {
        true => print_json(&json::search(report, status, link)),
        false => print(&text::search(report, link)),
    }?;
    Ok(exit_code(status))
}

fn progress(report: &SearchReport) -> String {
    let case = ascope_case::parse::quoted(&report.latest);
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
