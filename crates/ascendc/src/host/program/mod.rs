//! A program with a `main`, which allocates device memory, launches kernels, and reads and writes
//! its tensors as files.

mod files;
mod launches;
mod memory;
mod queueing;
mod streams;

use ascope_base::{Diagnostic, findings};
use std::collections::BTreeMap;
use std::rc::Rc;

use ascope_api::{Host, LeastTraffic};
use ascope_lang::{FunctionId, Machine, Program};

pub use self::files::{FileAccess, Files};
use self::memory::DeviceMemory;
use self::queueing::PinnedMemory;
use self::streams::Streams;
use super::Session;
use super::binding::{
    Abort, Environment, Handler, HostContext, host_natives, new_bytes, new_string,
};
use crate::native::{Char, Native, Pointer};

findings! {
    enum ProgramError {
        LaunchLeftOut = "host.launch-left-out", Error(RunError);
    }
}

pub struct MainProgram {
    program: Rc<Program>,
    main: FunctionId,
    /// What follows the program's name, with spaces between the arguments.
    pub command_line: String,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum RunMode {
    Run,
    /// Finds the program's files. A kernel runs only far enough to show its tensors' types.
    DryRun,
    /// Shows whether the program checks its results: a dry run in which the device gives it only zeros.
    ZeroResults,
}

/// What a run of the program did.
pub struct ProgramOutcome {
    /// None if `main` did not reach its end.
    pub exit_code: Option<i32>,
    pub files: Vec<FileAccess>,
    /// Of the device memory that the host copied to or from.
    pub needed: LeastTraffic,
}

impl MainProgram {
    pub(super) const fn new(program: Rc<Program>, main: FunctionId) -> Self {
        Self {
            program,
            main,
            command_line: String::new(),
        }
    }

    pub fn takes_arguments(&self) -> bool {
        self.program.info(self.main).params.len() >= 2
    }

    pub fn run(
        &self,
        mode: RunMode,
        host: &mut Host,
        session: &mut Session,
        files: &mut dyn Files,
    ) -> ProgramOutcome {
        let mut machine = Machine::new(Rc::clone(&self.program), session.budget.ticks_left());
        host.take_uses();
        let mut runtime = AclRuntime {
            mode,
            host,
            files,
            memory: DeviceMemory::default(),
            pinned: PinnedMemory::default(),
            streams: Streams::default(),
            accesses: Vec::new(),
            short_reads: BTreeMap::new(),
            launches: 0,
        };
        let words = ["main"]
            .into_iter()
            .chain(self.command_line.split_whitespace());
        let strings: Vec<_> = words
            .map(|word| new_string(&mut machine, word).map_or(0, |string| string.address))
            .collect();
        let pointers: Vec<_> = strings
            .iter()
            .chain(&[0])
            .flat_map(|it| it.to_le_bytes())
            .collect();
        let given = [
            strings.len() as u64,
            new_bytes(&mut machine, &pointers).unwrap_or(0),
        ];
        let taken = self.program.info(self.main).params.len().min(2);
        let (env, machine) = (&mut runtime, &mut machine);
        let mut cx = HostContext {
            env,
            machine,
            session,
        };
        let result = cx.run(self.main, &given[..taken]);
        if result.is_some() {
            queueing::end_program(&mut cx);
        }
        if mode == RunMode::Run
            && runtime.launches == 0
            && let Some(launch) = self.program.launch_left_out()
        {
            let mut found = Diagnostic::general(ProgramError::LaunchLeftOut);
            found.location = Some(launch.clone());
            session.diagnostics.push(found);
        }
        let AclRuntime {
            memory, accesses, ..
        } = runtime;
        let with_type = |(_, mut access): (u64, FileAccess)| {
            access.dtype = access
                .dtype
                .or_else(|| memory.element_type(access.address?));
            access
        };
        ProgramOutcome {
            exit_code: result.map(|code| code as i32),
            files: accesses.into_iter().map(with_type).collect(),
            needed: memory.needed(),
        }
    }
}

struct AclRuntime<'a> {
    mode: RunMode,
    host: &'a mut Host,
    files: &'a mut dyn Files,
    memory: DeviceMemory,
    pinned: PinnedMemory,
    streams: Streams,
    /// With the address of each one's buffer. A file is listed once for reading and once for writing.
    accesses: Vec<(u64, FileAccess)>,
    /// By buffer: the length of a file that did not fill it, and the room that it had.
    short_reads: BTreeMap<u64, (u64, u64)>,
    launches: u64,
}

type AclContext<'c, 'a> = HostContext<'c, AclRuntime<'a>>;

impl Environment for AclRuntime<'_> {
    fn resolve(native: &str) -> Option<Handler<Self>> {
        Native::find(natives(), native).map(|handler| handler as _)
    }

    fn call_ticks(&self) -> u64 {
        const ENTRY_TICKS: u64 = 16;
        let entries = self.streams.entries() + self.pinned.transfers() + self.accesses.len();
        entries as u64 * ENTRY_TICKS
    }

    fn launch(cx: &mut HostContext<Self>, function: FunctionId, blocks: u32) -> Result<(), Abort> {
        let mut registers = cx.machine.arguments().to_vec();
        let stream = registers.pop().unwrap_or(0);
        let unset = cx.machine.take_indeterminate_arguments();
        launches::launch_kernel(cx, function, blocks, stream, &registers, unset)
    }
}

type AclHandler = fn(&mut AclContext) -> Result<u64, Abort>;

fn natives() -> impl Iterator<Item = &'static Native<AclHandler>> {
    let tables = [
        NATIVES,
        files::NATIVES,
        launches::NATIVES,
        memory::NATIVES,
        queueing::NATIVES,
    ];
    tables.into_iter().flatten()
}

#[cfg(test)]
pub fn signatures() -> Vec<(String, crate::native::check::Signature)> {
    natives().map(Native::described).collect()
}

host_natives!(
    #[prefix("__host_")]
    const NATIVES: AclContext;

    /// A program may define tiling data as an operator's host code does.
    fn tiling_saved(_: &mut AclContext, _name: Pointer<Char>) {}
);
