//! Conversions, implicit and by a cast.

use super::errors::InitializationError;
use super::initialize::Init;
use super::overload::Chosen;
use super::rank::Conversions;
use super::scope::Entity;
use super::types::{Kind, Type};
use super::value::{Form, Value};
use super::{Checker, DeclaredId};
use crate::Scalar;
use crate::error::{Error, Result, attempt};
use crate::ir::Node;
use crate::syntax::{CONSTRUCTOR, CONVERSION};

impl Checker<'_> {
    /// What a register holds for a parameter of this type: a scalar, or the address of an object.
    pub(super) fn convert(&mut self, value: Value, to: Type) -> Result<Node> {
        if let Some(referent) = self.referent(to) {
            return self.bind_reference(value, referent, to);
        }
        let converted = self.convert_value(value, to)?;
        match converted.form {
            Form::Pure(node) => Ok(node),
            _ => self.address(converted),
        }
    }

    /// A new value of a type that is not a reference.
    pub(super) fn convert_value(&mut self, value: Value, to: Type) -> Result<Value> {
        let span = value.span;
        if self.scalar(to).is_none() && !to.is_void() {
            return match value.form {
                Form::Fresh(..) if value.ty.plain() == to.plain() => Ok(value),
                _ => self.fresh(to, span, |checker, target| {
                    checker.create(target, to.plain(), Init::Copy(value), span)
                }),
            };
        }
        self.nested(span, |checker| checker.convert_scalar(value, to))
            .map(|node| Value::pure(to, node, span))
    }

    fn convert_scalar(&mut self, value: Value, to: Type) -> Result<Node> {
        match value.form {
            Form::List(mut elements) if elements.len() <= 1 => {
                return elements
                    .pop()
                    .map_or(Ok(Node::Constant(0)), |(_, only)| self.convert(only, to));
            }
            Form::Functions(ref overloads) if self.pointee(to).is_some() => {
                return self
                    .function_address(overloads, Some(to), value.span)
                    .map(|(_, address)| address);
            }
            _ => {}
        }
        if self.rank_standard(&value, to)?.is_some() {
            return self.reinterpret(value, to);
        }
        match self.user_conversion(&value, to, false)? {
            Some(chosen) => {
                let result =
                    self.call_chosen(chosen.function, Some(value.clone()), Vec::new(), value.span)?;
                self.reinterpret(result, to)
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

    /// Between any two types that registers hold.
    fn reinterpret(&mut self, value: Value, to: Type) -> Result<Node> {
        let error = self
            .scalar(to)
            .is_none()
            .then(|| self.cannot_convert(&value, to));
        let (from, node) = self.load(value)?;
        let classes =
            [from, to].map(|ty| self.pointee(ty).and_then(|pointee| self.class_of(pointee)));
        if let [Some(class), Some(other)] = classes {
            if let Some(offset) = self.offset_within(class, other)? {
                return Ok(node.offset(offset));
            }
            return Ok(node.offset(
                self.offset_within(other, class)?
                    .unwrap_or(0)
                    .wrapping_neg(),
            ));
        }
        match (self.scalar(from), self.scalar(to)) {
            (Some(from), Some(to)) => Ok(node.convert(from, to)),
            _ => Err(error.unwrap_or_else(Error::silent)),
        }
    }

    fn bind_reference(&mut self, value: Value, referent: Type, reference: Type) -> Result<Node> {
        if self.rank(&value, reference, Conversions::Any)?.is_none() {
            let (offset, ty) = (
                self.binding_offset(&value, referent)?,
                self.describe(reference),
            );
            let error = match offset {
                Some(_) if value.is_lvalue() => InitializationError::DropsConst { ty },
                Some(_) => InitializationError::BindsTemporary { ty },
                None => return Err(self.cannot_convert(&value, reference)),
            };
            return Err(Error::new(value.span, error));
        }
        match self.binding_offset(&value, referent)? {
            Some(offset) => Ok(self.address(value)?.offset(offset)),
            None => self
                .convert_value(value, referent)
                .and_then(|temporary| self.address(temporary)),
        }
    }

    /// A constructor of `to` that takes the value, or else a conversion function of the value's.
    pub(super) fn user_conversion(
        &mut self,
        value: &Value,
        to: Type,
        is_explicit: bool,
    ) -> Result<Option<Chosen>> {
        let allows = |checker: &Self, id: &DeclaredId| {
            is_explicit || !checker.declared[id.index()].syntax.specifiers.is_explicit
        };
        if let Some(class) = self.class_of(to)
            && attempt(self.declare_members(class))?.is_some()
        {
            let mut constructors = self.own_functions(class, CONSTRUCTOR);
            constructors.retain(|id| allows(self, id));
            if let Ok(chosen) = self.best(
                &constructors,
                None,
                None,
                std::slice::from_ref(value),
                Conversions::Standard,
            )? {
                return Ok(Some(chosen));
            }
        }
        let mut best: Option<Chosen> = None;
        for id in self.conversion_functions(value.ty)? {
            let Ok(mut chosen) = self.best(&[id], None, Some(value), &[], Conversions::Standard)?
            else {
                continue;
            };
            let result = self.result_type(chosen.function, value.span)?;
            let result = Value::pure(
                self.referent(result).unwrap_or(result),
                Node::NOTHING,
                value.span,
            );
            if let Some(rank) = self
                .rank_standard(&result, to)?
                .filter(|_| allows(self, &id))
            {
                chosen.rank = chosen.rank.plus(rank);
                best = best
                    .filter(|best| best.rank <= chosen.rank)
                    .or(Some(chosen));
            }
        }
        Ok(best)
    }

    pub(super) fn conversion_functions(&mut self, ty: Type) -> Result<Vec<DeclaredId>> {
        let found = self
            .class_of(ty)
            .map(|class| attempt(self.look_in_class(class, CONVERSION)))
            .transpose()?;
        Ok(match found.flatten().flatten() {
            Some(Entity::Functions(functions)) => functions,
            _ => Vec::new(),
        })
    }

    /// As a test takes it.
    pub(super) fn truth(&mut self, value: Value) -> Result<Node> {
        match *self.kind(value.ty) {
            Kind::Class(_) => self
                .cast(value, Type::BOOL)
                .and_then(|value| self.convert(value, Type::BOOL)),
            _ => self.convert(value, Type::BOOL),
        }
    }

    /// All casts are taken as the C cast, which allows the most.
    pub(super) fn cast(&mut self, value: Value, to: Type) -> Result<Value> {
        let span = value.span;
        if to.is_void() {
            let is_list = matches!(value.form, Form::List(_));
            return Ok(Value::pure(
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
            let init = if matches!(value.form, Form::List(_)) {
                Init::Copy(value)
            } else {
                Init::Direct(vec![value])
            };
            return self.fresh(to, span, |checker, target| {
                checker.create(target, to.plain(), init, span)
            });
        }
        let value = match value.form {
            Form::List(mut elements) if elements.len() == 1 => elements.remove(0).1,
            Form::List(_) => return self.convert_value(value, to),
            Form::Functions(_) if self.pointee(to).is_some_and(|pointee| !pointee.is_void()) => {
                return self.convert_value(value, to);
            }
            _ => value,
        };
        let value = match self.class_of(value.ty) {
            Some(_) => {
                let chosen = self
                    .user_conversion(&value, to, true)?
                    .ok_or_else(|| self.cannot_convert(&value, to))?;
                self.call_chosen(chosen.function, Some(value), Vec::new(), span)?
            }
            None => value,
        };
        let from = self.decayed(value.ty);
        let is_float = [from, to].map(|ty| self.arithmetic(ty).is_some_and(Scalar::is_float));
        if is_float.contains(&true) && self.pointee(from).or(self.pointee(to)).is_some() {
            return Err(self.cannot_convert(&value, to));
        }
        Ok(Value::pure(to, self.reinterpret(value, to)?, span))
    }

    fn cast_to_reference(&mut self, value: Value, referent: Type) -> Result<Value> {
        let span = value.span;
        if !value.is_lvalue() && self.class_of(value.ty).is_none() {
            let temporary = self.convert_value(value, referent)?;
            return Ok(Value::place(referent, self.address(temporary)?, span));
        }
        let [from, to] = [value.ty, referent].map(|ty| self.pointer_to(ty));
        let pointer = Value::pure(from, self.address(value)?, span);
        Ok(Value::place(referent, self.reinterpret(pointer, to)?, span))
    }
}
