//! Makes objects: by constructors, from lists, and by copying.

use std::vec;

use super::errors::InitializationError;
use super::overload::{Chosen, Misfit};
use super::rank::Conversions;
use super::types::Type;
use super::value::{Form, Value};
use super::{Checker, ClassId};
use crate::error::{Error, Result, Span};
use crate::ir::Node;
use crate::syntax::{Body, CONSTRUCTOR, Initializer};
use crate::{FunctionId, Scalar};

pub enum Init {
    Default,
    /// `= value`, or a list in braces.
    Copy(Value),
    /// `(values)`
    Direct(Vec<Value>),
}

impl Checker<'_> {
    pub(super) fn init(&mut self, initializer: &Initializer) -> Result<Init> {
        Ok(match initializer {
            Initializer::None => Init::Default,
            Initializer::Value(value) => Init::Copy(self.expression(value)?),
            Initializer::Arguments(arguments) => Init::Direct(self.arguments(arguments)?),
        })
    }

    /// Makes a whole object at `target`, which is cheap to evaluate again. What its initialiser
    /// leaves alone is zero, so that no run depends on what the stack held.
    pub(super) fn create(
        &mut self,
        target: Node,
        ty: Type,
        init: Init,
        span: Span,
    ) -> Result<Node> {
        let size = self.size_of(ty, span)?;
        let is_copy = match &init {
            Init::Copy(value) => value.ty.plain() == ty.plain() || self.scalar(ty).is_some(),
            _ => false,
        };
        let clear = if is_copy {
            Node::NOTHING
        } else {
            Node::Zero(target.clone().into(), size as u32)
        };
        Ok(Node::sequence([
            clear,
            self.initialize(target, ty, init, span)?,
        ]))
    }

    /// The same for an object or a part whose bytes are zero.
    pub(super) fn initialize(
        &mut self,
        target: Node,
        ty: Type,
        init: Init,
        span: Span,
    ) -> Result<Node> {
        self.nested(span, |checker| {
            match (checker.scalar(ty), checker.class_of(ty)) {
                (Some(_), _) if matches!(init, Init::Default) && checker.referent(ty).is_none() => {
                    Ok(Node::NOTHING)
                }
                (Some(kind), _) => Ok(Node::store(
                    kind,
                    target,
                    checker.scalar_value(ty, init, span)?,
                )),
                (_, Some(class)) => checker.initialize_object(target, class, init, span),
                _ => checker.initialize_array(target, ty, init, span),
            }
        })
    }

    pub(super) fn scalar_value(&mut self, ty: Type, init: Init, span: Span) -> Result<Node> {
        match init {
            Init::Copy(value) => self.convert(value, ty),
            Init::Direct(mut values) if values.len() == 1 => {
                match (values.remove(0), self.referent(ty)) {
                    (object, None) if self.class_of(object.ty).is_some() => self
                        .cast(object, ty)
                        .and_then(|value| self.convert(value, ty)),
                    (value, _) => self.convert(value, ty),
                }
            }
            Init::Direct(values) if !values.is_empty() => Err(Error::new(
                span,
                InitializationError::ExcessElements {
                    ty: self.describe(ty),
                },
            )),
            _ if self.referent(ty).is_some() => Err(Error::new(
                span,
                InitializationError::UninitializedReference,
            )),
            _ => Ok(Node::Constant(0)),
        }
    }

    fn initialize_array(&mut self, target: Node, ty: Type, init: Init, span: Span) -> Result<Node> {
        let size = self.size_of(ty, span)?;
        let value = match init {
            Init::Copy(value) => value,
            Init::Direct(mut values) if values.len() == 1 => values.remove(0),
            _ if !self.needs(ty).construction => return Ok(Node::NOTHING),
            _ => {
                return self.for_each_part(ty, span, |checker, element, offset| {
                    checker.initialize(offset.of(&target), element, Init::Default, span)
                });
            }
        };
        let [element, given] =
            [ty, value.ty].map(|ty| self.element(ty).map(|(element, _)| element.plain()));
        let is_text = given == Some(Type::of(Scalar::Char))
            && element
                .and_then(|element| self.arithmetic(element))
                .is_some_and(|kind| kind.size() == 1);
        match value.form {
            Form::List(elements) => self.initialize_from_list(target, ty, elements, span),
            _ if value.ty.plain() == ty.plain() => self
                .address(value)
                .and_then(|from| self.copy_parts(target, from, ty, span)),
            Form::Place(from) if is_text && self.size_of(value.ty, span)? <= size => {
                self.copy_bytes(target, from, value.ty, span)
            }
            _ => Err(self.cannot_convert(&value, ty)),
        }
    }

    fn initialize_object(
        &mut self,
        target: Node,
        class: ClassId,
        init: Init,
        span: Span,
    ) -> Result<Node> {
        let ty = self.complete(class, span)?.ty;
        let (mut arguments, is_direct) = match init {
            Init::Default => (Vec::new(), true),
            Init::Direct(values) => (values, true),
            Init::Copy(
                list @ Value {
                    form: Form::List(_),
                    ..
                },
            ) => return self.initialize_by_braces(target, class, list, span),
            Init::Copy(value) => (vec![value], false),
        };
        if arguments.len() == 1 && self.binding_offset(&arguments[0], ty)?.is_some() {
            return self.copy_object(target, class, arguments.remove(0), span);
        }
        let constructors = self.own_functions(class, CONSTRUCTOR);
        if arguments.is_empty() && constructors.is_empty() {
            return self.initialize_members(target, class, &[], span);
        }
        let misfits = match self.best(&constructors, None, None, &arguments, Conversions::Any)? {
            Ok(chosen) if is_direct => {
                return self.call_constructor(target, chosen.function, arguments, span);
            }
            outcome => outcome.err().unwrap_or_default(),
        };
        if arguments.len() != 1 {
            return Err(self.no_constructor(class, misfits, arguments, span));
        }
        let value = arguments.remove(0);
        match self.user_conversion(&value, ty, is_direct)? {
            Some(Chosen { function, .. })
                if *self.functions[function.index()].syntax.name.last().name == *CONSTRUCTOR =>
            {
                self.call_constructor(target, function, vec![value], span)
            }
            Some(Chosen { function, .. }) => {
                let converted = self.call_chosen(function, Some(value), Vec::new(), span)?;
                self.copy_object(target, class, converted, span)
            }
            None if matches!(value.form, Form::List(_)) => {
                self.initialize_by_braces(target, class, value, span)
            }
            None if is_direct && !constructors.is_empty() => {
                Err(self.no_constructor(class, misfits, vec![value], span))
            }
            None => Err(self.cannot_convert(&value, ty)),
        }
    }

    fn no_constructor(
        &self,
        class: ClassId,
        misfits: Vec<Misfit>,
        arguments: Vec<Value>,
        span: Span,
    ) -> Error {
        self.no_match(
            &self.describe(self.classes[class.index()].ty),
            misfits,
            &arguments,
            span,
        )
    }

    pub(super) fn call_constructor(
        &mut self,
        target: Node,
        id: FunctionId,
        mut arguments: Vec<Value>,
        span: Span,
    ) -> Result<Node> {
        let function = &self.functions[id.index()];
        let class = function.owner.ok_or_else(Error::silent)?;
        let ty = self.classes[class.index()].ty;
        if !matches!(function.syntax.body, Body::Defaulted) {
            let call =
                self.call_chosen(id, Some(Value::place(ty, target, span)), arguments, span)?;
            return self.discard(call);
        }
        let Some(original) = arguments.pop() else {
            return self.initialize_members(target, class, &[], span);
        };
        let reference = self.reference_to(ty.const_if(true), false);
        self.convert(original, reference)
            .and_then(|from| self.copy_parts(target, from, ty, span))
    }

    /// From an object of the class, or of one derived from it.
    fn copy_object(
        &mut self,
        target: Node,
        class: ClassId,
        original: Value,
        span: Span,
    ) -> Result<Node> {
        let ty = self.classes[class.index()].ty;
        let original = match original.form {
            Form::Fresh(address, build) if original.ty.plain() == ty => {
                return Ok(Node::sequence([Node::set(address, target), build]));
            }
            _ => original,
        };
        if !self.classes[class.index()].has_own_copy(CONSTRUCTOR) {
            let from = self.subobject(original, class)?.ok_or_else(Error::silent)?;
            return self.copy_parts(target, from, ty, span);
        }
        let (constructors, arguments) = (self.own_functions(class, CONSTRUCTOR), vec![original]);
        match self.best(&constructors, None, None, &arguments, Conversions::Standard)? {
            Ok(chosen) => self.call_constructor(target, chosen.function, arguments, span),
            Err(misfits) => Err(self.no_constructor(class, misfits, arguments, span)),
        }
    }

    /// The copy that the compiler supplies.
    fn copy_parts(&mut self, target: Node, from: Node, ty: Type, span: Span) -> Result<Node> {
        if !self.needs(ty).copying {
            return self.copy_bytes(target, from, ty, span);
        }
        let (find, from) = self.pin(from);
        let parts = self.for_each_part(ty, span, |checker, part, offset| {
            let [to, from] = [&target, &from].map(|whole| offset.of(whole));
            match checker.class_of(part) {
                Some(class) => checker.copy_object(
                    to,
                    class,
                    Value::place(part.const_if(true), from, span),
                    span,
                ),
                None => checker.copy_parts(to, from, part, span),
            }
        })?;
        Ok(Node::sequence([find, parts]))
    }
}
