//! Resolves names and type-ids to entities and types.

use std::rc::Rc;

use super::errors::{DeclarationError, NameError, TemplateError};
use super::scope::Entity;
use super::types::{Type, TypeKind};
use super::value::Category;
use super::{Checker, GLOBAL_SCOPE, ScopeId};
use crate::error::{Error, Result, Span};
use crate::limits;
use crate::limits::CompileLimit;
use crate::syntax::{Expr, ExprKind, Params, Path, PathSegment, TypeExpr};

impl Checker<'_> {
    /// What a name denotes. The template arguments of its last segment are applied, unless it names
    /// functions.
    pub(super) fn resolve_path(&mut self, path: &Path) -> Result<Entity> {
        let found = self.lookup_path(path)?;
        self.apply_template_arguments(found, path.last(), path.span)
    }

    /// The same without applying them.
    pub(super) fn lookup_path(&mut self, path: &Path) -> Result<Entity> {
        let scope = self.nested_name_scope(path)?;
        self.lookup_segment(scope, path.last(), path.span)
    }

    /// The scope that its nested-name-specifier names [basic.lookup.qual].
    pub(super) fn nested_name_scope(&mut self, path: &Path) -> Result<Option<ScopeId>> {
        let mut scope = path.is_global.then_some(GLOBAL_SCOPE);
        for segment in &path.segments[..path.segments.len() - 1] {
            let found = self.lookup_segment(scope, segment, path.span)?;
            let inner = match self.apply_template_arguments(found, segment, path.span)? {
                Entity::Namespace(inner) => Some(inner),
                Entity::Type(ty) => match *self.kind(ty) {
                    TypeKind::Class(class) => Some(self.classes[class.index()].scope),
                    TypeKind::Enum(id) => Some(self.enums[id.index()].scope),
                    _ => None,
                },
                _ => None,
            };
            scope = Some(inner.ok_or_else(|| {
                Error::new(
                    path.span,
                    NameError::NotAScope {
                        name: segment.name.to_string(),
                    },
                )
            })?);
        }
        Ok(scope)
    }

    fn lookup_segment(
        &mut self,
        scope: Option<ScopeId>,
        segment: &PathSegment,
        span: Span,
    ) -> Result<Entity> {
        let found = match scope {
            Some(scope) => self.lookup_qualified(scope, &segment.name)?,
            None => self.lookup_unqualified_from(&segment.name, span.file)?,
        };
        match found {
            Some(Entity::Global(id)) => Ok(Entity::Global(self.global_seen_from(id, span.file))),
            Some(Entity::Poisoned) => Err(Error::already_reported()),
            Some(found) => Ok(found),
            None => Err(self.undeclared_name(&segment.name, scope, span)),
        }
    }

    pub(super) fn apply_template_arguments(
        &mut self,
        found: Entity,
        segment: &PathSegment,
        span: Span,
    ) -> Result<Entity> {
        let template = match (&found, &segment.arguments) {
            (Entity::Template(id), None) if self.templates[id.index()].template_head.is_some() => {
                return Ok(found);
            }
            (Entity::Template(id), _) => Some(*id),
            (Entity::Functions(_), _) | (_, None) => return Ok(found),
            // The injected-class-name is the class, or the template if arguments follow
            // [temp.local].
            (&Entity::Type(ty), _) => self.template_of(ty),
            _ => None,
        };
        let template = template.ok_or_else(|| {
            Error::new(
                span,
                NameError::NotATemplate {
                    name: segment.name.to_string(),
                },
            )
        })?;
        let arguments =
            self.template_arguments(segment.arguments.as_deref().unwrap_or_default(), span)?;
        self.nested(span, |checker| {
            checker.instantiate(template, arguments, span)
        })
    }

    pub(super) fn resolve_type(&mut self, ty: &TypeExpr, span: Span) -> Result<Type> {
        self.resolve_with_auto(ty, None, span)
    }

    /// `auto` stands for `deduced`.
    pub(super) fn resolve_with_auto(
        &mut self,
        ty: &TypeExpr,
        deduced: Option<Type>,
        span: Span,
    ) -> Result<Type> {
        let resolved = self.nested(span, |checker| checker.resolve_type_expr(ty, deduced, span))?;
        match self.types.nesting(resolved) > limits::NESTING {
            true => Err(Error::new(span, CompileLimit::NESTING)),
            false => Ok(resolved),
        }
    }

    /// Builds a compound type [dcl.meaning].
    fn resolve_type_expr(
        &mut self,
        ty: &TypeExpr,
        deduced: Option<Type>,
        span: Span,
    ) -> Result<Type> {
        let inner = match ty {
            TypeExpr::Void => return Ok(Type::VOID),
            TypeExpr::Scalar(scalar) => return Ok(Type::of(*scalar)),
            TypeExpr::Auto => {
                return deduced.ok_or_else(|| Error::new(span, DeclarationError::UndeducedAuto));
            }
            TypeExpr::Named(path) => return self.named_type(path),
            TypeExpr::Decltype(expr) => return self.decltype(expr),
            TypeExpr::Const(inner) | TypeExpr::Pointer(inner) | TypeExpr::Reference(inner, _) => {
                inner
            }
            TypeExpr::Array(inner, _) | TypeExpr::Function(inner, _) => inner,
        };
        let inner = self.resolve_with_auto(inner, deduced, span)?;
        let is_reference = self.referent(inner).is_some();
        Ok(match ty {
            TypeExpr::Const(_) => inner.const_if(!is_reference),
            TypeExpr::Pointer(_) if !is_reference => self.pointer_to(inner),
            TypeExpr::Reference(_, is_rvalue) if !inner.is_void() => {
                self.reference_to(inner, *is_rvalue)
            }
            TypeExpr::Array(_, length) if !is_reference => {
                let length = length
                    .as_ref()
                    .map(|length| self.array_length(length))
                    .transpose()?;
                self.array_of(inner, length)
            }
            TypeExpr::Function(_, params) => {
                let params: Rc<[_]> = self
                    .param_types(params)?
                    .into_iter()
                    .map(|(ty, _)| ty)
                    .collect();
                self.types.get(TypeKind::Function(inner, params))
            }
            _ => {
                let ty = self.describe(inner);
                return Err(Error::new(
                    span,
                    DeclarationError::InvalidCompoundType { ty },
                ));
            }
        })
    }

    fn named_type(&mut self, path: &Path) -> Result<Type> {
        match self.resolve_path(path)? {
            Entity::Type(ty) => Ok(ty),
            Entity::Template(_) => {
                let name = path.to_string();
                Err(Error::new(
                    path.span,
                    TemplateError::MissingArgumentList { name },
                ))
            }
            _ => {
                let name = path.to_string();
                Err(Error::new(path.span, NameError::NotAType { name }))
            }
        }
    }

    fn array_length(&mut self, length: &Expr) -> Result<u64> {
        let value = self.integer_constant(length)?;
        u64::try_from(value as i64).map_err(|_| {
            Error::new(
                length.span,
                DeclarationError::NegativeArrayBound {
                    value: value as i64,
                },
            )
        })
    }

    /// `decltype` [dcl.type.simple]. Parentheses around a name make no difference, and no result is
    /// an rvalue reference unless a local is declared so.
    fn decltype(&mut self, expr: &Expr) -> Result<Type> {
        if let ExprKind::Name(path) = &expr.kind
            && let Entity::Local(variable) = self.resolve_path(path)?
        {
            return Ok(variable.ty);
        }
        let value = self.unevaluated_operand(expr)?;
        let is_named = matches!(expr.kind, ExprKind::Name(_) | ExprKind::Member { .. });
        Ok(match value.category {
            Category::Lvalue(_) if !is_named => self.reference_to(value.ty, false),
            _ => value.ty,
        })
    }

    /// The parameter-type-list, with packs expanded and each type adjusted [dcl.fct]. Each has its
    /// index among the declared parameters, which a pack's elements share.
    pub(super) fn param_types(&mut self, params: &Params) -> Result<Vec<(Type, usize)>> {
        let mut types = Vec::new();
        for (index, param) in params.list.iter().enumerate() {
            let resolve = |checker: &mut Self| checker.resolve_type(&param.ty, param.span);
            let declared = match &param.pack {
                Some(identifiers) => self.expand_packs(identifiers, param.span, resolve)?,
                None => vec![resolve(self)?],
            };
            for ty in declared {
                if ty.is_void() {
                    let ty = "void".to_string();
                    return Err(Error::new(
                        param.span,
                        DeclarationError::IncompleteType { ty },
                    ));
                }
                types.push((self.decayed(ty), index));
            }
        }
        Ok(types)
    }
}

pub fn has_auto(ty: &TypeExpr) -> bool {
    match ty {
        TypeExpr::Auto => true,
        TypeExpr::Const(inner) | TypeExpr::Pointer(inner) | TypeExpr::Reference(inner, _) => {
            has_auto(inner)
        }
        _ => false,
    }
}
