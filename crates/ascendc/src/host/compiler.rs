//! Compiles the files of a source, and keeps what the form shows whatever comes of that.

use std::cell::{Cell, RefCell};
use std::collections::BTreeSet;
use std::rc::Rc;

use ascope_base::{Diagnostic, List, messages};
use ascope_case::source::{Source, folder};
use ascope_case::{field, parse};
use ascope_lang::{FunctionId, Program, Toolchain, Unit};
use ascope_sim::Chip;

use super::error::SourceError;
use super::explain::explain;
use super::headers;
use crate::device;
use crate::device::natives::system::SYSTEM_CYCLE;

messages! {
    enum EntryError {
        Ambiguous { choices: List } = "host.several-entries";
    }
}

/// Which of the toolkit's compilers builds the files, and for what chip.
#[derive(Clone, Copy)]
pub(super) enum Target<'a> {
    /// An operator's host code.
    Host(&'a Chip),
    /// Kernels, and the programs that launch them.
    Device(&'a Chip),
}

pub struct Compiler<'a> {
    pub(super) source: &'a Source,
    /// What all its units have in common.
    blank: Unit<'a>,
    /// What there was to choose from, and the files that were read, whatever came of it.
    entries: RefCell<Vec<String>>,
    files_read: RefCell<BTreeSet<String>>,
    reads_clock: Cell<bool>,
}

impl<'a> Compiler<'a> {
    pub fn new(source: &'a Source) -> Self {
        let defines = source.defines.iter();
        let defines = defines.map(|it| format!("#undef {0}\n#define {0} {1}\n", it.name, it.value));
        Self {
            source,
            blank: Unit {
                defines: defines.collect(),
                ..Unit::new(&source.files, Vec::new(), &headers::LIBRARY)
            },
            entries: RefCell::default(),
            files_read: RefCell::default(),
            reads_clock: Cell::default(),
        }
    }

    pub fn entries(&self) -> Vec<String> {
        self.entries.borrow().clone()
    }

    pub fn files_read(&self) -> Vec<String> {
        self.files_read.borrow().iter().cloned().collect()
    }

    /// Whether any code that was compiled calls GetSystemCycle.
    pub fn reads_clock(&self) -> bool {
        self.reads_clock.get()
    }

    /// The place of the case's entry among `names`.
    pub(super) fn choose(&self, names: Vec<String>) -> Result<usize, SourceError> {
        let chosen = match &self.source.entry {
            None if names.len() == 1 => Ok(0),
            None => Err(EntryError::Ambiguous {
                choices: List(names.clone()),
            }
            .into()),
            Some(wanted) => {
                (self.chosen_among(&names)).ok_or_else(|| parse::not_a_choice(wanted, &names))
            }
        };
        self.entries.replace(names);
        chosen.map_err(|message| SourceError::field(field::ENTRY, message))
    }

    pub(super) fn chosen_among(&self, names: &[String]) -> Option<usize> {
        let wanted = self.source.entry.as_ref()?;
        let is_alike = |name: &String| folder::spelling(name) == folder::spelling(wanted);
        let exact = names.iter().position(|name| name == wanted);
        exact.or_else(|| names.iter().position(is_alike))
    }

    pub(super) fn compile(
        &self,
        roots: &[String],
        target: Target,
        prelude: &str,
        epilogue: &str,
    ) -> Result<Rc<Program>, Vec<Diagnostic>> {
        let (chip, toolchain) = match target {
            Target::Host(chip) => (chip, Toolchain::Gcc),
            Target::Device(chip) => (
                chip,
                Toolchain::Device {
                    lacks: chip.arch.scalar_lacks.to_vec(),
                },
            ),
        };
        let unit = Unit {
            toolchain,
            ..self.unit(roots, prelude, epilogue)
        };
        let compiled = ascope_lang::compile(&unit);
        match &compiled {
            Ok(program) => {
                self.note_files(program.files_read());
                let reads_clock = program.natives().iter().any(|it| it == SYSTEM_CYCLE);
                self.reads_clock.set(self.reads_clock() || reads_clock);
            }
            Err(_) => self.note_files(&ascope_lang::includes(&unit)),
        }
        compiled
            .map(Rc::new)
            .map_err(|errors| explain(errors, chip))
    }

    /// The user's files and the other headers that a file asks for.
    pub(super) fn includes(&self, root: &str) -> Vec<String> {
        ascope_lang::includes(&self.unit(&[root.to_owned()], "", ""))
    }

    fn unit(&self, roots: &[String], prelude: &str, epilogue: &str) -> Unit<'a> {
        Unit {
            roots: roots.to_vec(),
            prelude: prelude.to_owned(),
            epilogue: epilogue.to_owned(),
            ..self.blank.clone()
        }
    }

    pub(super) fn note_files(&self, paths: &[String]) {
        let is_own = |path: &&String| self.blank.index.has(path);
        (self.files_read.borrow_mut()).extend(paths.iter().filter(is_own).cloned());
    }

    /// After trials of files that turned out to be another entry's.
    pub(super) fn forget_files(&self) {
        self.files_read.take();
    }
}

/// `tiling` defines what the tiling macros refer to, in a project.
pub(super) fn kernel_prelude(device: &Chip, tiling: &str) -> String {
    let macros = device::prelude(device);
    format!(
        "{macros}\n{tiling}\n#include \"{}\"\n",
        headers::KERNEL_TILING
    )
}

pub(super) fn kernels(program: &Program) -> Vec<FunctionId> {
    let is_kernel = |id: &FunctionId| {
        let attributes = &program.info(*id).attributes;
        attributes.iter().any(|(name, _)| name == "global")
    };
    program
        .entries()
        .iter()
        .copied()
        .filter(is_kernel)
        .collect()
}
