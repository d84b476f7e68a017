//! Assignment, simple and compound [expr.ass], and `++` and `--` ([expr.pre.incr],
//! [expr.post.incr]). On a scalar local each gives a prvalue, where C++ has an lvalue.

use super::Checker;
use super::errors::ExpressionError;
use super::rank::UserConversions;
use super::types::Type;
use super::value::{Category, Value};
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
                None => self.modify(target, span, |checker, target| {
                    checker.convert(value, target.ty)
                }),
            };
        };
        match self.overloaded_binary(spelling(Operator::Assign(Some(op))), [target, value], span)? {
            Ok(called) => Ok(called),
            Err([target, value]) => self.modify(target, span, |checker, old| {
                checker.compound_value(op, old, value, span)
            }),
        }
    }

    /// `old op value`, as the type of `old`.
    fn compound_value(&mut self, op: Binary, old: Value, value: Value, span: Span) -> Result<Node> {
        let ty = old.ty;
        let result = self.builtin_binary(op, old, value, span)?;
        self.convert(result, ty)
    }

    /// Stores what `compute` makes of the old value. The target is evaluated only once.
    fn modify(
        &mut self,
        target: Value,
        span: Span,
        compute: impl FnOnce(&mut Self, Value) -> Result<Node>,
    ) -> Result<Value> {
        let (ty, scalar) = (target.ty, self.scalar(target.ty));
        let node = match (target.category, scalar) {
            _ if ty.is_const => return Err(Error::new(span, ExpressionError::AssignmentToConst)),
            (Category::LocalLvalue(local), _) => Node::set(
                local,
                compute(
                    self,
                    Value {
                        category: Category::LocalLvalue(local),
                        ty,
                        span,
                    },
                )?,
            ),
            (Category::Lvalue(address), Some(scalar)) => {
                let (evaluate, address) = self.evaluate_once(address);
                let value = compute(self, Value::lvalue(ty, address.clone(), span))?;
                let store = Node::store(scalar, address.clone(), value);
                return Ok(Value::lvalue(
                    ty,
                    Node::sequence([evaluate, store, address]),
                    span,
                ));
            }
            (Category::ScalarPrvalue(Node::Constant(_)), _) => {
                return Err(Error::new(span, ExpressionError::AssignmentToConst));
            }
            (Category::ScalarPrvalue(Node::Set(..)), _) => {
                return Err(Error::unsupported(span, "(a = b) = c"));
            }
            _ => {
                let ty = self.describe(ty);
                return Err(Error::new(span, ExpressionError::NotAssignable { ty }));
            }
        };
        Ok(Value::prvalue(ty, node, span))
    }

    pub(super) fn inc_dec(
        &mut self,
        op: Binary,
        is_postfix: bool,
        operand: &Expr,
        span: Span,
    ) -> Result<Value> {
        let target = self.expression(operand)?;
        self.apply_inc_dec(op, is_postfix, target, span)
    }

    pub(super) fn apply_inc_dec(
        &mut self,
        op: Binary,
        is_postfix: bool,
        target: Value,
        span: Span,
    ) -> Result<Value> {
        let mut operands = vec![target];
        operands.extend(is_postfix.then(|| Value::constant(Type::INT, 0, span)));
        let target = match self.overloaded_operator(
            if op == Binary::Add { "++" } else { "--" },
            operands,
            span,
        )? {
            Ok(called) => return Ok(called),
            Err(mut operands) => operands.remove(0),
        };
        let (ty, mut before) = (target.ty, Node::NOTHING);
        let updated = self.modify(target, span, |checker, old| {
            let (_, mut old) = checker.lvalue_to_rvalue(old)?;
            if is_postfix {
                let keep;
                (keep, before) = checker.evaluate_once(old);
                old = keep;
            }
            checker.compound_value(
                op,
                Value::prvalue(ty, old, span),
                Value::constant(Type::INT, 1, span),
                span,
            )
        })?;
        match is_postfix {
            true => Ok(Value::prvalue(
                ty,
                Node::sequence([self.discard(updated)?, before]),
                span,
            )),
            false => Ok(updated),
        }
    }

    /// Calls a user-provided `operator=` [over.ass], or else assigns memberwise.
    fn assign_object(&mut self, target: Value, value: Value, span: Span) -> Result<Value> {
        let ty = target.ty;
        let class = self.class_of(ty).ok_or_else(Error::already_reported)?;
        let has_own = self.complete_class(class, span)?.has_user_copy("operator=");
        if has_own || self.reference_related_offset(&value, ty)?.is_none() {
            let mut written = self.declared_member_functions(class, "operator=");
            written.retain(|id| {
                !matches!(self.function_decls[id.index()].syntax.body, Body::Defaulted)
            });
            match self.resolve_overload(
                &written,
                None,
                Some(&target),
                std::slice::from_ref(&value),
                UserConversions::Allowed,
            )? {
                Ok(viable) => {
                    return self.call_function(viable.function, Some(target), vec![value], span);
                }
                Err(failures) if has_own => {
                    return Err(self.no_viable_function("operator=", failures, &[value], span));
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
        let ((evaluate_from, from), (evaluate_to, to)) =
            (self.evaluate_once(from), self.evaluate_once(to));
        let copy = self.memberwise_assign(to.clone(), from, ty, span)?;
        Ok(Value::lvalue(
            ty,
            Node::sequence([evaluate_from, evaluate_to, copy, to]),
            span,
        ))
    }

    /// The implicitly defined copy assignment operator [class.copy.assign].
    fn memberwise_assign(&mut self, to: Node, from: Node, ty: Type, span: Span) -> Result<Node> {
        if !self.non_trivial(ty).assignment {
            return self.copy_bytes(to, from, ty, span);
        }
        self.for_each_subobject(ty, span, |checker, subobject, offset| {
            let [to, from] = [&to, &from].map(|object| offset.of(object));
            match checker.class_of(subobject) {
                Some(_) => {
                    let assigned = checker.assign_object(
                        Value::lvalue(subobject, to, span),
                        Value::lvalue(subobject.const_if(true), from, span),
                        span,
                    )?;
                    checker.discard(assigned)
                }
                None => checker.memberwise_assign(to, from, subobject, span),
            }
        })
    }
}
