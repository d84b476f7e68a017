//! The fields of a built-in operator, which its description in the catalogue lists.

use super::Resolver;
use crate::{
    BuiltIn, Case, Catalog, DType, DeviceInfo, List, Message, OperatorInfo, ParamInfo, ParamKind,
    Quoted, Subject, Value, field, messages, parse,
};

messages! {
    /// A field that the operator does not have, and so the form has no control for.
    pub enum UnknownField {
        Knob { operator: String, name: Quoted, choices: List } = "input.unknown-knob";
        Input { operator: String, name: Quoted, choices: List } = "input.unknown-input";
        Output { operator: String, name: Quoted, choices: List } = "input.unknown-output";
        Other { operator: String, name: Quoted } = "input.unknown-field";
    }
}

impl Resolver<'_> {
    pub(super) fn built_in_case(
        &mut self,
        catalog: &Catalog,
        operator: &OperatorInfo,
        device: &DeviceInfo,
    ) -> Option<Case> {
        self.reject_unknown_fields(operator);
        let variants = operator.variants.iter().rev();
        let variant = self.choose(field::VARIANT, variants, |info| &info.name)?;
        let params = self.params(operator, &variant.name);
        let dtype = params.iter().find_map(|(_, value)| match value {
            Value::DType(dtype) => Some(*dtype),
            _ => None,
        });
        let dtype = operator.output_dtype.or(dtype);
        let inputs = operator.inputs.iter().map(|name| {
            let default = operator.data.clone();
            (
                name.clone(),
                self.read(&field::input(name), default, parse::data),
            )
        });
        let subject = Subject::BuiltIn(BuiltIn {
            operator: operator.name.clone(),
            variant: variant.name.clone(),
            params,
            inputs: inputs.collect(),
        });
        let mut case = self.settings(subject, catalog, device, dtype.unwrap_or(DType::F32))?;
        if !variant.parallel {
            case.cores = 1;
        }
        Some(case)
    }

    fn params(&mut self, operator: &OperatorInfo, variant: &str) -> Vec<(String, Value)> {
        let mut params = Vec::new();
        let mut rank = None;
        for info in operator
            .params
            .iter()
            .filter(|info| info.applies_to(variant))
        {
            let text = self.draft.get(&info.field()).unwrap_or(&info.default);
            let value = match (&info.kind, rank) {
                (ParamKind::Shape, _) => parse::shape(text).map(Value::Shape),
                (ParamKind::DType(choices), _) => {
                    parse::dtype_among(text, choices).map(Value::DType)
                }
                (ParamKind::Axes, Some(rank)) => parse::axes(text, rank).map(Value::Axes),
                // Axes cannot be judged until the shape is mended.
                (ParamKind::Axes, None) => continue,
                (ParamKind::Flag, _) => parse::flag(text).map(Value::Flag),
                // Zero leaves the choice to the tiler, and so does a blank.
                (ParamKind::Number { min: 0, .. }, _) if text.trim().is_empty() => {
                    Ok(Value::Number(0))
                }
                (ParamKind::Number { min, max }, _) => {
                    parse::number(text, *min, *max).map(Value::Number)
                }
                (ParamKind::Sizes(names), _) => parse::sizes(text, names).map(Value::Shape),
                (ParamKind::Choice(names), _) => choice(text, names).map(Value::Choice),
            };
            if let Ok(Value::Shape(shape)) = &value {
                rank = Some(shape.rank());
            }
            match value {
                Ok(value) => params.push((info.name.clone(), value)),
                Err(message) => self.fail(&info.field(), message),
            }
        }
        params
    }

    fn reject_unknown_fields(&mut self, operator: &OperatorInfo) {
        use field::{ATOL, CORES, DEVICE, MODE, OPERATOR, RTOL, SEED, VARIANT};
        let common = [OPERATOR, VARIANT, DEVICE, CORES, SEED, RTOL, ATOL, MODE];
        let params = operator.params.iter().map(ParamInfo::field);
        let inputs = operator.inputs.iter().map(|name| field::input(name));
        let outputs = operator.outputs.iter().map(|name| field::expect(name));
        let own: Vec<_> = params.chain(inputs).chain(outputs).collect();
        for name in self.names() {
            if !common.contains(&name) && !own.iter().any(|known| known == name) {
                self.fail(name, UnknownField::new(operator.name.clone(), name, &own));
            }
        }
    }
}

fn choice(text: &str, names: &[String]) -> Result<String, Message> {
    let chosen = parse::choice(text, names).cloned();
    chosen.ok_or_else(|| parse::not_a_choice(text, names))
}

impl UnknownField {
    fn new(operator: String, field: &str, known: &[String]) -> Self {
        // Its name without the prefix, and the known fields of that prefix likewise.
        let among = |prefix: &str| {
            let choices = known.iter().filter_map(|it| it.strip_prefix(prefix));
            let name = Quoted::from(field.strip_prefix(prefix)?);
            Some((name, choices.map(str::to_owned).collect()))
        };
        if let Some((name, choices)) = among(field::KNOB_PREFIX) {
            Self::Knob {
                operator,
                name,
                choices,
            }
        } else if let Some((name, choices)) = among(field::INPUT_PREFIX) {
            Self::Input {
                operator,
                name,
                choices,
            }
        } else if let Some((name, choices)) = among(field::EXPECT_PREFIX) {
            Self::Output {
                operator,
                name,
                choices,
            }
        } else {
            let name = field.into();
            Self::Other { operator, name }
        }
    }
}
