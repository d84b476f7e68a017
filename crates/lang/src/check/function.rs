//! Functions: their signatures when they are candidates, and their code when they are reached.

use std::mem;
use std::rc::Rc;

use rustc_hash::FxHashSet;

use super::errors::DeclarationError;
use super::lazy::Progress;
use super::resolve::has_auto;
use super::scope::{Entity, ScopeKind, Variable};
use super::statement::{Jumps, Switch};
use super::types::{Argument, Type};
use super::{Checker, ClassId, DeclaredId, ScopeId};
use crate::bytecode::Code;
use crate::error::{Error, Result, Span};
use crate::ir::{Local, LocalId, Node};
use crate::limits::CompileLimit;
use crate::syntax::{self, CONSTRUCTOR, Head, TypeExpr, stripped};
use crate::{FunctionId, NativeId, Scalar, codegen};

/// A function or a function template, as it is declared.
#[derive(Clone)]
pub struct Declared {
    pub syntax: Rc<syntax::Function>,
    pub scope: ScopeId,
    /// The class whose objects it is called on.
    pub owner: Option<ClassId>,
}

impl Declared {
    pub fn head(&self) -> Head {
        self.syntax.heads.last().cloned().unwrap_or_default()
    }
}

pub struct Function {
    pub declared: DeclaredId,
    pub syntax: Rc<syntax::Function>,
    pub owner: Option<ClassId>,
    /// In which its template parameters stand for `arguments`.
    pub scope: ScopeId,
    pub arguments: Vec<Argument>,
    /// Each with its place among those that are written.
    pub params: Vec<(Type, usize)>,
    /// None until its body has shown what `auto` is.
    pub result: Option<Type>,
    /// Whether its first argument is where to build the result.
    pub has_result_slot: bool,
    pub compiled: Progress,
    pub uses: Uses,
    /// Where in the user's text it was first needed.
    pub origin: Span,
}

#[derive(Clone, Default)]
pub struct Uses {
    pub functions: Vec<FunctionId>,
    pub launched: Vec<FunctionId>,
    pub natives: Vec<NativeId>,
    /// Those that are not constants.
    pub globals: Vec<super::GlobalId>,
}

/// The function that is being checked.
#[derive(Default)]
pub struct Body {
    /// It tells this one's locals from those of a function around it.
    pub id: u32,
    pub function: Option<FunctionId>,
    pub locals: Vec<Local>,
    pub labels: u32,
    /// The type of `*this`, and the local with its address.
    pub this: Option<(Type, LocalId)>,
    pub result_slot: Option<LocalId>,
    /// To be destroyed at the end of the statement: a local with the address, and the type.
    pub temporaries: Vec<(LocalId, Type)>,
    /// The same for each open block.
    pub blocks: Vec<Vec<(LocalId, Type)>>,
    pub jumps: Vec<Jumps>,
    pub switch: Option<Switch>,
    pub uses: Uses,
    /// Within `sizeof`, `decltype` or a trial.
    pub is_unevaluated: bool,
    /// Whether it uses something that is known only when the program runs.
    pub is_dynamic: bool,
    pub is_broken: bool,
    /// For an instance of the user's template.
    pub instantiated_at: Span,
}

impl Checker<'_> {
    /// The function that these template arguments give.
    pub(super) fn instance(
        &mut self,
        id: DeclaredId,
        slots: Vec<Option<Argument>>,
        span: Span,
    ) -> Result<FunctionId> {
        let given: Option<Vec<_>> = slots.iter().cloned().collect();
        if let Some(&known) = given.and_then(|given| self.instances.get(&(id, given))) {
            return Ok(known);
        }
        let Declared {
            syntax,
            scope,
            owner,
        } = self.declared[id.index()].clone();
        let (scope, arguments) =
            self.bind_arguments(&self.declared[id.index()].head(), slots, scope, span)?;
        if let Some(&known) = self.instances.get(&(id, arguments.clone())) {
            return Ok(known);
        }
        let params = self.within(scope, |checker| checker.param_types(&syntax.params))?;
        let result = (!has_auto(&syntax.result))
            .then(|| self.declared_result(&syntax, scope, &params))
            .transpose()?;
        let function = self.new_function(Function {
            declared: id,
            has_result_slot: result.is_none_or(|ty| self.class_of(ty).is_some()),
            syntax,
            owner,
            scope,
            arguments: arguments.clone(),
            params,
            result,
            compiled: Progress::Waiting,
            uses: Uses::default(),
            origin: Span::default(),
        });
        self.instances.insert((id, arguments), function);
        Ok(function)
    }

    pub(super) fn new_function(&mut self, function: Function) -> FunctionId {
        self.functions.push(function);
        self.program().code.push(Code::default());
        FunctionId(self.functions.len() as u32 - 1)
    }

    /// A trailing result type may speak of the parameters.
    fn declared_result(
        &mut self,
        syntax: &syntax::Function,
        scope: ScopeId,
        params: &[(Type, usize)],
    ) -> Result<Type> {
        let resolve = |checker: &mut Self| checker.resolve(&syntax.result, syntax.name.span);
        if !matches!(stripped(&syntax.result), TypeExpr::Decltype(_)) {
            return self.within(scope, resolve);
        }
        let inner = self.new_scope(scope, ScopeKind::Block);
        self.in_body(inner, |checker| {
            checker
                .bind_params(syntax, params)
                .and_then(|()| resolve(checker))
        })
        .0
    }

    pub(super) fn result_type(&mut self, id: FunctionId, span: Span) -> Result<Type> {
        if self.functions[id.index()].result.is_none() {
            self.note_origin(id);
            self.nested(span, |checker| checker.compile(id))?;
        }
        let function = &self.functions[id.index()];
        match (function.result, &function.compiled) {
            (Some(result), _) => Ok(result),
            (None, Progress::Running) => Err(Error::new(span, DeclarationError::UndeducedAuto)),
            _ => Err(Error::silent()),
        }
    }

    /// Notes that the function in hand uses this one.
    pub(super) fn require(&mut self, id: FunctionId) {
        if !self.body.is_unevaluated {
            self.note_origin(id);
            self.body.uses.functions.push(id);
        }
    }

    pub(super) fn note_origin(&mut self, id: FunctionId) {
        let origin = &mut self.functions[id.index()].origin;
        *origin = if origin.is_builtin() {
            self.origin
        } else {
            *origin
        };
    }

    /// Checks something that will not run, so that it makes nothing needed.
    pub(super) fn unused<T>(&mut self, check: impl FnOnce(&mut Self) -> T) -> T {
        let outer = (
            mem::replace(&mut self.body.is_unevaluated, true),
            self.body.is_dynamic,
        );
        let (temporaries, locals) = (self.body.temporaries.len(), self.body.locals.len());
        let checked = check(self);
        (self.body.is_unevaluated, self.body.is_dynamic) = outer;
        self.body.temporaries.truncate(temporaries);
        self.body.locals.truncate(locals);
        checked
    }

    /// Runs `check` in a new body, and gives that too.
    pub(super) fn in_body<T>(
        &mut self,
        scope: ScopeId,
        check: impl FnOnce(&mut Self) -> T,
    ) -> (T, Body) {
        self.work += 1;
        let outer = mem::replace(
            &mut self.body,
            Body {
                id: self.work as u32,
                ..Body::default()
            },
        );
        let checked = self.within(scope, check);
        (checked, mem::replace(&mut self.body, outer))
    }

    /// Compiles a function and all that it can reach, and lists them. A launch is not followed.
    pub(super) fn reach(&mut self, root: FunctionId) -> Result<Vec<FunctionId>> {
        let (mut reached, mut seen) = (vec![root], FxHashSet::from_iter([root]));
        let mut next = 0;
        while let Some(&id) = reached.get(next) {
            self.compile(id)?;
            let used = &self.functions[id.index()].uses.functions;
            reached.extend(used.iter().filter(|&&used| seen.insert(used)));
            self.spend(1 + used.len() / 8)?;
            next += 1;
        }
        Ok(reached)
    }

    /// Its errors are reported, and only a limit is returned.
    fn compile(&mut self, id: FunctionId) -> Result<()> {
        let function = &mut self.functions[id.index()];
        if !matches!(function.compiled, Progress::Waiting) {
            return Ok(());
        }
        function.compiled = Progress::Running;
        let (scope, origin) = (function.scope, function.origin);
        let (tree, body) = self.in_body(scope, |checker| {
            checker.origin = origin;
            let tree = checker.check_function(id);
            checker.recover(tree)
        });
        self.finish(id, tree?, body)
    }

    /// `tree` has the count of the arguments too.
    pub(super) fn finish(
        &mut self,
        id: FunctionId,
        tree: Option<(Node, usize)>,
        body: Body,
    ) -> Result<()> {
        let function = &mut self.functions[id.index()];
        function.uses = body.uses;
        let Some((tree, params)) = tree.filter(|_| !body.is_broken) else {
            function.compiled = Progress::Failed(Error::silent());
            return Ok(());
        };
        (function.compiled, function.result) =
            (Progress::Done, Some(function.result.unwrap_or_default()));
        let too_large = Error::new(function.syntax.name.span, CompileLimit::FUNCTION_SIZE);
        self.program().code[id.index()] =
            codegen::generate(&tree, &body.locals, params, body.labels).ok_or(too_large)?;
        Ok(())
    }

    fn check_function(&mut self, id: FunctionId) -> Result<(Node, usize)> {
        let (syntax, scope) = self.find_definition(id)?;
        self.scope = self.new_scope(scope, ScopeKind::Block);
        let function = &self.functions[id.index()];
        let (params, has_result_slot, origin) = (
            function.params.clone(),
            function.has_result_slot,
            function.origin,
        );
        let owner = function.owner.map(|owner| &self.classes[owner.index()]);
        let is_instance = !function.arguments.is_empty()
            || owner.is_some_and(|owner| owner.instance_of.is_some());
        let this = owner.map(|owner| owner.ty.const_if(syntax.is_const));

        self.body.function = Some(id);
        self.body.instantiated_at = if is_instance { origin } else { Span::default() };
        self.body.result_slot = has_result_slot.then(|| self.new_local(Scalar::U64));
        self.body.this = this.map(|ty| (ty, self.new_local(Scalar::U64)));
        self.bind_params(&syntax, &params)?;
        let count = self.body.locals.len();

        let definition = self.parser.definition(&syntax)?;
        if definition.is_broken {
            self.note_syntax_errors();
            return Err(Error::silent());
        }
        let members = match *syntax.name.last().name == *CONSTRUCTOR {
            true => self.constructor_prologue(&definition.initializers, syntax.name.span)?,
            false => Node::NOTHING,
        };
        Ok((
            Node::sequence([members, self.block_in_place(&definition.statements)?]),
            count,
        ))
    }

    fn bind_params(&mut self, syntax: &syntax::Function, params: &[(Type, usize)]) -> Result<()> {
        for (place, param) in syntax.params.list.iter().enumerate() {
            let mut variables = Vec::new();
            for &(ty, _) in params.iter().filter(|(_, own)| *own == place) {
                self.size_of(ty, param.span)?;
                let kind = self.scalar(ty);
                variables.push(Entity::Local(Variable {
                    body: self.body.id,
                    local: self.new_local(kind.unwrap_or(Scalar::U64)),
                    ty: ty.const_if(
                        matches!(param.ty, TypeExpr::Const(_)) && self.referent(ty).is_none(),
                    ),
                    is_indirect: kind.is_none() || self.referent(ty).is_some(),
                    initializer: None,
                }));
            }
            let entity = if param.pack.is_some() {
                Some(Entity::Pack(variables.into()))
            } else {
                variables.pop()
            };
            if let Some((name, entity)) = param.name.as_ref().zip(entity) {
                self.bind(self.scope, name, entity);
            }
        }
        Ok(())
    }
}
