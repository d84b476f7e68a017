//! Works out template arguments by laying what is written over what is given.

use std::rc::Rc;

use super::ordering::specificity;
use super::scope::Entity;
use super::template::Pattern;
use super::types::{Argument, Kind, Type};
use super::value::{Form, Value};
use super::{Checker, ScopeId, TemplateId};
use crate::error::{Result, Span, attempt};
use crate::syntax::{ExprKind, Param, Path, TemplateArgument, TemplateParam, TypeExpr, stripped};

pub struct Deduction<'a> {
    params: &'a [TemplateParam],
    pub slots: Vec<Option<Argument>>,
    /// Those that were written out are not deduced.
    given: Vec<bool>,
}

impl<'a> Deduction<'a> {
    pub fn new(params: &'a [TemplateParam], slots: Vec<Option<Argument>>) -> Self {
        Self {
            params,
            given: slots.iter().map(Option::is_some).collect(),
            slots,
        }
    }

    fn place(&self, path: &Path) -> Option<usize> {
        let name = path.bare()?;
        self.params.iter().position(|param| param.name == *name)
    }

    /// False if it has already come out as something else.
    fn record(&mut self, place: usize, argument: Argument) -> bool {
        let known = self.slots[place].get_or_insert(argument.clone());
        match (&*known, argument) {
            _ if self.given[place] => true,
            (Argument::Value(_, known), Argument::Value(_, bits)) => *known == bits,
            (known, argument) => *known == argument,
        }
    }

    /// Deduces the packs anew for each of `count` elements.
    fn each(
        &mut self,
        count: usize,
        mut deduce: impl FnMut(&mut Self, usize) -> Result<bool>,
    ) -> Result<bool> {
        let is_open = |&place: &usize| self.params[place].is_pack && self.slots[place].is_none();
        let mut packs: Vec<_> = (0..self.params.len())
            .filter(is_open)
            .map(|place| (place, Vec::new()))
            .collect();
        for index in 0..count {
            if !deduce(self, index)? {
                return Ok(false);
            }
            for (place, elements) in &mut packs {
                elements.extend(self.slots[*place].take());
            }
        }
        for (place, elements) in packs
            .into_iter()
            .filter(|(_, elements)| !elements.is_empty())
        {
            self.slots[place] = Some(Argument::Pack(Rc::from(elements)));
        }
        Ok(true)
    }
}

impl Checker<'_> {
    /// In the scope of the function's declaration.
    pub(super) fn deduce_call(
        &mut self,
        deduction: &mut Deduction,
        params: &[Param],
        arguments: &[Value],
    ) -> Result<bool> {
        for (index, param) in params.iter().enumerate().take(arguments.len()) {
            if param.pack.is_some() {
                let rest = &arguments[index..];
                return deduction.each(rest.len(), |deduction, index| {
                    self.deduce_from(deduction, &param.ty, &rest[index])
                });
            }
            if !self.deduce_from(deduction, &param.ty, &arguments[index])? {
                return Ok(false);
            }
        }
        Ok(true)
    }

    fn deduce_from(
        &mut self,
        deduction: &mut Deduction,
        pattern: &TypeExpr,
        argument: &Value,
    ) -> Result<bool> {
        if let Form::List(elements) = &argument.form {
            let TypeExpr::Named(path) = stripped(pattern) else {
                return Ok(true);
            };
            return match (
                &*path.last().name,
                path.last().arguments.as_deref(),
                elements.first(),
            ) {
                ("initializer_list", Some([TemplateArgument::Type(element)]), Some((_, first))) => {
                    self.deduce_from(deduction, element, first)
                }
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

    /// What `auto` stands for in `pattern`, given a value.
    pub(super) fn deduce_auto(&mut self, pattern: &TypeExpr, value: &Value) -> Option<Type> {
        let (mut pattern, mut ty) = match pattern {
            TypeExpr::Reference(inner, _) => (&**inner, value.ty),
            _ => (pattern, self.decayed(value.ty)),
        };
        loop {
            (pattern, ty) = match pattern {
                TypeExpr::Const(inner) => (inner, ty.plain()),
                TypeExpr::Pointer(inner) => (inner, self.pointee(ty)?),
                _ => return Some(ty),
            };
        }
    }

    /// False only for a contradiction. Whether the rest fits shows once the types are known.
    pub(super) fn deduce_type(
        &mut self,
        deduction: &mut Deduction,
        pattern: &TypeExpr,
        ty: Type,
    ) -> Result<bool> {
        self.spend(1)?;
        match (pattern, self.kind(ty).clone()) {
            (TypeExpr::Named(path), _) => match deduction.place(path) {
                Some(place) => Ok(deduction.record(place, Argument::Type(ty))),
                None => self.deduce_instance(deduction, path, ty),
            },
            (TypeExpr::Const(inner), _) => self.deduce_type(deduction, inner, ty.plain()),
            (TypeExpr::Pointer(inner), Kind::Pointer(ty))
            | (TypeExpr::Reference(inner, _), Kind::Reference(ty, _)) => {
                self.deduce_type(deduction, inner, ty)
            }
            (TypeExpr::Array(inner, written), Kind::Array(element, length)) => {
                let place = written.as_ref().and_then(|written| match &written.kind {
                    ExprKind::Name(path) => deduction.place(path),
                    _ => None,
                });
                let fits = place.zip(length).is_none_or(|(place, length)| {
                    deduction.record(place, Argument::Value(Type::SIZE, length))
                });
                Ok(fits && self.deduce_type(deduction, inner, element.const_if(ty.is_const))?)
            }
            (TypeExpr::Function(result, params), Kind::Function(given_result, given)) => {
                for (param, &ty) in params.list.iter().zip(given.iter()) {
                    self.deduce_type(deduction, &param.ty, ty)?;
                }
                self.deduce_type(deduction, result, given_result)
            }
            _ => Ok(true),
        }
    }

    /// For `Name<arguments>`, against a class or one of its bases.
    fn deduce_instance(
        &mut self,
        deduction: &mut Deduction,
        path: &Path,
        ty: Type,
    ) -> Result<bool> {
        let (Some(written), Some(class)) = (&path.last().arguments, self.class_of(ty)) else {
            return Ok(true);
        };
        let template = match attempt(self.find(path))? {
            Some(Entity::Template(id)) => self.aliased_template(id)?,
            Some(Entity::Type(own)) => self.template_of(own),
            _ => None,
        };
        let mut classes = vec![class];
        while let Some(class) = classes.pop() {
            self.spend(1)?;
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

    /// Sees through an alias that only passes its parameters on.
    fn aliased_template(&mut self, id: TemplateId) -> Result<Option<TemplateId>> {
        let template = &self.templates[id.index()];
        let Pattern::Alias(alias) = template.pattern.clone() else {
            return Ok(Some(id));
        };
        let TypeExpr::Named(path) = &alias.ty else {
            return Ok(None);
        };
        let passes_on = specificity(
            path.last().arguments.as_deref().unwrap_or_default(),
            &template.params(),
        ) == template.params().len() as u32;
        match self.within(template.scope, |checker| attempt(checker.find(path)))? {
            Some(Entity::Template(target)) if passes_on => Ok(Some(target)),
            _ => Ok(None),
        }
    }

    fn deduce_arguments(
        &mut self,
        deduction: &mut Deduction,
        written: &[TemplateArgument],
        given: &[Argument],
    ) -> Result<bool> {
        for (index, pattern) in written.iter().enumerate().take(given.len()) {
            let fits = match (pattern, &given[index]) {
                (TemplateArgument::Expansion(pattern, _), _) => {
                    deduction.each(given.len() - index, |deduction, more| {
                        self.deduce_arguments(
                            deduction,
                            std::slice::from_ref(pattern),
                            &given[index + more..],
                        )
                    })?
                }
                (TemplateArgument::Type(pattern), &Argument::Type(ty)) => {
                    self.deduce_type(deduction, pattern, ty)?
                }
                (TemplateArgument::Type(TypeExpr::Named(path)), value) => deduction
                    .place(path)
                    .is_none_or(|place| deduction.record(place, value.clone())),
                _ => true,
            };
            if !fits {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// The scope in which `written`, over its own `params`, comes to `given` of the template.
    pub(super) fn match_arguments(
        &mut self,
        template: TemplateId,
        params: &[TemplateParam],
        written: &[TemplateArgument],
        given: &[Argument],
        parent: ScopeId,
        span: Span,
    ) -> Result<Option<ScopeId>> {
        let matched = self.within(parent, |checker| {
            let mut deduction = Deduction::new(params, vec![None; params.len()]);
            if !checker.deduce_arguments(&mut deduction, written, given)? {
                return Ok(None);
            }
            let (scope, _) = checker.bind_arguments(params, deduction.slots, parent, span)?;
            let result =
                checker.within(scope, |checker| checker.template_arguments(written, span))?;
            let primary = &checker.templates[template.index()];
            let (primary_params, primary_scope) = (primary.params(), primary.scope);
            let slots = checker.distribute(&primary_params, result, span)?;
            let (_, result) =
                checker.bind_arguments(&primary_params, slots, primary_scope, span)?;
            Ok((Argument::flatten(&result) == given).then_some(scope))
        });
        Ok(attempt(matched)?.flatten())
    }
}
