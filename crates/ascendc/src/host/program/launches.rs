//! A program's launches, by `<<<>>>` or by ACLRT_LAUNCH_KERNEL.

use std::rc::Rc;

use ascope_case::{Code, Message, grouped};
use ascope_lang::{FunctionId, Machine, Memory, TypeInfo};
use ascope_sim::numeric::read_bits;

use super::{Mode, Runtime};
use crate::device::Argument;
use crate::host::Session;
use crate::host::kernel::{element_type, is_workspace};
use crate::host::project::figures;
use crate::host::session::{Abort, Task, arguments};

const MOST_LAUNCHES: u64 = 10_000;

impl Runtime<'_> {
    pub(super) fn launch_by_name(
        &mut self,
        machine: &mut Machine,
        session: &mut Session,
    ) -> Result<(), Abort> {
        let [name, blocks, list, count] = arguments(machine);
        let name = machine.memory.string(name)?;
        let fault = |key| Abort::new(Code::CompileError, Message::new(key).with("name", &name));
        let program = Rc::clone(machine.program());
        let function = program
            .function(&name)
            .ok_or_else(|| fault("host.no-kernel"))?;
        let params = &program.info(function).params;
        if params.len() as u64 != count {
            return Err(fault("host.argument-count"));
        }
        let given = machine.memory.read(list, count * 24)?.chunks(24);
        let word = |((_, ty), argument): (&(String, TypeInfo), &[u8])| {
            let [bits, real, object] = [0, 8, 16].map(|at| read_bits(&argument[at..at + 8]));
            match ty {
                TypeInfo::Scalar(it) if it.is_float() => it.from_f64(f64::from_bits(real)),
                TypeInfo::Scalar(it) => it.wrap(bits),
                TypeInfo::Class { .. } => object,
                _ => bits,
            }
        };
        let words: Vec<_> = params.iter().zip(given).map(word).collect();
        self.launch_kernel(function, blocks as u32, &words, machine, session)
    }

    pub(super) fn launch_kernel(
        &mut self,
        function: FunctionId,
        blocks: u32,
        words: &[u64],
        machine: &Machine,
        session: &mut Session,
    ) -> Result<(), Abort> {
        self.launches += 1;
        if self.launches > MOST_LAUNCHES {
            let message = Message::new("host.too-many-launches");
            return Err(Abort::new(
                Code::Limit,
                message.with("limit", grouped(MOST_LAUNCHES)),
            ));
        }
        let program = machine.program();
        let info = program.info(function);
        let params = info.params.iter().zip(words);
        let arguments = params.map(|((name, ty), &word)| self.argument(name, ty, word, machine));
        let arguments = arguments.collect::<Result<Vec<_>, _>>()?;
        let workspace = (0..arguments.len()).find(|&place| is_workspace(program, function, place));
        let task = Task {
            tiling: vec![figures::of_launch(info, blocks, &arguments)],
            program: Rc::clone(program),
            function,
            blocks,
            arguments,
            tiling_key: 0,
            workspace: workspace.map(|place| words[place]),
        };
        if self.mode == Mode::Survey {
            self.survey(task, words, session);
            return Ok(());
        }
        session.launch(self.host, task);
        match self.host.is_halted() {
            true => Err(Abort::Halted),
            false => Ok(()),
        }
    }

    fn argument(
        &mut self,
        name: &str,
        ty: &TypeInfo,
        word: u64,
        machine: &Machine,
    ) -> Result<Argument, Abort> {
        match ty {
            TypeInfo::Class { size, .. } => {
                Ok(Argument::Bytes(machine.memory.read(word, *size)?.to_vec()))
            }
            TypeInfo::Pointer(_) if word != 0 && Memory::owns(word) => {
                let message = Message::new("host.host-pointer").with("name", name);
                Err(Abort::new(Code::BadArgument, message))
            }
            TypeInfo::Pointer(target) => {
                self.memory.note_type(word, element_type(target));
                Ok(Argument::Bits(word))
            }
            _ => Ok(Argument::Bits(word)),
        }
    }

    /// Whatever stops the kernel here, the program goes on.
    fn survey(&mut self, task: Task, words: &[u64], session: &mut Session) {
        let mut trial = session.for_survey();
        let budget = trial.steps;
        trial.launch(self.host, task);
        session.steps -= budget - trial.steps.min(budget);
        for &word in words {
            self.memory.note_type(word, self.host.element_type(word));
        }
    }
}
