//! Statements. All control flow becomes labels and jumps.

use std::rc::Rc;

use super::Checker;
use super::errors::StatementError;
use super::initialize::Init;
use super::rank::promote;
use super::resolve::has_auto;
use super::scope::ScopeKind;
use super::types::Type;
use super::value::{Form, Value};
use crate::Scalar;
use crate::error::{Error, Result, Span};
use crate::ir::{Label, Node};
use crate::scalar::Binary;
use crate::syntax::{Expr, ExprKind, Stmt, StmtKind};

/// Where `break` and `continue` go, and how many blocks stay open there.
#[derive(Clone, Copy)]
pub struct Jumps {
    end: Label,
    again: Option<Label>,
    depth: usize,
}

pub struct Switch {
    kind: Scalar,
    /// None for `default`.
    cases: Vec<(Option<u64>, Label)>,
}

impl Checker<'_> {
    /// In the scope in hand, as for a function's body, which shares that of the parameters.
    pub(super) fn block_in_place(&mut self, statements: &[Stmt]) -> Result<Node> {
        self.with_cleanup(|checker| checker.statements(statements))
    }

    pub(super) fn scoped(&mut self, check: impl FnOnce(&mut Self) -> Result<Node>) -> Result<Node> {
        let scope = self.new_scope(self.scope, ScopeKind::Block);
        self.within(scope, |checker| checker.with_cleanup(check))
    }

    fn with_cleanup(&mut self, check: impl FnOnce(&mut Self) -> Result<Node>) -> Result<Node> {
        self.body.blocks.push(Vec::new());
        let (depth, span) = (self.body.blocks.len() - 1, self.origin);
        let node = check(self)
            .and_then(|node| Ok(Node::sequence([node, self.leave_blocks(depth, span)?])));
        self.body.blocks.pop();
        node
    }

    /// An error in one does not stop the others from being checked.
    fn statements(&mut self, statements: &[Stmt]) -> Result<Node> {
        let mut nodes = Vec::with_capacity(statements.len());
        for statement in statements {
            let node = self.nested(statement.span, |checker| checker.statement(statement));
            nodes.extend(self.recover(node)?);
        }
        Ok(Node::sequence(nodes))
    }

    pub(super) fn substatement(&mut self, statement: &Stmt) -> Result<Node> {
        match &statement.kind {
            StmtKind::Block(statements) => self.scoped(|checker| checker.statements(statements)),
            _ => self.scoped(|checker| checker.statements(std::slice::from_ref(statement))),
        }
    }

    fn statement(&mut self, statement: &Stmt) -> Result<Node> {
        let span = statement.span;
        let node = match &statement.kind {
            StmtKind::Expr(expr) => return self.effect(expr),
            StmtKind::Declarations(all) => {
                return all
                    .iter()
                    .map(|one| self.local_declaration(one, span))
                    .collect::<Result<Vec<_>>>()
                    .map(Node::sequence);
            }
            StmtKind::Block(_) => return self.substatement(statement),
            StmtKind::If {
                is_constexpr,
                setup,
                test,
                yes,
                no,
            } => self.scoped(|checker| {
                let setup = checker.statements(setup)?;
                Ok(Node::sequence([
                    setup,
                    checker.if_statement(*is_constexpr, test, yes, no.as_deref())?,
                ]))
            }),
            StmtKind::Loop {
                setup,
                test,
                step,
                body,
                tests_first,
            } => self.scoped(|checker| {
                let setup = checker.statements(setup)?;
                let test = test
                    .as_ref()
                    .map_or(Ok(Node::Constant(1)), |test| checker.test(test))?;
                let step = step
                    .as_ref()
                    .map_or(Ok(Node::NOTHING), |step| checker.effect(step))?;
                Ok(Node::sequence([
                    setup,
                    checker.looping(test, step, *tests_first, |checker| {
                        checker.substatement(body)
                    })?,
                ]))
            }),
            StmtKind::RangeFor {
                variable,
                range,
                body,
            } => self.scoped(|checker| checker.range_for(variable, range, body)),
            StmtKind::Switch(value, body) => self.switch(value, body),
            StmtKind::Case(value) => self.case(value.as_ref(), span),
            StmtKind::Break => self.jump(|jumps| Some(jumps.end), "break", span),
            StmtKind::Continue => self.jump(|jumps| jumps.again, "continue", span),
            StmtKind::Return(value) => self.return_statement(value.as_ref(), span),
        }?;
        Ok(self.at(span, node))
    }

    fn effect(&mut self, expr: &Expr) -> Result<Node> {
        self.full_expression(expr.span, |checker| {
            let value = match &expr.kind {
                // Nothing needs the old value of a scalar.
                ExprKind::Step {
                    op,
                    is_postfix,
                    operand,
                } => {
                    let target = checker.expression(operand)?;
                    checker.apply_step(
                        *op,
                        *is_postfix && checker.scalar(target.ty).is_none(),
                        target,
                        expr.span,
                    )?
                }
                _ => checker.expression(expr)?,
            };
            checker.discard(value)
        })
    }

    fn test(&mut self, expr: &Expr) -> Result<Node> {
        self.full_expression(expr.span, |checker| {
            checker
                .expression(expr)
                .and_then(|value| checker.truth(value))
        })
    }

    fn if_statement(
        &mut self,
        is_constexpr: bool,
        test: &Expr,
        yes: &Stmt,
        no: Option<&Stmt>,
    ) -> Result<Node> {
        if is_constexpr {
            let taken = if self.truth_constant(test)? {
                Some(yes)
            } else {
                no
            };
            return taken.map_or(Ok(Node::NOTHING), |taken| self.substatement(taken));
        }
        let test = self.test(test);
        let test = self.recover(test)?.unwrap_or(Node::NOTHING);
        let (yes, no) = (
            self.substatement(yes)?,
            no.map_or(Ok(Node::NOTHING), |no| self.substatement(no))?,
        );
        Ok(Node::choose(test, yes, no))
    }

    /// The test comes last, so that a turn takes one jump.
    pub(super) fn looping(
        &mut self,
        test: Node,
        step: Node,
        tests_first: bool,
        body: impl FnOnce(&mut Self) -> Result<Node>,
    ) -> Result<Node> {
        let [start, again, check, end] = [(); 4].map(|()| self.new_label());
        self.body.jumps.push(Jumps {
            end,
            again: Some(again),
            depth: self.body.blocks.len(),
        });
        let body = body(self);
        self.body.jumps.pop();
        let enter = if tests_first {
            Node::Goto(check)
        } else {
            Node::NOTHING
        };
        let [start_here, again, check, end] = [start, again, check, end].map(Node::Label);
        Ok(Node::sequence([
            enter,
            start_here,
            body?,
            again,
            step,
            check,
            Node::goto_if(test, true, start),
            end,
        ]))
    }

    fn switch(&mut self, value: &Expr, body: &Stmt) -> Result<Node> {
        let mut kind = Scalar::I32;
        let chosen = self.full_expression(value.span, |checker| {
            let (ty, node) = checker
                .expression(value)
                .and_then(|value| checker.load(value))?;
            let not_an_integer = || checker.not_an_integer(ty, value.span);
            kind = promote(
                checker
                    .arithmetic(ty)
                    .filter(|kind| !kind.is_float())
                    .ok_or_else(not_an_integer)?,
            );
            Ok(node)
        })?;
        let ((evaluate, chosen), end) = (self.pin(chosen), self.new_label());
        let outer = self.body.switch.replace(Switch {
            kind,
            cases: Vec::new(),
        });
        self.body.jumps.push(Jumps {
            end,
            again: None,
            depth: self.body.blocks.len(),
        });
        let body = self.substatement(body);
        self.body.jumps.pop();
        let cases = std::mem::replace(&mut self.body.switch, outer)
            .map(|switch| switch.cases)
            .unwrap_or_default();

        let (mut steps, mut otherwise) = (vec![evaluate], end);
        for (value, label) in cases {
            match value {
                Some(bits) => steps.push(Node::goto_if(
                    Node::binary(Binary::Eq, kind, chosen.clone(), Node::Constant(bits)),
                    true,
                    label,
                )),
                None => otherwise = label,
            }
        }
        steps.extend([Node::Goto(otherwise), body?, Node::Label(end)]);
        Ok(Node::sequence(steps))
    }

    fn case(&mut self, value: Option<&Expr>, span: Span) -> Result<Node> {
        let (value, label) = (
            value
                .map(|value| self.integer_constant(value))
                .transpose()?,
            self.new_label(),
        );
        let switch = self.body.switch.as_mut().ok_or_else(|| {
            Error::new(
                span,
                StatementError::OutsideLoopOrSwitch {
                    name: "case".to_string(),
                },
            )
        })?;
        switch
            .cases
            .push((value.map(|bits| switch.kind.wrap(bits)), label));
        Ok(Node::Label(label))
    }

    fn jump(
        &mut self,
        target: fn(&Jumps) -> Option<Label>,
        name: &str,
        span: Span,
    ) -> Result<Node> {
        let found = self
            .body
            .jumps
            .iter()
            .rev()
            .find_map(|jumps| Some((target(jumps)?, jumps.depth)));
        let (label, depth) = found.ok_or_else(|| {
            Error::new(
                span,
                StatementError::OutsideLoopOrSwitch {
                    name: name.to_string(),
                },
            )
        })?;
        Ok(Node::sequence([
            self.leave_blocks(depth, span)?,
            Node::Goto(label),
        ]))
    }

    fn return_statement(&mut self, value: Option<&Expr>, span: Span) -> Result<Node> {
        let id = self.body.function.ok_or_else(Error::silent)?;
        let result = self.full_expression(span, |checker| {
            let value = value
                .map_or(Ok(Value::pure(Type::VOID, Node::NOTHING, span)), |value| {
                    checker.expression(value)
                })?;
            let syntax = Rc::clone(&checker.functions[id.index()].syntax);
            if checker.functions[id.index()].result.is_none() && has_auto(&syntax.result) {
                let deduced = checker.deduce_auto(&syntax.result, &value);
                checker.functions[id.index()].result =
                    Some(checker.resolve_with(&syntax.result, deduced, span)?);
            }
            let ty = checker.functions[id.index()].result.unwrap_or_default();
            match (checker.body.result_slot, checker.class_of(ty)) {
                (Some(slot), Some(_)) => {
                    checker.create(Node::Get(slot), ty.plain(), Init::Copy(value), span)
                }
                _ if ty.is_void() && value.ty.is_void() => checker.discard(value),
                _ if ty.is_void() || matches!(value.form, Form::Pure(_)) && value.ty.is_void() => {
                    Err(Error::new(
                        span,
                        StatementError::ReturnType {
                            ty: checker.describe(ty),
                        },
                    ))
                }
                _ => checker.convert(value, ty),
            }
        })?;
        let cleanup = self.leave_blocks(0, span)?;
        if cleanup.is_nothing() {
            return Ok(Node::Return(result.into()));
        }
        let (evaluate, result) = self.pin(result);
        Ok(Node::sequence([
            evaluate,
            cleanup,
            Node::Return(result.into()),
        ]))
    }
}
