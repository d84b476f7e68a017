//! An operator project: host code that registers an OpDef and a TilingFunc, and a kernel that is
//! compiled for the types and the tiling key of one call.

mod context;
mod generated;
mod lists;
mod op_def;
mod registry;
mod setters;
mod template_key;
mod tiled;
mod tiling_keys;

use super::compiler::Target;
use std::collections::BTreeSet;
use std::rc::Rc;
use std::slice;

use ascope_base::{DType, findings};
use ascope_lang::Machine;

use self::context::{ContextOutputs, OperatorContext};
pub use self::context::{Inputs, OperatorCall};
pub use self::lists::member_name;
pub use self::op_def::{Attribute, OpDef, Param};
use self::registry::{Registry, Role};
pub use self::tiled::TiledKernel;
use super::binding::HostContext;
use super::units::Units;
use super::{Compiler, Session, SourceError, headers};
use crate::device;

findings! {
    /// TilingFunc or one of its kin did not return GRAPH_SUCCESS.
    pub enum HostFunctionError {
        Failed { function: &'static str } = "host.failed", Error(RunError);
    }
}

findings! {
    enum RegistrationError {
        NoOperator = "host.no-operator", Error(CompileError);
    }
}

#[cfg(test)]
pub fn signatures() -> Vec<(String, crate::native::check::Signature)> {
    use crate::native::Native;
    let registering = registry::NATIVES.iter().map(Native::described);
    registering
        .chain(context::NATIVES.iter().map(Native::described))
        .collect()
}

pub struct Project {
    pub operator: OpDef,
    /// The one with the TilingFunc, and then the others that register something for the operator.
    codes: Vec<HostCode>,
    kernel_files: Vec<String>,
}

/// With its globals initialised.
struct HostCode {
    machine: Machine,
    registry: Registry,
}

impl HostCode {
    fn new(
        compiler: &Compiler,
        files: &[String],
        session: &mut Session,
    ) -> Result<Self, SourceError> {
        let prelude = device::prelude(session.device) + "\n#define __ASC_HOST_CODE\n";
        let epilogue = format!("#include \"{}\"\n", headers::HOST_ENTRIES);
        let program = compiler.compile(files, Target::Host(session.device), &prelude, &epilogue);
        let program = program.map_err(SourceError::Source)?;
        let mut code = Self {
            machine: Machine::new(Rc::clone(&program), session.budget.ticks_left()),
            registry: Registry::default(),
        };
        let register = program
            .function("__host_register")
            .ok_or_else(no_operator)?;
        let (env, machine) = (&mut code.registry, &mut code.machine);
        let outcome = HostContext {
            env,
            machine,
            session,
        }
        .run(register, &[]);
        outcome.map(|_| code).ok_or(SourceError::reported())
    }

    fn names(&self) -> impl Iterator<Item = String> {
        let operators = self.registry.operators.iter();
        operators.map(|operator| operator.name.clone())
    }

    fn function(&self, operator: &str, role: Role) -> Option<u64> {
        let functions = &self.registry.functions;
        functions.get(&(operator.to_owned(), role)).copied()
    }

    fn serves(&self, operator: &str) -> bool {
        let mut served = self.registry.functions.keys();
        self.names().any(|name| name == operator) || served.any(|(name, _)| name == operator)
    }
}

fn no_operator() -> SourceError {
    SourceError::general(RegistrationError::NoOperator)
}

impl Project {
    pub(super) fn open(
        compiler: &Compiler,
        units: Units,
        session: &mut Session,
    ) -> Result<Self, SourceError> {
        let (mut codes, passed_over) = Self::compile_host(compiler, &units.host, session)?;
        let places = codes.iter().enumerate();
        let places =
            places.flat_map(|(code, it)| (0..it.names().count()).map(move |place| (code, place)));
        let places: Vec<_> = places.collect();
        if places.is_empty() {
            return Err(no_operator());
        }
        let (code, place) =
            places[compiler.choose(codes.iter().flat_map(HostCode::names).collect())?];
        let mut operator = codes[code].registry.operators[place].clone();
        if let Some(mistake) = operator.mistake() {
            return Err(SourceError::Source(vec![mistake]));
        }
        let inputs = operator.params.iter_mut().filter(|it| !it.is_output);
        for (place, input) in (0..).zip(inputs) {
            let key = (operator.name.clone(), place);
            let is_read = |code: &HostCode| code.registry.data_dependencies.contains(&key);
            input.has_host_values |= codes.iter().any(is_read);
        }
        codes.swap(0, code);
        codes.retain(|code| code.serves(&operator.name));
        let lacks_tiling = |code: &HostCode| code.function(&operator.name, Role::Tiling).is_none();
        codes.sort_by_key(lacks_tiling);
        if let Some(error) = passed_over.filter(|_| lacks_tiling(&codes[0])) {
            return Err(error);
        }
        compiler.forget_files();
        for code in &codes {
            compiler.note_files(code.machine.program().files_read());
        }
        let kernel_files = tiled::likeliest_first(units.other, &operator.name);
        // They count as read even if the tiling fails before they are compiled.
        for file in kernel_files.iter().take(1) {
            compiler.note_files(&compiler.includes(file));
        }
        Ok(Self {
            operator,
            codes,
            kernel_files,
        })
    }

    /// Each operator's file has a TilingFunc of its own, so files are compiled together only if they
    /// fail apart. One that still fails is passed over if the operator to run is in another, and its
    /// errors are given back.
    fn compile_host(
        compiler: &Compiler,
        files: &[String],
        session: &mut Session,
    ) -> Result<(Vec<HostCode>, Option<SourceError>), SourceError> {
        let (mut codes, mut failure) = (Vec::new(), None);
        for file in files {
            match HostCode::new(compiler, slice::from_ref(file), session) {
                Ok(code) => codes.push(code),
                Err(error) => failure = failure.or(Some(error)),
            }
        }
        let names: Vec<_> = codes.iter().flat_map(HostCode::names).collect();
        let must_ask = compiler.source.entry.is_none() && names.len() > 1;
        match failure {
            Some(error) if files.len() == 1 => Err(error),
            Some(_) if compiler.chosen_among(&names).is_none() && !must_ask => {
                session.diagnostics.clear();
                // The files of other operators stay out of it.
                let others = codes.iter().filter(|code| code.names().next().is_some());
                let taken: BTreeSet<_> = others
                    .flat_map(|code| code.machine.program().files_read())
                    .collect();
                let rest = files.iter().filter(|file| !taken.contains(file));
                let rest: Vec<_> = rest.cloned().collect();
                codes.push(HostCode::new(compiler, &rest, session)?);
                Ok((codes, None))
            }
            failure => {
                session.diagnostics.clear();
                let has_errors =
                    |it: &SourceError| matches!(it, SourceError::Source(all) if !all.is_empty());
                Ok((codes, failure.filter(has_errors)))
            }
        }
    }

    /// The dimensions of each output, or none at all if the operator has no InferShape.
    pub fn infer_shapes(
        &mut self,
        call: &OperatorCall,
        session: &mut Session,
    ) -> Result<Vec<Vec<i64>>, SourceError> {
        let results = self.run(Role::InferShape, call, session)?;
        Ok(results
            .inferred
            .into_iter()
            .map(|(dimensions, _)| dimensions)
            .collect())
    }

    /// The type of each output, or none at all if the operator has no InferDataType.
    pub fn infer_types(
        &mut self,
        call: &OperatorCall,
        session: &mut Session,
    ) -> Result<Vec<Option<DType>>, SourceError> {
        let results = self.run(Role::InferDataType, call, session)?;
        Ok(results
            .inferred
            .into_iter()
            .map(|(_, dtype)| dtype)
            .collect())
    }

    /// Calls one of the user's functions, if the operator has it.
    fn run(
        &mut self,
        role: Role,
        call: &OperatorCall,
        session: &mut Session,
    ) -> Result<ContextOutputs, SourceError> {
        let mut found = (self.codes.iter_mut())
            .filter_map(|code| Some((code.function(&self.operator.name, role)?, code)));
        let Some((function, HostCode { machine, registry })) = found.next() else {
            return Ok(ContextOutputs::default());
        };
        let (title, entry) = role.title_and_entry();
        let entry = machine.program().function(entry).ok_or_else(no_operator)?;
        let mut context = OperatorContext::new(&self.operator, &registry.template_params, call);
        // A launch through aclnn runs no other function, and a graph has the values of constants.
        context.withholds_values = role == Role::Tiling && !session.device.shares_gm_with_host;
        let env = &mut context;
        let outcome = HostContext {
            env,
            machine,
            session,
        }
        .run(entry, &[function]);
        match outcome {
            None => Err(SourceError::reported()),
            Some(0) => Ok(context.results),
            Some(_) => {
                let location =
                    (machine.last_return()).map(|site| machine.program().location(site).clone());
                let error = HostFunctionError::Failed { function: title };
                Err(SourceError::at(error, location))
            }
        }
    }
}
