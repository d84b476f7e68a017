//! Makes the files that the page offers.

use std::io::{self, Write};

use ascope_case::{Count, FieldError, Lang, Message, link, messages};
use ascope_engine::export::json;
use ascope_engine::export::table::Table;
use ascope_engine::{Files, Run, catalog, npy};
use serde_json::{Value, json};

use super::tensor_files::load_all;
use super::{archives, blob_writer};
use crate::SimulationJob;
use crate::exporting::{Download, ExportRequest};

/// Each instruction takes about 400 bytes of a trace.
const MOST_TRACED: u64 = 1_000_000;

messages! {
    enum ExportError {
        NoValues { name: String } = "export.no-values";
        NoTiming = "export.no-timing";
        LongTrace { count: Count, limit: Count } = "export.long-trace";
        Failed { cause: String } = "export.failed";
    }
}

pub fn answer(request: ExportRequest) -> Result<Download, Message> {
    match request {
        ExportRequest::Trace(job, lang) => {
            let run = timed(&job, MOST_TRACED)?;
            file(|writer| run.write_trace(writer, lang))
        }
        ExportRequest::Pipes(job) => {
            let run = timed(&job, u64::MAX)?;
            file(|writer| run.write_pipe_table(writer))
        }
        ExportRequest::Tensor { job, name, is_raw } => {
            let tensor = run(&job)?.tensors.remove(&name);
            let tensor = tensor.ok_or(ExportError::NoValues { name })?;
            file(|writer| match is_raw {
                true => writer.write_all(&tensor.bytes),
                false => npy::write(&tensor, writer),
            })
        }
        ExportRequest::Archive {
            draft,
            files,
            folder,
        } => {
            let draft = archives::as_source(draft)?;
            file(|writer| writer.write_all(&archives::write(&folder, &draft, &files)?))
        }
        ExportRequest::Table(rows) => file(|writer| {
            let mut table = Table::new(writer);
            rows.into_iter().try_for_each(|row| table.add(row))
        }),
        ExportRequest::Report { link, lang } => {
            let answer = match report(&link, lang) {
                Ok(report) => json!({ "report": report }),
                Err(error) => json!({ "error": error }),
            };
            file(|writer| write!(writer, "{answer}"))
        }
    }
}

fn file(write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<Download, Message> {
    let blob = blob_writer::blob(write);
    blob.map(Download).map_err(|cause| {
        let cause = cause.to_string();
        ExportError::Failed { cause }.into()
    })
}

fn run(job: &SimulationJob) -> Result<Run, Message> {
    ascope_engine::run(&job.case, load_all(job)?, |_| {})
}

fn timed(job: &SimulationJob, most_instructions: u64) -> Result<Run, Message> {
    let run = run(job)?;
    let timing = run.report.timing.as_ref();
    let count = timing.ok_or(ExportError::NoTiming)?.instructions;
    if count > most_instructions {
        let (count, limit) = (Count(count), Count(most_instructions));
        return Err(ExportError::LongTrace { count, limit }.into());
    }
    Ok(run)
}

/// A program has no way to see a notice, so a link that is not whole is an error.
fn report(link: &str, lang: Lang) -> Result<Value, String> {
    let text = |message: Message| message.text(lang);
    let opened = link::open(link).map_err(text)?;
    if let Some(notice) = opened.notice {
        return Err(text(notice));
    }
    let case = catalog().resolve(&opened.draft).map_err(|errors| {
        let line = |error: FieldError| format!("{}: {}", error.field, text(error.message));
        errors.into_iter().map(line).collect::<Vec<_>>().join("\n")
    })?;
    let run = ascope_engine::run(&case, Files::new(), |_| {}).map_err(text)?;
    Ok(json::report(&case, &run.report, lang))
}
