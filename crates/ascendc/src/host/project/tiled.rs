//! Runs an operator's TilingFunc, compiles the kernel for what it chose, and launches that.

use crate::host::compiler::Target;
use std::collections::BTreeMap;
use std::collections::BTreeSet;
use std::rc::Rc;
use std::slice;

use ascope_api::Host;
use ascope_base::{
    Count, DType, Diagnostic, List, Review, Shape, Text, TilingStep, findings, messages,
};
use ascope_case::source::folder::spelling;
use ascope_lang::{FunctionId, Machine, Program, Stop, TypeInfo};

use super::context::ContextOutputs;
use super::generated::INSTANCE_LAUNCHER;
use super::{OpDef, OperatorCall, Param, Project, Role, lists, tiling_keys};
use crate::device::{Argument, Launch};
use crate::host::binding::HostCodeError;
use crate::host::compiler::{kernel_prelude, kernels};
use crate::host::{Compiler, Session, SourceError, flatten, headers};

findings! {
    enum TilingFinding {
        NoTilingFunc = "host.no-tiling", Error(RunError);
        NoBlocks = "host.no-blocks", Error(RunError);
        NoDataSize = "host.no-data-size", Error(RunError);
        UnknownKey { key: u64 } = "host.template-key", Error(RunError);
        KeyNotBuilt { key: u64, keys: List<u64> } = "op-def.key-not-built", Error(TilingMismatch);
        TemplateUndeclared = "host.template-undeclared", Error(Unsupported);
        Signature { expected: List } = "host.signature", Error(TilingMismatch);
        SignatureOrder { expected: List } = "host.signature-order",
            Warning(TilingMismatch).review(Review::RootCause);
    }
}

messages! {
    enum TilingHeading {
        Launched { name: String, blocks: u32, key: u64, workspace: Count } = "launched.tiling";
    }
}

pub struct TiledKernel {
    program: Rc<Program>,
    function: FunctionId,
    /// In the order of the kernel's parameters.
    tensors: Vec<TensorArgument>,
    tiling: ContextOutputs,
}

/// A tensor, or a list with its tensors' names and shapes.
struct TensorArgument {
    name: String,
    members: Option<Vec<(String, Shape)>>,
}

impl TensorArgument {
    fn new(group: &[Param], call: &OperatorCall) -> Self {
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
        call: &OperatorCall,
        dtypes: &BTreeMap<String, DType>,
        session: &mut Session,
    ) -> Result<TiledKernel, SourceError> {
        if (self.codes[0].function(&self.operator.name, Role::Tiling)).is_none() {
            return Err(self.error(TilingFinding::NoTilingFunc));
        }
        self.run(Role::TilingParse, call, session)?;
        let tiling = self.run(Role::Tiling, call, session)?;
        let (program, function) = self.compile_kernel(compiler, &tiling, dtypes, session)?;
        let params = (self.operator.declared(false)).chain(self.operator.declared(true));
        let kernel = TiledKernel {
            tensors: params
                .map(|group| TensorArgument::new(group, call))
                .collect(),
            program,
            function,
            tiling,
        };
        kernel.check_signature(&self.operator, session)?;
        if self.codes[0].registry.template_params.is_empty() {
            kernel.check_key(compiler)?;
        }
        if kernel.tiling.blocks == 0 {
            return Err(self.error(TilingFinding::NoBlocks));
        }
        if kernel.tiling.data.is_empty() && kernel.tiling.layout.is_some() {
            return Err(self.error(TilingFinding::NoDataSize));
        }
        let ContextOutputs {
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

    /// It is placed at the OpDef.
    fn error(&self, finding: TilingFinding) -> SourceError {
        SourceError::at(finding, self.operator.location.clone())
    }

    fn compile_kernel(
        &self,
        compiler: &Compiler,
        tiling: &ContextOutputs,
        dtypes: &BTreeMap<String, DType>,
        session: &Session,
    ) -> Result<(Rc<Program>, FunctionId), SourceError> {
        let prelude = kernel_prelude(session.device, &self.generated_header(tiling, dtypes));
        // A kernel may be a plain function even where the host declares template parameters.
        let launcher = self.instance_launcher(tiling.key);
        for file in &self.kernel_files {
            for launcher in [""].into_iter().chain(launcher.as_deref()) {
                let program = compiler.compile(
                    slice::from_ref(file),
                    Target::Device(session.device),
                    &prelude,
                    launcher,
                );
                let program = program.map_err(SourceError::Source)?;
                if let Some(function) = self.find_kernel(&program, session) {
                    return Ok((program, function));
                }
            }
        }
        if launcher.is_none() && !self.codes[0].registry.template_params.is_empty() {
            return Err(self.error(TilingFinding::UnknownKey { key: tiling.key }));
        }
        let mut asked = (self.kernel_files.iter()).flat_map(|file| compiler.includes(file));
        if launcher.is_none() && asked.any(|header| header == headers::TEMPLATE_ARGUMENTS) {
            return Err(SourceError::general(TilingFinding::TemplateUndeclared));
        }
        let name = heck::AsSnakeCase(&self.operator.name).to_string();
        Err(SourceError::general(HostCodeError::NoKernel { name }))
    }

    fn find_kernel(&self, program: &Rc<Program>, session: &Session) -> Option<FunctionId> {
        if let Some(launcher) = program.function(INSTANCE_LAUNCHER) {
            let mut machine = Machine::new(Rc::clone(program), session.budget.ticks_left());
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

    fn check_key(&self, compiler: &Compiler) -> Result<(), SourceError> {
        let files = compiler.source.files.iter();
        let read: BTreeSet<_> = self.program.files_read().iter().collect();
        let own = files.filter(|file| read.contains(&file.name));
        let texts: Vec<_> = own.map(|file| file.text.as_str()).collect();
        let key = self.tiling.key;
        let Some(keys) = tiling_keys::built_for(&texts).filter(|keys| !keys.contains(&key)) else {
            return Ok(());
        };
        let keys = List(keys.into_iter().collect());
        let location = Some(self.program.info(self.function).location.clone());
        Err(SourceError::at(
            TilingFinding::KeyNotBuilt { key, keys },
            location,
        ))
    }

    /// Arguments go by place, so a signature in another order gets the wrong tensors.
    fn check_signature(&self, operator: &OpDef, session: &mut Session) -> Result<(), SourceError> {
        let info = self.program.info(self.function);
        let mut expected: Vec<_> = self.tensors.iter().map(|it| it.name.clone()).collect();
        expected.extend(["workspace", "tiling"].map(str::to_owned));
        let placed = |finding: TilingFinding| Diagnostic {
            related: operator.location.clone(),
            ..Diagnostic::at(finding, Some(info.location.clone()))
        };
        let is_pointer = |(_, ty): &(String, _)| matches!(ty, TypeInfo::Pointer(_));
        if info.params.len() != expected.len() || !info.params.iter().all(is_pointer) {
            let expected = List(expected);
            let error = placed(TilingFinding::Signature { expected });
            return Err(SourceError::Source(vec![error]));
        }
        // Kernels often rename all their tensors, as `x, y, z` for `x1, x2, y`.
        let is_named = |wanted: &String| info.params.iter().any(|(name, _)| name == wanted);
        let mut pairs = info.params.iter().zip(&expected);
        if pairs.any(|((name, _), own)| name != own && expected.contains(name) && is_named(own)) {
            let expected = List(expected);
            (session.diagnostics).push(placed(TilingFinding::SignatureOrder { expected }));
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
        let own_part = host.reserve_system_workspace(workspace.address);
        let data = host.input("tiling", DType::U8, tiling.data.clone());
        let tensors = self.tensors.iter();
        let tensors = tensors.map(|tensor| tensor.address(host, addresses));
        let launch = Launch {
            program: Rc::clone(&self.program),
            function: self.function,
            blocks: tiling.blocks,
            arguments: tensors
                .chain([own_part, data.address])
                .map(Argument::Bits)
                .collect(),
            indeterminate: (tiling.indeterminate.iter())
                .map(|part| (self.tensors.len() + 1, part.clone()))
                .collect(),
            tiling_key: tiling.key,
            workspace: Some(workspace.address),
            tiling: vec![self.describe()],
        };
        session.launch(host, launch);
    }

    fn describe(&self) -> TilingStep {
        let tiling = &self.tiling;
        let heading = TilingHeading::Launched {
            name: self.program.info(self.function).name.clone(),
            blocks: tiling.blocks,
            key: tiling.key,
            workspace: Count(tiling.workspace_bytes),
        };
        let layout = tiling.layout.iter();
        TilingStep {
            strategy: Text::of(heading),
            figures: layout
                .flat_map(|ty| flatten::of_value("", ty, &tiling.data))
                .collect(),
        }
    }
}
