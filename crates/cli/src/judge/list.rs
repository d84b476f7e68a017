//! Runs the list. Each case is explained as it ends, and the contest's own lines come last.

use std::path::Path;
use std::process::ExitCode;

use ascope_case::judge::{TestCase, time_limit};
use ascope_case::parse::quoted;
use ascope_case::{Message, Status, Tensor};
use ascope_engine::judge::{self, BaseCase, TensorReader, case_of, files_of, no_files};
use ascope_engine::request::read_tensor;
use rust_i18n::t;

use super::{Context, JudgedCase, json, text};
use crate::files::System;
use crate::terminal::{note, print, print_json};
use crate::{Failure, exit_code};

pub fn run(context: &Context, base: &BaseCase) -> Result<ExitCode, Failure> {
    let Context {
        arguments,
        loaded,
        settings,
        display,
        ..
    } = context;
    let defaults = base.defaults(&loaded.chosen.iter().map(String::as_str).collect::<Vec<_>>());
    let list = settings.cases.as_ref().unwrap_or(&defaults.cases);
    if arguments.print_cases {
        return print(list.trim_end()).map(|()| ExitCode::SUCCESS);
    }
    let limit_us = match &settings.time_limit {
        Some(text) => time_limit(text)?,
        None => defaults.time_limit_us,
    };
    let beside_list = |path: &str| read_beside(arguments.sharing.cases.as_deref(), path);
    let rows = base.rows(list, &beside_list);
    let rows = rows.map_err(|errors| match settings.cases {
        Some(_) => Failure::BadList(errors),
        // The user did not write these lines, so the cause is in the options.
        None => loaded.elaborate(errors[0].message.clone()).into(),
    })?;
    if arguments.case.shape.is_some()
        && settings.cases.is_none()
        && loaded.case.built_in().is_some()
    {
        note(&t!("judge.shape-unused"));
    }

    let (mut all, count) = (Vec::new(), rows.len());
    for (number, row) in (1..).zip(rows) {
        let case = quoted(&row.text);
        display.begin(&t!(
            "judge.judging",
            number = number,
            count = count,
            case = case
        ));
        let judged = judge_row(context, row, limit_us, &beside_list)?;
        if !arguments.case.json {
            print(&text::explanation(number, &judged))?;
        }
        all.push(judged);
    }
    let statuses = all.iter().map(|it| it.judgement.status());
    let status = statuses.min().unwrap_or(Status::Pass);
    match arguments.case.json {
        true => print_json(&json::list(&all, status, limit_us)),
        false => print(&text::scoreboard(&all)),
    }?;
    Ok(exit_code(status))
}

fn judge_row(
    context: &Context,
    row: TestCase,
    limit_us: Option<f64>,
    open: TensorReader,
) -> Result<JudgedCase, Failure> {
    let case = case_of(&row, &context.loaded.case)?;
    let files = files_of(&row, &context.loaded.files, open)?;
    Ok(JudgedCase {
        judgement: judge::judge(&case, files, limit_us, context.display.listener())?,
        link: context.link(&row),
        row,
        case,
    })
}

/// A path in a list starts from the list's folder. A link's list reads no files.
fn read_beside(list: Option<&Path>, path: &str) -> Result<Tensor, Message> {
    let Some(list) = list else {
        return no_files(path);
    };
    let path = list.with_file_name("").join(path);
    read_tensor(&path.to_string_lossy(), &System)
}
