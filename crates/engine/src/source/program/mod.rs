//! The form of a program with a `main`: a row for each file that it reads or writes.
//!
//! Only running it shows those. So it is run once as a survey, on zeros and with its kernels cut
//! short, and then in earnest. A file that the survey missed gets its row when it is reached.

mod disk;
mod names;
mod rows;

use ascope_api::Host;
use ascope_ascendc::host::{FileAccess, Files, MainProgram, Mode, Refusal, Session, Value};
use ascope_case::source::text::tensor_name;
use ascope_case::source::{ArgumentKind, Fill};
use ascope_case::{Code, DType, Data, Message, Severity, Shape, TensorSpec};
use ascope_sim::Options;

use self::disk::Disk;
use self::rows::Listing;
use super::form::Form;
use super::{Execution, Plan};
use crate::generate::Generator;

const COMMAND_LINE: &str = "argv";

pub struct Surveyed {
    program: MainProgram,
    listing: Listing,
}

pub fn plan(
    form: &mut Form,
    mut program: MainProgram,
    session: &mut Session,
) -> Result<Plan, Refusal> {
    let is_given = program.takes_arguments() && form.source.arguments.contains_key(COMMAND_LINE);
    if let Some(Value::Text(text)) = is_given.then(|| add_command_line(form)).flatten() {
        program.command_line = text;
    }
    let mut trial = Session::new(session.device, session.cores, session.steps);
    let mut host = Host::new(Options {
        timing_only: true,
        ..Options::new(session.device)
    });
    let traffic = program.run(Mode::Survey, &mut host, &mut trial, &mut Zeros(form));
    // Nearly every `main` takes arguments and few read them, so the row is shown only for those.
    let met_null = trial
        .diagnostics
        .iter()
        .any(|it| it.message.legacy_key() == "vm.null");
    if met_null && program.takes_arguments() && !is_given {
        add_command_line(form);
        form.remark(Severity::Note, Message::new("form.command-line"));
    }
    let listing = Listing::new(traffic.files);
    listing.add_rows(form);
    if traffic.exit_code == Some(0) {
        form.find_unused_fields();
    }
    form.stop_on_errors()?;
    // Other faults may come of the zeros, and the real run is the judge of those.
    trial.diagnostics.retain(|found| found.code == Code::Limit);
    match trial.diagnostics.is_empty() {
        true => Ok(Plan::Program(Surveyed { program, listing })),
        false => {
            session.console = trial.console;
            Err(Refusal::Source(trial.diagnostics))
        }
    }
}

fn add_command_line(form: &mut Form) -> Option<Value> {
    form.add_argument(
        COMMAND_LINE,
        ArgumentKind::Text,
        Some(String::new()),
        |_| Ok(()),
    )
}

impl Surveyed {
    pub fn execute(&self, form: &mut Form, session: &mut Session, mut host: Host) -> Execution {
        let mut disk = Disk::new(form, self.listing.clone());
        let traffic = self.program.run(Mode::Run, &mut host, session, &mut disk);
        let written = traffic.files.iter().filter(|access| access.is_write);
        let addresses = written
            .filter_map(|it| Some((disk.name(&it.path)?, it.address?)))
            .collect();
        let tensors = disk.into_tensors();
        form.info.unused_fields.clear();
        if traffic.exit_code.is_some() {
            form.find_unused_fields();
        }
        Execution {
            addresses,
            outcome: host.finish(traffic.needed),
            tensors,
            exit_code: traffic.exit_code,
        }
    }
}

/// The survey's files. Values that the case spells out are read, as they may be sizes.
struct Zeros<'a, 'b>(&'a Form<'b>);

impl Files for Zeros<'_, '_> {
    fn read(&mut self, access: &FileAccess) -> Option<Option<Vec<u8>>> {
        let (form, name) = (self.0, tensor_name(&access.path));
        let spec = TensorSpec {
            dtype: form
                .given_dtype(&name, &[])
                .or(access.dtype)
                .unwrap_or(DType::I32),
            shape: Shape::default(),
        };
        let given = match (form.fill(&name), form.file(&name)) {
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
