//! Runs an operator's TilingFunc, compiles the kernel for what it chose, and launches that.

use std::collections::BTreeMap;
use std::rc::Rc;
use std::slice;

use ascope_api::Host;
use ascope_case::source::folder::spelling;
use ascope_case::{Code, DType, Diagnostic, Message, Severity, TilingStep, grouped};
use ascope_lang::{FunctionId, Machine, Program, Stop, TypeInfo};

use super::context::Results;
use super::generated::INSTANCE_LAUNCHER;
use super::{Call, OpDef, Project, figures};
use crate::device::Argument;
use crate::host::compiler::{kernel_prelude, kernels};
use crate::host::session::{Task, words};
use crate::host::{Compiler, Refusal, Session};

pub struct TiledKernel {
    program: Rc<Program>,
    function: FunctionId,
    /// The tensors in the order of the kernel's parameters.
    tensors: Vec<String>,
    tiling: Results,
}

impl Project {
    /// `dtypes` has a type for every tensor, even one that is left out.
    pub fn tile(
        &mut self,
        compiler: &Compiler,
        call: &Call,
        dtypes: &BTreeMap<String, DType>,
        session: &mut Session,
    ) -> Result<TiledKernel, Refusal> {
        let function = self.operator.tiling;
        if function.is_none() {
            return Err(self.fault(Message::new("host.no-tiling")));
        }
        let tiling = self.run("TilingFunc", "__host_run_tiling", function, call, session)?;
        let (program, function) = self.compile_kernel(compiler, &tiling, dtypes, session)?;
        let params = self.operator.inputs().chain(self.operator.outputs());
        let kernel = TiledKernel {
            tensors: params.map(|param| param.name.clone()).collect(),
            program,
            function,
            tiling,
        };
        kernel.check_signature(&self.operator, session)?;
        if kernel.tiling.blocks == 0 {
            return Err(self.fault(Message::new("host.no-blocks")));
        }
        if kernel.tiling.data.is_empty() && kernel.tiling.layout.is_some() {
            return Err(self.fault(Message::new("host.no-data-size")));
        }
        Ok(kernel)
    }

    fn compile_kernel(
        &self,
        compiler: &Compiler,
        tiling: &Results,
        dtypes: &BTreeMap<String, DType>,
        session: &Session,
    ) -> Result<(Rc<Program>, FunctionId), Refusal> {
        let prelude = kernel_prelude(session.device, &self.generated_header(tiling, dtypes));
        let launcher = self.instance_launcher(tiling).unwrap_or_default();
        for file in &self.kernel_files {
            let program = compiler.compile(slice::from_ref(file), &prelude, &launcher);
            let program = program.map_err(Refusal::Source)?;
            if let Some(function) = self.find_kernel(&program, session) {
                return Ok((program, function));
            }
        }
        let name = heck::AsSnakeCase(&self.operator.name);
        let message = Message::new("host.no-kernel").with("name", name);
        Err(Refusal::error(Code::CompileError, message))
    }

    fn find_kernel(&self, program: &Rc<Program>, session: &Session) -> Option<FunctionId> {
        if let Some(launcher) = program.function(INSTANCE_LAUNCHER) {
            let mut machine = Machine::new(Rc::clone(program), session.steps);
            machine.start(launcher, &[]);
            if let Stop::Launch { function, .. } = machine.resume() {
                return Some(function);
            }
        }
        let is_named =
            |id: &FunctionId| spelling(&program.info(*id).name) == spelling(&self.operator.name);
        match kernels(program)[..] {
            [only] if self.kernel_files.len() == 1 => Some(only),
            ref several => several.iter().copied().find(is_named),
        }
    }
}

/// A kernel's file, or its folder, is named after the operator.
pub(super) fn likeliest_first(mut files: Vec<String>, operator: &str) -> Vec<String> {
    let operator = spelling(operator);
    files.sort_by_cached_key(|path| {
        let stem = path
            .rsplit_once('.')
            .map_or(path.as_str(), |(stem, _)| stem);
        let parts: Vec<_> = stem.rsplit('/').take(2).map(spelling).collect();
        let is_named = parts.iter().position(|part| *part == operator);
        (is_named.unwrap_or(2), !parts[0].starts_with(&operator))
    });
    files
}

impl TiledKernel {
    pub const fn workspace_bytes(&self) -> u64 {
        self.tiling.workspace_bytes
    }

    /// Arguments go by place, so a signature in another order gets the wrong tensors.
    fn check_signature(&self, operator: &OpDef, session: &mut Session) -> Result<(), Refusal> {
        let info = self.program.info(self.function);
        let mut expected = self.tensors.clone();
        expected.extend(["workspace", "tiling"].map(str::to_owned));
        let finding = |key, severity| Diagnostic {
            location: Some(info.location.clone()),
            related: operator.location.clone(),
            ..Diagnostic::new(
                Code::BadArgument,
                severity,
                Message::new(key).with("expected", expected.join(", ")),
            )
        };
        let is_pointer = |(_, ty): &(String, _)| matches!(ty, TypeInfo::Pointer(_));
        if info.params.len() != expected.len() || !info.params.iter().all(is_pointer) {
            return Err(Refusal::Source(vec![finding(
                "host.signature",
                Severity::Error,
            )]));
        }
        let mut pairs = info.params.iter().zip(&expected);
        if pairs.any(|((name, _), own)| name != own && expected.contains(name)) {
            (session.diagnostics).push(finding("host.signature-order", Severity::Warning));
        }
        Ok(())
    }

    /// A tensor that has no address is left out.
    pub fn launch(
        &self,
        host: &mut Host,
        session: &mut Session,
        addresses: &BTreeMap<String, u64>,
    ) {
        let tiling = &self.tiling;
        let workspace = host.blank("workspace", DType::U8, tiling.workspace_bytes);
        let data = host.input("tiling", DType::U8, tiling.data.clone());
        let tensors = self.tensors.iter();
        let tensors = tensors.map(|name| addresses.get(name).copied().unwrap_or(0));
        let task = Task {
            program: Rc::clone(&self.program),
            function: self.function,
            blocks: tiling.blocks,
            arguments: tensors
                .chain([workspace.address, data.address])
                .map(Argument::Bits)
                .collect(),
            tiling_key: tiling.key,
            workspace: Some(workspace.address),
            tiling: vec![self.describe()],
        };
        session.launch(host, task);
    }

    fn describe(&self) -> TilingStep {
        let tiling = &self.tiling;
        let heading = Message::new("launched.tiling")
            .with("name", &self.program.info(self.function).name)
            .with("blocks", tiling.blocks)
            .with("key", tiling.key)
            .with("workspace", grouped(tiling.workspace_bytes));
        let layout = tiling.layout.iter();
        TilingStep {
            strategy: words(&heading),
            figures: layout
                .flat_map(|ty| figures::of_value("", ty, &tiling.data))
                .collect(),
        }
    }
}
