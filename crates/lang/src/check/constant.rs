//! Constant expressions [expr.const]. What does not fold is compiled and run on the machine.
//!
//! An expression is taken for constant unless it calls a function that is not constexpr, allocates,
//! or uses a variable that is not constant. The bodies of constexpr functions are not held to
//! [dcl.constexpr].

use std::mem;
use std::rc::Rc;

use ascope_base::Code;

use super::body::BodyContext;
use super::errors::ConstantError;
use super::function::{Function, OdrUses};
use super::lazy::LazyState;
use super::types::Type;
use super::value::Value;
use super::{Checker, FunctionDeclId};
use crate::error::{Error, Result, Span};
use crate::ir::Node;
use crate::limits::CompileLimit;
use crate::syntax::{self, Expr, Path};
use crate::{FunctionId, Machine, Memory, RuntimeError, Stop, is_static};

impl Checker<'_> {
    /// Its type and its bits, after a conversion to `wanted`.
    pub(super) fn constant(&mut self, expr: &Expr, wanted: Option<Type>) -> Result<(Type, u64)> {
        self.constant_by(expr, |checker, value| match wanted {
            Some(ty) => Ok((ty, checker.convert(value, ty)?)),
            None => checker.lvalue_to_rvalue(value),
        })
    }

    /// As a template argument, whose parameter is not known yet. An object gives the number that
    /// it converts to.
    pub(super) fn argument_constant(&mut self, expr: &Expr) -> Result<(Type, u64)> {
        self.constant_by(expr, Self::builtin_operand)
    }

    /// Of an object with static storage.
    pub(super) fn constant_address(&mut self, expr: &Expr) -> Result<u64> {
        let (_, address) = self.constant_by(expr, |checker, value| {
            Ok((Type::SIZE, checker.address(value)?))
        })?;
        let address = Some(address).filter(|&address| is_static(address));
        address.ok_or_else(|| Error::new(expr.span, ConstantError::NotConstant))
    }

    /// After a contextual conversion to `bool`, as for `if constexpr` and `static_assert`.
    pub(super) fn bool_constant(&mut self, expr: &Expr) -> Result<bool> {
        self.constant_by(expr, |checker, value| {
            Ok((Type::BOOL, checker.convert_to_bool(value)?))
        })
        .map(|(_, bits)| bits != 0)
    }

    pub(super) fn integer_constant(&mut self, expr: &Expr) -> Result<u64> {
        let (ty, bits) = self.constant(expr, None)?;
        match self.arithmetic(ty) {
            Some(scalar) if !scalar.is_float() => Ok(bits),
            _ => Err(self.not_an_integer(ty, expr.span)),
        }
    }

    /// Of an object that is a constant, by its conversion function.
    pub(super) fn converted_constant(&mut self, object: Value, to: Type) -> Result<u64> {
        let span = object.span;
        let converted = self.evaluated(span, |checker| Ok((to, checker.convert(object, to)?)));
        converted.map(|(_, bits)| bits)
    }

    fn constant_by(
        &mut self,
        expr: &Expr,
        finish: impl FnOnce(&mut Self, Value) -> Result<(Type, Node)>,
    ) -> Result<(Type, u64)> {
        self.evaluated(expr.span, |checker| {
            let value = checker.expression(expr)?;
            finish(checker, value)
        })
    }

    fn evaluated(
        &mut self,
        span: Span,
        check: impl FnOnce(&mut Self) -> Result<(Type, Node)>,
    ) -> Result<(Type, u64)> {
        let (checked, body) = self.in_body(self.scope, |checker| {
            checker.body.is_constant = true;
            check(checker)
        });
        let (ty, node) = checked?;
        if let Some(bits) = node.constant() {
            return Ok((ty, bits));
        }
        if body.is_non_constant {
            return Err(Error::new(span, ConstantError::NotConstant));
        }
        let thunk = self.finish_thunk(Node::Return(node.into()), 0, body, span)?;
        Ok((ty, self.evaluate(thunk, span)?))
    }

    /// Makes a function of a node. The first locals of its body are its parameters.
    pub(super) fn finish_thunk(
        &mut self,
        node: Node,
        params: usize,
        body: BodyContext,
        span: Span,
    ) -> Result<FunctionId> {
        let syntax = syntax::Function::implicit(
            Path::single("".into(), span),
            Vec::new(),
            syntax::Body::Absent,
        );
        let id = self.new_function(Function {
            declared: FunctionDeclId::default(),
            syntax: syntax.into(),
            owner: None,
            scope: self.scope,
            arguments: Vec::new(),
            params: Vec::new(),
            result: None,
            has_return_slot: false,
            compiled: LazyState::InProgress,
            uses: OdrUses::default(),
            origin: span,
        });
        self.generate_code(id, Some((node, params)), body)
            .map(|()| id)
    }

    /// Runs a thunk now. What it writes to the statics stays.
    pub(super) fn evaluate(&mut self, thunk: FunctionId, span: Span) -> Result<u64> {
        let reached = self.compile_reachable(thunk)?;
        if reached
            .iter()
            .any(|id| matches!(self.functions[id.index()].compiled, LazyState::Failed(_)))
        {
            return Err(Error::already_reported());
        }
        let statics = mem::take(&mut self.program().statics);
        // A machine would run it first.
        let initializer = self.program().initializer.take();
        let mut machine = Machine::new(Rc::clone(&self.program), self.constant_ticks);
        machine.memory = Memory::new(statics);
        machine.start(thunk, &[]);
        let stop = machine.resume();
        self.constant_ticks = machine.ticks_left();
        let statics = machine.into_memory().into_statics();
        self.program().statics = statics;
        self.program().initializer = initializer;
        match stop {
            Stop::Finished(bits) => Ok(bits),
            Stop::Trap(trap) if trap.code == Code::Limit => {
                Err(Error::new(span, CompileLimit::CONSTANT_STEPS))
            }
            Stop::Trap(trap)
                if matches!(trap.message.phrase(), Some(RuntimeError::DivisionByZero)) =>
            {
                Err(Error::new(span, ConstantError::DivisionByZero))
            }
            _ => Err(Error::new(span, ConstantError::NotConstant)),
        }
    }
}
