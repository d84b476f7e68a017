//! List-initialisation [dcl.init.list] and aggregate initialisation [dcl.init.aggr], with C++20's
//! designated initialisers. Narrowing is not diagnosed.

use std::iter::Peekable;
use std::vec;

use super::errors::InitializationError;
use super::initialize::Init;
use super::overload::ViableFunction;
use super::rank::UserConversions;
use super::types::Type;
use super::value::{Category, Value};
use super::{Checker, ClassId};
use crate::Scalar;
use crate::error::{Error, Result, Span, attempt};
use crate::ir::Node;
use crate::lex::Name;
use crate::syntax::{CONSTRUCTOR, TypeExpr, without_cvref};

type Elements = Peekable<vec::IntoIter<(Option<Name>, Value)>>;

impl Checker<'_> {
    /// Of a class: by an initializer-list constructor, as an aggregate, or by any other constructor
    /// [over.match.list]. An explicit constructor is allowed even after `=`.
    pub(super) fn list_initialize(
        &mut self,
        target: Node,
        class: ClassId,
        list: Value,
        span: Span,
    ) -> Result<Node> {
        let ty = self.classes[class.index()].ty;
        if let Some(viable) = self.initializer_list_constructor(class, &list)? {
            return self.call_constructor(target, viable.function, vec![list], span);
        }
        let Category::BracedList(elements) = list.category else {
            return Err(Error::already_reported());
        };
        if let Some(element) = self.initializer_list_element(ty) {
            let (count, array) = (
                elements.len() as u64,
                self.array_of(element, Some(elements.len() as u64)),
            );
            let values = self.convert_value(
                Value {
                    category: Category::BracedList(elements),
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
        let is_copy = matches!(&elements[..], [(None, only)] if only.ty.unqualified() == ty);
        if self.classes[class.index()].is_aggregate() && !is_copy {
            return self.aggregate_initialize(target, ty, elements, span);
        }
        if elements.iter().any(|(name, _)| name.is_some()) {
            let ty = self.describe(ty);
            return Err(Error::new(
                span,
                InitializationError::DesignatorForNonAggregate { ty },
            ));
        }
        self.initialize(
            target,
            ty,
            Init::Direct(elements.into_iter().map(|(_, value)| value).collect()),
            span,
        )
    }

    /// The first phase of [over.match.list]: a constructor that takes the whole list as a
    /// `std::initializer_list`.
    pub(super) fn initializer_list_constructor(
        &mut self,
        class: ClassId,
        list: &Value,
    ) -> Result<Option<ViableFunction>> {
        let mut constructors = self.declared_member_functions(class, CONSTRUCTOR);
        constructors.retain(|id| {
            let first = self.function_decls[id.index()]
                .syntax
                .params
                .list
                .first()
                .map(|param| without_cvref(&param.ty));
            matches!(first, Some(TypeExpr::Named(path)) if &*path.last().name == "initializer_list")
        });
        Ok(self
            .resolve_overload(
                &constructors,
                None,
                None,
                std::slice::from_ref(list),
                UserConversions::Allowed,
            )?
            .ok())
    }

    /// Of an array or an aggregate class. What the list leaves out has its default member
    /// initialiser, or is value-initialised.
    pub(super) fn aggregate_initialize(
        &mut self,
        target: Node,
        ty: Type,
        elements: Vec<(Option<Name>, Value)>,
        span: Span,
    ) -> Result<Node> {
        let mut elements = elements.into_iter().peekable();
        let node = self.initialize_elements(target, ty, &mut elements, span)?;
        match elements.next() {
            Some((Some(name), value)) => {
                let (name, ty) = (name.to_string(), self.describe(ty));
                Err(Error::new(
                    value.span,
                    InitializationError::UnknownDesignator { name, ty },
                ))
            }
            Some((None, value)) => {
                let ty = self.describe(ty);
                Err(Error::new(
                    value.span,
                    InitializationError::ExcessElements { ty },
                ))
            }
            None => Ok(node),
        }
    }

    fn initialize_elements(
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
                steps.push(self.initialize_element(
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
        let class = self.class_of(ty).ok_or_else(Error::already_reported)?;
        let definition = self.complete_class(class, span)?;
        let (bases, fields, is_union) = (
            definition.bases.clone(),
            definition.fields.clone(),
            definition.is_union(),
        );
        for (base, offset) in bases {
            let (ty, address) = (self.classes[base.index()].ty, target.clone().offset(offset));
            steps.push(match elements.peek() {
                Some((None, _)) => self.initialize_element(address, ty, elements, span)?,
                _ => self.initialize(address, ty, Init::Default, span)?,
            });
        }
        for field in &fields {
            if let Some((name, _)) = elements
                .peek_mut()
                .filter(|(name, _)| name.as_ref().is_none_or(|name| *name == field.name))
            {
                *name = None;
                steps.push(self.initialize_element(
                    target.clone().offset(field.offset),
                    field.ty,
                    elements,
                    span,
                )?);
                if is_union {
                    break;
                }
            } else {
                steps.push(self.default_member_initialize(&target, class, field, span)?);
            }
        }
        Ok(Node::sequence(steps))
    }

    /// From the next initialiser, or with brace elision from as many as it has elements.
    fn initialize_element(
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
            let elides_braces = match checker.class_of(ty) {
                Some(class) => {
                    checker.complete_class(class, span)?.is_aggregate()
                        && attempt(checker.implicit_conversion(next, ty, UserConversions::Allowed))?
                            .flatten()
                            .is_none()
                }
                None => checker.element(ty).is_some() && checker.element(next.ty).is_none(),
            };
            if elides_braces && !matches!(next.category, Category::BracedList(_)) {
                return checker.initialize_elements(target, ty, elements, span);
            }
            elements.next().map_or(Ok(Node::NOTHING), |(_, value)| {
                checker.initialize(target, ty, Init::Copy(value), span)
            })
        })
    }
}
