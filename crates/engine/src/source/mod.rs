//! Ascend C source as the subject of a case: an operator project, a kernel alone, or a program.
//!
//! For each kind, a [`Binder`] matches the case's fields with what the source declares. That gives
//! the description, and a [`Launch`] if nothing is missing.

mod arguments;
mod binder;
mod dtypes;
mod inputs;
mod kernel;
mod launch;
mod lists;
mod notes;
mod outputs;
mod program;
mod project;

use ascope_api::Host;
use ascope_ascendc::host::{Compiler, Executable, Session, SourceError};
use ascope_case::description::SourceKind;
use ascope_case::{
    Case, Description, Diagnostic, Finding, Progress, Report, Review, SelfCheck, Source, Stage,
    Tensor, field,
};
use ascope_kernels::Workload;
use ascope_sim::Chip;

use self::binder::Binder;
use self::launch::KernelLaunch;
pub use self::notes::is_division_by_zero;
use self::program::ProgramLaunch;
pub use self::project::DeviceNote;
use crate::Files;
use crate::compare::Chunk;
use crate::execution::Execution;
use crate::jitter::Jitter;
use crate::prepared::{Prepared, ProgressSink, ReferenceSink};

pub struct PreparedSource<'a> {
    binder: Binder<'a>,
    session: Session,
    /// None if the description's diagnostics or errors stand in the way.
    launch: Option<Launch>,
    reads_clock: bool,
}

enum Launch {
    Kernel(Box<KernelLaunch>),
    Program(ProgramLaunch),
}

impl<'a> PreparedSource<'a> {
    pub fn new(
        case: &'a Case,
        source: &'a Source,
        files: &'a Files,
        progress: ProgressSink,
    ) -> Self {
        let mut binder = Binder::new(case, source, files, progress);
        let compiler = Compiler::new(source);
        let (mut session, opened) = open(&compiler, case, source);
        let launch = opened.and_then(|executable| {
            binder.description.kind = Some(kind_of(&executable));
            let of_kernel = |launch| Launch::Kernel(Box::new(launch));
            match executable {
                Executable::Project(it) => {
                    project::bind(&mut binder, *it, &compiler, &mut session).map(of_kernel)
                }
                Executable::Kernel(it) => kernel::bind(&mut binder, it, &session).map(of_kernel),
                Executable::Program(it) => {
                    program::bind(&mut binder, it, &mut session).map(Launch::Program)
                }
            }
        });
        let description = &mut binder.description;
        // Whether these are shown depends on how the run goes.
        let waits = |it: &Diagnostic| it.review == Review::CauseIfFailing && launch.is_ok();
        (description.diagnostics).extend(session.diagnostics.extract_if(.., |it| !waits(it)));
        let launch = launch.map_err(|error| match error {
            SourceError::Source(diagnostics) => description.diagnostics.extend(diagnostics),
            SourceError::Fields(errors) => description.errors.extend(errors),
        });
        description.device = session.device.name.to_owned();
        description.entries = compiler.entries();
        description.files_read = compiler.files_read();
        let names = source.files.iter().map(|file| file.name.clone());
        description.files_skipped = names.filter(|name| !description.has_read(name)).collect();
        Self {
            binder,
            session,
            launch: launch.ok(),
            reads_clock: compiler.reads_clock(),
        }
    }

    fn stream_reference(
        &self,
        name: &str,
        jitter: Option<Jitter>,
        mut sink: impl FnMut(Chunk),
    ) -> Result<(), Finding> {
        let (binder, mut done) = (&self.binder, 0);
        let reference = &binder.references[name];
        reference.stream(&binder.values, jitter, &mut |chunk| {
            sink(chunk);
            done += chunk.values.len() as u64;
            (binder.progress)(Progress {
                stage: Stage::Compare,
                fraction: done as f64 / reference.shape.elements() as f64,
            });
        })
    }
}

impl Prepared for PreparedSource<'_> {
    fn description(&self) -> &Description {
        &self.binder.description
    }

    fn workload(&self) -> Workload {
        let sizes = self.binder.values.specs().map(|(_, spec)| spec.bytes());
        Workload {
            read_bytes: sizes.fold(0, u64::saturating_add),
            least_records: 0,
        }
    }

    fn reads_clock(&self) -> bool {
        self.reads_clock
    }

    fn launch(&mut self, host: Host) -> Option<Execution> {
        let (binder, session) = (&mut self.binder, &mut self.session);
        let mut execution = match self.launch.as_ref()? {
            Launch::Kernel(kernel) => kernel.execute(binder, session, host),
            Launch::Program(program) => program.execute(binder, session, host),
        };
        // What the interpreter found comes before what the checker did.
        (execution.outcome.diagnostics).splice(..0, session.diagnostics.drain(..));
        Some(execution)
    }

    fn has_reference(&self, name: &str) -> bool {
        self.binder.references.contains_key(name)
    }

    fn has_changed(&self, name: &str, after: &Tensor) -> bool {
        self.binder.values.bytes(name) != Some(&after.bytes)
    }

    fn stream_references(
        &self,
        names: &[&str],
        _: &Files,
        jitter: Option<Jitter>,
        sink: ReferenceSink,
    ) -> Vec<Result<(), Finding>> {
        let stream = |(place, name): (usize, &&str)| {
            self.stream_reference(name, jitter, |it| sink(place, it))
        };
        names.iter().enumerate().map(stream).collect()
    }

    /// An input that is also the output no longer holds what the kernel was given.
    fn curve_input(&self, output: &str) -> Option<(&str, &[f64])> {
        let found = self.binder.references.get(output)?.curve_input();
        found.filter(|&(input, _)| input != output)
    }

    fn steps_taken(&self) -> u64 {
        self.session.budget.steps_taken()
    }

    fn self_check(&mut self, report: &Report) -> Option<SelfCheck> {
        match self.launch.as_ref()? {
            Launch::Program(program) => program.self_check(&mut self.binder, &self.session, report),
            Launch::Kernel(_) => None,
        }
    }

    fn annotate(&self, report: &mut Report) {
        notes::annotate(&self.binder, &self.session, report);
    }
}

/// A project chooses the chip if the case does not. Its host code is then compiled again, because
/// the headers take the chip's facts from macros.
fn open(
    compiler: &Compiler,
    case: &Case,
    source: &Source,
) -> (Session, Result<Executable, SourceError>) {
    let open_for = |chip| {
        let mut session = Session::new(chip, case.cores, source.steps);
        let opened = compiler.open(&mut session);
        (session, opened)
    };
    let given = Chip::named(&case.device).expect("the case was resolved");
    let first = open_for(given);
    let chosen = match &first.1 {
        Ok(Executable::Project(it)) if case.leaves_open(field::DEVICE) => it.operator.chip(),
        _ => None,
    };
    chosen
        .filter(|chip| chip.name != given.name)
        .map_or(first, open_for)
}

const fn kind_of(executable: &Executable) -> SourceKind {
    match executable {
        Executable::Project(_) => SourceKind::Project,
        Executable::Program(_) => SourceKind::Program,
        Executable::Kernel(_) => SourceKind::Kernel,
    }
}
