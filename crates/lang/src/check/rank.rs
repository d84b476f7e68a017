//! Implicit conversion sequences [over.best.ics], each reduced to a number that stands for its rank
//! [over.ics.rank].

use super::Checker;
use super::types::{TemplateArgument, Type, TypeKind};
use super::value::{Category, Value};
use crate::Scalar;
use crate::error::{Result, attempt};
use crate::ir::Node;
use crate::lex::Name;
use crate::syntax::CONSTRUCTOR;

/// The lower the better. `tie_break` counts added qualifiers and worse reference bindings, and
/// decides only between candidates that are otherwise alike.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct ConversionRank {
    pub cost: u32,
    pub tie_break: u32,
}

impl ConversionRank {
    pub const EXACT: Self = Self::costing(0);
    const PROMOTION: Self = Self::costing(1);
    const CONVERSION: Self = Self::costing(2);
    /// To `void*` or from a literal 0, and with a promotion added to `bool`. Any other pointer
    /// conversion beats it.
    const WEAK_CONVERSION: Self = Self::costing(3);
    const USER_DEFINED: Self = Self::costing(100);
    pub const ELLIPSIS: Self = Self::costing(10_000);

    const fn costing(cost: u32) -> Self {
        Self { cost, tie_break: 0 }
    }

    pub fn plus(self, other: Self) -> Self {
        Self {
            cost: self.cost.saturating_add(other.cost),
            tie_break: self.tie_break + other.tie_break,
        }
    }

    pub fn worse_if(self, tie_break: bool) -> Self {
        Self {
            tie_break: self.tie_break + u32::from(tie_break),
            ..self
        }
    }
}

/// A sequence has at most one user-defined conversion [over.ics.user], so they are forbidden within
/// one.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum UserConversions {
    Forbidden,
    Allowed,
}

impl Checker<'_> {
    /// The rank of the implicit conversion sequence, or None if there is none.
    pub(super) fn implicit_conversion(
        &mut self,
        value: &Value,
        to: Type,
        user_conversions: UserConversions,
    ) -> Result<Option<ConversionRank>> {
        self.nested(value.span, |checker| {
            if let TypeKind::Reference(referent, is_rvalue) = *checker.kind(to) {
                return checker.reference_binding(value, referent, is_rvalue, user_conversions);
            }
            match &value.category {
                Category::BracedList(elements) => {
                    return checker.list_conversion(value, elements, to);
                }
                Category::OverloadSet(overloads) if checker.pointee(to).is_some() => {
                    let found = attempt(checker.in_unevaluated_context(|checker| {
                        checker.function_address(overloads, Some(to), value.span)
                    }))?;
                    return Ok(found.map(|_| ConversionRank::EXACT));
                }
                _ => {}
            }
            match checker.standard_conversion(value, to)? {
                None if user_conversions == UserConversions::Allowed => Ok(checker
                    .user_conversion(value, to, false)?
                    .map(|viable| ConversionRank::USER_DEFINED.plus(viable.rank))),
                standard => Ok(standard),
            }
        })
    }

    /// If `referent` is reference-related to the value's type [dcl.init.ref], its offset in the
    /// value.
    pub(super) fn reference_related_offset(
        &mut self,
        value: &Value,
        referent: Type,
    ) -> Result<Option<u64>> {
        match (self.class_of(value.ty), self.class_of(referent)) {
            (Some(class), Some(base)) => self.subobject_offset(class, base),
            _ => Ok((value.ty.unqualified() == referent.unqualified()).then_some(0)),
        }
    }

    /// Reference binding [over.ics.ref]. There are no xvalues, so an rvalue reference binds to an
    /// lvalue too.
    fn reference_binding(
        &mut self,
        value: &Value,
        referent: Type,
        is_rvalue: bool,
        user_conversions: UserConversions,
    ) -> Result<Option<ConversionRank>> {
        let takes_temporary = referent.is_const || is_rvalue;
        if self.reference_related_offset(value, referent)?.is_none() {
            let rank = takes_temporary
                .then(|| self.implicit_conversion(value, referent.unqualified(), user_conversions))
                .transpose()?
                .flatten();
            return Ok(rank.map(|rank| rank.worse_if(!is_rvalue)));
        }
        let is_function = matches!(value.category, Category::OverloadSet(_));
        let fits = (referent.is_const || !value.ty.is_const)
            && (value.is_lvalue() || takes_temporary || is_function);
        let rank = if value.ty.unqualified() == referent.unqualified() {
            ConversionRank::EXACT
        } else {
            ConversionRank::CONVERSION
        };
        // `std::move` gives an lvalue here, so `&&` takes one too, but as the last choice.
        let is_mismatch = is_rvalue == value.is_lvalue();
        Ok(fits.then(|| {
            rank.worse_if(referent.is_const != value.ty.is_const)
                .worse_if(is_mismatch)
                .worse_if(is_mismatch && is_rvalue)
        }))
    }

    /// A standard conversion sequence [over.ics.scs]. A 16-bit float promotes to `float`, and the
    /// distance to a base class does not count.
    pub(super) fn standard_conversion(
        &mut self,
        value: &Value,
        to: Type,
    ) -> Result<Option<ConversionRank>> {
        let (from, to) = (self.decayed(value.ty), to.unqualified());
        if from == to {
            return Ok((!to.is_void()).then_some(ConversionRank::EXACT));
        }
        Ok(match (self.kind(from).clone(), self.kind(to).clone()) {
            (TypeKind::Enum(id), _) if self.enums[id.index()].is_scoped => None,
            (TypeKind::Scalar(_) | TypeKind::Enum(_), TypeKind::Scalar(target)) => {
                let promoted = self.arithmetic(from).map(integral_promotion);
                let is_wider_float = target == Scalar::F64 && promoted == Some(Scalar::F32);
                let is_from_half = target == Scalar::F32
                    && promoted.is_some_and(Scalar::is_float)
                    && promoted != Some(Scalar::F64);
                let is_underlying = self.arithmetic(from) == Some(target);
                Some(
                    if promoted == Some(target) || is_wider_float || is_from_half || is_underlying {
                        ConversionRank::PROMOTION
                    } else {
                        ConversionRank::CONVERSION
                    },
                )
            }
            (TypeKind::NullPtr, TypeKind::Pointer(_)) => Some(ConversionRank::CONVERSION),
            (TypeKind::Scalar(scalar), TypeKind::Pointer(_))
                if value.is_zero() && !scalar.is_float() && scalar != Scalar::Bool =>
            {
                Some(ConversionRank::WEAK_CONVERSION)
            }
            (TypeKind::Pointer(_) | TypeKind::NullPtr, TypeKind::Scalar(Scalar::Bool)) => {
                Some(ConversionRank::WEAK_CONVERSION.plus(ConversionRank::PROMOTION))
            }
            (TypeKind::Pointer(from), TypeKind::Pointer(to)) => {
                self.pointer_conversion(from, to, value)?
            }
            (TypeKind::Class(class), TypeKind::Class(base)) => self
                .subobject_offset(class, base)?
                .map(|_| ConversionRank::CONVERSION),
            _ => None,
        })
    }

    /// Given the two pointees: a qualification conversion [conv.qual], or a conversion to `void*`
    /// or to a base [conv.ptr].
    fn pointer_conversion(
        &mut self,
        from: Type,
        to: Type,
        value: &Value,
    ) -> Result<Option<ConversionRank>> {
        // Compilers let a string literal be a `char*`.
        let is_literal = from.unqualified() == Type::of(Scalar::Char)
            && matches!(value.category, Category::Lvalue(Node::Constant(_)));
        if from.is_const && !to.is_const && !is_literal {
            return Ok(None);
        }
        Ok(
            match (
                self.class_of(from),
                self.class_of(to),
                self.pointee(from),
                self.pointee(to),
            ) {
                _ if from.unqualified() == to.unqualified() => {
                    Some(ConversionRank::EXACT.worse_if(true))
                }
                _ if to.is_void() => Some(ConversionRank::WEAK_CONVERSION),
                (Some(class), Some(base), ..) => self
                    .subobject_offset(class, base)?
                    .map(|_| ConversionRank::CONVERSION),
                (.., Some(inner_from), Some(inner_to))
                    if inner_from.unqualified() == inner_to.unqualified() && to.is_const =>
                {
                    Some(ConversionRank::EXACT.worse_if(true))
                }
                _ => None,
            },
        )
    }

    /// A list-initialisation sequence [over.ics.list].
    fn list_conversion(
        &mut self,
        list: &Value,
        elements: &[(Option<Name>, Value)],
        to: Type,
    ) -> Result<Option<ConversionRank>> {
        if let Some(element) = self
            .initializer_list_element(to)
            .or(self.element(to).map(|(element, _)| element))
        {
            let mut worst = Some(ConversionRank::EXACT);
            for (_, value) in elements {
                worst = worst
                    .zip(self.implicit_conversion(value, element, UserConversions::Allowed)?)
                    .map(|(a, b)| a.max(b));
            }
            return Ok(worst);
        }
        let Some(class) = self.class_of(to) else {
            return match elements {
                [] => Ok(Some(ConversionRank::EXACT)),
                [(None, only)] => self.implicit_conversion(only, to, UserConversions::Allowed),
                _ => Ok(None),
            };
        };
        let Some(is_aggregate) =
            attempt(self.complete_class(class, list.span))?.map(|class| class.is_aggregate())
        else {
            return Ok(None);
        };
        if is_aggregate {
            let built =
                self.in_unevaluated_context(|checker| checker.convert_value(list.clone(), to));
            return Ok(attempt(built)?.map(|_| ConversionRank::USER_DEFINED));
        }
        let constructors = self.declared_member_functions(class, CONSTRUCTOR);
        let values: Vec<_> = elements.iter().map(|(_, value)| value.clone()).collect();
        self.charge_work(values.len())?;
        let viable = match self.initializer_list_constructor(class, list)? {
            None => self
                .resolve_overload(&constructors, None, None, &values, UserConversions::Allowed)?
                .ok(),
            viable => viable,
        };
        Ok(viable.map(|_| ConversionRank::USER_DEFINED))
    }

    /// The `E` of a `std::initializer_list<E>`.
    pub(super) fn initializer_list_element(&self, ty: Type) -> Option<Type> {
        let class = &self.classes[self.class_of(ty)?.index()];
        match class.instance_of.as_ref()?.1[..] {
            [TemplateArgument::Type(element)]
                if &*class.name == "initializer_list" && class.span.is_builtin() =>
            {
                Some(element)
            }
            _ => None,
        }
    }
}

/// Integers that are narrower than `int` compute as `int` [conv.prom].
pub fn integral_promotion(scalar: Scalar) -> Scalar {
    if scalar.size() < 4 && !scalar.is_float() {
        Scalar::I32
    } else {
        scalar
    }
}
