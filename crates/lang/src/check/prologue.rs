//! What a constructor does before its body: it makes the bases and the fields.

use super::class::Field;
use super::errors::NameError;
use super::initialize::Init;
use super::scope::Entity;
use super::types::Type;
use super::{Checker, ClassId};
use crate::Scalar;
use crate::error::{Error, Result, Span};
use crate::ir::Node;
use crate::syntax::{Initializer, Path};

impl Checker<'_> {
    pub(super) fn constructor_prologue(
        &mut self,
        initializers: &[(Path, Initializer)],
        span: Span,
    ) -> Result<Node> {
        let (ty, this) = self.body.this.ok_or_else(Error::silent)?;
        let class = self.class_of(ty).ok_or_else(Error::silent)?;
        let mut given = Vec::new();
        for (path, initializer) in initializers {
            // A member comes before a parameter of the same name.
            let member = path
                .bare()
                .and_then(|name| self.own(self.classes[class.index()].scope, name))
                .filter(|member| matches!(member, Entity::Field(..)));
            let named = member.cloned().map_or_else(|| self.entity(path), Ok)?;
            match named {
                Entity::Type(own) if own.plain() == ty.plain() => {
                    return self.full_expression(span, |checker| {
                        checker
                            .init(initializer)
                            .and_then(|init| checker.initialize(Node::Get(this), own, init, span))
                    });
                }
                Entity::Type(_) | Entity::Field(..) => given.push((named, initializer, path.span)),
                _ => {
                    return Err(Error::new(
                        path.span,
                        NameError::NotAMember {
                            name: path.to_string(),
                        },
                    ));
                }
            }
        }
        self.initialize_members(Node::Get(this), class, &given, span)
    }

    /// The bases and the fields in order: as `given` says, or else by their defaults.
    pub(super) fn initialize_members(
        &mut self,
        target: Node,
        class: ClassId,
        given: &[(Entity, &Initializer, Span)],
        span: Span,
    ) -> Result<Node> {
        let whole = self.complete(class, span)?;
        if given.is_empty() && !whole.needs.construction {
            return Ok(Node::NOTHING);
        }
        let (bases, fields, is_union) =
            (whole.bases.clone(), whole.fields.clone(), whole.is_union());
        let mut steps = Vec::new();
        let explicit =
            |checker: &mut Self,
             address: Node,
             ty: Type,
             &(_, initializer, span): &(Entity, &Initializer, Span)| {
                checker.full_expression(span, |checker| {
                    checker
                        .init(initializer)
                        .and_then(|init| checker.initialize(address, ty, init, span))
                })
            };
        for (base, offset) in bases {
            let (ty, address) = (self.classes[base.index()].ty, target.clone().offset(offset));
            steps.push(
                match given
                    .iter()
                    .find(|(named, ..)| matches!(named, Entity::Type(named) if named.plain() == ty))
                {
                    Some(written) => explicit(self, address, ty, written)?,
                    None => self.initialize(address, ty, Init::Default, span)?,
                },
            );
        }
        for (index, field) in fields.iter().enumerate() {
            steps.push(match given.iter().find(|(named, ..)| matches!(*named, Entity::Field(owner, own) if (owner, own) == (class, index))) {
                Some(written) => explicit(self, target.clone().offset(field.offset), field.ty, written)?,
                None if is_union && !given.is_empty() => Node::NOTHING,
                None => self.initialize_by_default(&target, class, field, span)?,
            });
        }
        Ok(Node::sequence(steps))
    }

    /// By its default member initialiser, which sees the object as `*this`.
    pub(super) fn initialize_by_default(
        &mut self,
        object: &Node,
        class: ClassId,
        field: &Field,
        span: Span,
    ) -> Result<Node> {
        let address = object.clone().offset(field.offset);
        let Some(syntax) = field
            .syntax
            .as_ref()
            .filter(|syntax| !matches!(syntax.initializer, Initializer::None))
        else {
            return self.initialize(address, field.ty, Init::Default, span);
        };
        let this = self.new_local(Scalar::U64);
        let (ty, scope) = (
            self.classes[class.index()].ty,
            self.classes[class.index()].scope,
        );
        let outer = self.body.this.replace((ty, this));
        let init = self.within(scope, |checker| checker.init(&syntax.initializer));
        self.body.this = outer;
        Ok(Node::sequence([
            Node::set(this, object.clone()),
            self.initialize(address, field.ty, init?, span)?,
        ]))
    }
}
