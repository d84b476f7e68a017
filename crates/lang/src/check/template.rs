//! Template arguments, and the instances of class, variable and alias templates.

use std::cmp::Reverse;
use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::errors::{ConstantError, TemplateError};
use super::ordering::specificity;
use super::resolve::has_auto;
use super::scope::{Entity, ScopeKind};
use super::types::{Argument, Type};
use super::value::Value;
use super::{Checker, ScopeId, TemplateId};
use crate::error::{Error, Result, Span};
use crate::lex::Name;
use crate::limits;
use crate::limits::CompileLimit;
use crate::syntax::{self, Expr, ExprKind, Head, TemplateArgument, TemplateParam, TypeExpr};

#[derive(Clone)]
pub enum Pattern {
    Class(Rc<syntax::Class>),
    Variable(Rc<syntax::Variable>),
    Alias(Rc<syntax::Alias>),
}

/// A member's definition outside its class, with the scope that it stands in.
#[derive(Clone)]
pub struct Outside {
    pub syntax: Rc<syntax::Function>,
    pub scope: ScopeId,
}

pub struct Template {
    pub head: Option<Head>,
    pub pattern: Pattern,
    pub scope: ScopeId,
    pub specializations: Vec<TemplateId>,
    /// Members that are defined outside the class.
    pub outside: Vec<Outside>,
    instances: FxHashMap<Vec<Argument>, Entity>,
}

impl Template {
    pub fn new(head: Option<Head>, pattern: Pattern, scope: ScopeId) -> Self {
        Self {
            head,
            pattern,
            scope,
            specializations: Vec::new(),
            outside: Vec::new(),
            instances: FxHashMap::default(),
        }
    }

    pub fn is_undefined(&self) -> bool {
        matches!(&self.pattern, Pattern::Class(class) if class.members.is_none())
    }

    /// The definition's parameters stand, with the defaults of either.
    pub fn redeclare(&mut self, later: Self) {
        let (mut own, mut other) = (self.params().to_vec(), later.params().to_vec());
        if self.is_undefined() {
            std::mem::swap(&mut own, &mut other);
            self.pattern = later.pattern;
        }
        for (param, other) in own.iter_mut().zip(other) {
            param.default = param.default.take().or(other.default);
        }
        self.head = Some(own.into());
    }

    pub fn params(&self) -> Head {
        self.head.clone().unwrap_or_default()
    }

    fn name(&self) -> syntax::Path {
        match &self.pattern {
            Pattern::Class(class) => class.name.clone(),
            Pattern::Variable(variable) => variable.name.clone(),
            Pattern::Alias(alias) => syntax::Path::single(alias.name.clone(), alias.span),
        }
    }
}

impl Checker<'_> {
    pub(super) fn template_of(&self, ty: Type) -> Option<TemplateId> {
        Some(
            self.classes[self.class_of(ty)?.index()]
                .instance_of
                .as_ref()?
                .0,
        )
    }

    pub(super) fn template_arguments(
        &mut self,
        written: &[TemplateArgument],
        span: Span,
    ) -> Result<Vec<Argument>> {
        let mut arguments = Vec::new();
        for argument in written {
            match argument {
                TemplateArgument::Expansion(pattern, words) => {
                    arguments.extend(self.expand(words, span, |checker| {
                        checker.template_argument(pattern, span)
                    })?);
                }
                _ => arguments.push(self.template_argument(argument, span)?),
            }
        }
        Ok(arguments)
    }

    fn template_argument(&mut self, argument: &TemplateArgument, span: Span) -> Result<Argument> {
        let name;
        let expr = match argument {
            TemplateArgument::Type(TypeExpr::Named(path)) => match self.entity(path)? {
                Entity::Type(ty) => return Ok(Argument::Type(ty)),
                Entity::Global(id)
                    if self.global_type(id).map(|ty| self.scalar(ty).is_none())? =>
                {
                    return Ok(Argument::Object(id));
                }
                _ => {
                    name = Expr {
                        kind: ExprKind::Name(path.clone()),
                        span: path.span,
                    };
                    &name
                }
            },
            TemplateArgument::Type(ty) => return self.resolve(ty, span).map(Argument::Type),
            TemplateArgument::Value(expr) => expr,
            TemplateArgument::Expansion(..) => {
                return Err(Error::new(span, TemplateError::PackExpansion));
            }
        };
        self.constant(expr, None)
            .map(|(ty, bits)| Argument::Value(ty.plain(), bits))
    }

    pub(super) fn packs_among(&mut self, words: &[Name]) -> Result<Vec<(Name, Rc<[Entity]>)>> {
        let mut packs = Vec::new();
        for word in words {
            if let Some(Entity::Pack(elements)) = self.look_up(word)? {
                packs.push((word.clone(), elements));
            }
        }
        Ok(packs)
    }

    /// Checks a pattern once for each element of the packs among its words.
    pub(super) fn expand<T>(
        &mut self,
        words: &[Name],
        span: Span,
        mut check: impl FnMut(&mut Self) -> Result<T>,
    ) -> Result<Vec<T>> {
        let packs = self.packs_among(words)?;
        let length = packs.iter().map(|(_, elements)| elements.len()).min();
        let length = length.ok_or_else(|| Error::new(span, TemplateError::PackExpansion))?;
        if length > limits::NESTING as usize {
            return Err(Error::new(span, CompileLimit::NESTING));
        }
        let one = |index: usize| {
            let scope = self.new_scope(self.scope, ScopeKind::Block);
            for (word, elements) in &packs {
                self.bind(scope, word, elements[index].clone());
            }
            self.within(scope, &mut check)
        };
        (0..length).map(one).collect()
    }

    /// One for each parameter, and None for those that are left out.
    pub(super) fn distribute(
        &self,
        params: &[TemplateParam],
        given: Vec<Argument>,
        span: Span,
    ) -> Result<Vec<Option<Argument>>> {
        let (count, mut given) = (given.len(), given.into_iter());
        let take = |param: &TemplateParam| match param.is_pack && given.len() > 0 {
            true => Some(Argument::Pack(given.by_ref().collect())),
            false => given.next(),
        };
        let slots = params.iter().map(take).collect();
        match given.len() {
            0 => Ok(slots),
            _ => Err(Error::new(
                span,
                TemplateError::TooManyArguments {
                    most: params.len(),
                    given: count,
                },
            )),
        }
    }

    /// Fills in the defaults, and gives a scope in which the parameters stand for the arguments.
    pub(super) fn bind_arguments(
        &mut self,
        params: &[TemplateParam],
        slots: Vec<Option<Argument>>,
        parent: ScopeId,
        span: Span,
    ) -> Result<(ScopeId, Vec<Argument>)> {
        let scope = self.new_scope(parent, ScopeKind::Block);
        let mut arguments = Vec::with_capacity(params.len());
        for (param, slot) in params.iter().zip(slots) {
            let argument = self.within(scope, |checker| match (slot, &param.default) {
                (Some(given), _) => checker.fit(param, given, span),
                (None, _) if param.is_pack => Ok(Argument::Pack(Rc::default())),
                (None, Some(default)) => checker
                    .template_argument(default, span)
                    .and_then(|given| checker.fit(param, given, span)),
                (None, None) => Err(Error::new(
                    span,
                    TemplateError::MissingArgument {
                        name: param.name.to_string(),
                    },
                )),
            })?;
            self.bind(scope, &param.name, Entity::from(&argument));
            arguments.push(argument);
        }
        Ok((scope, arguments))
    }

    fn fit(&mut self, param: &TemplateParam, given: Argument, span: Span) -> Result<Argument> {
        match (&param.ty, given) {
            (_, Argument::Pack(all)) => all
                .iter()
                .map(|one| self.fit(param, one.clone(), span))
                .collect::<Result<_>>()
                .map(Argument::Pack),
            (None, given @ Argument::Type(_)) | (Some(_), given @ Argument::Object(_)) => Ok(given),
            (Some(ty), given @ Argument::Value(..)) if has_auto(ty) => Ok(given),
            (Some(ty), Argument::Value(from, bits)) => {
                let ty = self.resolve(ty, span)?;
                let ty = self.referent(ty).unwrap_or(ty).plain();
                let converted = self.convert(Value::constant(from, bits, span), ty)?;
                converted
                    .constant()
                    .map(|bits| Argument::Value(ty, bits))
                    .ok_or_else(|| Error::new(span, ConstantError::NotConstant))
            }
            (None, _) => Err(Error::new(
                span,
                TemplateError::ExpectedType {
                    name: param.name.to_string(),
                },
            )),
            (Some(_), _) => Err(Error::new(
                span,
                TemplateError::ExpectedValue {
                    name: param.name.to_string(),
                },
            )),
        }
    }

    pub(super) fn instantiate(
        &mut self,
        id: TemplateId,
        given: Vec<Argument>,
        span: Span,
    ) -> Result<Entity> {
        let template = &self.templates[id.index()];
        if let Some(known) = template.instances.get(&given) {
            return Ok(known.clone());
        }
        let (params, parent) = (template.params(), template.scope);
        let slots = self.distribute(&params, given.clone(), span)?;
        let (scope, arguments) = self.bind_arguments(&params, slots, parent, span)?;
        let flat = Argument::flatten(&arguments);
        let instance = match self.templates[id.index()].instances.get(&flat) {
            Some(known) => known.clone(),
            None => self.new_instance(id, scope, flat.clone(), span)?,
        };
        self.templates[id.index()]
            .instances
            .extend([(given, instance.clone()), (flat, instance.clone())]);
        Ok(instance)
    }

    fn new_instance(
        &mut self,
        id: TemplateId,
        scope: ScopeId,
        arguments: Vec<Argument>,
        span: Span,
    ) -> Result<Entity> {
        match self.templates[id.index()].pattern.clone() {
            Pattern::Alias(alias) => self
                .within(scope, |checker| checker.resolve(&alias.ty, alias.span))
                .map(Entity::Type),
            // Which definition it has is decided when its members are needed.
            Pattern::Class(class) => {
                let instance =
                    self.new_class(class.name.last().name.clone(), class.name.span, scope);
                self.classes[instance.index()].instance_of = Some((id, arguments));
                Ok(Entity::Type(self.classes[instance.index()].ty))
            }
            Pattern::Variable(primary) => {
                let (variable, scope) = match self.specialization(id, &arguments, span)? {
                    Some((Pattern::Variable(special), scope)) => (special, scope),
                    _ => (primary, scope),
                };
                Ok(Entity::Global(self.new_global(variable, scope)))
            }
        }
    }

    /// The most specific one that fits, with the scope of its parameters.
    pub(super) fn specialization(
        &mut self,
        id: TemplateId,
        arguments: &[Argument],
        span: Span,
    ) -> Result<Option<(Pattern, ScopeId)>> {
        let mut fitting = Vec::new();
        for special in self.templates[id.index()].specializations.clone() {
            let template = &self.templates[special.index()];
            let (params, parent, pattern, name) = (
                template.params(),
                template.scope,
                template.pattern.clone(),
                template.name(),
            );
            let written = name.last().arguments.as_deref().unwrap_or_default();
            if let Some(scope) =
                self.match_arguments(id, &params, written, arguments, parent, span)?
            {
                fitting.push((
                    params.len(),
                    Reverse(specificity(written, &params)),
                    pattern,
                    scope,
                ));
            }
        }
        let best = fitting
            .into_iter()
            .min_by_key(|&(params, specificity, ..)| (params > 0, specificity, params));
        Ok(best.map(|(.., pattern, scope)| (pattern, scope)))
    }
}
