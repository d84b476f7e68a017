//! Classes, and the declaration of their members [class.mem]. There is no access control, and
//! nothing is virtual.

use std::rc::Rc;

use super::errors::{DeclarationError, redefinition};
use super::lazy::LazyState;
use super::scope::{Entity, ScopeKind};
use super::template::{OutOfLineMember, TemplatePattern};
use super::types::{TemplateArgument, Type, TypeKind};
use super::{Checker, ClassId, ScopeId, TemplateId};
use crate::error::{Error, Result, Span};
use crate::lex::Name;
use crate::syntax::{self, Body, CONSTRUCTOR, Decl, TypeExpr, without_cvref};

#[derive(Default)]
pub struct Class {
    pub name: Name,
    pub span: Span,
    pub ty: Type,
    pub scope: ScopeId,
    pub syntax: Option<Rc<syntax::Class>>,
    pub instance_of: Option<(TemplateId, Vec<TemplateArgument>)>,
    pub out_of_line: Vec<OutOfLineMember>,
    pub is_closure: bool,
    pub members: LazyState,
    pub layout: LazyState,
    /// With their offsets.
    pub bases: Vec<(ClassId, u64)>,
    pub fields: Vec<Field>,
    pub size: u64,
    pub alignment: u64,
    pub non_trivial: NonTrivial,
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

/// Which special member functions do more than leave or copy bytes, in a class or in any of its
/// subobjects. Any user-provided constructor counts as `construction`.
#[derive(Clone, Copy, Default)]
pub struct NonTrivial {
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

    /// Its member functions of one name that are not defaulted. Unlike in [dcl.fct.def.default], a
    /// deleted one counts.
    pub fn user_provided<'a>(
        &'a self,
        name: &'a str,
    ) -> impl Iterator<Item = &'a syntax::Function> {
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

    /// Of the conditions in [dcl.init.aggr], only that on constructors is tested.
    pub fn is_aggregate(&self) -> bool {
        !self.is_closure && self.user_provided(CONSTRUCTOR).next().is_none()
    }

    /// Whether it declares a copy or move constructor [class.copy.ctor] or assignment operator
    /// [class.copy.assign], as `name` says. That is judged by how the first parameter is spelled.
    pub fn has_user_copy(&self, name: &str) -> bool {
        self.user_provided(name).any(|function| {
            let first = function
                .params
                .list
                .first()
                .map(|param| without_cvref(&param.ty));
            let is_own =
                matches!(first, Some(TypeExpr::Named(path)) if path.last().name == self.name);
            is_own
                && function.template_heads.is_empty()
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
            self.types.get(TypeKind::Class(id)),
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

    /// For a template's specialisation this is its implicit instantiation [temp.inst]. While it
    /// runs, the members so far can be looked up.
    pub(super) fn declare_members(&mut self, id: ClassId) -> Result<()> {
        match &self.classes[id.index()].members {
            LazyState::NotStarted => {}
            LazyState::Failed(error) => return Err(error.clone()),
            LazyState::InProgress | LazyState::Done => return Ok(()),
        }
        self.classes[id.index()].members = LazyState::InProgress;
        let origin = self.origin;
        let selected = self.nested(origin, |checker| checker.select_pattern(id));
        let class = &mut self.classes[id.index()];
        let Some(syntax) = class.syntax.clone().filter(|_| selected.is_ok()) else {
            class.members = LazyState::NotStarted;
            return selected.and(Err(
                self.incomplete_type(self.classes[id.index()].ty, origin)
            ));
        };
        let scope = class.scope;
        let declared = self.nested(origin, |checker| {
            checker.in_scope(scope, |checker| checker.declare_each_member(id, &syntax))
        });
        self.classes[id.index()].members = LazyState::of(&declared);
        declared
    }

    /// Takes the definition from the primary template or from a specialisation
    /// [temp.class.spec.match].
    fn select_pattern(&mut self, id: ClassId) -> Result<()> {
        let Some((template, arguments)) = self.classes[id.index()].instance_of.clone() else {
            return Ok(());
        };
        let mut pattern = self.templates[template.index()].pattern.clone();
        if let Some((special, params)) =
            self.best_specialization(template, &arguments, self.origin)?
        {
            self.scopes[self.classes[id.index()].scope.index()].parent = Some(params);
            pattern = special;
        }
        if let TemplatePattern::Class(syntax) = pattern {
            self.classes[id.index()].define(&syntax);
        }
        Ok(())
    }

    fn declare_each_member(&mut self, id: ClassId, syntax: &syntax::Class) -> Result<()> {
        let (span, name) = (syntax.name.span, &syntax.name.last().name);
        self.bind(self.scope, name, Entity::Type(self.classes[id.index()].ty));
        for base in &syntax.bases {
            let ty = self.resolve_type(base, span)?;
            let base = self.class_of(ty).ok_or_else(|| {
                Error::new(
                    span,
                    DeclarationError::BaseNotAClass {
                        ty: self.describe(ty),
                    },
                )
            })?;
            self.complete_class(base, span)?;
            if matches!(self.classes[base.index()].members, LazyState::InProgress) {
                return Err(self.incomplete_type(ty, span));
            }
            self.classes[id.index()].bases.push((base, 0));
        }
        let members = syntax.members.as_deref().unwrap_or_default();
        self.charge_work(members.len())?;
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

    /// The members of an anonymous union or struct are found in the class around it
    /// [class.union.anon].
    fn declare_field(&mut self, id: ClassId, variable: &Rc<syntax::Variable>) -> Result<()> {
        let (name, span) = (variable.name.last().name.clone(), variable.name.span);
        if name.is_empty() {
            let ty = self.resolve_type(&variable.ty, span)?;
            let inner = self.class_of(ty).ok_or_else(Error::already_reported)?;
            self.declare_members(inner)?;
            let names = self.scopes[self.classes[inner.index()].scope.index()]
                .names
                .clone();
            let fields = names
                .into_iter()
                .filter(|(_, entity)| matches!(entity, Entity::Field(..)));
            self.scopes[self.scope.index()].names.extend(fields);
        } else if matches!(
            self.lookup_local(self.scope, &name),
            Some(Entity::Field(..))
        ) {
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
