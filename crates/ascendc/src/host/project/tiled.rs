//! Runs an operator's TilingFunc, compiles the kernel for what it chose, and launches that.

use std::collections::BTreeMap;
use std::rc::Rc;
use std::slice;

use ascope_api::Host;
use ascope_case::source::folder::spelling;
use ascope_case::{Code, DType, Diagnostic, Message, Severity, Shape, TilingStep, grouped};
use ascope_lang::{FunctionId, Machine, Program, Stop, TypeInfo};

use super::context::Results;
use super::generated::INSTANCE_LAUNCHER;
use super::{Call, OpDef, Param, Project, Role, figures, lists};
use crate::device::Argument;
use crate::host::compiler::{kernel_prelude, kernels};
use crate::host::session::{Task, words};
use crate::host::{Compiler, Refusal, Session, headers};

pub struct TiledKernel {
    program: Rc<Program>,
    function: FunctionId,
    /// In the order of the kernel's parameters.
    tensors: Vec<Passed>,
    tiling: Results,
}

/// A tensor, or a list with its tensors' names and shapes.
struct Passed {
    name: String,
    members: Option<Vec<(String, Shape)>>,
}

impl Passed {
    fn new(group: &[Param], call: &Call) -> Self {
        let member = |param: &Param| {
            let spec = call.specs.get(&param.name)?;
            Some((param.name.clone(), spec.shape.clone()))
        };
        Self {
            name: group[0].declared_name().to_owned(),
            members: (group[0].list.as_ref()).map(|_| group.iter().filter_map(member).collect()),
        }
    }

    /// A tensor that has no address is left out.
    fn address(&self, host: &mut Host, addresses: &BTreeMap<String, u64>) -> u64 {
        let address = |name| addresses.get(name).copied().unwrap_or(0);
        let Some(members) = &self.members else {
            return address(&self.name);
        };
        let placed: Vec<_> = members
            .iter()
            .map(|(name, shape)| (shape, address(name)))
            .collect();
        host.input(&self.name, DType::U64, lists::descriptor(&placed))
            .address
    }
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
        if (self.codes[0].function(&self.operator.name, Role::Tiling)).is_none() {
            return Err(self.fault(Message::new("host.no-tiling")));
        }
        self.run(Role::TilingParse, call, session)?;
        let tiling = self.run(Role::Tiling, call, session)?;
        let (program, function) = self.compile_kernel(compiler, &tiling, dtypes, session)?;
        let params = (self.operator.declared(false)).chain(self.operator.declared(true));
        let kernel = TiledKernel {
            tensors: params.map(|group| Passed::new(group, call)).collect(),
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
        let Results {
            setters,
            layout,
            data,
            ..
        } = &kernel.tiling;
        (session.diagnostics).extend(
            layout
                .iter()
                .flat_map(|layout| setters.findings(layout, data)),
        );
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
        // A kernel may be a plain function even where the host declares template parameters.
        let launcher = self.instance_launcher(tiling.key);
        for file in &self.kernel_files {
            for launcher in [""].into_iter().chain(launcher.as_deref()) {
                let program = compiler.compile(slice::from_ref(file), &prelude, launcher);
                let program = program.map_err(Refusal::Source)?;
                if let Some(function) = self.find_kernel(&program, session) {
                    return Ok((program, function));
                }
            }
        }
        if launcher.is_none() && !self.codes[0].registry.template_params.is_empty() {
            return Err(self.fault(Message::new("host.template-key").with("key", tiling.key)));
        }
        let mut asked = (self.kernel_files.iter()).flat_map(|file| compiler.includes(file));
        if launcher.is_none() && asked.any(|header| header == headers::TEMPLATE_ARGUMENTS) {
            let message = Message::new("host.template-undeclared");
            return Err(Refusal::error(Code::Unsupported, message));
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
        let mut expected: Vec<_> = self.tensors.iter().map(|it| it.name.clone()).collect();
        expected.extend(["workspace", "tiling"].map(str::to_owned));
        let finding = |key, severity| Diagnostic {
            location: Some(info.location.clone()),
            related: operator.location.clone(),
            ..Diagnostic::new(
                Code::TilingMismatch,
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
        let tensors = tensors.map(|tensor| tensor.address(host, addresses));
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
