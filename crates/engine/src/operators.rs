//! Questions to an operator that need no run.

use ascope_case::{Case, Draft, Message, OperatorInfo, TensorSpec, field, parse};
use ascope_kernels::{OPERATORS, Operator, Signature};

use crate::catalog;

pub(crate) fn find_operator(name: &str) -> Option<(&'static dyn Operator, OperatorInfo)> {
    let mut described = OPERATORS
        .iter()
        .map(|&operator| (operator, operator.info()));
    described.find(|(_, info)| info.name == name)
}

/// The tensors that a case has, by name.
pub struct Tensors {
    pub inputs: Vec<(String, TensorSpec)>,
    pub outputs: Vec<(String, TensorSpec)>,
}

impl Tensors {
    pub(crate) fn new(info: OperatorInfo, signature: Signature) -> Self {
        Self {
            inputs: info.inputs.into_iter().zip(signature.inputs).collect(),
            outputs: info.outputs.into_iter().zip(signature.outputs).collect(),
        }
    }

    /// None for a case that does not resolve, or that runs source.
    pub fn of(case: &Case) -> Option<Self> {
        let case = catalog().resolve(&Draft::from(case)).ok()?;
        let (operator, info) = find_operator(case.name())?;
        Some(Self::new(info, operator.signature(case.built_in()?)))
    }
}

/// The fields of `draft` that an input of this shape and type fixes, with their new text.
///
/// An unknown operator or input fixes none: resolving the draft names that mistake.
pub fn fields_for(draft: &Draft, input: &str, spec: &TensorSpec) -> Result<Draft, Message> {
    let name = draft.get(field::OPERATOR).map(parse::plain);
    match find_operator(&name.unwrap_or_else(|| OPERATORS[0].info().name)) {
        Some((operator, info)) if info.inputs.iter().any(|known| known == input) => {
            operator.fields_for(input, spec, draft)
        }
        _ => Ok(Draft::default()),
    }
}
