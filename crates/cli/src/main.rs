//! The `ascope` command. docs/command-line.md is its manual.

mod arguments;
mod json;
mod judge;
mod listing;
mod request;
mod source_files;
mod source_tensors;
mod subject;
mod summary;
mod sweep;
mod tensor_files;
mod tensor_options;

use std::io::{self, Write};
use std::process::ExitCode;

use ascope_case::judge::Sheet;
use ascope_case::source::text::tensor_name;
use ascope_case::{Lang, Message, Status, link};
use ascope_engine::{Run, export};
use clap::Parser;
use rust_i18n::t;

use self::arguments::{Arguments, CaseArguments, Command, SharingArguments, TraceLayout};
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
        Command::Link { case, sharing } => share(&case, &sharing),
        Command::Judge(arguments) => judge::command(&arguments),
        Command::Sweep(arguments) => sweep::command(&arguments),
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
    let request = Request::read(arguments)?;
    let case = &request.case;
    let run = ascope_engine::run(case, request.files, |_| {});
    let mut run = run.map_err(|message| match case.source() {
        Some(_) => all_errors(arguments).err().unwrap_or(message.into()),
        None => message.into(),
    })?;
    if let Some(info) = &mut run.report.source {
        source_tensors::check(arguments, info)?;
        info.files_skipped.extend(request.skipped);
        source_files::note_skipped(info);
    }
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

/// A run gives only the first thing that a source still needs.
fn all_errors(arguments: &CaseArguments) -> Result<(), Failure> {
    let Request { case, files, .. } = Request::read(arguments)?;
    source_tensors::check(arguments, &ascope_engine::describe(&case, &files)?)
}

fn save(arguments: &CaseArguments, run: &Run) -> Result<(), Failure> {
    for (name, path) in &arguments.save {
        let names = || run.tensors.keys().cloned().collect::<Vec<_>>();
        let tensor = run.tensors.get(&tensor_name(name));
        let tensor = tensor.ok_or_else(|| request::not_a_choice("--save", name, &names()))?;
        tensor_files::create(path.as_ref(), |file| {
            match tensor_options::has_extension(path, ".bin") {
                true => file.write_all(&tensor.bytes),
                false => ascope_engine::npy::write(tensor, file),
            }
        })?;
    }
    if let Some(path) = &arguments.trace {
        tensor_files::create(path, |file| match arguments.trace_layout {
            TraceLayout::Plain => run.write_trace(file, lang()),
            TraceLayout::Msprof => run.write_msprof_trace(file, lang()),
        })?;
    }
    if let Some(path) = &arguments.pipes {
        tensor_files::create(path, |file| run.write_pipe_table(file))?;
    }
    Ok(())
}

fn share(arguments: &CaseArguments, sharing: &SharingArguments) -> Result<ExitCode, Failure> {
    let Request {
        mut case,
        files,
        skipped,
        mut companions,
    } = Request::read(arguments)?;
    let sheet = judge::sheet(Sheet::of(&companions), sharing)?;
    companions.merge(&sheet.fields().collect());
    if !files.is_empty() {
        return Err(Message::new("link.holds-no-file").into());
    }
    if case.source().is_some() {
        // Source that does not compile can be shared, to ask what is wrong with it.
        let mut info = ascope_engine::describe(&case, &files)?;
        source_tensors::check(arguments, &info)?;
        case = info.pin(&case);
        info.files_skipped.extend(skipped);
        source_files::note_skipped(&info);
    } else {
        ascope_engine::check(&case, &files)?;
    }
    judge::check_shared(&case, &sheet)?;
    print(&link::share_with(&sharing.base, &case, &companions)?)?;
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
