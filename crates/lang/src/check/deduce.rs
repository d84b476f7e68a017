//! Template argument deduction [temp.deduct]. It matches a parameter's type as it is written, the
//! standard's P, against the type that is given, its A.
//!
//! It fails only where a template parameter gets two values. Any other mismatch between P and A
//! shows later, when the substituted parameter has no conversion from the argument.

use std::rc::Rc;

use super::ordering::specificity;
use super::scope::Entity;
use super::template::TemplatePattern;
use super::types::{TemplateArgument, Type, TypeKind};
use super::value::{Category, Value};
use super::{Checker, ScopeId, TemplateId};
use crate::error::{Result, Span, attempt};
use crate::syntax::{
    ExprKind, Param, Path, TemplateArgumentExpr, TemplateParam, TypeExpr, without_cvref,
};

/// What is known so far of each template parameter.
pub struct Deduction<'a> {
    params: &'a [TemplateParam],
    pub slots: Vec<Option<TemplateArgument>>,
    /// Explicitly specified arguments are not deduced [temp.arg.explicit].
    is_explicit: Vec<bool>,
}

impl<'a> Deduction<'a> {
    pub fn new(params: &'a [TemplateParam], slots: Vec<Option<TemplateArgument>>) -> Self {
        Self {
            params,
            is_explicit: slots.iter().map(Option::is_some).collect(),
            slots,
        }
    }

    fn param_index(&self, path: &Path) -> Option<usize> {
        let name = path.as_identifier()?;
        self.params.iter().position(|param| param.name == *name)
    }

    /// False if it has already been deduced as something else.
    fn record(&mut self, position: usize, argument: TemplateArgument) -> bool {
        let known = self.slots[position].get_or_insert(argument.clone());
        match (&*known, argument) {
            _ if self.is_explicit[position] => true,
            (TemplateArgument::Value(_, known), TemplateArgument::Value(_, bits)) => *known == bits,
            (known, argument) => *known == argument,
        }
    }

    /// Deduces the packs anew for each of `count` elements.
    fn for_each_pack_element(
        &mut self,
        count: usize,
        mut deduce: impl FnMut(&mut Self, usize) -> Result<bool>,
    ) -> Result<bool> {
        let is_open =
            |&position: &usize| self.params[position].is_pack && self.slots[position].is_none();
        let mut packs: Vec<_> = (0..self.params.len())
            .filter(is_open)
            .map(|position| (position, Vec::new()))
            .collect();
        for index in 0..count {
            if !deduce(self, index)? {
                return Ok(false);
            }
            for (position, elements) in &mut packs {
                elements.extend(self.slots[*position].take());
            }
        }
        for (position, elements) in packs
            .into_iter()
            .filter(|(_, elements)| !elements.is_empty())
        {
            self.slots[position] = Some(TemplateArgument::Pack(Rc::from(elements)));
        }
        Ok(true)
    }
}

impl Checker<'_> {
    /// Deduction from a function call [temp.deduct.call], in the scope of the function's
    /// declaration. A function parameter pack takes all remaining arguments.
    pub(super) fn deduce_call(
        &mut self,
        deduction: &mut Deduction,
        params: &[Param],
        arguments: &[Value],
    ) -> Result<bool> {
        for (index, param) in params.iter().enumerate().take(arguments.len()) {
            if param.pack.is_some() {
                let rest = &arguments[index..];
                return deduction.for_each_pack_element(rest.len(), |deduction, index| {
                    self.deduce_from(deduction, &param.ty, &rest[index])
                });
            }
            if !self.deduce_from(deduction, &param.ty, &arguments[index])? {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// One pair of parameter and argument. A decays unless P is a reference. `T&&` is not a
    /// forwarding reference, and a braced list deduces only from its first element.
    fn deduce_from(
        &mut self,
        deduction: &mut Deduction,
        pattern: &TypeExpr,
        argument: &Value,
    ) -> Result<bool> {
        if let Category::BracedList(elements) = &argument.category {
            let TypeExpr::Named(path) = without_cvref(pattern) else {
                return Ok(true);
            };
            return match (
                &*path.last().name,
                path.last().arguments.as_deref(),
                elements.first(),
            ) {
                (
                    "initializer_list",
                    Some([TemplateArgumentExpr::Type(element)]),
                    Some((_, first)),
                ) => self.deduce_from(deduction, element, first),
                _ => Ok(true),
            };
        }
        let (pattern, ty) = match pattern {
            TypeExpr::Reference(inner, _) => (&**inner, argument.ty),
            TypeExpr::Array(element, _) => (
                &TypeExpr::Pointer(Rc::clone(element)),
                self.decayed(argument.ty),
            ),
            _ => (pattern, self.decayed(argument.ty)),
        };
        self.deduce_type(deduction, pattern, ty)
    }

    /// The type that the placeholder in `pattern` stands for, given the initialiser
    /// [dcl.type.auto.deduct].
    pub(super) fn deduce_auto(&mut self, pattern: &TypeExpr, value: &Value) -> Option<Type> {
        let (mut pattern, mut ty) = match pattern {
            TypeExpr::Reference(inner, _) => (&**inner, value.ty),
            _ => (pattern, self.decayed(value.ty)),
        };
        loop {
            (pattern, ty) = match pattern {
                TypeExpr::Const(inner) => (inner, ty.unqualified()),
                TypeExpr::Pointer(inner) => (inner, self.pointee(ty)?),
                _ => return Some(ty),
            };
        }
    }

    /// Deduction from a type [temp.deduct.type]. False only for an inconsistent deduction.
    pub(super) fn deduce_type(
        &mut self,
        deduction: &mut Deduction,
        pattern: &TypeExpr,
        ty: Type,
    ) -> Result<bool> {
        self.charge_work(1)?;
        match (pattern, self.kind(ty).clone()) {
            (TypeExpr::Named(path), _) => match deduction.param_index(path) {
                Some(position) => Ok(deduction.record(position, TemplateArgument::Type(ty))),
                None => self.deduce_template_id(deduction, path, ty),
            },
            (TypeExpr::Const(inner), _) => self.deduce_type(deduction, inner, ty.unqualified()),
            (TypeExpr::Pointer(inner), TypeKind::Pointer(ty))
            | (TypeExpr::Reference(inner, _), TypeKind::Reference(ty, _)) => {
                self.deduce_type(deduction, inner, ty)
            }
            (TypeExpr::Array(inner, written), TypeKind::Array(element, length)) => {
                let position = written.as_ref().and_then(|written| match &written.kind {
                    ExprKind::Name(path) => deduction.param_index(path),
                    _ => None,
                });
                let fits = position.zip(length).is_none_or(|(position, length)| {
                    deduction.record(position, TemplateArgument::Value(Type::SIZE, length))
                });
                Ok(fits && self.deduce_type(deduction, inner, element.const_if(ty.is_const))?)
            }
            (TypeExpr::Function(result, params), TypeKind::Function(given_result, given)) => {
                for (param, &ty) in params.list.iter().zip(given.iter()) {
                    self.deduce_type(deduction, &param.ty, ty)?;
                }
                self.deduce_type(deduction, result, given_result)
            }
            _ => Ok(true),
        }
    }

    /// For a P of the form `Name<arguments>`, against a class or one of its bases
    /// [temp.deduct.call].
    fn deduce_template_id(
        &mut self,
        deduction: &mut Deduction,
        path: &Path,
        ty: Type,
    ) -> Result<bool> {
        let (Some(written), Some(class)) = (&path.last().arguments, self.class_of(ty)) else {
            return Ok(true);
        };
        let template = match attempt(self.lookup_path(path))? {
            Some(Entity::Template(id)) => self.aliased_template(id)?,
            Some(Entity::Type(own)) => self.template_of(own),
            _ => None,
        };
        let mut classes = vec![class];
        while let Some(class) = classes.pop() {
            self.charge_work(1)?;
            match self.classes[class.index()].instance_of.clone() {
                Some((id, arguments)) if Some(id) == template => {
                    return self.deduce_arguments(deduction, written, &arguments);
                }
                _ => _ = attempt(self.declare_members(class))?,
            }
            classes.extend(
                self.classes[class.index()]
                    .bases
                    .iter()
                    .map(|&(base, _)| base),
            );
        }
        Ok(true)
    }

    /// Sees through an alias template that only passes its parameters on [temp.alias].
    fn aliased_template(&mut self, id: TemplateId) -> Result<Option<TemplateId>> {
        let template = &self.templates[id.index()];
        let TemplatePattern::Alias(alias) = template.pattern.clone() else {
            return Ok(Some(id));
        };
        let TypeExpr::Named(path) = &alias.ty else {
            return Ok(None);
        };
        let passes_on = specificity(
            path.last().arguments.as_deref().unwrap_or_default(),
            &template.params(),
        ) == template.params().len() as u32;
        match self.in_scope(template.scope, |checker| attempt(checker.lookup_path(path)))? {
            Some(Entity::Template(target)) if passes_on => Ok(Some(target)),
            _ => Ok(None),
        }
    }

    fn deduce_arguments(
        &mut self,
        deduction: &mut Deduction,
        written: &[TemplateArgumentExpr],
        given: &[TemplateArgument],
    ) -> Result<bool> {
        for (index, pattern) in written.iter().enumerate().take(given.len()) {
            let fits = match (pattern, &given[index]) {
                (TemplateArgumentExpr::PackExpansion(pattern, _), _) => deduction
                    .for_each_pack_element(given.len() - index, |deduction, more| {
                        self.deduce_arguments(
                            deduction,
                            std::slice::from_ref(pattern),
                            &given[index + more..],
                        )
                    })?,
                (TemplateArgumentExpr::Type(pattern), &TemplateArgument::Type(ty)) => {
                    self.deduce_type(deduction, pattern, ty)?
                }
                (TemplateArgumentExpr::Type(TypeExpr::Named(path)), value) => deduction
                    .param_index(path)
                    .is_none_or(|position| deduction.record(position, value.clone())),
                _ => true,
            };
            if !fits {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// Matches a partial specialisation [temp.class.spec.match]: deduces its `params` from `given`,
    /// substitutes them into `written`, and compares the result with `given`. On a match it gives
    /// the scope that binds them.
    pub(super) fn deduce_specialization(
        &mut self,
        template: TemplateId,
        params: &[TemplateParam],
        written: &[TemplateArgumentExpr],
        given: &[TemplateArgument],
        parent: ScopeId,
        span: Span,
    ) -> Result<Option<ScopeId>> {
        let matched = self.in_scope(parent, |checker| {
            let mut deduction = Deduction::new(params, vec![None; params.len()]);
            if !checker.deduce_arguments(&mut deduction, written, given)? {
                return Ok(None);
            }
            let (scope, _) = checker.substitute_arguments(params, deduction.slots, parent, span)?;
            let result =
                checker.in_scope(scope, |checker| checker.template_arguments(written, span))?;
            let primary = &checker.templates[template.index()];
            let (primary_params, primary_scope) = (primary.params(), primary.scope);
            let slots = checker.match_to_parameters(&primary_params, result, span)?;
            let (_, result) =
                checker.substitute_arguments(&primary_params, slots, primary_scope, span)?;
            Ok((TemplateArgument::flatten(&result) == given).then_some(scope))
        });
        Ok(attempt(matched)?.flatten())
    }
}
