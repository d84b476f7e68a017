//! Objects of static storage duration [basic.stc.static]: globals, static members and string
//! literals.

use std::rc::Rc;

use super::errors::{DeclarationError, redefinition};
use super::lazy::LazyState;
use super::scope::{Entity, ScopeKind};
use super::template::TemplatePattern;
use super::types::Type;
use super::value::Value;
use super::{Checker, GlobalId, ScopeId};
use crate::error::{Error, Result, Span};
use crate::ir::Node;
use crate::limits::CompileLimit;
use crate::syntax::{Initializer, Variable};
use crate::vm::STATICS;
use crate::{Scalar, limits};

pub struct Global {
    syntax: Rc<Variable>,
    scope: ScopeId,
    defined: LazyState,
    ty: Type,
    address: u64,
    /// Whether its bytes are known before the program runs, and never change.
    is_constant: bool,
    /// One of the same name, in an earlier file.
    shadowed: Option<GlobalId>,
}

impl Checker<'_> {
    pub(super) fn declare_global(&mut self, syntax: &Rc<Variable>) -> Result<()> {
        let (name, span) = (&syntax.name.last().name, syntax.name.span);
        if name.is_empty() {
            return Err(Error::unsupported(span, "union { … };"));
        }
        if syntax.template_head.is_some()
            && syntax.name.is_qualified()
            && syntax
                .name
                .segments
                .iter()
                .rev()
                .skip(1)
                .any(|part| part.arguments.is_some())
        {
            // The definition of a class template's static member [temp.static], which adds nothing
            // without an initialiser.
            let has_value = !matches!(syntax.initializer, Initializer::None);
            return if has_value {
                Err(Error::unsupported(span, &syntax.name))
            } else {
                Ok(())
            };
        }
        let scope = self.nested_name_scope(&syntax.name)?.unwrap_or(self.scope);
        if syntax.template_head.is_some() {
            return self.declare_template(
                &syntax.name,
                scope,
                syntax.template_head.clone(),
                TemplatePattern::Variable(Rc::clone(syntax)),
            );
        }
        let known = match self.scopes[scope.index()].kind {
            ScopeKind::Class(class) if scope != self.scope => self.lookup_member(class, name)?,
            _ => self.lookup_local(scope, name).cloned(),
        };
        let mut shadowed = None;
        if let Some(Entity::Global(id)) = known {
            let known = &mut self.globals[id.index()];
            let is_only_declared = matches!(known.syntax.initializer, Initializer::None)
                && (known.syntax.specifiers.is_extern || scope != self.scope);
            if is_only_declared && matches!(known.defined, LazyState::NotStarted) {
                known.syntax = Rc::clone(syntax);
                return Ok(());
            }
            // Several files are one unit here, so each may have a constant of this name.
            let earlier = known.syntax.name.span;
            if earlier == span || syntax.specifiers.is_extern || scope != self.scope {
                return Ok(());
            } else if earlier.file == span.file && !span.is_builtin() {
                return Err(redefinition(span, name));
            }
            shadowed = Some(id);
        }
        let id = self.new_global(Rc::clone(syntax), scope);
        self.globals[id.index()].shadowed = shadowed;
        self.bind(scope, name, Entity::Global(id));
        Ok(())
    }

    /// Of the globals that share its name, the one that `file` declares, or else the latest.
    pub(super) fn global_seen_from(&self, latest: GlobalId, file: Option<u16>) -> GlobalId {
        let global = |id: &GlobalId| &self.globals[id.index()];
        std::iter::successors(Some(latest), |id| global(id).shadowed)
            .find(|id| global(id).syntax.name.span.file == file)
            .unwrap_or(latest)
    }

    pub(super) fn new_global(&mut self, syntax: Rc<Variable>, scope: ScopeId) -> GlobalId {
        self.globals.push(Global {
            syntax,
            scope,
            defined: LazyState::NotStarted,
            ty: Type::VOID,
            address: 0,
            is_constant: false,
            shadowed: None,
        });
        GlobalId(self.globals.len() as u32 - 1)
    }

    /// One that something else initialises.
    pub(super) fn known_global(
        &mut self,
        syntax: Rc<Variable>,
        ty: Type,
        address: u64,
    ) -> GlobalId {
        let id = self.new_global(syntax, self.scope);
        let global = &mut self.globals[id.index()];
        (global.defined, global.ty, global.address) = (LazyState::Done, ty, address);
        id
    }

    /// They are initialised in the order of their declarations, whether or not anything names them
    /// [basic.start.dynamic].
    pub(super) fn define_user_globals(&mut self) -> Result<()> {
        for index in 0..self.globals.len() {
            let Global { syntax, scope, .. } = &self.globals[index];
            let is_in_namespace =
                matches!(self.scopes[scope.index()].kind, ScopeKind::Namespace(_));
            if is_in_namespace && !syntax.name.span.is_builtin() && !syntax.specifiers.is_constexpr
            {
                self.origin = syntax.name.span;
                let defined = self.global_type(GlobalId(index as u32));
                self.recover(defined)?;
            }
        }
        Ok(())
    }

    /// Zero-initialised storage among the statics [basic.start.static].
    pub(super) fn allocate(&mut self, ty: Type, span: Span) -> Result<u64> {
        let (size, alignment) = self.layout(ty, span)?;
        let start = (self.program.statics.len() as u64).next_multiple_of(alignment);
        if start + size > limits::OBJECT_BYTES {
            return Err(Error::new(span, CompileLimit::OBJECT_SIZE));
        }
        self.program().statics.resize((start + size) as usize, 0);
        Ok(STATICS + start)
    }

    fn static_bytes(&mut self, address: u64, length: usize) -> &mut [u8] {
        &mut self.program().statics[(address - STATICS) as usize..][..length]
    }

    /// An lvalue array of `const char` [lex.string]. Equal literals share their storage.
    pub(super) fn string_literal(&mut self, bytes: &Rc<[u8]>, span: Span) -> Result<Value> {
        let ty = self.array_of(
            Type::of(Scalar::Char).const_if(true),
            Some(bytes.len() as u64 + 1),
        );
        if !self.strings.contains_key(bytes) {
            let address = self.allocate(ty, span)?;
            self.static_bytes(address, bytes.len())
                .copy_from_slice(bytes);
            self.strings.insert(Rc::clone(bytes), address);
        }
        Ok(Value::lvalue(ty, Node::Constant(self.strings[bytes]), span))
    }

    pub(super) fn global_value(&mut self, id: GlobalId, span: Span) -> Result<Value> {
        let ty = self.global_type(id)?;
        let Global {
            address,
            is_constant,
            ..
        } = self.globals[id.index()];
        if !is_constant {
            self.body.is_non_constant = true;
            self.body.uses.globals.push(id);
        }
        let Some(scalar) = self.scalar(ty).filter(|_| is_constant) else {
            return Ok(self.stored_lvalue(ty, Node::Constant(address), span));
        };
        let mut bytes = [0; 8];
        bytes[..scalar.size() as usize]
            .copy_from_slice(self.static_bytes(address, scalar.size() as usize));
        let bits = scalar.wrap(u64::from_le_bytes(bytes));
        Ok(match self.referent(ty) {
            Some(referent) => Value::lvalue(referent, Node::Constant(bits), span),
            None => Value::constant(ty, bits, span),
        })
    }

    /// Defines it, the first time.
    pub(super) fn global_type(&mut self, id: GlobalId) -> Result<Type> {
        let global = &mut self.globals[id.index()];
        let span = global.syntax.name.span;
        match &global.defined {
            LazyState::Done => {}
            LazyState::Failed(error) => return Err(error.clone()),
            LazyState::InProgress => {
                let name = global.syntax.name.to_string();
                return Err(Error::new(
                    span,
                    DeclarationError::CircularInitializer { name },
                ));
            }
            LazyState::NotStarted => {
                global.defined = LazyState::InProgress;
                let origin = self.origin;
                let defined = self.nested(span, |checker| checker.define_global(id));
                (self.globals[id.index()].defined, self.origin) = (LazyState::of(&defined), origin);
                defined?;
            }
        }
        Ok(self.globals[id.index()].ty)
    }

    /// Constant initialisation [basic.start.static] is done now, and any other is left to a dynamic
    /// initialiser.
    fn define_global(&mut self, id: GlobalId) -> Result<()> {
        let (syntax, scope) = (
            Rc::clone(&self.globals[id.index()].syntax),
            self.globals[id.index()].scope,
        );
        let (span, is_constexpr) = (syntax.name.span, syntax.specifiers.is_constexpr);
        let (mut ty, mut address) = (Type::VOID, 0);
        let (node, body) = self.in_body(scope, |checker| {
            checker.full_expression(span, |checker| {
                let mut init = checker.check_initializer(&syntax.initializer)?;
                ty = checker.variable_type(&syntax.ty, &mut init, span)?;
                address = checker.allocate(ty, span)?;
                let Some(scalar) = checker.scalar(ty) else {
                    return checker.initialize(
                        Node::Constant(address),
                        ty.unqualified(),
                        init,
                        span,
                    );
                };
                match checker.scalar_initializer(ty, init, span)? {
                    Node::Constant(bits) => {
                        let size = scalar.size() as usize;
                        checker
                            .static_bytes(address, size)
                            .copy_from_slice(&bits.to_le_bytes()[..size]);
                        Ok(Node::NOTHING)
                    }
                    value => Ok(Node::store(scalar, Node::Constant(address), value)),
                }
            })
        });
        let (node, is_known) = (node?, is_constexpr || !body.is_non_constant);
        if !node.is_nothing() {
            let initializer = self.finish_thunk(node, body, span)?;
            match is_known {
                true => _ = self.evaluate(initializer, span)?,
                false => self.initializers.push((id, initializer)),
            }
        }
        let ty = ty.const_if(is_constexpr && self.referent(ty).is_none());
        let is_constant = is_known && (ty.is_const || is_constexpr);
        let global = &mut self.globals[id.index()];
        (global.ty, global.address, global.is_constant) = (ty, address, is_constant);
        Ok(())
    }
}
