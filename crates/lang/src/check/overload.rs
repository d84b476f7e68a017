//! Chooses among functions of one name.
//!
//! It takes the lowest total rank, which is the best function wherever C++ has one. A call that C++
//! would refuse as ambiguous is let through.

use std::cmp::Reverse;

use ascope_base::{List, findings};

use super::deduce::Deduction;
use super::errors::ExpressionError;
use super::ordering::type_specificity;
use super::rank::{Conversions, Rank};
use super::scope::Entity;
use super::types::{Argument, Kind, Type};
use super::value::{Overloads, Value};
use super::{Checker, ClassId, DeclaredId};
use crate::FunctionId;
use crate::error::{Error, Result, Span, attempt};
use crate::ir::Node;
use crate::syntax::{Param, TemplateParam, stripped};
use crate::vm::FUNCTIONS;

findings! {
    /// A call has no viable function [over.match.viable].
    pub enum OverloadError {
        ArgumentCount { name: String, count: usize } = "compile.call-count", Error(CompileError);
        ArgumentType { name: String, place: usize, from: String, to: String } = "compile.call-argument",
            Error(CompileError);
        ConstObject { name: String } = "compile.call-const", Error(CompileError);
        ConflictingDeduction { name: String, types: List } = "compile.call-deduction",
            Error(CompileError);
        NoViableFunction { name: String, types: List } = "compile.call-no-match",
            Error(CompileError);
    }
}

impl OverloadError {
    /// The unqualified name that was called, or the class for a constructor.
    pub fn name(&self) -> &str {
        match self {
            Self::ArgumentCount { name, .. }
            | Self::ArgumentType { name, .. }
            | Self::ConstObject { name }
            | Self::ConflictingDeduction { name, .. }
            | Self::NoViableFunction { name, .. } => name,
        }
    }
}

#[derive(Clone, Copy)]
pub struct Chosen {
    pub function: FunctionId,
    pub rank: Rank,
}

/// Why a candidate was passed over, from the least telling reason to the most.
pub enum Misfit {
    Count,
    /// An argument is not of the shape that would settle a template parameter.
    Pattern,
    Deduction,
    ConstObject,
    Signature(Error),
    /// The argument's place, and the parameter's type.
    Argument(usize, Type),
}

/// What the caller has to offer.
struct Offer<'a> {
    explicit: Option<&'a [Argument]>,
    object: Option<&'a Value>,
    arguments: &'a [Value],
    allowed: Conversions,
}

impl Checker<'_> {
    /// Those that the class declares itself.
    pub(super) fn own_functions(&self, class: ClassId, name: &str) -> Vec<DeclaredId> {
        match self.own(self.classes[class.index()].scope, name) {
            Some(Entity::Functions(functions)) => functions.clone(),
            _ => Vec::new(),
        }
    }

    /// The best candidate, or why those with the right number of parameters do not fit.
    pub(super) fn best(
        &mut self,
        candidates: &[DeclaredId],
        explicit: Option<&[Argument]>,
        object: Option<&Value>,
        arguments: &[Value],
        allowed: Conversions,
    ) -> Result<std::result::Result<Chosen, Vec<Misfit>>> {
        let offer = Offer {
            explicit,
            object,
            arguments,
            allowed,
        };
        let (mut fitting, mut misfits) = (Vec::new(), Vec::new());
        self.spend(candidates.len())?;
        for &id in candidates {
            match self.try_candidate(id, &offer) {
                Ok(Ok(chosen)) => fitting.push((id, chosen)),
                Ok(Err(Misfit::Count)) => {}
                Ok(Err(misfit)) => misfits.push(misfit),
                Err(error) if error.is_fatal() => return Err(error),
                Err(error) => misfits.push(Misfit::Signature(error)),
            }
        }
        let best = fitting
            .into_iter()
            .min_by_key(|&(id, Chosen { rank, .. })| {
                let declared = &self.declared[id.index()];
                let (params, head) = (&declared.syntax.params.list, declared.head());
                let specificity = |param: &Param| {
                    u32::from(param.pack.is_none()) + type_specificity(stripped(&param.ty), &head)
                };
                let specificity: u32 = params
                    .iter()
                    .take(arguments.len())
                    .filter(|_| !head.is_empty())
                    .map(specificity)
                    .sum();
                let has_pack = params.iter().any(|param| param.pack.is_some());
                (
                    rank.cost,
                    !head.is_empty(),
                    Reverse(specificity),
                    has_pack,
                    rank.detail,
                    declared.syntax.name.span.is_builtin(),
                )
            });
        Ok(best.map(|(_, chosen)| chosen).ok_or(misfits))
    }

    fn try_candidate(
        &mut self,
        id: DeclaredId,
        offer: &Offer,
    ) -> Result<std::result::Result<Chosen, Misfit>> {
        let declared = self.declared[id.index()].clone();
        let (params, given) = (&declared.syntax.params, offer.arguments.len());
        let is_open = params.is_variadic || params.list.iter().any(|param| param.pack.is_some());
        let least = params
            .list
            .iter()
            .filter(|param| param.default.is_none() && param.pack.is_none())
            .count();
        let head = declared.head();
        if given < least
            || given > params.list.len() && !is_open
            || head.is_empty() && offer.explicit.is_some()
        {
            return Ok(Err(Misfit::Count));
        }
        let mut rank = Rank::EXACT;
        if let Some(object) = offer.object.filter(|_| declared.owner.is_some()) {
            if object.ty.is_const
                && !declared.syntax.is_const
                && !declared
                    .owner
                    .is_some_and(|owner| self.classes[owner.index()].is_closure)
            {
                return Ok(Err(Misfit::ConstObject));
            }
            rank = rank.detailed(object.ty.is_const != declared.syntax.is_const);
        }
        let span = self.origin;
        let slots = self.distribute(&head, offer.explicit.unwrap_or_default().to_vec(), span)?;
        let mut deduction = Deduction::new(&head, slots);
        if !head.is_empty()
            && !self.within(declared.scope, |checker| {
                checker.deduce_call(&mut deduction, &params.list, offer.arguments)
            })?
        {
            return Ok(Err(Misfit::Deduction));
        }
        // As when a TQue is given for a `TBuf<pos>&`: the argument is at fault, not what it left open.
        let is_open = |(param, slot): (&TemplateParam, &Option<Argument>)| {
            let (own, listed) = (std::slice::from_ref(param), params.list.iter().take(given));
            let names_it =
                |it: &Param| type_specificity(&it.ty, own) != type_specificity(&it.ty, &[]);
            slot.is_none()
                && param.default.is_none()
                && !param.is_pack
                && listed.clone().any(names_it)
        };
        if head.iter().zip(&deduction.slots).any(is_open) {
            return Ok(Err(Misfit::Pattern));
        }
        let function = self.nested(span, |checker| checker.instance(id, deduction.slots, span))?;
        let types = self.functions[function.index()].params.clone();
        if given > types.len() && !params.is_variadic
            || types
                .get(given)
                .is_some_and(|&(_, place)| params.list[place].default.is_none())
        {
            return Ok(Err(Misfit::Count));
        }
        for (index, argument) in offer.arguments.iter().enumerate() {
            rank = rank.plus(match types.get(index) {
                None => Rank::ELLIPSIS,
                Some(&(ty, _)) => match self.rank(argument, ty, offer.allowed)? {
                    Some(rank) => rank,
                    None => return Ok(Err(Misfit::Argument(index, ty))),
                },
            });
        }
        Ok(Ok(Chosen { function, rank }))
    }

    pub(super) fn no_match(
        &self,
        name: &str,
        mut misfits: Vec<Misfit>,
        arguments: &[Value],
        span: Span,
    ) -> Error {
        let unsupported = misfits.iter().find_map(|misfit| match misfit {
            Misfit::Signature(error) if error.is_unsupported() => Some(error),
            _ => None,
        });
        if let Some(error) = unsupported {
            return error.clone();
        }
        let (name, count, is_only) = (name.to_owned(), arguments.len(), misfits.len() == 1);
        let types = arguments
            .iter()
            .take(16)
            .map(|value| self.describe_value(value))
            .collect();
        let error = match misfits.pop() {
            None => OverloadError::ArgumentCount { name, count },
            Some(Misfit::Signature(error)) if is_only && !error.0.span.is_builtin() => {
                return error;
            }
            Some(Misfit::Argument(index, ty)) if is_only => {
                let (argument, place) = (&arguments[index], index + 1);
                let (from, to) = (self.describe_value(argument), self.describe(ty));
                let error = OverloadError::ArgumentType {
                    name,
                    place,
                    from,
                    to,
                };
                return Error::new(argument.span, error);
            }
            Some(Misfit::ConstObject) => OverloadError::ConstObject { name },
            Some(Misfit::Deduction)
                if misfits
                    .iter()
                    .all(|other| matches!(other, Misfit::Deduction)) =>
            {
                OverloadError::ConflictingDeduction { name, types }
            }
            _ => OverloadError::NoViableFunction { name, types },
        };
        Error::new(span, error)
    }

    /// A pointer to the one function that the name means, or that has the type wanted.
    pub(super) fn function_address(
        &mut self,
        overloads: &Overloads,
        wanted: Option<Type>,
        span: Span,
    ) -> Result<(Type, Node)> {
        let wanted = wanted
            .and_then(|ty| self.pointee(ty))
            .filter(|ty| !ty.is_void());
        for &id in &overloads.candidates {
            let Some((function, ty)) = self.sole_instance(id, overloads, span)? else {
                continue;
            };
            if wanted.is_none_or(|wanted| wanted.plain() == ty) {
                let target = &self.functions[function.index()];
                if target.owner.is_some()
                    || target.result.is_none()
                    || target.syntax.specifiers.is_native
                {
                    return Err(Error::unsupported(span, format!("&{}", overloads.name)));
                }
                self.require(function);
                return Ok((
                    self.pointer_to(ty),
                    Node::Constant(FUNCTIONS + u64::from(function.0)),
                ));
            }
        }
        Err(Error::new(
            span,
            ExpressionError::UnresolvedOverloadSet {
                name: overloads.name.to_string(),
            },
        ))
    }

    /// The function, and its type, if it needs no deduction.
    pub(super) fn sole_instance(
        &mut self,
        id: DeclaredId,
        overloads: &Overloads,
        span: Span,
    ) -> Result<Option<(FunctionId, Type)>> {
        let head = self.declared[id.index()].head();
        let instance =
            (self.distribute(&head, overloads.explicit.clone().unwrap_or_default(), span))
                .and_then(|slots| self.instance(id, slots, span));
        let Some(id) = attempt(instance)? else {
            return Ok(None);
        };
        let function = &self.functions[id.index()];
        let kind = Kind::Function(
            function.result.unwrap_or_default(),
            function.params.iter().map(|&(ty, _)| ty).collect(),
        );
        Ok(Some((id, self.types.get(kind))))
    }
}
