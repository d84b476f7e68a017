//! Overload resolution [over.match].
//!
//! It is not the comparison of [over.match.best], which goes argument by argument. It adds up the
//! ranks of each candidate's conversions and takes the lowest sum. A call that C++ refuses as
//! ambiguous is let through, and two conversions of equal cost are not always ordered as in
//! [over.ics.rank].

use std::cmp::Reverse;

use ascope_base::{List, findings};

use super::deduce::Deduction;
use super::errors::ExpressionError;
use super::ordering::type_specificity;
use super::rank::{ConversionRank, UserConversions};
use super::scope::Entity;
use super::types::{TemplateArgument, Type, TypeKind};
use super::value::{OverloadSet, Value};
use super::{Checker, ClassId, FunctionDeclId};
use crate::FunctionId;
use crate::error::{Error, Result, Span, attempt};
use crate::ir::Node;
use crate::syntax::{Param, TemplateParam, without_cvref};
use crate::vm::FUNCTIONS;

findings! {
    /// A call has no viable function [over.match.viable].
    pub enum OverloadError {
        ArgumentCount { name: String, count: usize } = "compile.call-count", Error(CompileError);
        ArgumentType { name: String, place: usize, from: String, to: String }
            = "compile.call-argument", Error(CompileError);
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
pub struct ViableFunction {
    pub function: FunctionId,
    pub rank: ConversionRank,
}

/// Why a candidate is not viable [over.match.viable].
pub enum NotViable {
    /// It takes more or fewer arguments, or it is no template and is given template arguments.
    Arity,
    /// An argument does not have the form from which a template parameter would be deduced.
    IncompleteDeduction,
    /// Two arguments deduce different values for one template parameter.
    InconsistentDeduction,
    /// The object is const, and the member function is not.
    ConstObject,
    /// Substituting the template arguments into its signature failed [temp.deduct].
    Substitution(Error),
    /// The argument at this index has no implicit conversion sequence to the parameter's type.
    BadConversion(usize, Type),
}

/// What a call gives to each candidate.
struct CallArguments<'a> {
    explicit: Option<&'a [TemplateArgument]>,
    object: Option<&'a Value>,
    arguments: &'a [Value],
    user_conversions: UserConversions,
}

impl Checker<'_> {
    /// Those that the class declares itself.
    pub(super) fn declared_member_functions(
        &self,
        class: ClassId,
        name: &str,
    ) -> Vec<FunctionDeclId> {
        match self.lookup_local(self.classes[class.index()].scope, name) {
            Some(Entity::Functions(functions)) => functions.clone(),
            _ => Vec::new(),
        }
    }

    /// The best viable function, or why the candidates of the right arity are not viable.
    ///
    /// Among equal costs it prefers, in this order: a non-template, the more specialised template,
    /// one with no parameter pack, the lower tie-break, the user's own, and the first.
    pub(super) fn resolve_overload(
        &mut self,
        candidates: &[FunctionDeclId],
        explicit: Option<&[TemplateArgument]>,
        object: Option<&Value>,
        arguments: &[Value],
        user_conversions: UserConversions,
    ) -> Result<std::result::Result<ViableFunction, Vec<NotViable>>> {
        let call = CallArguments {
            explicit,
            object,
            arguments,
            user_conversions,
        };
        let (mut viable_functions, mut failures) = (Vec::new(), Vec::new());
        self.charge_work(candidates.len())?;
        for &id in candidates {
            match self.check_viable(id, &call) {
                Ok(Ok(viable)) => viable_functions.push((id, viable)),
                Ok(Err(NotViable::Arity)) => {}
                Ok(Err(failure)) => failures.push(failure),
                Err(error) if error.is_fatal() => return Err(error),
                Err(error) => failures.push(NotViable::Substitution(error)),
            }
        }
        let best = viable_functions
            .into_iter()
            .min_by_key(|&(id, ViableFunction { rank, .. })| {
                let declared = &self.function_decls[id.index()];
                let (params, template_head) =
                    (&declared.syntax.params.list, declared.template_head());
                let specificity = |param: &Param| {
                    u32::from(param.pack.is_none())
                        + type_specificity(without_cvref(&param.ty), &template_head)
                };
                let specificity: u32 = params
                    .iter()
                    .take(arguments.len())
                    .filter(|_| !template_head.is_empty())
                    .map(specificity)
                    .sum();
                let has_pack = params.iter().any(|param| param.pack.is_some());
                (
                    rank.cost,
                    !template_head.is_empty(),
                    Reverse(specificity),
                    has_pack,
                    rank.tie_break,
                    declared.syntax.name.span.is_builtin(),
                )
            });
        Ok(best.map(|(_, viable)| viable).ok_or(failures))
    }

    /// Deduces and substitutes a candidate's template arguments [temp.over], and ranks the
    /// conversion of each argument [over.match.viable]. An error is a substitution failure.
    fn check_viable(
        &mut self,
        id: FunctionDeclId,
        call: &CallArguments,
    ) -> Result<std::result::Result<ViableFunction, NotViable>> {
        let declared = self.function_decls[id.index()].clone();
        let (params, given) = (&declared.syntax.params, call.arguments.len());
        let is_unbounded =
            params.is_variadic || params.list.iter().any(|param| param.pack.is_some());
        let required = params
            .list
            .iter()
            .filter(|param| param.default.is_none() && param.pack.is_none())
            .count();
        let template_head = declared.template_head();
        if given < required
            || given > params.list.len() && !is_unbounded
            || template_head.is_empty() && call.explicit.is_some()
        {
            return Ok(Err(NotViable::Arity));
        }
        let mut rank = ConversionRank::EXACT;
        if let Some(object) = call.object.filter(|_| declared.owner.is_some()) {
            if object.ty.is_const
                && !declared.syntax.is_const
                && !declared
                    .owner
                    .is_some_and(|owner| self.classes[owner.index()].is_closure)
            {
                return Ok(Err(NotViable::ConstObject));
            }
            rank = rank.worse_if(object.ty.is_const != declared.syntax.is_const);
        }
        let span = self.origin;
        let slots = self.match_to_parameters(
            &template_head,
            call.explicit.unwrap_or_default().to_vec(),
            span,
        )?;
        let mut deduction = Deduction::new(&template_head, slots);
        if !template_head.is_empty()
            && !self.in_scope(declared.scope, |checker| {
                checker.deduce_call(&mut deduction, &params.list, call.arguments)
            })?
        {
            return Ok(Err(NotViable::InconsistentDeduction));
        }
        // As when a TQue is given for a `TBuf<pos>&`: the argument is at fault, and not the
        // template parameter that it left undeduced.
        let is_undeduced = |(param, slot): (&TemplateParam, &Option<TemplateArgument>)| {
            let (own, listed) = (std::slice::from_ref(param), params.list.iter().take(given));
            let names_it =
                |it: &Param| type_specificity(&it.ty, own) != type_specificity(&it.ty, &[]);
            slot.is_none()
                && param.default.is_none()
                && !param.is_pack
                && listed.clone().any(names_it)
        };
        if template_head.iter().zip(&deduction.slots).any(is_undeduced) {
            return Ok(Err(NotViable::IncompleteDeduction));
        }
        let function = self.nested(span, |checker| {
            checker.instantiate_function(id, deduction.slots, span)
        })?;
        let types = self.functions[function.index()].params.clone();
        if given > types.len() && !params.is_variadic
            || types
                .get(given)
                .is_some_and(|&(_, position)| params.list[position].default.is_none())
        {
            return Ok(Err(NotViable::Arity));
        }
        for (index, argument) in call.arguments.iter().enumerate() {
            rank = rank.plus(match types.get(index) {
                None => ConversionRank::ELLIPSIS,
                Some(&(ty, _)) => {
                    match self.implicit_conversion(argument, ty, call.user_conversions)? {
                        Some(rank) => rank,
                        None => return Ok(Err(NotViable::BadConversion(index, ty))),
                    }
                }
            });
        }
        Ok(Ok(ViableFunction { function, rank }))
    }

    /// The error for a call, which is the more specific the fewer candidates came close.
    pub(super) fn no_viable_function(
        &self,
        name: &str,
        mut failures: Vec<NotViable>,
        arguments: &[Value],
        span: Span,
    ) -> Error {
        let unsupported = failures.iter().find_map(|failure| match failure {
            NotViable::Substitution(error) if error.is_unsupported() => Some(error),
            _ => None,
        });
        if let Some(error) = unsupported {
            return error.clone();
        }
        let (name, count, is_only) = (name.to_owned(), arguments.len(), failures.len() == 1);
        let types = arguments
            .iter()
            .take(16)
            .map(|value| self.describe_value(value))
            .collect();
        let error = match failures.pop() {
            None => OverloadError::ArgumentCount { name, count },
            Some(NotViable::Substitution(error)) if is_only && !error.0.span.is_builtin() => {
                return error;
            }
            Some(NotViable::BadConversion(index, ty)) if is_only => {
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
            Some(NotViable::ConstObject) => OverloadError::ConstObject { name },
            Some(NotViable::InconsistentDeduction)
                if failures
                    .iter()
                    .all(|other| matches!(other, NotViable::InconsistentDeduction)) =>
            {
                OverloadError::ConflictingDeduction { name, types }
            }
            _ => OverloadError::NoViableFunction { name, types },
        };
        Error::new(span, error)
    }

    /// The address of an overloaded function [over.over]: the first that has the type wanted, or
    /// with None the first of all. Template arguments are not deduced from that type.
    pub(super) fn function_address(
        &mut self,
        overloads: &OverloadSet,
        wanted: Option<Type>,
        span: Span,
    ) -> Result<(Type, Node)> {
        let wanted = wanted
            .and_then(|ty| self.pointee(ty))
            .filter(|ty| !ty.is_void());
        for &id in &overloads.candidates {
            let Some((function, ty)) = self.instantiate_without_deduction(id, overloads, span)?
            else {
                continue;
            };
            if wanted.is_none_or(|wanted| wanted.unqualified() == ty) {
                let target = &self.functions[function.index()];
                if target.owner.is_some()
                    || target.result.is_none()
                    || target.syntax.specifiers.is_native
                {
                    return Err(Error::unsupported(span, format!("&{}", overloads.name)));
                }
                self.mark_odr_used(function);
                return Ok((
                    self.pointer_to(ty),
                    Node::Constant(FUNCTIONS + u64::from(function.0)),
                ));
            }
        }
        let name = overloads.name.to_string();
        Err(Error::new(
            span,
            ExpressionError::UnresolvedOverloadSet { name },
        ))
    }

    /// The function, and its type, if explicit and default template arguments settle it.
    pub(super) fn instantiate_without_deduction(
        &mut self,
        id: FunctionDeclId,
        overloads: &OverloadSet,
        span: Span,
    ) -> Result<Option<(FunctionId, Type)>> {
        let template_head = self.function_decls[id.index()].template_head();
        let instance = (self.match_to_parameters(
            &template_head,
            overloads.explicit.clone().unwrap_or_default(),
            span,
        ))
        .and_then(|slots| self.instantiate_function(id, slots, span));
        let Some(id) = attempt(instance)? else {
            return Ok(None);
        };
        let function = &self.functions[id.index()];
        let kind = TypeKind::Function(
            function.result.unwrap_or_default(),
            function.params.iter().map(|&(ty, _)| ty).collect(),
        );
        Ok(Some((id, self.types.get(kind))))
    }
}
