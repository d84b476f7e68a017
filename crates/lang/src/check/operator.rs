//! Operators that assign nothing, built in or overloaded.

use super::Checker;
use super::arithmetic::common;
use super::errors::ExpressionError;
use super::initialize::Init;
use super::rank::{Conversions, promote};
use super::scope::Entity;
use super::types::{Kind, Type};
use super::value::{Form, Value};
use crate::Scalar;
use crate::error::{Error, Result, Span, attempt};
use crate::ir::Node;
use crate::scalar::Binary;
use crate::syntax::{Expr, Operator, Prefix, spelling};

impl Checker<'_> {
    /// A call of `operator<symbol>`, or the operands back if none takes them.
    pub(super) fn overloaded(
        &mut self,
        symbol: &str,
        mut operands: Vec<Value>,
        span: Span,
    ) -> Result<std::result::Result<Value, Vec<Value>>> {
        if !operands
            .iter()
            .any(|operand| matches!(self.kind(operand.ty), Kind::Class(_) | Kind::Enum(_)))
        {
            return Ok(Err(operands));
        }
        let name = format!("operator{symbol}");
        let members = self
            .class_of(operands[0].ty)
            .map(|class| self.look_in_class(class, &name))
            .transpose()?;
        let members = if let Some(Some(Entity::Functions(members))) = members {
            members
        } else {
            Vec::new()
        };
        let member = self
            .best(
                &members,
                None,
                Some(&operands[0]),
                &operands[1..],
                Conversions::Any,
            )?
            .ok();

        let namespace = self.enclosing_namespace(self.scope);
        let mut others = match self.within(namespace, |checker| checker.look_up(&name))? {
            Some(Entity::Functions(others)) => others,
            _ => Vec::new(),
        };
        for operand in &operands {
            self.associated_functions(operand.ty, &name, &mut others)?;
        }
        let has_class = operands
            .iter()
            .any(|operand| self.class_of(operand.ty).is_some());
        let other = self
            .best(&others, None, None, &operands, Conversions::Any)?
            .ok()
            .filter(|other| has_class || other.rank.cost == 0);
        match (member, other) {
            (Some(member), _) if other.is_none_or(|other| member.rank.cost <= other.rank.cost) => {
                let object = operands.remove(0);
                self.call_chosen(member.function, Some(object), operands, span)
                    .map(Ok)
            }
            (_, Some(other)) => self
                .call_chosen(other.function, None, operands, span)
                .map(Ok),
            _ => Ok(Err(operands)),
        }
    }

    /// The same for two operands.
    pub(super) fn overloaded_pair(
        &mut self,
        symbol: &str,
        pair: [Value; 2],
        span: Span,
    ) -> Result<std::result::Result<Value, [Value; 2]>> {
        Ok(match self.overloaded(symbol, pair.into(), span)? {
            Ok(called) => Ok(called),
            Err(operands) => Err(operands.try_into().map_err(|_| Error::silent())?),
        })
    }

    /// An object that converts to a scalar takes part as that.
    pub(super) fn operand(&mut self, mut value: Value) -> Result<(Type, Node)> {
        let conversions = self.conversion_functions(value.ty)?;
        if let Ok(chosen) =
            self.best(&conversions, None, Some(&value), &[], Conversions::Standard)?
        {
            let span = value.span;
            value = self.call_chosen(chosen.function, Some(value), Vec::new(), span)?;
        }
        self.load(value)
    }

    pub(super) fn bad_operands(&self, symbol: &str, types: &[Type], span: Span) -> Error {
        Error::new(
            span,
            ExpressionError::InvalidOperands {
                operator: symbol.to_string(),
                types: self.describe_all(types.iter().copied()),
            },
        )
    }

    pub(super) fn prefix(&mut self, op: Prefix, operand: &Expr, span: Span) -> Result<Value> {
        let value = self.expression(operand)?;
        self.apply_prefix(op, value, span)
    }

    pub(super) fn apply_prefix(&mut self, op: Prefix, value: Value, span: Span) -> Result<Value> {
        let symbol = ["+", "-", "!", "~", "*", "&"][op as usize];
        if op == Prefix::Address {
            return self.address_of(value, span);
        }
        let value = match self.overloaded(symbol, vec![value], span)? {
            Ok(called) => return Ok(called),
            Err(mut operands) => operands.remove(0),
        };
        if op == Prefix::Not {
            return Ok(Value::pure(
                Type::BOOL,
                Node::binary(
                    Binary::Eq,
                    Scalar::U64,
                    self.truth(value)?,
                    Node::Constant(0),
                ),
                span,
            ));
        }
        let (ty, node) = self.operand(value)?;
        let (kind, node) = match (op, self.pointee(ty), self.arithmetic(ty).map(promote)) {
            (Prefix::Dereference, Some(pointee), _) if !pointee.is_void() => {
                return Ok(Value::place(pointee, node, span));
            }
            (Prefix::Plus, _, Some(kind)) => (kind, node),
            (Prefix::Minus, _, Some(kind)) if kind.is_float() => (
                kind,
                Node::binary(
                    Binary::Xor,
                    Scalar::U64,
                    node,
                    Node::Constant(1 << (8 * kind.size() - 1)),
                ),
            ),
            (Prefix::Minus, _, Some(kind)) => (
                kind,
                Node::binary(Binary::Sub, kind, Node::Constant(0), node),
            ),
            (Prefix::Complement, _, Some(kind)) if !kind.is_float() => (
                kind,
                Node::binary(Binary::Xor, kind, node, Node::Constant(u64::MAX)),
            ),
            _ => return Err(self.bad_operands(symbol, &[ty], span)),
        };
        Ok(Value::pure(Type::of(kind), node, span))
    }

    fn address_of(&mut self, value: Value, span: Span) -> Result<Value> {
        match value.form {
            Form::Functions(_) => Ok(value),
            // A constant's name stands for its value here, so it needs a place to point to.
            Form::Local(_) | Form::Place(_) | Form::Pure(Node::Constant(_)) => Ok(Value::pure(
                self.pointer_to(value.ty),
                self.address(value)?,
                span,
            )),
            _ => Err(Error::new(span, ExpressionError::AddressOfRvalue)),
        }
    }

    pub(super) fn infix(
        &mut self,
        op: Operator,
        left: &Expr,
        right: &Expr,
        span: Span,
    ) -> Result<Value> {
        let (left, right) = (self.expression(left)?, self.expression(right)?);
        self.operate(op, left, right, span)
    }

    pub(super) fn operate(
        &mut self,
        op: Operator,
        left: Value,
        right: Value,
        span: Span,
    ) -> Result<Value> {
        let op = match op {
            Operator::Assign(op) => return self.assign(op, left, right, span),
            Operator::Comma => {
                return self
                    .discard(left)
                    .and_then(|first| self.after(first, right));
            }
            Operator::And | Operator::Or => {
                let (first, second, decided) = (
                    self.truth(left)?,
                    self.truth(right)?,
                    Node::Constant((op == Operator::Or).into()),
                );
                let node = if op == Operator::And {
                    Node::choose(first, second, decided)
                } else {
                    Node::choose(first, decided, second)
                };
                return Ok(Value::pure(Type::BOOL, node, span));
            }
            Operator::Arithmetic(op) => op,
        };
        match self.overloaded_pair(spelling(Operator::Arithmetic(op)), [left, right], span)? {
            Ok(called) => Ok(called),
            Err([left, right]) => self.builtin_binary(op, left, right, span),
        }
    }

    /// The value, once `first` is done.
    pub(super) fn after(&mut self, first: Node, value: Value) -> Result<Value> {
        let form = match value.form {
            Form::Pure(node) => Form::Pure(Node::sequence([first, node])),
            Form::Place(address) => Form::Place(Node::sequence([first, address])),
            Form::Fresh(target, build) => Form::Fresh(target, Node::sequence([first, build])),
            _ => {
                return self
                    .load(value.clone())
                    .map(|(ty, node)| Value::pure(ty, Node::sequence([first, node]), value.span));
            }
        };
        Ok(Value { form, ..value })
    }

    pub(super) fn index(&mut self, base: &Expr, index: &Expr, span: Span) -> Result<Value> {
        let operands = [self.expression(base)?, self.expression(index)?];
        let types = operands.each_ref().map(|operand| operand.ty);
        let [base, index] = match self.overloaded_pair("[]", operands, span)? {
            Ok(called) => return Ok(called),
            Err(operands) => operands,
        };
        let sum = attempt(self.builtin_binary(Binary::Add, base, index, span))?;
        match sum.filter(|sum| self.pointee(sum.ty).is_some()) {
            Some(pointer) => self.apply_prefix(Prefix::Dereference, pointer, span),
            None => Err(self.bad_operands("[]", &types, span)),
        }
    }

    pub(super) fn conditional(
        &mut self,
        test: &Expr,
        yes: &Expr,
        no: &Expr,
        span: Span,
    ) -> Result<Value> {
        let test = self.expression(test).and_then(|test| self.truth(test))?;
        let (yes, no) = (self.expression(yes)?, self.expression(no)?);
        if yes.is_lvalue() && no.is_lvalue() && yes.ty.plain() == no.ty.plain() {
            let ty = yes.ty.const_if(no.ty.is_const);
            return Ok(Value::place(
                ty,
                Node::choose(test, self.address(yes)?, self.address(no)?),
                span,
            ));
        }
        if yes.ty.is_void() && no.ty.is_void() {
            return Ok(Value::pure(
                Type::VOID,
                Node::choose(test, self.discard(yes)?, self.discard(no)?),
                span,
            ));
        }
        let [a, b] = [yes.ty, no.ty].map(|ty| self.decayed(ty));
        let ty = match self.arithmetic(a).zip(self.arithmetic(b)) {
            _ if a == b => a,
            Some((a, b)) => Type::of(common(a, b)),
            None if self.rank(&no, a, Conversions::Any)?.is_some() => a,
            None => b,
        };
        if self.scalar(ty).is_some() {
            return Ok(Value::pure(
                ty,
                Node::choose(test, self.convert(yes, ty)?, self.convert(no, ty)?),
                span,
            ));
        }
        self.fresh(ty, span, |checker, target| {
            let yes = checker.create(target.clone(), ty, Init::Copy(yes), span)?;
            Ok(Node::choose(
                test,
                yes,
                checker.create(target, ty, Init::Copy(no), span)?,
            ))
        })
    }
}
