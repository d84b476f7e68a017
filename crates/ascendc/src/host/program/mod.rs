//! A program with a `main`, which allocates device memory, launches kernels, and reads and writes
//! its tensors as files.

mod launches;
mod memory;

use std::collections::BTreeMap;
use std::rc::Rc;

use ascope_api::{Host, Needed};
use ascope_case::{Code, DType, Message};
use ascope_lang::{FunctionId, Machine, Memory, Program};

use self::memory::DeviceMemory;
use super::session::{Abort, Natives, arguments, new_bytes, new_string};
use super::{Session, types};

pub struct MainProgram {
    program: Rc<Program>,
    main: FunctionId,
    /// What follows the program's name, with spaces between the arguments.
    pub command_line: String,
}

/// Stands in for the file system. None or false stops the program, for a cause that it keeps.
pub trait Files {
    /// At most `access.bytes`. The inner None is a file that does not exist.
    fn read(&mut self, access: &FileAccess) -> Option<Option<Vec<u8>>>;

    fn write(&mut self, access: &FileAccess, bytes: &[u8]) -> bool;
}

#[derive(Clone, Debug)]
pub struct FileAccess {
    pub path: String,
    pub is_write: bool,
    /// The bytes that are written, or the room for those that are read.
    pub bytes: u64,
    /// What the buffer's pointer or a kernel takes the elements for, if either says.
    pub dtype: Option<DType>,
    /// Where in GM the bytes came from, or went to.
    pub address: Option<u64>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Mode {
    Run,
    /// Finds the program's files. A kernel runs only far enough to show its tensors' types.
    Survey,
}

/// What a run of the program did.
pub struct Traffic {
    /// None if `main` did not reach its end.
    pub exit_code: Option<i32>,
    pub files: Vec<FileAccess>,
    /// Of the device memory that the host copied to or from.
    pub needed: Needed,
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
        mode: Mode,
        host: &mut Host,
        session: &mut Session,
        files: &mut dyn Files,
    ) -> Traffic {
        let mut machine = Machine::new(Rc::clone(&self.program), session.steps);
        let mut runtime = Runtime {
            mode,
            host,
            files,
            memory: DeviceMemory::default(),
            accesses: Vec::new(),
            short_reads: BTreeMap::new(),
            launches: 0,
        };
        let words = ["main"]
            .into_iter()
            .chain(self.command_line.split_whitespace());
        let strings: Vec<_> = words
            .map(|word| new_string(&mut machine, word).unwrap_or(0))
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
        let result = session.call(&mut machine, self.main, &given[..taken], &mut runtime);
        let Runtime {
            memory, accesses, ..
        } = runtime;
        let with_type = |(_, mut access): (u64, FileAccess)| {
            access.dtype = access
                .dtype
                .or_else(|| memory.element_type(access.address?));
            access
        };
        Traffic {
            exit_code: result.map(|code| code as i32),
            files: accesses.into_iter().map(with_type).collect(),
            needed: memory.needed(),
        }
    }
}

struct Runtime<'a> {
    mode: Mode,
    host: &'a mut Host,
    files: &'a mut dyn Files,
    memory: DeviceMemory,
    /// With the address of each one's buffer. A file is listed once for reading and once for writing.
    accesses: Vec<(u64, FileAccess)>,
    /// By buffer: the length of a file that did not fill it, and the room that it had.
    short_reads: BTreeMap<u64, (u64, u64)>,
    launches: u64,
}

impl Natives for Runtime<'_> {
    fn call(
        &mut self,
        name: &str,
        machine: &mut Machine,
        session: &mut Session,
    ) -> Result<Option<u64>, Abort> {
        let [first, _, third, fourth] = arguments(machine);
        session.charge_for_bytes(match name {
            "__host_device_allocate" => first,
            "__host_read_file" | "__host_write_file" => third,
            "__host_copy" | "__host_fill" => fourth,
            _ => 0,
        });
        Ok(Some(match name {
            "__host_device_allocate" => self.memory.allocate(self.host, first, machine)?,
            "__host_device_free" => self.memory.free(self.host, first).map(|()| 0)?,
            "__host_copy" => self.copy(machine, session)?.into(),
            "__host_fill" => self.fill(machine, session)?.into(),
            "__host_launch" => self.launch_by_name(machine, session).map(|()| 0)?,
            "__host_read_file" => self.read_file(machine)?,
            "__host_write_file" => self.write_file(machine).map(|()| 0)?,
            // A program may define tiling data as an operator's host code does.
            "__host_tiling_saved" => 0,
            _ => return Ok(None),
        }))
    }

    fn launch(
        &mut self,
        function: FunctionId,
        blocks: u32,
        machine: &mut Machine,
        session: &mut Session,
    ) -> Result<(), Abort> {
        let words = machine.arguments().to_vec();
        self.launch_kernel(function, blocks, &words, machine, session)
    }
}

impl Runtime<'_> {
    fn access(&mut self, machine: &Machine, is_write: bool) -> Result<(u64, FileAccess), Abort> {
        const MOST_FILES: usize = 256;
        let [path, buffer, bytes, dtype] = arguments(machine);
        if !Memory::owns(buffer) {
            let message = Message::new("host.device-memory");
            return Err(Abort::new(Code::OutOfBounds, message));
        }
        let access = FileAccess {
            path: machine.memory.string(path)?,
            is_write,
            bytes,
            dtype: types::from_code(dtype),
            address: self.memory.origin(buffer).filter(|_| is_write),
        };
        let is_same = |(_, known): &(u64, FileAccess)| {
            known.path == access.path && known.is_write == is_write
        };
        match self.accesses.iter().position(is_same) {
            Some(place) => self.accesses[place] = (buffer, access.clone()),
            None if self.accesses.len() < MOST_FILES => {
                self.accesses.push((buffer, access.clone()))
            }
            None => {
                let message = Message::new("host.too-many-files").with("limit", MOST_FILES);
                return Err(Abort::new(Code::Limit, message));
            }
        }
        Ok((buffer, access))
    }

    fn read_file(&mut self, machine: &mut Machine) -> Result<u64, Abort> {
        let (buffer, access) = self.access(machine, false)?;
        // The room that is claimed must be there, before a file is made to fill it.
        machine.memory.read(buffer, access.bytes)?;
        let Some(bytes) = self.files.read(&access).ok_or(Abort::Halted)? else {
            return Ok(u64::MAX);
        };
        machine.memory.write(buffer, &bytes)?;
        let length = bytes.len() as u64;
        match length < access.bytes {
            true => self.short_reads.insert(buffer, (length, access.bytes)),
            false => self.short_reads.remove(&buffer),
        };
        Ok(length)
    }

    fn write_file(&mut self, machine: &Machine) -> Result<(), Abort> {
        let (buffer, access) = self.access(machine, true)?;
        let bytes = machine.memory.read(buffer, access.bytes)?;
        self.files
            .write(&access, bytes)
            .then_some(())
            .ok_or(Abort::Halted)
    }
}
