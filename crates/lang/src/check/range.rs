//! The `for` loop over a range.

use std::rc::Rc;

use super::Checker;
use super::errors::StatementError;
use super::initialize::Init;
use super::types::Type;
use super::value::{Form, Value};
use crate::error::{Error, Result};
use crate::ir::Node;
use crate::scalar::Binary;
use crate::syntax::{Expr, Operator, Prefix, Stmt, Variable};

impl Checker<'_> {
    pub(super) fn range_for(
        &mut self,
        variable: &Rc<Variable>,
        range: &Expr,
        body: &Stmt,
    ) -> Result<Node> {
        let span = range.span;
        let mut ends = Vec::new();
        let setup = self.full_expression(span, |checker| {
            let range = checker.expression(range)?;
            let (keep, range) = checker.keep(range)?;
            let mut steps = vec![keep];
            for end in checker.range_ends(range)? {
                let end = checker.decayed_copy(end)?;
                let (keep, end) = checker.keep(end)?;
                steps.push(keep);
                ends.push(end);
            }
            Ok(Node::sequence(steps))
        })?;
        let (cursor, end) = (ends[0].clone(), ends[1].clone());
        let test = self.full_expression(span, |checker| {
            checker
                .operate(Operator::Arithmetic(Binary::Ne), cursor.clone(), end, span)
                .and_then(|differs| checker.truth(differs))
        })?;
        let step = self.full_expression(span, |checker| {
            checker
                .apply_step(Binary::Add, false, cursor.clone(), span)
                .and_then(|moved| checker.discard(moved))
        })?;
        let turn = |checker: &mut Self| {
            let element = checker.full_expression(span, |checker| {
                let element = checker.apply_prefix(Prefix::Dereference, cursor, span)?;
                checker.define_local(variable, Init::Copy(element))
            })?;
            Ok(Node::sequence([element, checker.substatement(body)?]))
        };
        Ok(Node::sequence([
            setup,
            self.looping(test, step, true, |checker| checker.scoped(turn))?,
        ]))
    }

    fn decayed_copy(&mut self, value: Value) -> Result<Value> {
        let ty = self.decayed(value.ty);
        self.convert_value(value, ty)
    }

    /// A step that evaluates the value, and a value that can be used until the block ends.
    fn keep(&mut self, mut value: Value) -> Result<(Node, Value)> {
        if let Form::List(elements) = &value.form {
            let first = elements.first().map_or(Type::INT, |(_, first)| first.ty);
            let (element, length) = (self.decayed(first), elements.len() as u64);
            let array = self.array_of(element, Some(length));
            value = self.convert_value(value, array)?;
        }
        let (ty, span) = (value.ty, value.span);
        if let (Form::Pure(node), Some(kind)) = (&value.form, self.scalar(ty)) {
            let local = self.new_local(kind);
            return Ok((
                Node::set(local, node.clone()),
                Value {
                    ty,
                    form: Form::Local(local),
                    span,
                },
            ));
        }
        let reference = self.reference_to(ty, true);
        let address = self.local_scalar(reference, Init::Copy(value), span)?;
        let (find, address) = self.pin(address);
        Ok((find, Value::place(ty, address, span)))
    }

    fn range_ends(&mut self, range: Value) -> Result<[Value; 2]> {
        let span = range.span;
        if let Some((_, Some(length))) = self.element(range.ty) {
            return Ok([
                range.clone(),
                self.builtin_binary(
                    Binary::Add,
                    range,
                    Value::constant(Type::SIZE, length, span),
                    span,
                )?,
            ]);
        }
        let not_a_range = Error::new(
            span,
            StatementError::NotARange {
                ty: self.describe(range.ty),
            },
        );
        let mut call = |name| {
            let overloads = self
                .method(range.clone(), name)?
                .ok_or_else(|| not_a_range.clone())?;
            self.call_overloads(overloads, Vec::new(), span)
        };
        Ok([call("begin")?, call("end")?])
    }
}
