//! Performs implicit conversions and casts. `rank` decides whether an implicit one exists.

use super::errors::InitializationError;
use super::initialize::Init;
use super::overload::ViableFunction;
use super::rank::UserConversions;
use super::scope::Entity;
use super::types::{Type, TypeKind};
use super::value::{Category, Value};
use super::{Checker, FunctionDeclId};
use crate::Scalar;
use crate::error::{Error, Result, attempt};
use crate::ir::Node;
use crate::syntax::{CONSTRUCTOR, CONVERSION};

impl Checker<'_> {
    /// Copy-initialises a parameter of this type [dcl.init], and gives what its register holds: a
    /// scalar, or the address of an object.
    pub(super) fn convert(&mut self, value: Value, to: Type) -> Result<Node> {
        if let Some(referent) = self.referent(to) {
            return self.bind_reference(value, referent, to);
        }
        let converted = self.convert_value(value, to)?;
        match converted.category {
            Category::ScalarPrvalue(node) => Ok(node),
            _ => self.address(converted),
        }
    }

    /// A prvalue of a type that is not a reference.
    pub(super) fn convert_value(&mut self, value: Value, to: Type) -> Result<Value> {
        let span = value.span;
        if self.scalar(to).is_none() && !to.is_void() {
            return match value.category {
                Category::ObjectPrvalue(..) if value.ty.unqualified() == to.unqualified() => {
                    Ok(value)
                }
                _ => self.object_prvalue(to, span, |checker, target| {
                    checker.zero_and_initialize(target, to.unqualified(), Init::Copy(value), span)
                }),
            };
        }
        self.nested(span, |checker| checker.convert_scalar(value, to))
            .map(|node| Value::prvalue(to, node, span))
    }

    fn convert_scalar(&mut self, value: Value, to: Type) -> Result<Node> {
        match value.category {
            Category::BracedList(mut elements) if elements.len() <= 1 => {
                return elements
                    .pop()
                    .map_or(Ok(Node::Constant(0)), |(_, only)| self.convert(only, to));
            }
            Category::OverloadSet(ref overloads) if self.pointee(to).is_some() => {
                return self
                    .function_address(overloads, Some(to), value.span)
                    .map(|(_, address)| address);
            }
            _ => {}
        }
        if self.standard_conversion(&value, to)?.is_some() {
            return self.convert_representation(value, to);
        }
        match self.user_conversion(&value, to, false)? {
            Some(viable) => {
                let result = self.call_function(
                    viable.function,
                    Some(value.clone()),
                    Vec::new(),
                    value.span,
                )?;
                self.convert_representation(result, to)
            }
            None => Err(self.cannot_convert(&value, to)),
        }
    }

    pub(super) fn cannot_convert(&self, value: &Value, to: Type) -> Error {
        let is_lambda =
            (self.class_of(value.ty)).is_some_and(|class| self.classes[class.index()].is_closure);
        if is_lambda && self.pointee(to).is_some() {
            return Error::unsupported(value.span, format!("lambda → {}", self.describe(to)));
        }
        Error::new(
            value.span,
            InitializationError::NoConversion {
                from: self.describe_value(value),
                to: self.describe(to),
            },
        )
    }

    /// Between any two types that registers hold, whether or not C++ allows it. A pointer to a
    /// class is adjusted to its base or its derived class ([conv.ptr], [expr.static.cast]).
    fn convert_representation(&mut self, value: Value, to: Type) -> Result<Node> {
        let error = self
            .scalar(to)
            .is_none()
            .then(|| self.cannot_convert(&value, to));
        let (from, node) = self.lvalue_to_rvalue(value)?;
        let classes =
            [from, to].map(|ty| self.pointee(ty).and_then(|pointee| self.class_of(pointee)));
        if let [Some(class), Some(other)] = classes {
            if let Some(offset) = self.subobject_offset(class, other)? {
                return Ok(node.offset(offset));
            }
            return Ok(node.offset(
                self.subobject_offset(other, class)?
                    .unwrap_or(0)
                    .wrapping_neg(),
            ));
        }
        match (self.scalar(from), self.scalar(to)) {
            (Some(from), Some(to)) => Ok(node.convert(from, to)),
            _ => Err(error.unwrap_or_else(Error::already_reported)),
        }
    }

    /// Directly, or to a temporary [dcl.init.ref].
    fn bind_reference(&mut self, value: Value, referent: Type, reference: Type) -> Result<Node> {
        if self
            .implicit_conversion(&value, reference, UserConversions::Allowed)?
            .is_none()
        {
            let (offset, ty) = (
                self.reference_related_offset(&value, referent)?,
                self.describe(reference),
            );
            let error = match offset {
                Some(_) if value.is_lvalue() => InitializationError::DropsConst { ty },
                Some(_) => InitializationError::BindsTemporary { ty },
                None => return Err(self.cannot_convert(&value, reference)),
            };
            return Err(Error::new(value.span, error));
        }
        match self.reference_related_offset(&value, referent)? {
            Some(offset) => Ok(self.address(value)?.offset(offset)),
            None => self
                .convert_value(value, referent)
                .and_then(|temporary| self.address(temporary)),
        }
    }

    /// A user-defined conversion [class.conv]: a converting constructor of `to`, or else a
    /// conversion function of the value's. A viable constructor always wins, where
    /// [over.match.copy] has the two compete.
    pub(super) fn user_conversion(
        &mut self,
        value: &Value,
        to: Type,
        is_explicit: bool,
    ) -> Result<Option<ViableFunction>> {
        let allows = |checker: &Self, id: &FunctionDeclId| {
            is_explicit
                || !checker.function_decls[id.index()]
                    .syntax
                    .specifiers
                    .is_explicit
        };
        if let Some(class) = self.class_of(to)
            && attempt(self.declare_members(class))?.is_some()
        {
            let mut constructors = self.declared_member_functions(class, CONSTRUCTOR);
            constructors.retain(|id| allows(self, id));
            if let Ok(viable) = self.resolve_overload(
                &constructors,
                None,
                None,
                std::slice::from_ref(value),
                UserConversions::Forbidden,
            )? {
                return Ok(Some(viable));
            }
        }
        let mut best: Option<ViableFunction> = None;
        for id in self.conversion_functions(value.ty)? {
            let Ok(mut viable) =
                self.resolve_overload(&[id], None, Some(value), &[], UserConversions::Forbidden)?
            else {
                continue;
            };
            let result = self.return_type(viable.function, value.span)?;
            let result = Value::prvalue(
                self.referent(result).unwrap_or(result),
                Node::NOTHING,
                value.span,
            );
            if let Some(rank) = self
                .standard_conversion(&result, to)?
                .filter(|_| allows(self, &id))
            {
                viable.rank = viable.rank.plus(rank);
                best = best
                    .filter(|best| best.rank <= viable.rank)
                    .or(Some(viable));
            }
        }
        Ok(best)
    }

    pub(super) fn conversion_functions(&mut self, ty: Type) -> Result<Vec<FunctionDeclId>> {
        let found = self
            .class_of(ty)
            .map(|class| attempt(self.lookup_member(class, CONVERSION)))
            .transpose()?;
        Ok(match found.flatten().flatten() {
            Some(Entity::Functions(functions)) => functions,
            _ => Vec::new(),
        })
    }

    /// The contextual conversion to `bool` [conv.bool], which may use an explicit conversion
    /// function.
    pub(super) fn convert_to_bool(&mut self, value: Value) -> Result<Node> {
        match *self.kind(value.ty) {
            TypeKind::Class(_) => self
                .cast(value, Type::BOOL)
                .and_then(|value| self.convert(value, Type::BOOL)),
            _ => self.convert(value, Type::BOOL),
        }
    }

    /// Every cast is taken as a C-style cast [expr.cast], which allows the most.
    pub(super) fn cast(&mut self, value: Value, to: Type) -> Result<Value> {
        let span = value.span;
        if to.is_void() {
            let is_list = matches!(value.category, Category::BracedList(_));
            return Ok(Value::prvalue(
                to,
                if is_list {
                    Node::NOTHING
                } else {
                    self.discard(value)?
                },
                span,
            ));
        }
        if let Some(referent) = self.referent(to) {
            return self.cast_to_reference(value, referent);
        }
        if self.scalar(to).is_none() {
            let init = if matches!(value.category, Category::BracedList(_)) {
                Init::Copy(value)
            } else {
                Init::Direct(vec![value])
            };
            return self.object_prvalue(to, span, |checker, target| {
                checker.zero_and_initialize(target, to.unqualified(), init, span)
            });
        }
        let value = match value.category {
            Category::BracedList(mut elements) if elements.len() == 1 => elements.remove(0).1,
            Category::BracedList(_) => return self.convert_value(value, to),
            Category::OverloadSet(_)
                if self.pointee(to).is_some_and(|pointee| !pointee.is_void()) =>
            {
                return self.convert_value(value, to);
            }
            _ => value,
        };
        let value = match self.class_of(value.ty) {
            Some(_) => {
                let viable = self
                    .user_conversion(&value, to, true)?
                    .ok_or_else(|| self.cannot_convert(&value, to))?;
                self.call_function(viable.function, Some(value), Vec::new(), span)?
            }
            None => value,
        };
        let from = self.decayed(value.ty);
        let is_float = [from, to].map(|ty| self.arithmetic(ty).is_some_and(Scalar::is_float));
        if is_float.contains(&true) && self.pointee(from).or(self.pointee(to)).is_some() {
            return Err(self.cannot_convert(&value, to));
        }
        Ok(Value::prvalue(
            to,
            self.convert_representation(value, to)?,
            span,
        ))
    }

    fn cast_to_reference(&mut self, value: Value, referent: Type) -> Result<Value> {
        let span = value.span;
        if !value.is_lvalue() && self.class_of(value.ty).is_none() {
            let temporary = self.convert_value(value, referent)?;
            return Ok(Value::lvalue(referent, self.address(temporary)?, span));
        }
        let [from, to] = [value.ty, referent].map(|ty| self.pointer_to(ty));
        let pointer = Value::prvalue(from, self.address(value)?, span);
        Ok(Value::lvalue(
            referent,
            self.convert_representation(pointer, to)?,
            span,
        ))
    }
}
