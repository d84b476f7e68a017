//! Initialises objects and arrays from lists in braces.

use std::iter::Peekable;
use std::vec;

use super::errors::InitializationError;
use super::initialize::Init;
use super::overload::Chosen;
use super::rank::Conversions;
use super::types::Type;
use super::value::{Form, Value};
use super::{Checker, ClassId};
use crate::Scalar;
use crate::error::{Error, Result, Span, attempt};
use crate::ir::Node;
use crate::lex::Name;
use crate::syntax::{CONSTRUCTOR, TypeExpr, stripped};

type Elements = Peekable<vec::IntoIter<(Option<Name>, Value)>>;

impl Checker<'_> {
    pub(super) fn initialize_by_braces(
        &mut self,
        target: Node,
        class: ClassId,
        list: Value,
        span: Span,
    ) -> Result<Node> {
        let ty = self.classes[class.index()].ty;
        if let Some(chosen) = self.list_constructor(class, &list)? {
            return self.call_constructor(target, chosen.function, vec![list], span);
        }
        let Form::List(elements) = list.form else {
            return Err(Error::silent());
        };
        if let Some(element) = self.list_element(ty) {
            let (count, array) = (
                elements.len() as u64,
                self.array_of(element, Some(elements.len() as u64)),
            );
            let values = self.convert_value(
                Value {
                    form: Form::List(elements),
                    ..list
                },
                array,
            )?;
            let first = Node::store(Scalar::U64, target.clone(), self.address(values)?);
            return Ok(Node::sequence([
                first,
                Node::store(Scalar::U64, target.offset(8), Node::Constant(count)),
            ]));
        }
        let is_copy = matches!(&elements[..], [(None, only)] if only.ty.plain() == ty);
        if self.classes[class.index()].is_aggregate() && !is_copy {
            return self.initialize_from_list(target, ty, elements, span);
        }
        if elements.iter().any(|(name, _)| name.is_some()) {
            return Err(Error::new(
                span,
                InitializationError::DesignatorForNonAggregate {
                    ty: self.describe(ty),
                },
            ));
        }
        self.initialize(
            target,
            ty,
            Init::Direct(elements.into_iter().map(|(_, value)| value).collect()),
            span,
        )
    }

    /// One that takes the whole list as a `std::initializer_list`.
    pub(super) fn list_constructor(
        &mut self,
        class: ClassId,
        list: &Value,
    ) -> Result<Option<Chosen>> {
        let mut constructors = self.own_functions(class, CONSTRUCTOR);
        constructors.retain(|id| {
            let first = self.declared[id.index()]
                .syntax
                .params
                .list
                .first()
                .map(|param| stripped(&param.ty));
            matches!(first, Some(TypeExpr::Named(path)) if &*path.last().name == "initializer_list")
        });
        Ok(self
            .best(
                &constructors,
                None,
                None,
                std::slice::from_ref(list),
                Conversions::Any,
            )?
            .ok())
    }

    /// An array or an aggregate. What the list leaves out takes its default.
    pub(super) fn initialize_from_list(
        &mut self,
        target: Node,
        ty: Type,
        elements: Vec<(Option<Name>, Value)>,
        span: Span,
    ) -> Result<Node> {
        let mut elements = elements.into_iter().peekable();
        let node = self.take_parts(target, ty, &mut elements, span)?;
        match elements.next() {
            Some((Some(name), value)) => Err(Error::new(
                value.span,
                InitializationError::UnknownDesignator {
                    name: name.to_string(),
                    ty: self.describe(ty),
                },
            )),
            Some((None, value)) => Err(Error::new(
                value.span,
                InitializationError::ExcessElements {
                    ty: self.describe(ty),
                },
            )),
            None => Ok(node),
        }
    }

    fn take_parts(
        &mut self,
        target: Node,
        ty: Type,
        elements: &mut Elements,
        span: Span,
    ) -> Result<Node> {
        let mut steps = Vec::new();
        if let Some((element, length)) = self.element(ty) {
            let (size, length) = (self.size_of(element, span)?, length.unwrap_or(0));
            while (steps.len() as u64) < length
                && elements.peek().is_some_and(|(name, _)| name.is_none())
            {
                steps.push(self.take_one(
                    target.clone().offset(steps.len() as u64 * size),
                    element,
                    elements,
                    span,
                )?);
            }
            let (done, rest) = (
                steps.len() as u64,
                self.array_of(element, Some(length - steps.len() as u64)),
            );
            if done < length {
                steps.push(self.initialize(
                    target.offset(done * size),
                    rest,
                    Init::Default,
                    span,
                )?);
            }
            return Ok(Node::sequence(steps));
        }
        let class = self.class_of(ty).ok_or_else(Error::silent)?;
        let whole = self.complete(class, span)?;
        let (bases, fields, is_union) =
            (whole.bases.clone(), whole.fields.clone(), whole.is_union());
        for (base, offset) in bases {
            let (ty, address) = (self.classes[base.index()].ty, target.clone().offset(offset));
            steps.push(match elements.peek() {
                Some((None, _)) => self.take_one(address, ty, elements, span)?,
                _ => self.initialize(address, ty, Init::Default, span)?,
            });
        }
        for field in &fields {
            if let Some((name, _)) = elements
                .peek_mut()
                .filter(|(name, _)| name.as_ref().is_none_or(|name| *name == field.name))
            {
                *name = None;
                steps.push(self.take_one(
                    target.clone().offset(field.offset),
                    field.ty,
                    elements,
                    span,
                )?);
                if is_union {
                    break;
                }
            } else {
                steps.push(self.initialize_by_default(&target, class, field, span)?);
            }
        }
        Ok(Node::sequence(steps))
    }

    /// From the next element, or from as many as it has parts if its own braces are left out.
    fn take_one(
        &mut self,
        target: Node,
        ty: Type,
        elements: &mut Elements,
        span: Span,
    ) -> Result<Node> {
        self.nested(span, |checker| {
            let Some((_, next)) = elements.peek() else {
                return Ok(Node::NOTHING);
            };
            let has_parts = match checker.class_of(ty) {
                Some(class) => {
                    checker.complete(class, span)?.is_aggregate()
                        && attempt(checker.rank(next, ty, Conversions::Any))?
                            .flatten()
                            .is_none()
                }
                None => checker.element(ty).is_some() && checker.element(next.ty).is_none(),
            };
            if has_parts && !matches!(next.form, Form::List(_)) {
                return checker.take_parts(target, ty, elements, span);
            }
            elements.next().map_or(Ok(Node::NOTHING), |(_, value)| {
                checker.initialize(target, ty, Init::Copy(value), span)
            })
        })
    }
}
