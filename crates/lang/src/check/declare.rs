//! Enters declarations in their scopes [basic.scope]. Little is checked until a name is used, and a
//! name is visible above its point of declaration.

use std::rc::Rc;

use super::errors::{ConstantError, NameError, redefinition};
use super::scope::{Entity, ScopeKind};
use super::template::{Template, TemplatePattern};
use super::types::{Type, TypeKind};
use super::{Checker, EnumId, ScopeId, TemplateId};
use crate::Scalar;
use crate::error::{Error, Result};
use crate::lex::Name;
use crate::syntax::{self, Decl, Expr, Path, TypeExpr};

pub struct Enum {
    pub name: Name,
    pub underlying: Scalar,
    pub is_scoped: bool,
    pub scope: ScopeId,
    pub enumerators: Vec<(Name, u64)>,
}

impl Checker<'_> {
    pub(super) fn declare_all(&mut self, declarations: &[Decl]) -> Result<()> {
        for declaration in declarations {
            let declared = self.declare(declaration);
            self.recover(declared)?;
        }
        Ok(())
    }

    /// In the current scope.
    pub(super) fn declare(&mut self, declaration: &Decl) -> Result<()> {
        match declaration {
            Decl::Namespace {
                name,
                is_transparent,
                members,
            } => {
                let scope = self.namespace(name, *is_transparent);
                return self.in_scope(scope, |checker| checker.declare_all(members));
            }
            Decl::NamespaceAlias(name, path) => {
                let target = self.named_namespace(path)?;
                self.bind(self.scope, name, Entity::Namespace(target));
            }
            Decl::UsingNamespace(path) => {
                let target = self.named_namespace(path)?;
                self.scopes[self.scope.index()]
                    .using_directives
                    .push(target);
                (self.file_using_directives).extend(path.span.file.map(|file| (file, target)));
            }
            Decl::Using(path) => self.declare_using(path)?,
            Decl::Alias(alias) => self.declare_alias(alias)?,
            Decl::Class(class) => self.declare_class(class)?,
            Decl::Enum(definition) => self.declare_enum(definition)?,
            Decl::Function(function) => self.declare_function(function)?,
            Decl::Variable(variable) => self.declare_global(variable)?,
            Decl::StaticAssert(condition, text) => self.static_assert(condition, text)?,
        }
        Ok(())
    }

    /// Opens or extends one [namespace.def]. An inline or unnamed one is nominated as by a
    /// using-directive.
    fn namespace(&mut self, name: &Name, is_transparent: bool) -> ScopeId {
        if let Some(&Entity::Namespace(known)) = self.lookup_local(self.scope, name) {
            return known;
        }
        let scope = self.new_scope(self.scope, ScopeKind::Namespace(name.clone()));
        self.bind(self.scope, name, Entity::Namespace(scope));
        self.scopes[self.scope.index()]
            .using_directives
            .extend(is_transparent.then_some(scope));
        scope
    }

    fn named_namespace(&mut self, path: &Path) -> Result<ScopeId> {
        match self.resolve_path(path)? {
            Entity::Namespace(scope) => Ok(scope),
            _ => {
                let name = path.to_string();
                Err(Error::new(path.span, NameError::NotAScope { name }))
            }
        }
    }

    /// A using-declaration [namespace.udecl]. It cannot inherit constructors.
    fn declare_using(&mut self, path: &Path) -> Result<()> {
        let is_in_class = matches!(self.scopes[self.scope.index()].kind, ScopeKind::Class(_));
        if is_in_class && matches!(&path.segments[..], [.., owner, last] if owner.name == last.name)
        {
            return Err(Error::unsupported(path.span, format!("using {path}")));
        }
        let entity = self.lookup_path(path)?;
        self.bind(self.scope, &path.last().name, entity);
        Ok(())
    }

    fn declare_alias(&mut self, alias: &Rc<syntax::Alias>) -> Result<()> {
        // As in `typedef struct Point Point;`.
        if matches!(&alias.ty, TypeExpr::Named(path) if path.as_identifier() == Some(&alias.name)) {
            return Ok(());
        }
        let entity = match self.scopes[self.scope.index()].kind {
            ScopeKind::Block => Entity::Type(self.resolve_type(&alias.ty, alias.span)?),
            _ => Entity::Template(self.new_template(
                alias.template_head.clone(),
                TemplatePattern::Alias(Rc::clone(alias)),
            )),
        };
        self.bind(self.scope, &alias.name, entity);
        Ok(())
    }

    pub(super) fn new_template(
        &mut self,
        template_head: Option<syntax::TemplateHead>,
        pattern: TemplatePattern,
    ) -> TemplateId {
        self.templates
            .push(Template::new(template_head, pattern, self.scope));
        TemplateId(self.templates.len() as u32 - 1)
    }

    fn declare_class(&mut self, class: &Rc<syntax::Class>) -> Result<()> {
        let name = &class.name.last().name;
        let scope = self.nested_name_scope(&class.name)?.unwrap_or(self.scope);
        if class.template_head.is_some() {
            return self.declare_template(
                &class.name,
                scope,
                class.template_head.clone(),
                TemplatePattern::Class(Rc::clone(class)),
            );
        }
        let known = match self.lookup_local(scope, name) {
            Some(&Entity::Type(ty)) => self
                .class_of(ty)
                .filter(|known| self.classes[known.index()].name == *name),
            _ => None,
        };
        match known.map(|known| &mut self.classes[known.index()]) {
            Some(known) if known.is_undefined() => known.define(class),
            // Several files are one unit here, so a header with no guard may come twice.
            Some(known) if class.members.is_none() || known.span == class.name.span => {}
            Some(known) if !known.span.is_builtin() && !class.name.span.is_builtin() => {
                return Err(redefinition(class.name.span, name));
            }
            _ => {
                let id = self.new_class(name.clone(), class.name.span, scope);
                self.classes[id.index()].define(class);
                self.bind(scope, name, Entity::Type(self.classes[id.index()].ty));
            }
        }
        Ok(())
    }

    /// A class or variable template, a redeclaration of one, or a partial or explicit
    /// specialisation ([temp.class.spec], [temp.expl.spec]).
    pub(super) fn declare_template(
        &mut self,
        name: &Path,
        scope: ScopeId,
        template_head: Option<syntax::TemplateHead>,
        pattern: TemplatePattern,
    ) -> Result<()> {
        let last = name.last();
        let known = match self.lookup_local(scope, &last.name) {
            Some(&Entity::Template(id)) => Some(id),
            _ if last.arguments.is_some() => match self.lookup_path(name)? {
                Entity::Template(id) => Some(id),
                _ => {
                    return Err(Error::new(
                        name.span,
                        NameError::NotATemplate {
                            name: name.to_string(),
                        },
                    ));
                }
            },
            _ => None,
        };
        let own = self.new_template(template_head, pattern);
        match known {
            Some(known) if last.arguments.is_some() => {
                self.templates[known.index()].specializations.push(own)
            }
            Some(known)
                if self.templates[known.index()].is_undefined()
                    || self.templates[own.index()].is_undefined() =>
            {
                let later = self.templates.pop().expect("it has just been added");
                self.templates[known.index()].redeclare(later);
            }
            _ => self.bind(scope, &last.name, Entity::Template(own)),
        }
        Ok(())
    }

    /// With no fixed underlying type it has `int`, widened as its enumerators need [dcl.enum].
    fn declare_enum(&mut self, definition: &syntax::Enum) -> Result<()> {
        let underlying = match &definition.underlying {
            Some(ty) => self.resolve_type(ty, definition.span)?,
            None => Type::INT,
        };
        let not_an_integer = || self.not_an_integer(underlying, definition.span);
        let underlying = self
            .arithmetic(underlying)
            .filter(|scalar| !scalar.is_float())
            .ok_or_else(not_an_integer)?;
        let (id, scope) = (
            EnumId(self.enums.len() as u32),
            self.new_scope(self.scope, ScopeKind::Block),
        );
        self.enums.push(Enum {
            name: definition.name.clone(),
            underlying,
            is_scoped: definition.is_scoped,
            scope,
            enumerators: Vec::new(),
        });
        let ty = self.types.get(TypeKind::Enum(id));
        self.bind(self.scope, &definition.name, Entity::Type(ty));

        let mut next = 0;
        for (name, value) in &definition.enumerators {
            if let Some(value) = value {
                next = self.in_scope(scope, |checker| checker.integer_constant(value))?;
            }
            let underlying = &mut self.enums[id.index()].underlying;
            if underlying.wrap(next) != next && definition.underlying.is_none() {
                *underlying = if Scalar::U32.wrap(next) == next {
                    Scalar::U32
                } else {
                    Scalar::I64
                };
            }
            let bits = underlying.wrap(next);
            self.enums[id.index()]
                .enumerators
                .push((name.clone(), bits));
            let enumerator = Entity::Constant(ty, bits);
            if !definition.is_scoped {
                self.bind(self.scope, name, enumerator.clone());
            }
            self.bind(scope, name, enumerator);
            next = next.wrapping_add(1);
        }
        Ok(())
    }

    pub(super) fn enumerator_name(&self, ty: Type, value: u64) -> Option<String> {
        let TypeKind::Enum(id) = *self.kind(ty) else {
            return None;
        };
        let names = self.scopes[self.enums[id.index()].scope.index()]
            .names
            .iter();
        let matching = names
            .filter(|(_, entity)| matches!(entity, Entity::Constant(_, bits) if *bits == value));
        matching.map(|(name, _)| name.to_string()).min()
    }

    pub(super) fn static_assert(&mut self, condition: &Expr, text: &str) -> Result<()> {
        match self.bool_constant(condition)? {
            true => Ok(()),
            false => {
                let text = text.to_string();
                Err(Error::new(
                    condition.span,
                    ConstantError::StaticAssertFailed { text },
                ))
            }
        }
    }
}
