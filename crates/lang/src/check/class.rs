//! Classes, and the names of their members.

use std::rc::Rc;

use super::errors::{DeclarationError, redefinition};
use super::lazy::Progress;
use super::scope::{Entity, ScopeKind};
use super::template::{Outside, Pattern};
use super::types::{Argument, Kind, Type};
use super::{Checker, ClassId, ScopeId, TemplateId};
use crate::error::{Error, Result, Span};
use crate::lex::Name;
use crate::syntax::{self, Body, CONSTRUCTOR, Decl, TypeExpr, stripped};

#[derive(Default)]
pub struct Class {
    pub name: Name,
    pub span: Span,
    pub ty: Type,
    pub scope: ScopeId,
    pub syntax: Option<Rc<syntax::Class>>,
    pub instance_of: Option<(TemplateId, Vec<Argument>)>,
    pub outside: Vec<Outside>,
    pub is_closure: bool,
    pub members: Progress,
    pub layout: Progress,
    /// With their offsets.
    pub bases: Vec<(ClassId, u64)>,
    pub fields: Vec<Field>,
    pub size: u64,
    pub alignment: u64,
    pub needs: Needs,
}

#[derive(Clone)]
pub struct Field {
    /// Empty for an anonymous union or struct.
    pub name: Name,
    pub ty: Type,
    pub offset: u64,
    /// None for a capture.
    pub syntax: Option<Rc<syntax::Variable>>,
}

/// What takes more than leaving or copying bytes, in a class or in any part of it.
#[derive(Clone, Copy, Default)]
pub struct Needs {
    pub construction: bool,
    pub copying: bool,
    pub assignment: bool,
    pub destruction: bool,
}

impl Class {
    pub fn is_undefined(&self) -> bool {
        self.syntax.is_none()
    }

    pub fn define(&mut self, syntax: &Rc<syntax::Class>) {
        if syntax.members.is_some() {
            (self.syntax, self.span) = (Some(Rc::clone(syntax)), syntax.name.span);
        }
    }

    pub fn is_union(&self) -> bool {
        self.syntax.as_ref().is_some_and(|syntax| syntax.is_union)
    }

    /// Its member functions of one name that are not left to the compiler.
    pub fn written<'a>(&'a self, name: &'a str) -> impl Iterator<Item = &'a syntax::Function> {
        let members = self
            .syntax
            .iter()
            .flat_map(|syntax| syntax.members.iter().flatten());
        members.filter_map(move |member| match member {
            Decl::Function(function)
                if *function.name.last().name == *name
                    && !matches!(function.body, Body::Defaulted) =>
            {
                Some(&**function)
            }
            _ => None,
        })
    }

    pub fn is_aggregate(&self) -> bool {
        !self.is_closure && self.written(CONSTRUCTOR).next().is_none()
    }

    /// Whether it has a function of this name that takes an object of its own class.
    pub fn has_own_copy(&self, name: &str) -> bool {
        self.written(name).any(|function| {
            let first = function
                .params
                .list
                .first()
                .map(|param| stripped(&param.ty));
            let is_own =
                matches!(first, Some(TypeExpr::Named(path)) if path.last().name == self.name);
            is_own
                && function.heads.is_empty()
                && function
                    .params
                    .list
                    .get(1)
                    .is_none_or(|second| second.default.is_some())
        })
    }
}

impl Checker<'_> {
    pub(super) fn new_class(&mut self, name: Name, span: Span, parent: ScopeId) -> ClassId {
        let id = ClassId(self.classes.len() as u32);
        let (ty, scope) = (
            self.types.get(Kind::Class(id)),
            self.new_scope(parent, ScopeKind::Class(id)),
        );
        self.classes.push(Class {
            name,
            span,
            ty,
            scope,
            ..Class::default()
        });
        id
    }

    /// While this runs, the members so far can be looked up.
    pub(super) fn declare_members(&mut self, id: ClassId) -> Result<()> {
        match &self.classes[id.index()].members {
            Progress::Waiting => {}
            Progress::Failed(error) => return Err(error.clone()),
            Progress::Running | Progress::Done => return Ok(()),
        }
        self.classes[id.index()].members = Progress::Running;
        let origin = self.origin;
        let chosen = self.nested(origin, |checker| checker.choose_definition(id));
        let class = &mut self.classes[id.index()];
        let Some(syntax) = class.syntax.clone().filter(|_| chosen.is_ok()) else {
            class.members = Progress::Waiting;
            return chosen.and(Err(
                self.incomplete_type(self.classes[id.index()].ty, origin)
            ));
        };
        let scope = class.scope;
        let declared = self.nested(origin, |checker| {
            checker.within(scope, |checker| checker.declare_each_member(id, &syntax))
        });
        self.classes[id.index()].members = Progress::after(&declared);
        declared
    }

    fn choose_definition(&mut self, id: ClassId) -> Result<()> {
        let Some((template, arguments)) = self.classes[id.index()].instance_of.clone() else {
            return Ok(());
        };
        let mut pattern = self.templates[template.index()].pattern.clone();
        if let Some((special, params)) = self.specialization(template, &arguments, self.origin)? {
            self.scopes[self.classes[id.index()].scope.index()].parent = Some(params);
            pattern = special;
        }
        if let Pattern::Class(syntax) = pattern {
            self.classes[id.index()].define(&syntax);
        }
        Ok(())
    }

    fn declare_each_member(&mut self, id: ClassId, syntax: &syntax::Class) -> Result<()> {
        let (span, name) = (syntax.name.span, &syntax.name.last().name);
        self.bind(self.scope, name, Entity::Type(self.classes[id.index()].ty));
        for base in &syntax.bases {
            let ty = self.resolve(base, span)?;
            let base = self.class_of(ty).ok_or_else(|| {
                Error::new(
                    span,
                    DeclarationError::BaseNotAClass {
                        ty: self.describe(ty),
                    },
                )
            })?;
            self.complete(base, span)?;
            if matches!(self.classes[base.index()].members, Progress::Running) {
                return Err(self.incomplete_type(ty, span));
            }
            self.classes[id.index()].bases.push((base, 0));
        }
        let members = syntax.members.as_deref().unwrap_or_default();
        self.spend(members.len())?;
        for member in members {
            match member {
                Decl::Variable(variable) if !variable.specifiers.is_static => {
                    self.declare_field(id, variable)?
                }
                Decl::StaticAssert(..) => {}
                _ => self.declare(member)?,
            }
        }
        Ok(())
    }

    fn declare_field(&mut self, id: ClassId, variable: &Rc<syntax::Variable>) -> Result<()> {
        let (name, span) = (variable.name.last().name.clone(), variable.name.span);
        if name.is_empty() {
            let ty = self.resolve(&variable.ty, span)?;
            let inner = self.class_of(ty).ok_or_else(Error::silent)?;
            self.declare_members(inner)?;
            let names = self.scopes[self.classes[inner.index()].scope.index()]
                .names
                .clone();
            let fields = names
                .into_iter()
                .filter(|(_, entity)| matches!(entity, Entity::Field(..)));
            self.scopes[self.scope.index()].names.extend(fields);
        } else if matches!(self.own(self.scope, &name), Some(Entity::Field(..))) {
            return Err(redefinition(span, name));
        } else {
            self.bind(
                self.scope,
                &name,
                Entity::Field(id, self.classes[id.index()].fields.len()),
            );
        }
        self.classes[id.index()].fields.push(Field {
            name,
            ty: Type::VOID,
            offset: 0,
            syntax: Some(Rc::clone(variable)),
        });
        Ok(())
    }
}
