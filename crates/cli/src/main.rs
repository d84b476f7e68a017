//! The `ascope` command. docs/command-line.md is its manual.

mod arguments;
mod json;
mod listing;
mod request;
mod summary;
mod tensor_files;

use std::io::{self, Write};
use std::process::ExitCode;

use ascope_case::{Lang, Message, Status, link};
use clap::Parser;
use rust_i18n::t;

use self::arguments::{Arguments, CaseArguments, Command};
use self::request::Request;

rust_i18n::i18n!("locales");

const BAD_INPUT: u8 = 2;

/// Bad usage or input, already put into words.
struct Failure(String);

impl From<Message> for Failure {
    fn from(message: Message) -> Self {
        Self(message.text(lang()))
    }
}

fn lang() -> Lang {
    Lang::from_tag(&rust_i18n::locale())
}

fn main() -> ExitCode {
    let arguments = Arguments::parse();
    rust_i18n::set_locale(&arguments.lang);
    let outcome = match arguments.command {
        Command::List { json } => list(json),
        Command::Run(case) => run(&case),
        Command::Link { case, base } => share(&case, &base),
    };
    outcome.unwrap_or_else(|Failure(text)| {
        eprintln!("{}", t!("error", text = text));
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
    let Request { case, files } = Request::read(arguments)?;
    let run = ascope_engine::run(&case, files, |_| {})?;
    print(&match arguments.json {
        true => format!("{:#}", json::report(&case, &run.report)),
        false => summary::report(&case, &run.report),
    })?;

    // A run that was cut short has nothing to save, and must not empty an earlier file.
    if run.report.timing.is_some() {
        for (name, path) in &arguments.save {
            let tensor = &run.tensors[name];
            tensor_files::create(path.as_ref(), |file| {
                ascope_engine::npy::write(tensor, file)
            })?;
        }
        if let Some(path) = &arguments.trace {
            tensor_files::create(path, |file| run.write_trace(file, lang()))?;
        }
    }
    Ok(ExitCode::from(match run.report.status() {
        Status::Pass | Status::Unchecked => 0,
        Status::Wrong | Status::Fault => 1,
        Status::Unsupported | Status::Limit => 3,
    }))
}

fn share(arguments: &CaseArguments, base: &str) -> Result<ExitCode, Failure> {
    let Request { case, files } = Request::read(arguments)?;
    if !files.is_empty() {
        return Err(Message::new("link.holds-no-file").into());
    }
    ascope_engine::check(&case, &files)?;
    print(&link::share(base, &case)?)?;
    Ok(ExitCode::SUCCESS)
}

/// A reader that has seen enough, such as `head`, is no failure.
fn print(text: &str) -> Result<(), Failure> {
    match writeln!(io::stdout(), "{text}") {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => Err(Failure(error.to_string())),
        _ => Ok(()),
    }
}

fn note(message: &Message) {
    eprintln!("{}", t!("note", text = message.text(lang())));
}
