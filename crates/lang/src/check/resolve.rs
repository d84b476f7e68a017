//! From the names and types that are written to what they stand for.

use std::rc::Rc;

use super::errors::{DeclarationError, NameError, TemplateError};
use super::scope::Entity;
use super::types::{Kind, Type};
use super::value::Form;
use super::{Checker, GLOBAL_SCOPE, ScopeId};
use crate::error::{Error, Result, Span};
use crate::limits;
use crate::limits::CompileLimit;
use crate::syntax::{Expr, ExprKind, Params, Part, Path, TypeExpr};

impl Checker<'_> {
    /// What a path names, with the template arguments of its last part applied, unless it names
    /// functions.
    pub(super) fn entity(&mut self, path: &Path) -> Result<Entity> {
        let found = self.find(path)?;
        self.apply_arguments(found, path.last(), path.span)
    }

    /// The same without them.
    pub(super) fn find(&mut self, path: &Path) -> Result<Entity> {
        let scope = self.qualifier(path)?;
        self.find_part(scope, path.last(), path.span)
    }

    /// The scope that all but its last part name.
    pub(super) fn qualifier(&mut self, path: &Path) -> Result<Option<ScopeId>> {
        let mut scope = path.is_global.then_some(GLOBAL_SCOPE);
        for part in &path.parts[..path.parts.len() - 1] {
            let found = self.find_part(scope, part, path.span)?;
            let inner = match self.apply_arguments(found, part, path.span)? {
                Entity::Namespace(inner) => Some(inner),
                Entity::Type(ty) => match *self.kind(ty) {
                    Kind::Class(class) => Some(self.classes[class.index()].scope),
                    Kind::Enum(id) => Some(self.enums[id.index()].scope),
                    _ => None,
                },
                _ => None,
            };
            scope = Some(inner.ok_or_else(|| {
                Error::new(
                    path.span,
                    NameError::NotAScope {
                        name: part.name.to_string(),
                    },
                )
            })?);
        }
        Ok(scope)
    }

    fn find_part(&mut self, scope: Option<ScopeId>, part: &Part, span: Span) -> Result<Entity> {
        let found = match scope {
            Some(scope) => self.look_in(scope, &part.name)?,
            None => self.look_up_from(&part.name, span.file)?,
        };
        match found {
            Some(Entity::Global(id)) => Ok(Entity::Global(self.global_seen_from(id, span.file))),
            Some(Entity::Poisoned) => Err(Error::silent()),
            Some(found) => Ok(found),
            None => Err(self.unknown_name(&part.name, scope, span)),
        }
    }

    pub(super) fn apply_arguments(
        &mut self,
        found: Entity,
        part: &Part,
        span: Span,
    ) -> Result<Entity> {
        let template = match (&found, &part.arguments) {
            (Entity::Template(id), None) if self.templates[id.index()].head.is_some() => {
                return Ok(found);
            }
            (Entity::Template(id), _) => Some(*id),
            (Entity::Functions(_), _) | (_, None) => return Ok(found),
            // Within a class template its own name is the class, unless arguments follow.
            (&Entity::Type(ty), _) => self.template_of(ty),
            _ => None,
        };
        let template = template.ok_or_else(|| {
            Error::new(
                span,
                NameError::NotATemplate {
                    name: part.name.to_string(),
                },
            )
        })?;
        let arguments =
            self.template_arguments(part.arguments.as_deref().unwrap_or_default(), span)?;
        self.nested(span, |checker| {
            checker.instantiate(template, arguments, span)
        })
    }

    pub(super) fn resolve(&mut self, ty: &TypeExpr, span: Span) -> Result<Type> {
        self.resolve_with(ty, None, span)
    }

    /// `auto` stands for `deduced`.
    pub(super) fn resolve_with(
        &mut self,
        ty: &TypeExpr,
        deduced: Option<Type>,
        span: Span,
    ) -> Result<Type> {
        let resolved = self.nested(span, |checker| checker.resolve_layer(ty, deduced, span))?;
        match self.types.layers(resolved) > limits::NESTING {
            true => Err(Error::new(span, CompileLimit::NESTING)),
            false => Ok(resolved),
        }
    }

    fn resolve_layer(&mut self, ty: &TypeExpr, deduced: Option<Type>, span: Span) -> Result<Type> {
        let inner = match ty {
            TypeExpr::Void => return Ok(Type::VOID),
            TypeExpr::Scalar(scalar) => return Ok(Type::of(*scalar)),
            TypeExpr::Auto => {
                return deduced.ok_or_else(|| Error::new(span, DeclarationError::UndeducedAuto));
            }
            TypeExpr::Named(path) => return self.named_type(path),
            TypeExpr::Decltype(expr) => return self.declared_type(expr),
            TypeExpr::Const(inner) | TypeExpr::Pointer(inner) | TypeExpr::Reference(inner, _) => {
                inner
            }
            TypeExpr::Array(inner, _) | TypeExpr::Function(inner, _) => inner,
        };
        let inner = self.resolve_with(inner, deduced, span)?;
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
                self.types.get(Kind::Function(inner, params))
            }
            _ => {
                return Err(Error::new(
                    span,
                    DeclarationError::InvalidCompoundType {
                        ty: self.describe(inner),
                    },
                ));
            }
        })
    }

    fn named_type(&mut self, path: &Path) -> Result<Type> {
        match self.entity(path)? {
            Entity::Type(ty) => Ok(ty),
            Entity::Template(_) => Err(Error::new(
                path.span,
                TemplateError::MissingArgumentList {
                    name: path.to_string(),
                },
            )),
            _ => Err(Error::new(
                path.span,
                NameError::NotAType {
                    name: path.to_string(),
                },
            )),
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

    fn declared_type(&mut self, expr: &Expr) -> Result<Type> {
        if let ExprKind::Name(path) = &expr.kind
            && let Entity::Local(variable) = self.entity(path)?
        {
            return Ok(variable.ty);
        }
        let value = self.unevaluated(expr)?;
        let is_named = matches!(expr.kind, ExprKind::Name(_) | ExprKind::Member { .. });
        Ok(match value.form {
            Form::Place(_) if !is_named => self.reference_to(value.ty, false),
            _ => value.ty,
        })
    }

    /// With the place of each in the list, which a pack's elements share.
    pub(super) fn param_types(&mut self, params: &Params) -> Result<Vec<(Type, usize)>> {
        let mut types = Vec::new();
        for (index, param) in params.list.iter().enumerate() {
            let resolve = |checker: &mut Self| checker.resolve(&param.ty, param.span);
            let declared = match &param.pack {
                Some(words) => self.expand(words, param.span, resolve)?,
                None => vec![resolve(self)?],
            };
            for ty in declared {
                if ty.is_void() {
                    return Err(Error::new(
                        param.span,
                        DeclarationError::IncompleteType {
                            ty: "void".to_string(),
                        },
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
