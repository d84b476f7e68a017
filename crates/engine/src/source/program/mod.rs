//! Binds a program with a `main`, which has a tensor for each file that it reads or writes.
//!
//! Only running it shows those. So it has a dry run first, on zeros and with its kernels cut short.
//! A file that the dry run missed gets its row when it is reached.

mod files;
mod names;
mod rows;
mod self_check;
mod verdict_lines;

use ascope_api::Host;
use ascope_ascendc::host::{FileAccess, Files, MainProgram, RunMode, Session, SourceError, Value};
use ascope_base::findings;
use ascope_case::description::ArgumentKind;
use ascope_case::source::Fill;
use ascope_case::source::text::tensor_name;
use ascope_case::{Code, DType, Data, Report, Shape, TensorSpec};
use ascope_lang::RuntimeError;
use ascope_sim::Options;

use self::files::VirtualFiles;
use self::rows::FileTable;
use super::binder::Binder;
use crate::execution::Execution;
use crate::generate::Generator;

const COMMAND_LINE: &str = "argv";

findings! {
    pub enum ProgramNote {
        CommandLine = "form.command-line", Note(BadArgument);
        NoGolden { name: String, output: String } = "form.no-golden", Note(BadArgument);
    }
}

pub struct ProgramLaunch {
    program: MainProgram,
    table: FileTable,
}

pub fn bind(
    binder: &mut Binder,
    mut program: MainProgram,
    session: &mut Session,
) -> Result<ProgramLaunch, SourceError> {
    let is_given = program.takes_arguments() && binder.source.arguments.contains_key(COMMAND_LINE);
    if let Some(Value::Text(text)) = is_given.then(|| add_command_line(binder)).flatten() {
        program.command_line = text;
    }
    let mut trial = Session::new(session.device, session.cores, session.budget.steps_left());
    let mut host = Host::new(Options {
        timing_only: true,
        ..Options::new(session.device)
    });
    let outcome = program.run(
        RunMode::DryRun,
        &mut host,
        &mut trial,
        &mut DryRunFiles(binder),
    );
    // Nearly every `main` takes arguments and few read them, so the row is shown only for those.
    let met_null = trial
        .diagnostics
        .iter()
        .any(|it| matches!(it.message.phrase(), Some(RuntimeError::NullPointer)));
    if met_null && program.takes_arguments() && !is_given {
        add_command_line(binder);
        binder.remark(ProgramNote::CommandLine);
    }
    let table = FileTable::new(outcome.files);
    table.add_rows(binder);
    if outcome.exit_code == Some(0) {
        binder.find_unused_fields();
    }
    binder.stop_on_errors()?;
    // Other faults may come of the zeros, and the real run is the judge of those.
    trial.diagnostics.retain(|found| found.code == Code::Limit);
    match trial.diagnostics.is_empty() {
        true => Ok(ProgramLaunch { program, table }),
        false => {
            session.console = trial.console;
            Err(SourceError::Source(trial.diagnostics))
        }
    }
}

/// Whether the program asked for expected values that the case does not give.
pub fn lacked_golden(report: &Report) -> bool {
    let mut diagnostics = report.diagnostics.iter();
    diagnostics.any(|found| matches!(found.message.phrase(), Some(ProgramNote::NoGolden { .. })))
}

fn add_command_line(binder: &mut Binder) -> Option<Value> {
    binder.add_argument(
        COMMAND_LINE,
        ArgumentKind::Text,
        Some(String::new()),
        |_| Ok(()),
    )
}

impl ProgramLaunch {
    pub fn execute(&self, binder: &mut Binder, session: &mut Session, mut host: Host) -> Execution {
        let mut files = VirtualFiles::new(binder, self.table.clone());
        let outcome = self
            .program
            .run(RunMode::Run, &mut host, session, &mut files);
        let written = outcome.files.iter().filter(|access| access.is_write);
        let addresses = written
            .filter_map(|it| Some((files.name(&it.path)?, it.address?)))
            .collect();
        let tensors = files.into_tensors();
        binder.description.unused_fields.clear();
        if outcome.exit_code.is_some() {
            binder.find_unused_fields();
        }
        Execution {
            addresses,
            outcome: host.finish(outcome.needed),
            tensors,
            has_ended: outcome.exit_code.is_some(),
            exit_code: outcome.exit_code,
        }
    }
}

/// The dry run's files. Values that the case spells out are read, as they may be sizes.
struct DryRunFiles<'a, 'b>(&'a Binder<'b>);

impl Files for DryRunFiles<'_, '_> {
    fn read(&mut self, access: &FileAccess) -> Option<Option<Vec<u8>>> {
        let (binder, name) = (self.0, tensor_name(&access.path));
        let spec = TensorSpec {
            dtype: binder
                .given_dtype(&name, &[])
                .or(access.dtype)
                .unwrap_or(DType::I32),
            shape: Shape::default(),
        };
        let given = match (binder.fill(&name), binder.file(&name)) {
            (_, Some(file)) => Some(file.bytes.clone()),
            (Some(Fill::Absent), _) => return Some(None),
            (Some(Fill::Data(data @ Data::Literal(_))), _) => {
                Generator::new(0, 0, &spec).tensor(data, &|_| {})
            }
            _ => None,
        };
        let mut bytes = given.unwrap_or_else(|| vec![0; access.bytes as usize]);
        bytes.truncate(access.bytes as usize);
        Some(Some(bytes))
    }

    fn write(&mut self, _: &FileAccess, _: &[u8]) -> bool {
        true
    }
}
