//! A built-in operator's reference, applied to some other kernel's inputs.

use ascope_case::source::folder::spelling;
use ascope_case::{BuiltIn, Draft, Message, OperatorInfo, Shape, field};
use ascope_formula::Scope;
use ascope_kernels::{Comparison, Operator};

use super::{ExpectationError, Values};
use crate::operators::{catalog, find_operator};

/// What frameworks call the same parameter, as [`spelling`] has them.
const SYNONYMS: [(&str, &[&str]); 2] = [
    (field::AXES, &["axis", "dim", "dims"]),
    (field::KEEPDIM, &["keepdims"]),
];

pub struct OperatorReference {
    operator: &'static dyn Operator,
    case: BuiltIn,
    /// The kernel's inputs, in the places of the operator's own.
    inputs: Vec<String>,
    output: usize,
    pub shape: Shape,
}

impl OperatorReference {
    /// `place` is that of the kernel's output. An operator with fewer gives its first.
    pub fn new(
        name: &str,
        params: &[(String, String)],
        place: usize,
        values: &Values,
    ) -> Result<Self, Message> {
        let (operator, info) = find_operator(name).expect("the case was resolved");
        let mut draft = Draft::default();
        draft.set(field::OPERATOR, name);
        let taken = take_params(&info, values, &mut draft);
        for (name, text) in params {
            draft.set(&field::param(name), text);
        }
        let inputs = values
            .specs()
            .filter(|(name, _)| !taken.iter().any(|known| known == name));
        let inputs: Vec<_> = inputs.collect();
        for (own, (_, spec)) in info.inputs.iter().zip(&inputs) {
            draft.merge(&operator.fields_for(own, spec, &draft)?);
        }
        let case = catalog().case_of(&draft)?;

        let case = case
            .built_in()
            .expect("the draft names an operator")
            .clone();
        let signature = operator.signature(&case);
        let mut pairs = signature.inputs.iter().zip(&inputs);
        let is_suited =
            pairs.all(|(own, (_, given))| own.shape.elements() == given.shape.elements());
        if !is_suited || inputs.len() < signature.inputs.len() {
            let shapes = signature.inputs.into_iter().map(|it| it.shape).collect();
            let operator = name.to_owned();
            return Err(ExpectationError::OperatorInputs { operator, shapes }.into());
        }
        let output = if place < signature.outputs.len() {
            place
        } else {
            0
        };
        Ok(Self {
            operator,
            case,
            inputs: inputs.iter().map(|(name, _)| (*name).to_owned()).collect(),
            output,
            shape: signature.outputs[output].shape.clone(),
        })
    }

    /// For an element-wise operator: its first input, and where it changes formula.
    pub fn curve_input(&self) -> Option<(&str, &[f64])> {
        Some((self.inputs.first()?, self.operator.borders()?))
    }

    pub fn stream(&self, values: &dyn Scope, sink: &mut dyn FnMut(&[f64])) {
        let mut forwarder = OutputForwarder {
            reference: self,
            values,
            sink,
        };
        self.operator.reference(&self.case, &mut forwarder);
    }
}

/// Sets each parameter for which the kernel has an attribute or input of like name. Gives those names.
fn take_params(info: &OperatorInfo, values: &Values, draft: &mut Draft) -> Vec<String> {
    let inputs = values.specs().map(|(name, _)| name);
    let names: Vec<_> = values
        .arguments
        .keys()
        .map(String::as_str)
        .chain(inputs)
        .collect();
    let is_fixed = |name: &str| [field::SHAPE, field::DTYPE].contains(&name);
    let own = info.params.iter();
    let mut taken = Vec::new();
    for param in own.filter(|param| param.knob_of.is_empty() && !is_fixed(&param.name)) {
        let synonyms = SYNONYMS.iter().filter(|(name, _)| *name == param.name);
        let is_alike = |name: &&&str| {
            let name = spelling(name);
            name == spelling(&param.name) || synonyms.clone().any(|(_, all)| all.contains(&&*name))
        };
        let found = names.iter().find(is_alike);
        if let Some((name, text)) = found.and_then(|name| Some((name, values.text(name)?))) {
            draft.set(&param.field(), text);
            taken.push((*name).to_owned());
        }
    }
    taken
}

struct OutputForwarder<'a> {
    reference: &'a OperatorReference,
    values: &'a dyn Scope,
    sink: &'a mut dyn FnMut(&[f64]),
}

impl Comparison for OutputForwarder<'_> {
    fn read(&self, input: usize, start: u64, values: &mut [f64]) {
        (self.values).read(&self.reference.inputs[input], start, values);
    }

    fn expect(&mut self, output: usize, values: &[f64]) {
        if output == self.reference.output {
            (self.sink)(values);
        }
    }

    fn advance(&mut self, _: f64) {}
}
