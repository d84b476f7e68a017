//! Expressions: the kinds that are simple, and the way to the others.

use super::Checker;
use super::errors::{ConstantError, NameError, TemplateError, missing_object};
use super::scope::{Entity, Variable};
use super::types::Type;
use super::value::{Form, Value};
use crate::error::{Error, Result, Span};
use crate::ir::Node;
use crate::syntax::{Expr, ExprKind, FoldSide, Operator, Path, TemplateArgument, TypeExpr};

impl Checker<'_> {
    pub(super) fn expression(&mut self, expr: &Expr) -> Result<Value> {
        self.nested(expr.span, |checker| checker.expression_by_kind(expr))
    }

    fn expression_by_kind(&mut self, expr: &Expr) -> Result<Value> {
        let span = expr.span;
        match &expr.kind {
            ExprKind::Literal(kind, bits) => Ok(Value::constant(Type::of(*kind), *bits, span)),
            ExprKind::Null => Ok(Value::constant(Type::NULL, 0, span)),
            ExprKind::Text(bytes) => self.string(bytes, span),
            ExprKind::This => self.this(span),
            ExprKind::Name(path) => self.name(path),
            ExprKind::Prefix(op, operand) => self.prefix(*op, operand, span),
            ExprKind::Step {
                op,
                is_postfix,
                operand,
            } => self.step(*op, *is_postfix, operand, span),
            ExprKind::Binary(op, left, right) => self.infix(*op, left, right, span),
            ExprKind::Conditional(test, yes, no) => self.conditional(test, yes, no, span),
            ExprKind::Call(callee, arguments) => self.call(callee, arguments, span),
            ExprKind::Launch {
                kernel,
                configuration,
                arguments,
            } => self.launch(kernel, configuration, arguments, span),
            ExprKind::Index(base, index) => self.index(base, index, span),
            ExprKind::Member {
                object,
                is_arrow,
                name,
            } => self.member_access(object, *is_arrow, name),
            ExprKind::Cast(ty, operand) => self.written_cast(ty, operand, span),
            ExprKind::SizeOf(operand) => self.size_of_operand(operand, span),
            ExprKind::AlignOf(ty) => self.align_of(ty, span),
            ExprKind::PackSize(name) => self.pack_size(name, span),
            ExprKind::List(elements) => self.list(elements, span),
            ExprKind::Fold(op, sides) => self.fold(*op, sides, span),
            ExprKind::Lambda(lambda) => self.lambda(lambda, span),
            ExprKind::New(new) => self.new_expression(new, span),
            ExprKind::Delete { operand, is_array } => self.delete(operand, *is_array, span),
            ExprKind::Designated(..) | ExprKind::Expansion(..) => {
                Err(Error::new(span, TemplateError::PackExpansion))
            }
        }
    }

    /// For its type alone.
    pub(super) fn unevaluated(&mut self, expr: &Expr) -> Result<Value> {
        self.unused(|checker| checker.expression(expr))
    }

    fn this(&mut self, span: Span) -> Result<Value> {
        let object = self
            .implicit_object(None, span)?
            .ok_or_else(|| missing_object(span, "this"))?;
        Ok(Value::pure(
            self.pointer_to(object.ty),
            self.address(object)?,
            span,
        ))
    }

    pub(super) fn name(&mut self, path: &Path) -> Result<Value> {
        if let (Some("__func__" | "__FUNCTION__"), Some(id)) =
            (path.bare().map(|name| &**name), self.body.function)
        {
            let name = self.functions[id.index()].syntax.name.last().name.clone();
            return self.string(&name.as_bytes().into(), path.span);
        }
        let entity = self.entity(path)?;
        self.named_value(entity, path)
    }

    pub(super) fn named_value(&mut self, entity: Entity, path: &Path) -> Result<Value> {
        let span = path.span;
        match entity {
            Entity::Constant(ty, bits) => Ok(Value::constant(ty, bits, span)),
            Entity::Local(variable) => self.variable(&variable, path),
            Entity::Global(id) => self.global_value(id, span),
            Entity::Field(owner, index) => match self.implicit_object(Some(owner), span)? {
                Some(object) => self.field(object, owner, index, span),
                None if self.body.is_unevaluated => {
                    let object =
                        Value::place(self.classes[owner.index()].ty, Node::Constant(0), span);
                    self.field(object, owner, index, span)
                }
                None if self.body.function.is_none() => Err(Error::new(
                    span,
                    ConstantError::ReadsVariable {
                        name: path.to_string(),
                    },
                )),
                None => Err(missing_object(span, path)),
            },
            Entity::Functions(candidates) => {
                let overloads = self.overloads(path, candidates, None)?;
                self.function_value(overloads, span)
            }
            Entity::Template(_) => Err(Error::new(
                span,
                TemplateError::MissingArgumentList {
                    name: path.to_string(),
                },
            )),
            Entity::Pack(_) => Err(Error::new(span, TemplateError::PackExpansion)),
            _ => Err(Error::new(
                span,
                NameError::NotAValue {
                    name: path.to_string(),
                },
            )),
        }
    }

    fn variable(&mut self, variable: &Variable, path: &Path) -> Result<Value> {
        let (ty, span) = (self.referent(variable.ty).unwrap_or(variable.ty), path.span);
        if variable.body != self.body.id {
            return match &variable.initializer {
                _ if self.body.is_unevaluated => Ok(Value::place(ty, Node::Constant(0), span)),
                Some((initializer, scope)) => {
                    let (_, bits) =
                        self.within(*scope, |checker| checker.constant(initializer, Some(ty)))?;
                    Ok(Value::constant(ty, bits, span))
                }
                None if self.body.function.is_none() => Err(Error::new(
                    span,
                    ConstantError::ReadsVariable {
                        name: path.to_string(),
                    },
                )),
                None => Err(Error::new(
                    span,
                    NameError::NotCaptured {
                        name: path.to_string(),
                    },
                )),
            };
        }
        let form = match self.scalar(ty) {
            _ if variable.is_indirect => Form::Place(Node::Get(variable.local)),
            Some(_) => Form::Local(variable.local),
            None => Form::Place(Node::Address(variable.local)),
        };
        Ok(Value { ty, form, span })
    }

    fn member_access(&mut self, object: &Expr, is_arrow: bool, name: &Path) -> Result<Value> {
        let object = self.accessed_object(object, is_arrow, name.span)?;
        self.member(object, name)
    }

    /// What stands before `.` or `->`.
    pub(super) fn accessed_object(
        &mut self,
        object: &Expr,
        is_arrow: bool,
        span: Span,
    ) -> Result<Value> {
        let object = self.expression(object)?;
        if is_arrow {
            self.arrow(object, span)
        } else {
            Ok(object)
        }
    }

    fn written_cast(&mut self, ty: &TypeExpr, operand: &Expr, span: Span) -> Result<Value> {
        let (ty, value) = (self.resolve(ty, span)?, self.expression(operand)?);
        self.cast(Value { span, ..value }, ty)
    }

    fn size_of_operand(&mut self, operand: &TemplateArgument, span: Span) -> Result<Value> {
        let ty = match operand {
            TemplateArgument::Type(TypeExpr::Named(path)) => match self.entity(path)? {
                Entity::Type(ty) => ty,
                other => self.unused(|checker| checker.named_value(other, path))?.ty,
            },
            TemplateArgument::Type(ty) => self.resolve(ty, span)?,
            TemplateArgument::Value(expr) => self.unevaluated(expr)?.ty,
            TemplateArgument::Expansion(..) => {
                return Err(Error::new(span, TemplateError::PackExpansion));
            }
        };
        if matches!(self.element(ty), Some((_, None))) {
            return Err(Error::unsupported(span, "sizeof(T[n])"));
        }
        Ok(Value::constant(
            Type::SIZE,
            self.size_of(self.referent(ty).unwrap_or(ty), span)?,
            span,
        ))
    }

    fn align_of(&mut self, ty: &TypeExpr, span: Span) -> Result<Value> {
        let ty = self.resolve(ty, span)?;
        Ok(Value::constant(Type::SIZE, self.layout(ty, span)?.1, span))
    }

    fn pack_size(&mut self, name: &str, span: Span) -> Result<Value> {
        match self.look_up(name)? {
            Some(Entity::Pack(elements)) => {
                Ok(Value::constant(Type::SIZE, elements.len() as u64, span))
            }
            _ => Err(Error::new(span, TemplateError::PackExpansion)),
        }
    }

    fn list(&mut self, written: &[Expr], span: Span) -> Result<Value> {
        let mut elements = Vec::with_capacity(written.len());
        for element in written {
            match &element.kind {
                ExprKind::Designated(name, value) => {
                    elements.push((Some(name.clone()), self.expression(value)?))
                }
                _ => elements.extend(
                    self.arguments(std::slice::from_ref(element))?
                        .into_iter()
                        .map(|value| (None, value)),
                ),
            }
        }
        Ok(Value {
            ty: Type::VOID,
            form: Form::List(elements),
            span,
        })
    }

    fn fold(&mut self, op: Operator, sides: &[Option<FoldSide>; 2], span: Span) -> Result<Value> {
        let (mut values, mut is_from_right) = (Vec::new(), false);
        for (index, side) in sides.iter().enumerate() {
            let Some((expr, words)) = side else { continue };
            if self.packs_among(words)?.is_empty() {
                values.push(self.expression(expr)?);
            } else {
                values.extend(self.expand(words, span, |checker| checker.expression(expr))?);
                is_from_right = index == 0;
            }
        }
        let mut values = values.into_iter();
        match (
            if is_from_right {
                values.next_back()
            } else {
                values.next()
            },
            op,
        ) {
            (Some(last), _) if is_from_right => {
                values.try_rfold(last, |right, left| self.operate(op, left, right, span))
            }
            (Some(first), _) => {
                values.try_fold(first, |left, right| self.operate(op, left, right, span))
            }
            (None, Operator::And | Operator::Or) => Ok(Value::constant(
                Type::BOOL,
                (op == Operator::And).into(),
                span,
            )),
            (None, _) => Ok(Value::pure(Type::VOID, Node::NOTHING, span)),
        }
    }
}
