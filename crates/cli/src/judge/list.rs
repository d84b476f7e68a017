//! Runs the list. Each case is explained as it ends, and the contest's own lines come last.

use std::path::Path;
use std::process::ExitCode;

use ascope_case::judge::{Judgement, Row, time_limit};
use ascope_case::{Case, Message, Status, Tensor, field};
use ascope_engine::judge::{self, Opener, Subject, case_of, files_of, no_files};
use rust_i18n::t;

use super::sheet::line_errors;
use super::{Context, json, text};
use crate::arguments::CaseArguments;
use crate::tensor_options::has_extension;
use crate::{Failure, exit_code, print, tensor_files};

pub struct Judged {
    pub row: Row,
    pub case: Case,
    pub judgement: Judgement,
    pub link: Option<String>,
}

pub fn run(context: &Context, subject: &Subject) -> Result<ExitCode, Failure> {
    let (arguments, sheet) = (context.arguments, &context.sheet);
    let held = held_fields(&arguments.case);
    let defaults = subject.defaults(&held.iter().map(String::as_str).collect::<Vec<_>>());
    let list = sheet.cases.as_ref().unwrap_or(&defaults.cases);
    if arguments.print_cases {
        return print(&text::printable(list.trim_end())).map(|()| ExitCode::SUCCESS);
    }
    let limit_us = match &sheet.time_limit {
        Some(text) => time_limit(text)?,
        None => defaults.time_limit_us,
    };
    let beside_list = |path: &str| read_beside(arguments.sharing.cases.as_deref(), path);
    let rows = subject.rows(list, &beside_list);
    let rows = rows.map_err(|errors| match sheet.cases {
        Some(_) => line_errors(&errors),
        // The user did not write these lines, so the cause is in the options.
        None => (crate::all_errors(&arguments.case)
            .err()
            .filter(|_| subject.info().is_some()))
        .unwrap_or_else(|| errors[0].message.clone().into()),
    })?;
    if arguments.case.shape.is_some() && sheet.cases.is_none() && subject.info().is_none() {
        eprintln!("{}", t!("note", text = t!("judge.shape-unused")));
    }

    let mut all = Vec::new();
    for (number, row) in (1..).zip(rows) {
        let judged = judge_row(context, row, limit_us, &beside_list)?;
        if !arguments.case.json {
            print(&text::explanation(number, &judged))?;
        }
        all.push(judged);
    }
    let statuses = all.iter().map(|it| it.judgement.status());
    let status = statuses.min().unwrap_or(Status::Pass);
    print(&match arguments.case.json {
        true => format!("{:#}", json::list(&all, status, limit_us)),
        false => text::scoreboard(&all),
    })?;
    Ok(exit_code(status))
}

fn judge_row(
    context: &Context,
    row: Row,
    limit_us: Option<f64>,
    open: Opener,
) -> Result<Judged, Failure> {
    let case = case_of(&row, context.base)?;
    let files = files_of(&row, context.files, open)?;
    Ok(Judged {
        judgement: judge::judge(&case, files, limit_us, |_| {})?,
        link: context.link(&row),
        row,
        case,
    })
}

/// Those that an option sets, which the default list should not set again.
fn held_fields(arguments: &CaseArguments) -> Vec<String> {
    let options = [
        (field::DEVICE, arguments.device.is_some()),
        (
            field::CORES,
            arguments.cores.as_ref().is_some_and(|it| it != "1"),
        ),
        (field::DTYPE, arguments.dtype.is_some()),
        (field::AXES, !arguments.axes.is_empty()),
    ];
    let given = options.into_iter().filter(|(_, is_given)| *is_given);
    let set = arguments.set.iter().map(|(name, _)| field::argument(name));
    given.map(|(name, _)| name.to_owned()).chain(set).collect()
}

/// A path in a list starts from the list's folder. A link's list reads no files.
fn read_beside(list: Option<&Path>, path: &str) -> Result<Tensor, Message> {
    let Some(list) = list else {
        return no_files(path);
    };
    let path = list.with_file_name("").join(path);
    let path = path.to_string_lossy();
    let tensor = match has_extension(&path, ".bin") {
        true => tensor_files::read_bytes(&path),
        false => tensor_files::read_npy(&path),
    };
    tensor.map_err(|Failure(cause)| Message::new("list.file").with("cause", cause))
}
