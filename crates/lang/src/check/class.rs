//! Classes: their members' names first, and their layout when an object is needed.

use std::rc::Rc;

use super::definition::Outside;
use super::scope::{Entity, ScopeKind};
use super::template::{Argument, Pattern};
use super::types::{Kind, Type};
use super::{Checker, ClassId, ScopeId, TemplateId};
use crate::error::{Error, Result, Span, attempt};
use crate::lex::Name;
use crate::syntax::{
    self, Attribute, Body, CONSTRUCTOR, DESTRUCTOR, Decl, Initializer, TypeExpr, stripped,
};

/// A step that is taken once, when it is first needed.
#[derive(Clone, Default)]
pub enum Progress {
    #[default]
    Waiting,
    Running,
    Done,
    Failed(Error),
}

impl Progress {
    pub fn after(result: &Result<()>) -> Self {
        result.clone().map_or_else(Self::Failed, |()| Self::Done)
    }
}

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
    fn written<'a>(&'a self, name: &'a str) -> impl Iterator<Item = &'a syntax::Function> {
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
            return chosen.and(Err(Error::new(origin, "incomplete")
                .with("type", self.describe(self.classes[id.index()].ty))));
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
            let base = self
                .class_of(ty)
                .ok_or_else(|| Error::new(span, "needs-class").with("type", self.describe(ty)))?;
            self.complete(base, span)?;
            if matches!(self.classes[base.index()].members, Progress::Running) {
                return Err(Error::new(span, "incomplete").with("type", self.describe(ty)));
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
            return Err(Error::new(span, "redefined").with("name", name));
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

    /// The class with its layout.
    pub(super) fn complete(&mut self, id: ClassId, span: Span) -> Result<&Class> {
        match (
            &self.classes[id.index()].layout,
            &self.classes[id.index()].members,
        ) {
            (Progress::Done, _) => return Ok(&self.classes[id.index()]),
            (Progress::Failed(error), _) => return Err(error.clone()),
            (Progress::Running, _) | (_, Progress::Running) => {
                return Err(Error::new(span, "incomplete")
                    .with("type", self.describe(self.classes[id.index()].ty)));
            }
            _ => {}
        }
        self.nested(span, |checker| checker.declare_members(id))?;
        self.classes[id.index()].layout = Progress::Running;
        let scope = self.classes[id.index()].scope;
        let laid_out = self.nested(span, |checker| {
            checker.within(scope, |checker| checker.lay_out(id, span))
        });
        self.classes[id.index()].layout = Progress::after(&laid_out);
        laid_out?;

        let syntax = self.classes[id.index()].syntax.clone();
        for member in syntax
            .iter()
            .flat_map(|syntax| syntax.members.iter().flatten())
        {
            if let Decl::StaticAssert(test, text) = member {
                let held = self.within(scope, |checker| checker.static_assert(test, text));
                self.recover(held)?;
            }
        }
        Ok(&self.classes[id.index()])
    }

    pub(super) fn lay_out(&mut self, id: ClassId, span: Span) -> Result<()> {
        let class = &self.classes[id.index()];
        let mut needs = Needs {
            construction: !class.is_aggregate(),
            copying: class.has_own_copy(CONSTRUCTOR),
            assignment: class.has_own_copy("operator="),
            destruction: class.written(DESTRUCTOR).next().is_some(),
        };
        let attributes = class
            .syntax
            .as_ref()
            .map(|syntax| syntax.attributes.clone())
            .unwrap_or_default();
        let is_packed = attributes
            .iter()
            .any(|attribute| &*attribute.name == "packed");
        let packing = class
            .syntax
            .as_ref()
            .map(|syntax| u64::from(syntax.packing))
            .filter(|bytes| bytes.is_power_of_two());
        let (is_union, mut bases, mut fields) =
            (class.is_union(), class.bases.clone(), class.fields.clone());
        let (mut size, mut alignment) = (0u64, self.asked_alignment(&attributes)?);
        let mut place = |checker: &mut Self, ty: Type, least: u64, is_base: bool| {
            let (mut own_size, own_alignment) = checker.layout(ty, span)?;
            let part = checker.needs(ty);
            needs.construction |= part.construction;
            needs.copying |= part.copying;
            needs.assignment |= part.assignment;
            needs.destruction |= part.destruction;
            if is_base && checker.is_empty_class(ty) {
                own_size = 0;
            }
            let own_alignment = if is_packed {
                least
            } else {
                own_alignment.max(least).min(packing.unwrap_or(u64::MAX))
            };
            let offset = if is_union {
                0
            } else {
                size.next_multiple_of(own_alignment)
            };
            (size, alignment) = (size.max(offset + own_size), alignment.max(own_alignment));
            Ok(offset)
        };
        for (base, offset) in &mut bases {
            *offset = place(self, self.classes[base.index()].ty, 1, true)?;
        }
        let mut has_defaults = false;
        for field in &mut fields {
            let mut least = 1;
            if let Some(syntax) = &field.syntax {
                field.ty = self.resolve(&syntax.ty, syntax.name.span)?;
                least = self.asked_alignment(&syntax.specifiers.attributes)?;
                has_defaults |= !matches!(syntax.initializer, Initializer::None);
            }
            field.offset = place(self, field.ty, least, false)?;
        }
        needs.construction |= has_defaults;
        let class = &mut self.classes[id.index()];
        (class.bases, class.fields, class.needs) = (bases, fields, needs);
        (class.size, class.alignment) = (size.max(1).next_multiple_of(alignment), alignment);
        Ok(())
    }

    fn asked_alignment(&mut self, attributes: &[Attribute]) -> Result<u64> {
        let asked = attributes
            .iter()
            .filter(|attribute| matches!(&*attribute.name, "alignas" | "aligned"));
        let mut alignment = 1;
        for value in asked.flat_map(|attribute| &attribute.arguments) {
            alignment = self.integer_constant(value)?.clamp(alignment, 4096);
        }
        Ok(alignment)
    }

    pub(super) fn is_empty_class(&self, ty: Type) -> bool {
        self.class_of(ty)
            .map(|class| &self.classes[class.index()])
            .is_some_and(|class| {
                class.fields.is_empty()
                    && class.size == 1
                    && class
                        .bases
                        .iter()
                        .all(|(base, _)| self.classes[base.index()].fields.is_empty())
            })
    }

    /// Of a complete type.
    pub(super) fn needs(&self, ty: Type) -> Needs {
        match *self.kind(ty) {
            Kind::Class(class) => self.classes[class.index()].needs,
            Kind::Array(element, _) => self.needs(element),
            _ => Needs::default(),
        }
    }

    /// Where `part` lies in `whole`, if it is that class, a base of it or an anonymous member.
    pub(super) fn offset_within(&mut self, whole: ClassId, part: ClassId) -> Result<Option<u64>> {
        if whole == part {
            return Ok(Some(0));
        }
        let span = self.origin;
        let Some(class) = attempt(self.complete(whole, span))? else {
            return Ok(None);
        };
        let mut inner = class.bases.clone();
        let anonymous: Vec<_> = class
            .fields
            .iter()
            .filter(|field| field.name.is_empty())
            .cloned()
            .collect();
        inner.extend(
            anonymous
                .iter()
                .filter_map(|field| Some((self.class_of(field.ty)?, field.offset))),
        );
        for (class, offset) in inner {
            if let Some(more) = self.nested(span, |checker| checker.offset_within(class, part))? {
                return Ok(Some(offset + more));
            }
        }
        Ok(None)
    }
}
