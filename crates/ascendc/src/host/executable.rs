//! Finds which of the three ways in a source takes, and opens those that have no operator.

use std::collections::BTreeMap;
use std::rc::Rc;
use std::slice;

use ascope_base::findings;
use ascope_case::parse;
use ascope_lang::{FunctionId, Program};
use ascope_sim::Chip;

use super::compiler::{Target, kernel_prelude, kernels};
use super::{Compiler, MainProgram, Project, Session, SourceError, StandaloneKernel, types};

findings! {
    enum OpenError {
        NoEntry = "host.no-entry", Error(CompileError);
    }
}

pub enum Executable {
    Project(Box<Project>),
    Program(MainProgram),
    Kernel(StandaloneKernel),
}

/// Something that can be run: a `main`, or a kernel where there is none.
struct Candidate {
    name: String,
    program: Rc<Program>,
    function: FunctionId,
}

impl Compiler<'_> {
    pub fn open(&self, session: &mut Session) -> Result<Executable, SourceError> {
        let units = self.units();
        if units.host.is_empty() {
            return self.open_standalone(&units.other, session.device);
        }
        let project = Project::open(self, units, session)?;
        Ok(Executable::Project(Box::new(project)))
    }

    fn open_standalone(&self, units: &[String], device: &Chip) -> Result<Executable, SourceError> {
        let prelude = kernel_prelude(device, &self.given_type_macros());
        let mut entries = match self.entries_apart(units, device, &prelude) {
            Some(entries) => entries,
            None => {
                let program = self.compile(units, Target::Device(device), &prelude, "");
                entries_of(&program.map_err(SourceError::Source)?)
            }
        };
        if entries.is_empty() {
            return Err(SourceError::general(OpenError::NoEntry));
        }
        let names = entries.iter().map(|entry| entry.name.clone());
        let Candidate {
            program, function, ..
        } = entries.swap_remove(self.choose(names.collect())?);
        self.forget_files();
        self.note_files(program.files_read());
        match program.function("main") {
            Some(main) => Ok(Executable::Program(MainProgram::new(program, main))),
            None => StandaloneKernel::new(program, function).map(Executable::Kernel),
        }
    }

    /// None if the files go together: they do unless each is a kernel's own, or several have a `main`.
    fn entries_apart(
        &self,
        units: &[String],
        device: &Chip,
        prelude: &str,
    ) -> Option<Vec<Candidate>> {
        let alone = |unit| {
            self.compile(slice::from_ref(unit), Target::Device(device), prelude, "")
                .ok()
        };
        let programs: Vec<_> = units
            .iter()
            .filter(|_| units.len() > 1)
            .filter_map(alone)
            .collect();
        let mains = programs
            .iter()
            .filter(|it| it.function("main").is_some())
            .count();
        let are_all_kernels = mains == 0 && programs.len() == units.len();
        let mut entries: Vec<_> = programs.iter().flat_map(entries_of).collect();
        let mut counts = BTreeMap::new();
        for entry in &entries {
            *counts.entry(entry.name.clone()).or_insert(0) += 1;
        }
        for entry in &mut entries {
            if counts[&entry.name] > 1 {
                entry
                    .name
                    .clone_from(&entry.program.info(entry.function).location.file);
            }
        }
        (mains > 1 || are_all_kernels).then_some(entries)
    }

    /// With no OpDef, the case's own types give the `DTYPE_` macros.
    fn given_type_macros(&self) -> String {
        let tensors = self.source.tensors.iter();
        let named = tensors.filter(|(name, _)| parse::is_identifier(name));
        named
            .filter_map(|(name, choice)| Some(types::tensor_macros(name, choice.dtype?)))
            .collect()
    }
}

fn entries_of(program: &Rc<Program>) -> Vec<Candidate> {
    let functions = program
        .function("main")
        .map_or_else(|| kernels(program), |main| vec![main]);
    let entry = |function| Candidate {
        name: program.info(function).name.clone(),
        program: Rc::clone(program),
        function,
    };
    functions.into_iter().map(entry).collect()
}
