//! The `ascope` command. docs/command-line.md is its manual.

mod arguments;
mod failure;
mod files;
mod json;
mod judge;
mod listing;
mod summary;
mod sweep;

use std::io::{self, Write};
use std::process::ExitCode;

use ascope_case::judge::JudgeSettings;
use ascope_case::{Lang, Status, link};
use ascope_engine::{Run, export, npy};
use clap::Parser;
use rust_i18n::t;

use self::arguments::{Arguments, CaseArguments, Command, SharingArguments};
use self::failure::Failure;
use self::files::System;

ascope_base::catalogue!("locales");

const BAD_INPUT: u8 = 2;

fn lang() -> Lang {
    Lang::from_tag(&rust_i18n::locale())
}

fn main() -> ExitCode {
    let arguments = Arguments::parse();
    rust_i18n::set_locale(&arguments.lang);
    let outcome = match arguments.command {
        Command::List { json } => list(json),
        Command::Run(case) => run(&case),
        Command::Link { case, sharing } => share(&case, &sharing),
        Command::Judge(arguments) => judge::command(&arguments),
        Command::Sweep(arguments) => sweep::command(&arguments),
    };
    outcome.unwrap_or_else(|failure| {
        eprintln!("{}", t!("error", text = failure.text(lang())));
        ExitCode::from(BAD_INPUT)
    })
}

fn list(as_json: bool) -> Result<ExitCode, Failure> {
    let catalog = ascope_engine::catalog();
    print(&match as_json {
        true => format!("{:#}", json::catalog(&catalog)),
        false => listing::catalog(&catalog),
    })?;
    Ok(ExitCode::SUCCESS)
}

fn run(arguments: &CaseArguments) -> Result<ExitCode, Failure> {
    let loaded = arguments.request().load(&System)?;
    let (case, run) = (&loaded.case, loaded.run(&System, |_| {})?);
    print(&match arguments.json {
        true => format!("{:#}", export::json::report(case, &run.report, lang())),
        false => summary::report(case, &run.report),
    })?;
    // A run that was cut short has nothing to save, and must not empty an earlier file.
    if run.report.timing.is_some() || run.report.exit_code.is_some() {
        save(arguments, &run)?;
    }
    Ok(exit_code(run.report.status()))
}

fn exit_code(status: Status) -> ExitCode {
    ExitCode::from(match status {
        Status::Pass | Status::Unchecked => 0,
        Status::Wrong | Status::Fault => 1,
        Status::Unsupported | Status::Limit => 3,
    })
}

fn save(arguments: &CaseArguments, run: &Run) -> Result<(), Failure> {
    for (name, path) in &arguments.save {
        let tensor = run.saved(name)?;
        files::create(path.as_ref(), |file| match npy::is_raw_path(path) {
            true => file.write_all(&tensor.bytes),
            false => npy::write(tensor, file),
        })?;
    }
    if let Some(path) = &arguments.trace {
        files::create(path, |file| run.write_trace(file, lang()))?;
    }
    if let Some(path) = &arguments.pipes {
        files::create(path, |file| run.write_pipe_table(file))?;
    }
    Ok(())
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

/// A reader that has seen enough, such as `head`, is no failure.
fn print(text: &str) -> Result<(), Failure> {
    match writeln!(io::stdout(), "{text}") {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => Err(Failure::Output(error)),
        _ => Ok(()),
    }
}

fn note(text: &str) {
    eprintln!("{}", t!("note", text = text));
}

/// A link's list and a program's console are a stranger's text, which must not drive the reader's terminal.
fn printable(text: &str) -> String {
    text.replace(|c: char| c.is_control() && !matches!(c, '\n' | '\t'), "")
}
