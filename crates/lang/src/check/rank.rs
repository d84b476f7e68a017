//! How well a value fits a type, for choosing among overloads.

use super::Checker;
use super::types::{Argument, Kind, Type};
use super::value::{Form, Value};
use crate::Scalar;
use crate::error::{Result, attempt};
use crate::ir::Node;
use crate::lex::Name;
use crate::syntax::CONSTRUCTOR;

/// The lower the better. `detail` decides only between candidates that are otherwise alike.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Rank {
    pub cost: u32,
    pub detail: u32,
}

impl Rank {
    pub const EXACT: Self = Self::costing(0);
    const PROMOTION: Self = Self::costing(1);
    const CONVERSION: Self = Self::costing(2);
    /// To `bool` or `void*`, which any other conversion of a pointer beats.
    const LOSSY: Self = Self::costing(3);
    const USER: Self = Self::costing(100);
    pub const ELLIPSIS: Self = Self::costing(10_000);

    const fn costing(cost: u32) -> Self {
        Self { cost, detail: 0 }
    }

    pub fn plus(self, other: Self) -> Self {
        Self {
            cost: self.cost.saturating_add(other.cost),
            detail: self.detail + other.detail,
        }
    }

    pub fn detailed(self, detail: bool) -> Self {
        Self {
            detail: self.detail + u32::from(detail),
            ..self
        }
    }
}

/// A conversion may use only one constructor or conversion function.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Conversions {
    Standard,
    Any,
}

impl Checker<'_> {
    /// None if it does not convert implicitly.
    pub(super) fn rank(
        &mut self,
        value: &Value,
        to: Type,
        allowed: Conversions,
    ) -> Result<Option<Rank>> {
        self.nested(value.span, |checker| {
            if let Kind::Reference(referent, is_rvalue) = *checker.kind(to) {
                return checker.rank_binding(value, referent, is_rvalue, allowed);
            }
            match &value.form {
                Form::List(elements) => return checker.rank_list(value, elements, to),
                Form::Functions(overloads) if checker.pointee(to).is_some() => {
                    let found = attempt(checker.unused(|checker| {
                        checker.function_address(overloads, Some(to), value.span)
                    }))?;
                    return Ok(found.map(|_| Rank::EXACT));
                }
                _ => {}
            }
            match checker.rank_standard(value, to)? {
                None if allowed == Conversions::Any => Ok(checker
                    .user_conversion(value, to, false)?
                    .map(|chosen| Rank::USER.plus(chosen.rank))),
                standard => Ok(standard),
            }
        })
    }

    /// Where the referent lies within the value, if a reference can be bound straight to it.
    pub(super) fn binding_offset(&mut self, value: &Value, referent: Type) -> Result<Option<u64>> {
        match (self.class_of(value.ty), self.class_of(referent)) {
            (Some(class), Some(base)) => self.offset_within(class, base),
            _ => Ok((value.ty.plain() == referent.plain()).then_some(0)),
        }
    }

    fn rank_binding(
        &mut self,
        value: &Value,
        referent: Type,
        is_rvalue: bool,
        allowed: Conversions,
    ) -> Result<Option<Rank>> {
        let takes_temporary = referent.is_const || is_rvalue;
        if self.binding_offset(value, referent)?.is_none() {
            let rank = takes_temporary
                .then(|| self.rank(value, referent.plain(), allowed))
                .transpose()?
                .flatten();
            return Ok(rank.map(|rank| rank.detailed(!is_rvalue)));
        }
        let is_function = matches!(value.form, Form::Functions(_));
        let fits = (referent.is_const || !value.ty.is_const)
            && (value.is_lvalue() || takes_temporary || is_function);
        let rank = if value.ty.plain() == referent.plain() {
            Rank::EXACT
        } else {
            Rank::CONVERSION
        };
        // `std::move` gives an lvalue here, so `&&` takes one too, but as the last choice.
        let is_mismatch = is_rvalue == value.is_lvalue();
        Ok(fits.then(|| {
            rank.detailed(referent.is_const != value.ty.is_const)
                .detailed(is_mismatch)
                .detailed(is_mismatch && is_rvalue)
        }))
    }

    pub(super) fn rank_standard(&mut self, value: &Value, to: Type) -> Result<Option<Rank>> {
        let (from, to) = (self.decayed(value.ty), to.plain());
        if from == to {
            return Ok((!to.is_void()).then_some(Rank::EXACT));
        }
        Ok(match (self.kind(from).clone(), self.kind(to).clone()) {
            (Kind::Enum(id), _) if self.enums[id.index()].is_scoped => None,
            (Kind::Scalar(_) | Kind::Enum(_), Kind::Scalar(target)) => {
                let promoted = self.arithmetic(from).map(promote);
                let is_wider_float = target == Scalar::F64 && promoted == Some(Scalar::F32);
                let is_from_half = target == Scalar::F32
                    && promoted.is_some_and(Scalar::is_float)
                    && promoted != Some(Scalar::F64);
                let is_underlying = self.arithmetic(from) == Some(target);
                Some(
                    if promoted == Some(target) || is_wider_float || is_from_half || is_underlying {
                        Rank::PROMOTION
                    } else {
                        Rank::CONVERSION
                    },
                )
            }
            (Kind::Null, Kind::Pointer(_)) => Some(Rank::CONVERSION),
            (Kind::Scalar(kind), Kind::Pointer(_))
                if value.is_zero() && !kind.is_float() && kind != Scalar::Bool =>
            {
                Some(Rank::LOSSY)
            }
            (Kind::Pointer(_) | Kind::Null, Kind::Scalar(Scalar::Bool)) => {
                Some(Rank::LOSSY.plus(Rank::PROMOTION))
            }
            (Kind::Pointer(from), Kind::Pointer(to)) => self.rank_pointees(from, to, value)?,
            (Kind::Class(class), Kind::Class(base)) => {
                self.offset_within(class, base)?.map(|_| Rank::CONVERSION)
            }
            _ => None,
        })
    }

    fn rank_pointees(&mut self, from: Type, to: Type, value: &Value) -> Result<Option<Rank>> {
        // Compilers let a string literal be a `char*`.
        let is_literal = from.plain() == Type::of(Scalar::Char)
            && matches!(value.form, Form::Place(Node::Constant(_)));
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
                _ if from.plain() == to.plain() => Some(Rank::EXACT.detailed(true)),
                _ if to.is_void() => Some(Rank::LOSSY),
                (Some(class), Some(base), ..) => {
                    self.offset_within(class, base)?.map(|_| Rank::CONVERSION)
                }
                (.., Some(inner_from), Some(inner_to))
                    if inner_from.plain() == inner_to.plain() && to.is_const =>
                {
                    Some(Rank::EXACT.detailed(true))
                }
                _ => None,
            },
        )
    }

    fn rank_list(
        &mut self,
        list: &Value,
        elements: &[(Option<Name>, Value)],
        to: Type,
    ) -> Result<Option<Rank>> {
        if let Some(element) = self
            .list_element(to)
            .or(self.element(to).map(|(element, _)| element))
        {
            let mut worst = Some(Rank::EXACT);
            for (_, value) in elements {
                worst = worst
                    .zip(self.rank(value, element, Conversions::Any)?)
                    .map(|(a, b)| a.max(b));
            }
            return Ok(worst);
        }
        let Some(class) = self.class_of(to) else {
            return match elements {
                [] => Ok(Some(Rank::EXACT)),
                [(None, only)] => self.rank(only, to, Conversions::Any),
                _ => Ok(None),
            };
        };
        let Some(is_aggregate) =
            attempt(self.complete(class, list.span))?.map(|class| class.is_aggregate())
        else {
            return Ok(None);
        };
        if is_aggregate {
            let built = self.unused(|checker| checker.convert_value(list.clone(), to));
            return Ok(attempt(built)?.map(|_| Rank::USER));
        }
        let constructors = self.own_functions(class, CONSTRUCTOR);
        let values: Vec<_> = elements.iter().map(|(_, value)| value.clone()).collect();
        self.spend(values.len())?;
        let chosen = match self.list_constructor(class, list)? {
            None => self
                .best(&constructors, None, None, &values, Conversions::Any)?
                .ok(),
            chosen => chosen,
        };
        Ok(chosen.map(|_| Rank::USER))
    }

    /// For a `std::initializer_list`.
    pub(super) fn list_element(&self, ty: Type) -> Option<Type> {
        let class = &self.classes[self.class_of(ty)?.index()];
        match class.instance_of.as_ref()?.1[..] {
            [Argument::Type(element)]
                if &*class.name == "initializer_list" && class.span.is_builtin() =>
            {
                Some(element)
            }
            _ => None,
        }
    }
}

/// Integers that are narrower than `int` compute as `int`.
pub fn promote(kind: Scalar) -> Scalar {
    if kind.size() < 4 && !kind.is_float() {
        Scalar::I32
    } else {
        kind
    }
}
