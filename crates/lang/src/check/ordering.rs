//! Stands in for the partial ordering of templates ([temp.func.order], [temp.class.order]).
//!
//! C++ deduces each of two templates from the other to see which is more specialised. Here each
//! gets a score from its syntax, so two are never unordered, and an ambiguity is not diagnosed.

use crate::syntax::{TemplateArgumentExpr, TemplateParam, TypeExpr};

/// How much of an argument list is more than a lone template parameter. The greater is the more
/// specialised.
pub fn specificity(written: &[TemplateArgumentExpr], params: &[TemplateParam]) -> u32 {
    let one = |argument: &TemplateArgumentExpr| match argument {
        TemplateArgumentExpr::Type(ty) => 1 + type_specificity(ty, params),
        TemplateArgumentExpr::Value(_) => 3,
        TemplateArgumentExpr::PackExpansion(..) => 0,
    };
    written.iter().map(one).sum()
}

pub fn type_specificity(ty: &TypeExpr, params: &[TemplateParam]) -> u32 {
    match ty {
        TypeExpr::Named(path)
            if params
                .iter()
                .any(|param| path.as_identifier() == Some(&param.name)) =>
        {
            0
        }
        TypeExpr::Named(path) => {
            2 + specificity(path.last().arguments.as_deref().unwrap_or_default(), params)
        }
        TypeExpr::Const(inner) => 1 + type_specificity(inner, params),
        TypeExpr::Pointer(inner) | TypeExpr::Reference(inner, _) | TypeExpr::Array(inner, _) => {
            2 + type_specificity(inner, params)
        }
        _ => 2,
    }
}
