//! Assignment, plain and compound, and `++` and `--`. Of a variable that a register holds, each
//! gives a value and no place.

use super::Checker;
use super::errors::ExpressionError;
use super::rank::Conversions;
use super::types::Type;
use super::value::{Form, Value};
use crate::error::{Error, Result, Span};
use crate::ir::Node;
use crate::scalar::Binary;
use crate::syntax::{Body, Expr, Operator, spelling};

impl Checker<'_> {
    pub(super) fn assign(
        &mut self,
        op: Option<Binary>,
        target: Value,
        value: Value,
        span: Span,
    ) -> Result<Value> {
        let Some(op) = op else {
            return match self.class_of(target.ty) {
                Some(_) => self.assign_object(target, value, span),
                None => self.update(target, span, |checker, target| {
                    checker.convert(value, target.ty)
                }),
            };
        };
        match self.overloaded_pair(spelling(Operator::Assign(Some(op))), [target, value], span)? {
            Ok(called) => Ok(called),
            Err([target, value]) => self.update(target, span, |checker, old| {
                checker.combine(op, old, value, span)
            }),
        }
    }

    /// `old op value`, as the type of `old`.
    fn combine(&mut self, op: Binary, old: Value, value: Value, span: Span) -> Result<Node> {
        let ty = old.ty;
        let result = self.builtin_binary(op, old, value, span)?;
        self.convert(result, ty)
    }

    /// Stores what `compute` makes of the old value. The target is found only once.
    fn update(
        &mut self,
        target: Value,
        span: Span,
        compute: impl FnOnce(&mut Self, Value) -> Result<Node>,
    ) -> Result<Value> {
        let (ty, kind) = (target.ty, self.scalar(target.ty));
        let node = match (target.form, kind) {
            _ if ty.is_const => return Err(Error::new(span, ExpressionError::AssignmentToConst)),
            (Form::Local(local), _) => Node::set(
                local,
                compute(
                    self,
                    Value {
                        form: Form::Local(local),
                        ty,
                        span,
                    },
                )?,
            ),
            (Form::Place(address), Some(kind)) => {
                let (find, address) = self.pin(address);
                let value = compute(self, Value::place(ty, address.clone(), span))?;
                let store = Node::store(kind, address.clone(), value);
                return Ok(Value::place(
                    ty,
                    Node::sequence([find, store, address]),
                    span,
                ));
            }
            (Form::Pure(Node::Constant(_)), _) => {
                return Err(Error::new(span, ExpressionError::AssignmentToConst));
            }
            (Form::Pure(Node::Set(..)), _) => {
                return Err(Error::unsupported(span, "(a = b) = c"));
            }
            _ => {
                return Err(Error::new(
                    span,
                    ExpressionError::NotAssignable {
                        ty: self.describe(ty),
                    },
                ));
            }
        };
        Ok(Value::pure(ty, node, span))
    }

    pub(super) fn step(
        &mut self,
        op: Binary,
        is_postfix: bool,
        operand: &Expr,
        span: Span,
    ) -> Result<Value> {
        let target = self.expression(operand)?;
        self.apply_step(op, is_postfix, target, span)
    }

    pub(super) fn apply_step(
        &mut self,
        op: Binary,
        is_postfix: bool,
        target: Value,
        span: Span,
    ) -> Result<Value> {
        let mut operands = vec![target];
        operands.extend(is_postfix.then(|| Value::constant(Type::INT, 0, span)));
        let target =
            match self.overloaded(if op == Binary::Add { "++" } else { "--" }, operands, span)? {
                Ok(called) => return Ok(called),
                Err(mut operands) => operands.remove(0),
            };
        let (ty, mut before) = (target.ty, Node::NOTHING);
        let updated = self.update(target, span, |checker, old| {
            let (_, mut old) = checker.load(old)?;
            if is_postfix {
                let keep;
                (keep, before) = checker.pin(old);
                old = keep;
            }
            checker.combine(
                op,
                Value::pure(ty, old, span),
                Value::constant(Type::INT, 1, span),
                span,
            )
        })?;
        match is_postfix {
            true => Ok(Value::pure(
                ty,
                Node::sequence([self.discard(updated)?, before]),
                span,
            )),
            false => Ok(updated),
        }
    }

    fn assign_object(&mut self, target: Value, value: Value, span: Span) -> Result<Value> {
        let ty = target.ty;
        let class = self.class_of(ty).ok_or_else(Error::silent)?;
        let has_own = self.complete(class, span)?.has_own_copy("operator=");
        if has_own || self.binding_offset(&value, ty)?.is_none() {
            let mut written = self.own_functions(class, "operator=");
            written.retain(|id| !matches!(self.declared[id.index()].syntax.body, Body::Defaulted));
            match self.best(
                &written,
                None,
                Some(&target),
                std::slice::from_ref(&value),
                Conversions::Any,
            )? {
                Ok(chosen) => {
                    return self.call_chosen(chosen.function, Some(target), vec![value], span);
                }
                Err(misfits) if has_own => {
                    return Err(self.no_match("operator=", misfits, &[value], span));
                }
                Err(_) => {}
            }
        }
        if ty.is_const {
            return Err(Error::new(span, ExpressionError::AssignmentToConst));
        }
        let reference = self.reference_to(ty.const_if(true), false);
        let from = self.convert(value, reference)?;
        let to = self.address(target)?;
        let ((find_from, from), (find_to, to)) = (self.pin(from), self.pin(to));
        let copy = self.assign_parts(to.clone(), from, ty, span)?;
        Ok(Value::place(
            ty,
            Node::sequence([find_from, find_to, copy, to]),
            span,
        ))
    }

    /// The assignment that the compiler supplies.
    fn assign_parts(&mut self, to: Node, from: Node, ty: Type, span: Span) -> Result<Node> {
        if !self.needs(ty).assignment {
            return self.copy_bytes(to, from, ty, span);
        }
        self.for_each_part(ty, span, |checker, part, offset| {
            let [to, from] = [&to, &from].map(|whole| offset.of(whole));
            match checker.class_of(part) {
                Some(_) => {
                    let assigned = checker.assign_object(
                        Value::place(part, to, span),
                        Value::place(part.const_if(true), from, span),
                        span,
                    )?;
                    checker.discard(assigned)
                }
                None => checker.assign_parts(to, from, part, span),
            }
        })
    }
}
