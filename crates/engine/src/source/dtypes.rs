//! Chooses one of the combinations of types that an OpDef lists.

use std::collections::BTreeMap;

use ascope_ascendc::host::{OpDef, Param, SourceError};
use ascope_base::{List, findings, messages};
use ascope_case::{DType, Message, field};

use super::binder::Binder;

messages! {
    enum TypeError {
        NotListed { operator: String, given: String, names: List, choices: List } = "form.types";
    }
}

findings! {
    enum TypeGap {
        NoneSimulated { operator: String } = "form.no-types", Error(Unsupported);
    }
}

/// A type for each tensor, by name.
pub type Combination = BTreeMap<String, DType>;

/// The parameter whose list this one has: itself, or the input that it follows.
fn leader<'a>(operator: &'a OpDef, mut param: &'a Param) -> &'a Param {
    // A chain is no longer than this, unless it is a loop.
    for _ in &operator.params {
        match operator
            .inputs()
            .find(|input| param.type_of.as_ref() == Some(&input.name))
        {
            Some(input) => param = input,
            None => break,
        }
    }
    param
}

/// Each once, in the OpDef's order.
pub fn allowed(operator: &OpDef, param: &Param) -> Vec<DType> {
    let mut allowed = Vec::new();
    for &dtype in leader(operator, param).dtypes.iter().flatten() {
        if !allowed.contains(&dtype) {
            allowed.push(dtype);
        }
    }
    allowed
}

/// Those that agree with what the case chose. There is at least one.
pub fn combinations(binder: &Binder, operator: &OpDef) -> Result<Vec<Combination>, SourceError> {
    let given = |param: &Param| binder.given_dtype(&param.name, &allowed(operator, param));
    let mut wanted: Combination = (operator.params.iter())
        .filter_map(|param| Some((param.name.clone(), given(param)?)))
        .collect();
    if let Some(dtype) = binder.source.dtype {
        let takes = |param: &&Param| allowed(operator, param).contains(&dtype);
        let Some(param) = operator.params.iter().find(takes) else {
            return Err(SourceError::field(
                field::DTYPE,
                no_such_types(operator, &dtype.to_string()),
            ));
        };
        wanted.entry(param.name.clone()).or_insert(dtype);
    }
    let agrees = |all: &Combination| wanted.iter().all(|(name, dtype)| all[name] == *dtype);
    let found: Vec<_> = listed(operator, &wanted).filter(agrees).collect();
    let (true, Some(last)) = (found.is_empty(), wanted.keys().next_back()) else {
        let operator = operator.name.clone();
        let unsupported = SourceError::general(TypeGap::NoneSimulated { operator });
        return (!found.is_empty()).then_some(found).ok_or(unsupported);
    };
    let given: Vec<_> = wanted
        .iter()
        .map(|(name, dtype)| format!("{name}={dtype}"))
        .collect();
    Err(SourceError::field(
        field::dtype_of(last),
        no_such_types(operator, &given.join(", ")),
    ))
}

/// A tensor whose types go with any others takes the one that is `wanted`, if it can.
fn listed<'a>(
    operator: &'a OpDef,
    wanted: &'a Combination,
) -> impl Iterator<Item = Combination> + 'a {
    let in_step = operator.params.iter().filter(|param| !param.has_free_types);
    let columns = in_step.map(|param| param.dtypes.len()).max().unwrap_or(0);
    (0..columns.max(1)).filter_map(move |column| {
        let choose = |param: &Param| {
            let (leader, allowed) = (leader(operator, param), allowed(operator, param));
            let dtype = match leader.has_free_types {
                true => {
                    let wanted = wanted.get(&leader.name).filter(|it| allowed.contains(it));
                    *wanted.or(allowed.first())?
                }
                false => (*leader.dtypes.get(column).or(leader.dtypes.last())?)?,
            };
            Some((param.name.clone(), dtype))
        };
        operator.params.iter().map(choose).collect()
    })
}

fn no_such_types(operator: &OpDef, given: &str) -> Message {
    let describe = |all: Combination| {
        let one = |param: &Param| match leader(operator, param).has_free_types {
            true => allowed(operator, param)
                .iter()
                .map(|it| it.name())
                .collect::<Vec<_>>()
                .join("|"),
            false => all[&param.name].to_string(),
        };
        format!(
            "({})",
            operator
                .params
                .iter()
                .map(one)
                .collect::<Vec<_>>()
                .join(", ")
        )
    };
    let none = Combination::new();
    TypeError::NotListed {
        operator: operator.name.clone(),
        given: given.to_owned(),
        names: operator.params.iter().map(|it| it.name.clone()).collect(),
        choices: listed(operator, &none).map(describe).collect(),
    }
    .into()
}
