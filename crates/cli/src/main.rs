//! The `ascope` command. docs/command-line.md is its manual.

mod arguments;
mod destinations;
mod failure;
mod files;
mod json;
mod judge;
mod listing;
mod progress;
mod summary;
mod sweep;
mod terminal;

use std::process::ExitCode;

use ascope_case::judge::JudgeSettings;
use ascope_case::{Lang, Status, link};
use ascope_engine::export;
use clap::Parser;
use rust_i18n::t;

use self::arguments::{Arguments, CaseArguments, Command, SharingArguments};
use self::destinations::Destinations;
use self::failure::Failure;
use self::files::System;
use self::progress::Display;
use self::terminal::{note, print, print_json};

ascope_base::catalogue!("locales");

const BAD_INPUT: u8 = 2;

fn lang() -> Lang {
    Lang::from_tag(&rust_i18n::locale())
}

fn main() -> ExitCode {
    let outcome = Arguments::try_parse().map_or_else(|it| explain_usage(&it), obey);
    outcome.unwrap_or_else(|failure| {
        terminal::error(&failure.text(lang()));
        ExitCode::from(BAD_INPUT)
    })
}

/// An error quotes what was typed, so only the help keeps its styles.
fn explain_usage(answer: &clap::Error) -> Result<ExitCode, Failure> {
    if answer.use_stderr() {
        terminal::complain(answer.to_string().trim_end());
        return Ok(ExitCode::from(BAD_INPUT));
    }
    terminal::unless_unread(answer.print()).map(|()| ExitCode::SUCCESS)
}

fn obey(arguments: Arguments) -> Result<ExitCode, Failure> {
    rust_i18n::set_locale(&arguments.lang);
    match arguments.command {
        Command::List { json } => list(json),
        Command::Run(case) => run(&case),
        Command::Link { case, sharing } => share(&case, &sharing),
        Command::Judge(arguments) => judge::command(&arguments),
        Command::Sweep(arguments) => sweep::command(&arguments),
    }
}

fn list(as_json: bool) -> Result<ExitCode, Failure> {
    let catalog = ascope_engine::catalog();
    match as_json {
        true => print_json(&json::catalog(&catalog)),
        false => print(&listing::catalog(&catalog)),
    }?;
    Ok(ExitCode::SUCCESS)
}

fn run(arguments: &CaseArguments) -> Result<ExitCode, Failure> {
    let display = Display::spinner();
    let loaded = arguments.request().load(&System)?;
    let destinations = Destinations::checked(arguments, &loaded)?;
    let (case, run) = (&loaded.case, loaded.run(&System, display.listener())?);
    let printed = match arguments.json {
        true => print_json(&export::json::report(case, &run.report, lang())),
        false => print(&summary::report(case, &run.report)),
    };
    // A run that was cut short has nothing to save, and must not empty an earlier file.
    if run.report.timing.is_some() || run.report.exit_code.is_some() {
        display.bar.set_message(t!("progress.writing"));
        destinations.write(&run)?;
    }
    printed.map(|()| exit_code(run.report.status()))
}

fn exit_code(status: Status) -> ExitCode {
    ExitCode::from(match status {
        Status::Pass | Status::Unchecked => 0,
        Status::Wrong | Status::Fault => 1,
        Status::Unsupported | Status::Limit => 3,
    })
}

fn share(arguments: &CaseArguments, sharing: &SharingArguments) -> Result<ExitCode, Failure> {
    let loaded = arguments.request().load(&System)?;
    let mut companions = loaded.companions.clone();
    let settings = judge::settings(JudgeSettings::of(&companions), sharing)?;
    companions.merge(&settings.fields().collect());
    let case = loaded.shareable(&System)?;
    judge::check_shared(&case, &settings)?;
    print(&link::share_with(&sharing.base, &case, &companions)?)?;
    Ok(ExitCode::SUCCESS)
}
